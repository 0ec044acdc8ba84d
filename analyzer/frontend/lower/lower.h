/* Lowers the typed tree to the IR, one definition at a time. Nothing here knows of libclang. */
#pragma once

#include "analyzer/frontend/ast/ast.h"

typedef struct Lowerer Lowerer;

/* `arena` lives as long as the tree's types and symbols. With `wraps`, signed overflow is defined. */
Lowerer *lowerer_new(Arena *arena, IrModule *module, const AstBasicTypes *basic, bool wraps);
void lowerer_free(Lowerer *lowerer);

/* Enters the symbol in the module, if it is not there yet, and returns its index. */
uint32_t lowerer_use(Lowerer *lowerer, AstSymbol *symbol);

/* The next symbol that is in use and has a definition, or NULL. Each comes once. */
AstSymbol *lowerer_take_pending(Lowerer *lowerer);

/* `arena` is the definition's. Returns false if a static initializer in it is a constant that has no
 * model. */
bool lower_definition(Lowerer *lowerer, const AstDefinition *definition, Arena *arena);
