/* The vocabulary that the printer and the parser of the IR's text share. */
#pragma once

#include "ir/core/function.h"

#include <glib.h>

/* The words for IrSymbolFlag and IrVariableFlag, by bit. A function's keyword stands for bit 0 of the
 * former. */
enum { IR_SYMBOL_FLAG_COUNT = 19, IR_VARIABLE_FLAG_COUNT = 8 };
extern const char *const ir_symbol_flag_text[IR_SYMBOL_FLAG_COUNT];
extern const char *const ir_variable_flag_text[IR_VARIABLE_FLAG_COUNT];

static inline bool ir_is_word_character(char character) {
    return g_ascii_isalnum(character) || character == '_' || character == '$' || character == '.' ||
           (uint8_t)character >= 0x80;
}

/* The position of `text` among the words, or -1. */
int ir_find_word(const char *const *words, unsigned count, const char *text);

/* What a variable's label says of its name: `i` and `i$2` stand for "i", and `$3` for none. */
const char *ir_name_in_label(Arena *arena, const char *label);

/* What a field's label, such as `node.next` or `node.next$2`, says of its record and name. */
IrField ir_field_in_label(Arena *arena, const char *label);
