/* The encoded form of a function. Its code names the module's entries through tables of its own and counts
 * lines from its own start, so a function that only moves, or that two modules include, has the same code. */
#pragma once

#include "ir/core/function.h"

typedef enum {
    IR_BODY_FILES,
    IR_BODY_SYMBOLS,
    IR_BODY_FIELDS,
    IR_BODY_SIGNATURES,
    IR_BODY_TABLE_COUNT
} IrBodyTable;

typedef struct {
    VECTOR(uint32_t) tables[IR_BODY_TABLE_COUNT]; /* Indices into the module's, in the order of first use. */
    uint32_t line;                                /* Where the function starts, in its first file. */
    const uint8_t *code;
    size_t code_size;
} IrBody;

/* Reads the tables of the function that `symbol` defines, which is much less work than opening it. Returns
 * false if they are damaged; a verified module has no such body. */
bool ir_body_read(const IrModule *module, uint32_t symbol, Arena *arena, IrBody *body);
