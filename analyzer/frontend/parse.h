/* Runs libclang on a request. */
#pragma once

#include "analyzer/frontend/ast/text.h"
#include "analyzer/frontend/frontend.h"

#include <clang-c/Index.h>
#include <glib.h>

/* What the flags make of the language. */
typedef struct {
    IrTarget target;
    uint8_t double_size;
    bool has_plain_bit_fields; /* They are laid out as in the System V ABI. */
    bool has_gnu_inline;       /* `extern inline` and `inline` have each other's meaning. */
    bool wraps;                /* Signed overflow is defined. */
} Dialect;

typedef struct Parse {
    CXIndex index;
    const FrontendRequest *request;
    const char *directory, *path; /* Absolute. */
    Text text;                    /* Of the main file. */
    bool forces_assertions;
    Dialect dialect;
    CXTranslationUnit unit;
    /* If the unit has a preamble: its files' GBytes by path, NULL until they are read. */
    GHashTable *shared_texts;
} Parse;

/* The main file of a unit with a preamble, which must exist, and the header that holds the preamble's
 * directives. */
#define PARSE_STAND_IN "/dev/null"
#define PARSE_PREAMBLE_NAME ".ssalint-preamble.h"

/* Parses `text` as the main file. Returns NULL, and sets `error`, if clang makes nothing of it. */
CXTranslationUnit parse_text(const Parse *parse, Text text, enum CXErrorCode *error);

/* The same, but keeps the leading directives compiled: makes `*unit` if that is NULL, and else parses it
 * again. */
bool parse_with_preamble(const Parse *parse, Text text, CXTranslationUnit *unit);

/* Equal for equal flags and working directories. The caller frees it. */
char *parse_flags_key(const Parse *parse);

/* The contents of a file that clang has read; `begin` is NULL if there are none. */
Text parse_file_text(const Parse *parse, CXFile file, Arena *arena);

/* Whether `unit` might be different without `forces_assertions`. */
bool parse_overrode_ndebug(const Parse *parse);

/* The absolute path of a file that clang has read. */
const char *parse_file_path(const Parse *parse, CXFile file, Arena *arena);

/* Whether the file is one that the front end supplies from memory. */
bool parse_is_own_file(const char *path);

/* Copies the string and disposes of it. */
const char *take_string(Arena *arena, CXString string);
