/* Copies libclang's cursors into the typed tree, and repairs on the way all that libclang hides or gets
 * wrong. */
#pragma once

#include "analyzer/frontend/ast/ast.h"
#include "analyzer/frontend/parse.h"

typedef struct Reader Reader;

/* Why a definition cannot be used. */
typedef struct {
    FrontendCause cause;
    const char *message; /* NULL if all is well. */
    AstPlace place;
} ReadFailure;

typedef VECTOR(ReadFailure) ReadFailureList;

typedef enum {
    READ_DONE,
    READ_FAILED,
    READ_POSTPONED, /* Read it again after reader_run_probes. */
} ReadOutcome;

typedef VECTOR(AstSymbol *) AstSymbolList;
typedef VECTOR(AstPlace) AstPlaceList;

/* Types and symbols go to `arena`, and the files that places name to `module`. */
Reader *reader_new(Arena *arena, const Parse *parse, IrModule *module, bool lacks_header);
void reader_free(Reader *reader);

const AstBasicTypes *reader_basic_types(const Reader *reader);

/* The definitions that belong to the module even if nothing in it uses them, in source order. */
AstSymbolList reader_find_roots(Reader *reader);

/* The definitions of the functions in system headers that nothing has used so far. */
AstPlaceList reader_find_unused_functions(Reader *reader);

/* The whole text of the symbol's definition, with the macros that it starts or ends in. */
AstPlace reader_definition_place(Reader *reader, const AstSymbol *symbol);

/* Builds the tree of a symbol that has a definition, in `arena`. */
ReadOutcome reader_read(Reader *reader, AstSymbol *symbol, Arena *arena, AstDefinition *definition,
                        ReadFailure *failure);

/* Answers, with one more parse, the questions that postponed definitions have raised. */
void reader_run_probes(Reader *reader);

/* What matters to compiled code but has no place in the IR. Empty unless the mode is FRONTEND_COMPILE. */
ReadFailureList reader_omissions(const Reader *reader);

bool reader_saw_implicit_declaration(const Reader *reader);

/* Whether a header holds one of the roots, or an inline function that a later declaration could make one. */
bool reader_saw_header_definition(const Reader *reader);
