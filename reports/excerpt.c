/* Bounds what is shown of a line, so that a report grows with its findings and not with their lines. */
#include "reports/excerpt.h"

enum { WHOLE_LINE_LIMIT = 240, CONTEXT_LIMIT = 60, MARKED_LIMIT = 120, LONGEST_CHARACTER = 4 };

/* Moves `offset` back to the start of a UTF-8 character. */
static size_t character_start(Text line, size_t offset) {
    for (int i = 1; i < LONGEST_CHARACTER && offset > 0 && offset < line.length; i++)
        offset -= (line.bytes[offset] & 0xC0) == 0x80;
    return offset;
}

Excerpt excerpt_of(Sources *sources, Place place) {
    Text line = sources_line(sources, place.path, place.line);
    size_t from = sources_offset(sources, place.path, place.line, place.column);
    size_t to = place.end_line > place.line
                    ? line.length
                    : sources_offset(sources, place.path, place.line, place.end_column);
    to = MAX(from, to);
    size_t start = 0;
    size_t end = line.length;
    if (line.length > WHOLE_LINE_LIMIT) {
        to = MAX(from, character_start(line, MIN(to, from + MARKED_LIMIT)));
        start = character_start(line, from - MIN(from, CONTEXT_LIMIT));
        end = character_start(line, MIN(line.length, to + CONTEXT_LIMIT));
    }
    return (Excerpt){
        .before = {line.bytes + start, from - start},
        .marked = {line.bytes + from, to - from},
        .after = {line.bytes + to, end - to},
        .starts_late = start > 0,
        .ends_early = end < line.length,
    };
}

Text excerpt_text(Excerpt excerpt) {
    return (Text){excerpt.before.bytes, excerpt.before.length + excerpt.marked.length + excerpt.after.length};
}
