/* Prints a value of any shape. Addresses are printed by what they point to, so equal behaviour gives equal
 * text in every build. */
#pragma once

#include "analyzer/verify/driver/buffers.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum { PRINTED_DEPTH = 3, PRINTED_ELEMENTS = 64 };

static void **global_addresses;

static uint64_t load_bits(const unsigned char *bytes, size_t offset, size_t width, bool is_signed) {
    uint64_t bits = 0;
    for (size_t n = 0; n < (is_signed ? 64 : width); n++) {
        size_t position = offset + (n < width ? n : width - 1);
        bits |= (uint64_t)(bytes[position / 8] >> position % 8 & 1) << n;
    }
    return bits;
}

static void print_value(const unsigned char *bytes, const Shape *shape, int depth);

static void print_text(const unsigned char *text, size_t size) {
    while (size > 0 && text[size - 1] == '\0')
        size--;
    putchar('"');
    for (size_t n = 0; n < size; n++)
        printf(text[n] >= ' ' && text[n] <= '~' && text[n] != '"' && text[n] != '\\' ? "%c" : "\\%03o",
               text[n]);
    putchar('"');
}

static void print_elements(const unsigned char *bytes, const Shape *element, size_t count, int depth) {
    if (element->kind == CHARACTER) {
        print_text(bytes, count);
        return;
    }
    bool is_summed = count > PRINTED_ELEMENTS && (element->kind == SIGNED || element->kind == UNSIGNED);
    putchar('{');
    for (size_t n = 0; n < (is_summed ? PRINTED_ELEMENTS : count); n++) {
        fputs(n > 0 ? ", " : "", stdout);
        print_value(bytes + n * element->size, element, depth);
    }
    uint64_t sum = 0;
    for (size_t n = 0; is_summed && n < count * element->size; n++)
        sum = (sum ^ bytes[n]) * 0x100000001b3;
    printf(is_summed ? ", ... checksum %llx}" : "}", (unsigned long long)sum);
}

static bool print_if_inside(const void *pointer, const void *start, size_t size, const char *name,
                            size_t number) {
    uintptr_t offset = (uintptr_t)pointer - (uintptr_t)start;
    if (offset > size)
        return false;
    printf(name ? "&%s" : "%s", name ? name : "");
    if (!name)
        printf("buffer%zu", number);
    if (offset > 0)
        printf("+%zu", (size_t)offset);
    return true;
}

/* A global's end is often another's start, so only a buffer's end counts as its own. */
static bool print_known_address(const void *pointer) {
    for (size_t n = 0; n < buffer_count; n++) {
        const Buffer *buffer = &buffers[n];
        if (print_if_inside(pointer, buffer->start, buffer->count * buffer->element->size, NULL, n + 1))
            return true;
    }
    for (size_t n = 0; n < subject.global_count; n++) {
        const Member *global = &subject.globals[n];
        if (global->shape->size > 0 &&
            print_if_inside(pointer, global_addresses[n], global->shape->size - 1, global->name, 0))
            return true;
    }
    return false;
}

static void print_pointer(const unsigned char *pointer, const Shape *element, int depth) {
    if (!pointer) {
        fputs("NULL", stdout);
    } else if (print_known_address(pointer)) {
        return;
    } else if (!element || element->kind == OPAQUE || depth >= PRINTED_DEPTH) {
        fputs("&...", stdout);
    } else if (element->kind == CHARACTER) {
        print_text(pointer, strlen((const char *)pointer));
    } else {
        putchar('&');
        print_value(pointer, element, depth + 1);
    }
}

static long double load_floating(const unsigned char *bytes, size_t size) {
    union {
        float single;
        double twice;
        long double extended;
    } number = {.extended = 0};
    memcpy(&number, bytes, size);
    if (size == sizeof(float))
        return number.single;
    return size == sizeof(double) ? number.twice : number.extended;
}

/* C does not say which NaN an operation gives. */
static void print_floating(const unsigned char *bytes, size_t size) {
    long double value = load_floating(bytes, size);
    printf("%.21Lg", isnan(value) ? NAN : value);
}

static void print_integer(const unsigned char *bytes, size_t offset, size_t width, Kind kind) {
    bool is_signed = kind == SIGNED || kind == CHARACTER;
    if (width > 64)
        printf("0x%llx%016llx", (unsigned long long)load_bits(bytes, offset + 64, width - 64, false),
               (unsigned long long)load_bits(bytes, offset, 64, false));
    else
        printf(is_signed ? "%lld" : "%llu", (unsigned long long)load_bits(bytes, offset, width, is_signed));
}

static void print_record(const unsigned char *bytes, const Shape *shape, int depth) {
    putchar('{');
    for (const Member *member = shape->members; member < shape->members + shape->count; member++) {
        printf(member->name[0] ? "%s.%s = " : "%s%s", member > shape->members ? ", " : "", member->name);
        if (member->bit_width > 0)
            print_integer(bytes, member->bit_offset, member->bit_width, member->shape->kind);
        else
            print_value(bytes + member->bit_offset / 8, member->shape, depth);
    }
    putchar('}');
}

static void print_value(const unsigned char *bytes, const Shape *shape, int depth) {
    const unsigned char *pointer = NULL;
    switch (shape->kind) {
    case OPAQUE: fputs("nothing", stdout); break;
    case FLOATING: print_floating(bytes, shape->size); break;
    case ARRAY: print_elements(bytes, shape->element, shape->count, depth); break;
    case RECORD: print_record(bytes, shape, depth); break;
    case POINTER:
    case CALLBACK:
        memcpy((void *)&pointer, bytes, sizeof pointer);
        print_pointer(pointer, shape->element, depth);
        break;
    default: print_integer(bytes, 0, 8 * shape->size, shape->kind); break;
    }
}

static void print_members(const char *prefix, const Member *members, size_t count, void *const *values) {
    for (size_t n = 0; n < count; n++) {
        printf("%s%s = ", prefix, members[n].name);
        print_value(values[n], members[n].shape, 0);
        putchar('\n');
    }
}

static void print_buffers(const char *prefix) {
    for (const Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++) {
        printf("%sbuffer%d = %s", prefix, (int)(buffer - buffers) + 1, buffer->is_freed ? "freed" : "");
        if (!buffer->is_freed)
            print_elements(buffer->start, buffer->element, buffer->count, 0);
        putchar('\n');
    }
}
