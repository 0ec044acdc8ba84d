/* Places in the source. They are byte offsets, which are cheap to get and to join, until the IR needs
 * lines. */
#pragma once

#include "analyzer/frontend/ast/text.h"
#include "ir/core/module.h"

typedef struct {
    uint32_t begin, end;
} AstStretch;

typedef struct {
    uint32_t index; /* In IrModule.files. */
    Text text;
    VECTOR(uint32_t) line_starts; /* Filled on first use. */
    uint32_t recent_line;
    VECTOR(AstStretch) choices; /* See is_one_of_choices. */
    bool knows_choices;
} AstFile;

typedef struct {
    AstFile *file; /* NULL for what the compiler predefines. */
    uint32_t begin, end;
} AstPlace;

/* Where a construct is written, and the IR flags that follow from how: IR_MACRO, IR_ASSERTION and the
 * like. */
typedef struct {
    AstPlace place;
    unsigned flags;
} AstOrigin;

static inline bool ast_place_equals(AstPlace a, AstPlace b) {
    return a.file == b.file && a.begin == b.begin && a.end == b.end;
}

static inline Text ast_place_text(AstPlace place) {
    const char *text = place.file ? place.file->text.begin : "";
    return (Text){text + place.begin, text + place.end};
}

/* The least place that covers both, or `a` if they lie in different files. */
AstPlace ast_place_join(AstPlace a, AstPlace b);

/* `arena` holds the file's table of lines, and so must live as long as the file. */
IrSpan ast_place_span(AstPlace place, Arena *arena);
