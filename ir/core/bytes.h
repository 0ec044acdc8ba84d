/* The primitives of every binary format here: numbers of variable length, strings and blocks of bytes. */
#pragma once

#include "ir/core/ops.h"

#include <glib.h>

/* Writers append to a GString, which holds any bytes. */
void bytes_put_wide(GString *out, IrBits number);

static inline void bytes_put_number(GString *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        g_string_append_c(out, (char)(number | 0x80));
    g_string_append_c(out, (char)number);
}

static inline void bytes_put_signed(GString *out, int64_t number) {
    bytes_put_number(out, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

/* For numbers whose every bit counts, such as hashes. */
void bytes_put_word(GString *out, uint64_t word);
void bytes_put_block(GString *out, const void *bytes, size_t size);

/* `text` may be NULL. */
void bytes_put_string(GString *out, const char *text);

/* The same on every host and in every run. It tells contents apart, and is no defence against forgery. */
uint64_t bytes_hash(const void *bytes, size_t size);
uint64_t bytes_hash_string(const char *text);

/* Extends a hash by one word; the order matters. */
static inline uint64_t bytes_mix(uint64_t hash, uint64_t word) {
    IrBits product = (IrBits)(hash ^ 0x9e3779b97f4a7c15) * 0xd6e8feb86659fd93;
    product = (IrBits)((uint64_t)(product >> 64) ^ (uint64_t)product ^ word) * 0xbf58476d1ce4e5b9;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

/* Reads bytes that cannot be trusted. After the first fault every read gives 0 or an empty string, so a
 * caller may test `failed` once, at the end. */
typedef struct {
    const uint8_t *next, *end;
    bool failed;
} ByteReader;

static inline ByteReader bytes_reader(const void *bytes, size_t size) {
    return (ByteReader){.next = bytes, .end = size ? (const uint8_t *)bytes + size : bytes};
}

static inline void bytes_fail(ByteReader *in) {
    in->failed = true;
    in->next = in->end;
}

/* Whether all was read, with no fault. */
static inline bool bytes_finished(const ByteReader *in) {
    return !in->failed && in->next == in->end;
}

IrBits bytes_get_wide(ByteReader *in);

static inline uint64_t bytes_get_number(ByteReader *in) {
    if (in->next != in->end && *in->next < 0x80)
        return *in->next++;
    return (uint64_t)bytes_get_wide(in);
}

static inline int64_t bytes_get_signed(ByteReader *in) {
    uint64_t number = bytes_get_number(in);
    return (int64_t)(number >> 1 ^ -(number & 1));
}

static inline uint32_t bytes_get_below(ByteReader *in, uint64_t limit) {
    uint64_t number = bytes_get_number(in);
    if (number < limit)
        return (uint32_t)number;
    bytes_fail(in);
    return 0;
}

static inline uint32_t bytes_get_32(ByteReader *in) {
    return bytes_get_below(in, (uint64_t)UINT32_MAX + 1);
}

/* The length of a list whose items take at least a byte each, which bounds what a reader allocates. */
static inline uint32_t bytes_get_count(ByteReader *in) {
    return bytes_get_below(in, MIN((uint64_t)(in->end - in->next), UINT32_MAX));
}

uint64_t bytes_get_word(ByteReader *in);

/* These return pointers into the bytes being read. */
const uint8_t *bytes_get_block(ByteReader *in, size_t *size);
const char *bytes_get_optional_string(ByteReader *in);
const char *bytes_get_string(ByteReader *in);
