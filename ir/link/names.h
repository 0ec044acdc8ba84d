/* The external names of a tree of files, which may be several programs: which definitions can a reference
 * mean? */
#pragma once

#include "ir/link/linked.h"

typedef struct Names Names;

/* A symbol of a unit, by the unit's position in the program. */
typedef struct {
    uint32_t unit, symbol;
} SymbolPlace;

/* A name with more definitions than this is ambiguous for all but the files that define it. */
enum { MOST_CANDIDATES = 32 };

typedef struct {
    SymbolPlace items[MOST_CANDIDATES];
    uint32_t count;
} Candidates;

Names *names_new(const Program *program);
void names_free(Names *names);

/* Whether other units can link to the symbol. */
bool is_exported(const IrSymbol *symbol);

/* How many units export the name, weakly or not. */
uint32_t names_definition_count(const Names *names, const char *link_name);

/* The definitions that could be in one program with the reference and are, of those, the nearest to it in the
 * tree. */
Candidates names_candidates(const Names *names, SymbolPlace reference);
