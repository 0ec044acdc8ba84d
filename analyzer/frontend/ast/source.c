/* From byte offsets to lines and columns. */
#include "analyzer/frontend/ast/source.h"

#include <glib.h>
#include <string.h>

AstPlace ast_place_join(AstPlace a, AstPlace b) {
    if (a.file != b.file)
        return a.file ? a : b;
    return (AstPlace){a.file, MIN(a.begin, b.begin), MAX(a.end, b.end)};
}

/* As for clang, a line ends with LF, CRLF or CR. The table closes with a start that no offset reaches. */
static void find_lines(AstFile *file, Arena *arena) {
    const char *begin = file->text.begin;
    const char *end = file->text.end;
    VECTOR_PUSH(arena, file->line_starts, 0);
    if (memchr(begin, '\r', text_length(file->text))) {
        for (const char *at = begin; at < end; at++)
            if (*at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n')))
                VECTOR_PUSH(arena, file->line_starts, (uint32_t)(at + 1 - begin));
    } else {
        for (const char *at = begin; (at = memchr(at, '\n', (size_t)(end - at))); at++)
            VECTOR_PUSH(arena, file->line_starts, (uint32_t)(at + 1 - begin));
    }
    VECTOR_PUSH(arena, file->line_starts, UINT32_MAX);
}

/* Counts from 0. Most offsets lie in the line of the one before. */
static uint32_t line_of(AstFile *file, uint32_t offset) {
    const uint32_t *starts = file->line_starts.items;
    uint32_t low = file->recent_line;
    uint32_t high = file->line_starts.count - 1;
    if (offset < starts[low]) {
        high = low;
        low = 0;
    } else if (offset < starts[low + 1]) {
        return low;
    }
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    file->recent_line = low;
    return low;
}

IrSpan ast_place_span(AstPlace place, Arena *arena) {
    AstFile *file = place.file;
    if (!file)
        return (IrSpan){0};
    if (file->line_starts.count == 0)
        find_lines(file, arena);
    uint32_t first = line_of(file, place.begin);
    uint32_t last = line_of(file, place.end);
    const uint32_t *starts = file->line_starts.items;
    return (IrSpan){file->index, first + 1, place.begin - starts[first] + 1, last + 1,
                    place.end - starts[last] + 1};
}
