/* Memory in the evidence view. Each object has its own chain of versions: a write on top of the last version,
 * or a choice between two. A load walks back to the writes that reach it, and past any write to another
 * object. */
#pragma once

#include "ir/flow/walk/state.h"

/* Byte offsets that something surely stays within. */
typedef struct {
    int64_t low, high;
} Extent;

struct Write {
    WriteKind kind;
    Object *object;
    Term *offset, *size; /* Without a size, it is all of the extent. */
    Extent extent;
    Extent reach; /* The array that it is in, or everything. */
    Term *value;
    Term *source, *source_contents; /* Of a copy: one leaf of a pointer, and its object's version. */
    const Site *site;
    const Path *path;
    Term *guard;

    bool is_varying; /* In a loop, the next iteration may write elsewhere. */
    bool is_implied; /* Callers work it out themselves, so the summary leaves it out. */
};

static inline Write write_of_whole(Object *object, WriteKind kind) {
    return (Write){.kind = kind, .object = object, .extent = {INT64_MIN, INT64_MAX}};
}

/* Whether unknown code may have changed all of the object. */
static inline bool write_is_change(const Write *write) {
    return (write->kind == WRITE_CHANGED || write->kind == WRITE_BLURRED) && !write->offset;
}

/* Whether callers learn of it only from the summary. */
static inline bool write_is_told(const Write *write) {
    return !write->is_implied || write->object->kind == OBJECT_FRESH;
}

/* Where `size` bytes at one leaf of a pointer lie; `size` may be NULL. */
Extent extent_of(const Terms *terms, Term *pointer, const Term *size);

/* stores.c */
Write write_at(Flow *flow, const Target *target, WriteKind kind, Term *size);
Write *memory_add_write(Flow *flow, Write write, Term *guard);
void memory_write(Flow *flow, Term *pointer, WriteKind kind, Term *size, Term *value);

/* The bytes come from the state `before`. A copy of a whole struct has no effect on what is a string. */
void memory_copy(Flow *flow, const State *before, Term *to, Term *from, Term *size, bool is_struct);

/* loads.c: `cell` gives the size and the type. */
Term *memory_load(Flow *flow, const State *state, Term *pointer, Cell cell);

/* Code reads errno to learn why a call failed, so it is not 0; unless it was cleared to learn whether one
 * did. */
Term *memory_new_errno(Flow *flow, bool is_cleared);

/* globals.c: what a global holds whenever any function starts, or NULL if that is not known. */
Term *global_load(Flow *flow, const Object *object, Term *offset, Cell cell);

/* The text that starts there, in the function's arena, if the global is constant; else NULL. */
const char *global_text(Flow *flow, const Object *object, int64_t offset);

/* strings.c: the bytes before the terminator. It is undefined where there is no terminator. */
Term *string_length(Flow *flow, const State *state, Term *pointer, unsigned character);

/* The same, as a number that can be computed with. */
Term *string_length_or_unknown(Flow *flow, const State *state, Term *pointer, unsigned character);

/* texts.c: decides `fits`, which says that the string is shorter than a limit. A string is shorter than its
 * array. */
IrTruth string_fits(Flow *flow, const State *state, Term *pointer, Term *fits);

/* The text that a pointer into a constant points to, or NULL. */
const char *string_text(Flow *flow, Term *pointer);

/* What strcmp returns. */
Term *string_compare(Flow *flow, const State *state, Term *left, Term *right);
