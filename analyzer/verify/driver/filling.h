/* Makes up a value of any shape. */
#pragma once

#include "analyzer/verify/driver/buffers.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { FILLED_DEPTH = 3 };

/* An input decides these. */
static uint64_t random_state;
static bool wants_boundaries;

/* SplitMix64. */
static uint64_t next_random(void) {
    uint64_t bits = random_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

static size_t below(size_t bound) {
    return next_random() % bound;
}

/* Small numbers are the likeliest, because lengths and indices must fit the buffers. */
static uint64_t choose_integer(size_t bits) {
    uint64_t sign = (uint64_t)1 << (bits - 1);
    const uint64_t boundaries[] = {0,    1,        2,        UINT64_MAX, UINT64_MAX - 1,
                                   sign, sign + 1, sign - 1, sign - 2,   bits};
    switch (wants_boundaries ? 0 : below(8)) {
    case 0: return boundaries[below(COUNT(boundaries))];
    case 1: return next_random();
    case 2: return ((uint64_t)1 << below(bits)) + below(3) - 1;
    case 3: return (uint64_t)below(2001) - 1000;
    case 4: return below(256);
    default: return below(17);
    }
}

static long double choose_floating(void) {
    const long double boundaries[] = {0,         -0.0, 1,       -1,      0.5,     INFINITY,
                                      -INFINITY, NAN,  FLT_MAX, FLT_MIN, DBL_MAX, DBL_TRUE_MIN};
    if (wants_boundaries || below(8) == 0)
        return boundaries[below(COUNT(boundaries))];
    long double numerator = (long double)(int64_t)choose_integer(64);
    return below(2) ? numerator : numerator / (long double)(1 + below(1000));
}

static void store_bits(unsigned char *bytes, size_t offset, size_t width, uint64_t bits) {
    for (size_t n = 0; n < width; n++, offset++)
        bytes[offset / 8] |= (unsigned char)((bits >> (n < 64 ? n : 63) & 1) << offset % 8);
}

static void fill_text(unsigned char *text, size_t size) {
    static const char *const alphabets[] = {"0123456789", "abcxyzABC", "0189 +-.eExX", "ab ,/:=\t\n\\\"%{}[]",
                                            "a\x80\xc3\xa9\xff"};
    const char *alphabet = alphabets[below(COUNT(alphabets))];
    for (size_t n = below(2) ? size - 1 : below(size); n-- > 0;)
        text[n] = (unsigned char)alphabet[below(strlen(alphabet))];
}

static void fill(unsigned char *bytes, const Shape *shape, int depth);

static void fill_elements(unsigned char *bytes, const Shape *element, size_t count, int depth) {
    if (element->kind == CHARACTER && count > 0)
        fill_text(bytes, count);
    for (size_t n = 0; element->kind != CHARACTER && n < count; n++)
        fill(bytes + n * element->size, element, depth);
}

/* Pointers sometimes share a buffer, which is what tests the alias analysis. */
static void *choose_pointer(const Shape *pointer, int depth) {
    static const size_t counts[] = {1, 2, 5, 17, 17, 17, 64, 257};
    const Shape *element = pointer->element;
    if (depth > FILLED_DEPTH || buffer_count == BUFFER_LIMIT || below(depth == 0 ? 16 : 6) == 0)
        return NULL;
    const Buffer *other = &buffers[below(buffer_count + 1)];
    if (other->is_shareable && other->element == element && !pointer->is_restricted && below(3) == 0)
        return other->start + (below(2) ? 0 : below(other->count) * element->size);
    bool is_large = element->kind == RECORD || element->kind == ARRAY || element->kind == POINTER;
    size_t count = is_large && (depth > 0 || element->size > 256 || below(2))
                       ? 1
                       : counts[below(COUNT(counts) - (is_large ? 2 : 0))];
    Buffer *buffer = &buffers[buffer_count++];
    *buffer = (Buffer){allocate(count * element->size), element, count, false, false};
    fill_elements(buffer->start, element, count, depth + 1);
    buffer->is_shareable = !pointer->is_restricted;
    return buffer->start;
}

static long callback(void) {
    return 0;
}

static void fill_floating(unsigned char *bytes, size_t size) {
    long double number = choose_floating();
    if (size == sizeof(float))
        memcpy(bytes, &(float){(float)number}, size);
    else if (size == sizeof(double))
        memcpy(bytes, &(double){(double)number}, size);
    else
        memcpy(bytes, &number, 10);
}

/* The bytes are zero beforehand. */
static void fill(unsigned char *bytes, const Shape *shape, int depth) {
    switch (shape->kind) {
    case BOOLEAN: bytes[0] = (unsigned char)below(2); break;
    case FLOATING: fill_floating(bytes, shape->size); break;
    case POINTER: memcpy(bytes, (const void *)&(void *){choose_pointer(shape, depth)}, shape->size); break;
    case CALLBACK: memcpy(bytes, (const void *)&(long (*)(void)){callback}, shape->size); break;
    case ARRAY: fill_elements(bytes, shape->element, shape->count, depth); break;
    case RECORD:
        for (const Member *member = shape->members; member < shape->members + shape->count; member++) {
            if (member->bit_width > 0)
                store_bits(bytes, member->bit_offset, member->bit_width, next_random());
            else
                fill(bytes + member->bit_offset / 8, member->shape, depth);
        }
        break;
    case OPAQUE: break;
    default:
        for (size_t done = 0; done < shape->size; done += 8) {
            size_t bits = shape->size < 8 ? 8 * shape->size : 64;
            store_bits(bytes + done, 0, bits, choose_integer(bits));
        }
    }
}
