/* Shows unsafe characters by their numbers, as clang does. */
#include "reports/escape.h"

static bool is_plain(char byte) {
    return g_ascii_isprint(byte) || byte == '\t';
}

static bool steers_display(gunichar character) {
    bool reorders =
        (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    bool ends_line = character == 0x2028 || character == 0x2029;
    return g_unichar_iscntrl(character) || reorders || ends_line;
}

/* Appends the first character of `text`, which is not plain, and returns its length. */
static size_t append_character(GString *out, Text text) {
    gunichar character = text.bytes[0] ? g_utf8_get_char_validated(text.bytes, (gssize)text.length) : 0;
    if (!g_unichar_validate(character)) {
        g_string_append_printf(out, "<%02X>", (unsigned char)text.bytes[0]);
        return 1;
    }
    if (steers_display(character))
        g_string_append_printf(out, "<U+%04X>", character);
    else
        g_string_append_unichar(out, character);
    return (size_t)g_unichar_to_utf8(character, NULL);
}

void escape_append(GString *out, Text text) {
    for (size_t offset = 0; offset < text.length;) {
        size_t start = offset;
        while (offset < text.length && is_plain(text.bytes[offset]))
            offset++;
        g_string_append_len(out, text.bytes + start, (gssize)(offset - start));
        if (offset < text.length)
            offset += append_character(out, (Text){text.bytes + offset, text.length - offset});
    }
}

void escape_append_string(GString *out, const char *text) {
    escape_append(out, text_of(text));
}

char *escape_string(const char *text) {
    GString *out = g_string_new(NULL);
    escape_append_string(out, text);
    return g_string_free(out, false);
}
