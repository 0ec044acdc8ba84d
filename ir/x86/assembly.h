/* The x86-64 back end: a module becomes position-independent System V assembly. */
#pragma once

#include "ir/facts/stages.h"

#include <glib.h>

/* Starts the name of a definition that stands beside another of the same symbol. */
#define X86_PRIVATE_PREFIX "ssalint."

/* A failed check writes one line to standard error: "FILE:LINE:COLUMN" X86_WRONG_FACT "FUNCTION': FACT". */
#define X86_WRONG_FACT ": ssalint: wrong fact in '"

typedef struct {
    /* Takes a private copy of a function to IR_STAGE_FACTS. */
    const IrAnalysis *(*analyse)(IrFunc *func, void *context);
    void *context;
    bool checks_facts;

    /* If set, the text is to be appended to another compiler's assembly of the same file, which defines these
     * names. Code then uses the host's data and calls the host's functions, and each function that is emitted
     * has X86_PRIVATE_PREFIX before its name. */
    GHashTable *host_symbols;
} X86Options;

/* Appends the module's assembly to `out` and returns NULL. If something cannot be emitted, returns a line for
 * each such place, which the caller frees. */
char *x86_compile(const IrModule *module, const X86Options *options, GString *out);
