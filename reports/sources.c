/* Source files as lines, counted as clang counts them. */
#include "reports/sources.h"

#include <string.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";

typedef struct {
    GBytes *contents;
    Text text;
    GArray *line_starts; /* Of size_t. */
    size_t mark_length;  /* Of the byte order mark, which clang counts in the columns of line 1. */
    bool is_ascii;
} Source;

struct Sources {
    GHashTable *by_path;
};

Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

bool text_equals(Text text, const char *string) {
    return text.length == strlen(string) && memcmp(text.bytes, string, text.length) == 0;
}

unsigned line_at(const char *text, size_t offset) {
    unsigned line = 1;
    for (size_t i = 0; i < offset && text[i]; i++)
        line += text[i] == '\n';
    return line;
}

static void index_lines(Source *source) {
    const char *bytes = source->text.bytes;
    size_t length = source->text.length;
    g_array_append_val(source->line_starts, source->mark_length);
    for (size_t i = source->mark_length; i < length; i++) {
        size_t next = i + 1;
        if (bytes[i] == '\n' || (bytes[i] == '\r' && (next == length || bytes[next] != '\n')))
            g_array_append_val(source->line_starts, next);
        source->is_ascii &= (unsigned char)bytes[i] < 0x80;
    }
}

static Source *source_new(GBytes *contents) {
    size_t length = 0;
    const char *bytes = g_bytes_get_data(contents, &length);
    size_t mark_length = sizeof byte_order_mark - 1;
    bool has_mark = length >= mark_length && memcmp(bytes, byte_order_mark, mark_length) == 0;
    Source *source = g_new(Source, 1);
    *source = (Source){
        .contents = g_bytes_ref(contents),
        .text = {length ? bytes : "", length},
        .line_starts = g_array_new(false, false, sizeof(size_t)),
        .mark_length = has_mark ? mark_length : 0,
        .is_ascii = true,
    };
    index_lines(source);
    return source;
}

static void source_free(void *data) {
    Source *source = data;
    g_bytes_unref(source->contents);
    g_array_unref(source->line_starts);
    g_free(source);
}

Sources *sources_new(void) {
    Sources *sources = g_new(Sources, 1);
    sources->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, source_free);
    return sources;
}

void sources_free(Sources *sources) {
    g_hash_table_unref(sources->by_path);
    g_free(sources);
}

void sources_set(Sources *sources, const char *path, GBytes *contents) {
    g_hash_table_insert(sources->by_path, g_strdup(path), source_new(contents));
}

static GBytes *read_regular_file(const char *path) {
    char *bytes = NULL;
    size_t length = 0;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &bytes, &length, NULL))
        return g_bytes_new_take(bytes, length);
    return g_bytes_new(NULL, 0);
}

static const Source *find_source(Sources *sources, const char *path) {
    const Source *source = g_hash_table_lookup(sources->by_path, path);
    if (source)
        return source;
    g_autoptr(GBytes) contents = read_regular_file(path);
    sources_set(sources, path, contents);
    return g_hash_table_lookup(sources->by_path, path);
}

Text sources_text(Sources *sources, const char *path) {
    const Source *source = find_source(sources, path);
    return (Text){source->text.bytes + source->mark_length, source->text.length - source->mark_length};
}

static size_t line_start(const Source *source, uint32_t line) {
    return g_array_index(source->line_starts, size_t, line - 1);
}

uint32_t sources_line_count(Sources *sources, const char *path) {
    const Source *source = find_source(sources, path);
    uint32_t count = source->line_starts->len;
    return line_start(source, count) == source->text.length ? count - 1 : count;
}

static Text source_line(const Source *source, uint32_t line) {
    if (line == 0 || line > source->line_starts->len)
        return text_of("");
    const char *bytes = source->text.bytes;
    size_t start = line_start(source, line);
    size_t end = line < source->line_starts->len ? line_start(source, line + 1) : source->text.length;
    while (end > start && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r'))
        end--;
    return (Text){bytes + start, end - start};
}

Text sources_line(Sources *sources, const char *path, uint32_t line) {
    return source_line(find_source(sources, path), line);
}

static size_t first_column(const Source *source, uint32_t line) {
    return 1 + (line == 1 ? source->mark_length : 0);
}

static size_t unbounded_offset(const Source *source, uint32_t line, uint32_t column) {
    size_t first = first_column(source, line);
    return column > first ? column - first : 0;
}

size_t sources_offset(Sources *sources, const char *path, uint32_t line, uint32_t column) {
    const Source *source = find_source(sources, path);
    return MIN(unbounded_offset(source, line, column), source_line(source, line).length);
}

/* Moves `offset` past one character of the line, and returns its number of UTF-16 units. */
static uint32_t skip_character(Text line, size_t *offset) {
    const char *start = line.bytes + *offset;
    gunichar character = g_utf8_get_char_validated(start, (gssize)(line.length - *offset));
    bool is_valid = g_unichar_validate(character);
    *offset += is_valid ? (size_t)(g_utf8_next_char(start) - start) : 1;
    return is_valid && character > 0xFFFF ? 2 : 1;
}

uint32_t sources_utf16_column(Sources *sources, const char *path, uint32_t line, uint32_t column) {
    const Source *source = find_source(sources, path);
    Text text = source_line(source, line);
    size_t target = unbounded_offset(source, line, column);
    size_t offset = 0;
    size_t units = 0;
    while (!source->is_ascii && offset < target && offset < text.length)
        units += skip_character(text, &offset);
    return (uint32_t)(1 + units + (target > offset ? target - offset : 0));
}

uint32_t sources_byte_column(Sources *sources, const char *path, uint32_t line, uint32_t utf16_column) {
    const Source *source = find_source(sources, path);
    Text text = source_line(source, line);
    size_t offset = 0;
    for (uint32_t column = 1; column < utf16_column && offset < text.length;)
        column += skip_character(text, &offset);
    return (uint32_t)(first_column(source, line) + offset);
}

Place sources_utf16_place(Sources *sources, Place place) {
    place.column = sources_utf16_column(sources, place.path, place.line, place.column);
    place.end_column = sources_utf16_column(sources, place.path, place.end_line, place.end_column);
    return place;
}

static void locate(const Source *source, const char *byte, uint32_t *line, uint32_t *column) {
    size_t offset = (size_t)(byte - source->text.bytes);
    uint32_t low = 1;
    uint32_t high = source->line_starts->len;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (line_start(source, middle) <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    *line = low;
    *column = (uint32_t)(first_column(source, low) + offset - line_start(source, low));
}

Place sources_place(Sources *sources, const char *path, Text part) {
    const Source *source = find_source(sources, path);
    Place place = {.path = path};
    locate(source, part.bytes, &place.line, &place.column);
    locate(source, part.bytes + part.length, &place.end_line, &place.end_column);
    return place;
}
