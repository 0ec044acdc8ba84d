/* The words of the IR's text that the opcode table does not give. */
#include "ir/core/words.h"

#include <string.h>

const char *const ir_symbol_flag_text[IR_SYMBOL_FLAG_COUNT] = {
    "function", "defined",        "internal", "weak",     "inline",       "const",       "volatile",
    "string",   "threadlocal",    "system",   "noreturn", "returnstwice", "constructor", "destructor",
    "malloc",   "returnsnonnull", "pure",     "skipped",  "conditional",
};
_Static_assert(IR_SYMBOL_CONDITIONAL == 1 << (IR_SYMBOL_FLAG_COUNT - 1), "each flag of a symbol has a word");

const char *const ir_variable_flag_text[IR_VARIABLE_FLAG_COUNT] = {
    "parameter", "signed", "const", "volatile", "maybeunused", "macro", "enum", "configured",
};
_Static_assert(IR_VARIABLE_CONFIGURED == 1 << (IR_VARIABLE_FLAG_COUNT - 1),
               "each flag of a variable has a word");

int ir_find_word(const char *const *words, unsigned count, const char *text) {
    for (unsigned i = 0; i < count; i++)
        if (strcmp(words[i], text) == 0)
            return (int)i;
    return -1;
}

static const char *before(Arena *arena, const char *text, const char *stops) {
    return arena_printf(arena, "%.*s", (int)strcspn(text, stops), text);
}

const char *ir_name_in_label(Arena *arena, const char *label) {
    return label[0] == '$' ? NULL : before(arena, label, "$");
}

IrField ir_field_in_label(Arena *arena, const char *label) {
    const char *dot = strchr(label, '.');
    return (IrField){.record = before(arena, label, "."), .name = dot ? before(arena, dot + 1, "$") : ""};
}
