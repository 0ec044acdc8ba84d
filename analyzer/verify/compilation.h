/* The files of one program, from their flags to this back end's assembly. */
#pragma once

#include "analyzer/cli/command.h"
#include "analyzer/project/unit.h"
#include "ir/link/linker.h"

typedef struct {
    GPtrArray *units;
    GPtrArray *modules; /* One for each unit, once they are translated. */
    Program *program;
} Compilation;

/* Finds the flags of each operand as a lint does. On an error, says so and returns NULL. */
Compilation *compilation_open(const Arguments *arguments);
void compilation_free(Compilation *compilation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compilation, compilation_free)

/* Lowers and links all units, as their flags now are. On an error, says so and returns false. */
bool compilation_translate(Compilation *compilation);

/* Appends the assembly of one unit; see X86Options. If something is refused, says so and returns false. */
bool compilation_assemble(const Compilation *compilation, unsigned index, bool checks_facts,
                          GHashTable *host_symbols, GString *out);
