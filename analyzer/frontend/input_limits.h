/* The limits past which a file or a definition is refused. All lie far above real code. */
#pragma once

/* Parentheses, brackets or braces inside each other. A macro, because clang gets it as text. */
#define LIMIT_BRACKET_DEPTH 1024

enum {
    LIMIT_FILE_MEBIBYTES = 128,
    LIMIT_TREE_DEPTH = 20000, /* Operators or statements inside each other; a + b + c has two levels. */
    LIMIT_OPERATOR_CHARACTERS = 30000, /* In one expression, as written. */
    LIMIT_OBJECT_GIBIBYTES = 64,       /* One variable. */
    LIMIT_INITIALIZERS = 1 << 24,      /* Elements of one initializer, with ranges written out. */
    LIMIT_MACRO_TOKENS = 1 << 26,      /* What one use of a macro expands to. */
};
