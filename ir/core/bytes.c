/* Numbers are LEB128, words are little-endian, and a string is a block that ends with its NUL. */
#include "ir/core/bytes.h"

#include <string.h>
#include <xxhash.h>

void bytes_put_wide(GString *out, IrBits number) {
    for (; number > UINT64_MAX; number >>= 7)
        g_string_append_c(out, (char)(number | 0x80));
    bytes_put_number(out, (uint64_t)number);
}

void bytes_put_word(GString *out, uint64_t word) {
    uint64_t stored = GUINT64_TO_LE(word);
    g_string_append_len(out, (const char *)&stored, sizeof stored);
}

void bytes_put_block(GString *out, const void *bytes, size_t size) {
    bytes_put_number(out, size);
    if (size)
        g_string_append_len(out, bytes, (gssize)size);
}

void bytes_put_string(GString *out, const char *text) {
    bytes_put_block(out, text, text ? strlen(text) + 1 : 0);
}

uint64_t bytes_hash(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

uint64_t bytes_hash_string(const char *text) {
    return bytes_hash(text, strlen(text));
}

IrBits bytes_get_wide(ByteReader *in) {
    IrBits number = 0;
    for (unsigned shift = 0; shift < 128 && in->next != in->end; shift += 7) {
        uint8_t byte = *in->next++;
        number |= (IrBits)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    bytes_fail(in);
    return 0;
}

static const uint8_t *take(ByteReader *in, uint64_t size) {
    if (size > (size_t)(in->end - in->next))
        bytes_fail(in);
    if (in->failed)
        return NULL;
    in->next += size;
    return in->next - size;
}

uint64_t bytes_get_word(ByteReader *in) {
    uint64_t stored = 0;
    const uint8_t *bytes = take(in, sizeof stored);
    if (bytes)
        memcpy(&stored, bytes, sizeof stored);
    return GUINT64_FROM_LE(stored);
}

const uint8_t *bytes_get_block(ByteReader *in, size_t *size) {
    uint64_t length = bytes_get_number(in);
    const uint8_t *bytes = take(in, length);
    *size = bytes ? (size_t)length : 0;
    return *size ? bytes : NULL;
}

const char *bytes_get_optional_string(ByteReader *in) {
    size_t size;
    const uint8_t *bytes = bytes_get_block(in, &size);
    if (!bytes || bytes[size - 1] == '\0')
        return (const char *)bytes;
    bytes_fail(in);
    return NULL;
}

const char *bytes_get_string(ByteReader *in) {
    const char *text = bytes_get_optional_string(in);
    if (text)
        return text;
    bytes_fail(in);
    return "";
}
