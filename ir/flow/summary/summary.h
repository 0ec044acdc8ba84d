/* What a call does, in terms of its arguments and of memory at its start. A function's summary and a
 * library's model are both this record, so one routine applies them.
 *
 * It is a small graph of terms, a result, and a list of guarded effects. The guards and the result share
 * their conditions, which is how "frees only on failure" reaches the caller. It holds no pointers. */
#pragma once

#include "ir/link/program.h"

/* The `op` of an object's term or node. A library's object is a buffer of its own, such as a message. */
typedef enum {
    OBJECT_SYMBOLIC,
    OBJECT_LOCAL,
    OBJECT_GLOBAL,
    OBJECT_FRESH,
    OBJECT_ERRNO,
    OBJECT_LIBRARY
} ObjectKind;

typedef enum {
    STATUS_INITIAL,
    STATUS_LIVE,
    STATUS_RELEASED, /* Its term also has the pointer that was given and the resource that the releaser takes.
                      */
    STATUS_OUT_OF_SCOPE,
    STATUS_KEPT,
    STATUS_LENT,              /* Given to an unknown function. */
    STATUS_PROBABLY_RELEASED, /* Through a stale pointer. */
    STATUS_LOCKED,
    STATUS_UNLOCKED,
    STATUS_UNSURE,
} Status;

/* How much of the world a call may change besides its arguments. */
typedef enum { REACH_NOTHING, REACH_EXTERNAL, REACH_ALL } Reach;

typedef enum {
    USE_ACCESS,     /* pointer, size */
    USE_PASS,       /* pointer: given to an unknown function, or returned */
    USE_HANDLE,     /* pointer: a handle or a descriptor */
    USE_RELEASE,    /* pointer; number is the resource */
    USE_VALUE,      /* value: a variable that may be undefined */
    USE_DIVIDE,     /* left, right */
    USE_SHIFT,      /* left, right */
    USE_ARITHMETIC, /* left, right */
    USE_CONVERT,    /* left; number is the new width */
    USE_CAST,       /* pointer, size */
    USE_COPY,       /* pointer, size, and the source as value */
    USE_LOCK,       /* pointer */
    USE_UNLOCK,     /* pointer */
    USE_NULL_TEST,  /* pointer */
    USE_EXIT,       /* value, if any */
    USE_KIND_COUNT,
} UseKind;

/* The operand that a use is about. */
static inline unsigned use_subject_operand(UseKind kind) {
    return kind == USE_DIVIDE || kind == USE_SHIFT;
}

typedef enum {
    USE_READS = 1 << 0, /* The bytes must have been written. */
    USE_WRITES = 1 << 1,
    USE_STRING = 1 << 2, /* It reads up to a terminator, or at most `size` bytes if that is given. */
    USE_CALLS = 1 << 3,
    USE_SIGNED = 1 << 4,
    USE_FROM_SIGNED = 1 << 5,
    USE_MAY_BE_EMPTY = 1 << 6,     /* With a size of 0 it touches nothing. */
    USE_WIDE = 1 << 7,             /* A string of wide characters. */
    USE_NEEDS_OBJECT = USE_WRITES, /* Of a pass: the callee dereferences it, though not on every run. */
    USE_IS_UNSEEN = USE_WRITES,    /* Of a release: the object's life does not show it. */
} UseFlag;

typedef enum {
    WRITE_VALUE,
    WRITE_FILL, /* `value` in every byte. */
    WRITE_COPY,
    WRITE_UNKNOWN,
    WRITE_TEXT,  /* A terminated string of length `value`. */
    WRITE_RAW,   /* Text with no terminator. */
    WRITE_SOLID, /* Unknown characters, none of which is a terminator. */
    WRITE_UNDEFINED,
    WRITE_CHANGED, /* An unknown function was given the object. */
    WRITE_BLURRED, /* Unknown code that was not given it could reach it. */
} WriteKind;

typedef enum {
    EFFECT_USE,         /* A requirement: `detail` is a UseKind. */
    EFFECT_WRITE,       /* pointer, size, value: `detail` is a WriteKind. */
    EFFECT_COPY,        /* to, size, from: `detail` says whether it is of a whole struct. */
    EFFECT_COPY_STRING, /* to, size, from */
    EFFECT_ACQUIRE,     /* The resource exists only where the result or a store hands it over. */
    EFFECT_RELEASE,     /* pointer: `number` is the resource. */
    EFFECT_RESIZE,      /* old, new, whether it succeeds */
    EFFECT_HOLD,        /* owner, part */
    EFFECT_KEEP,        /* pointer: `detail` is a Status. */
    EFFECT_KEEP_CONTENTS,
    EFFECT_CHANGE,
    EFFECT_REACH, /* `detail` is a Reach. */
    EFFECT_LOCK,  /* `detail` is the new Status. */
    EFFECT_MAKE_RECURSIVE,
    EFFECT_PRINT, /* `number` is the format's argument; then the buffer and its size. */
    EFFECT_SCAN,
    EFFECT_CALL,   /* The callee and two arguments. */
    EFFECT_ASSUME, /* What holds of the values that the call made. */
} EffectKind;

/* The `op` of an access by `%s`, which common libraries let be null. */
enum { USE_PRINTS = IR_CALL };

/* The `op` of a conversion to an unsigned type whose result is tested as if it could be negative. */
enum { USE_TESTS_SIGN = IR_ULE };

/* The `op` of a conversion to a char whose result is compared with EOF. */
enum { USE_TESTS_END = IR_EQ };

/* The `op` of an input's node. */
typedef enum { INPUT_VALUE, INPUT_POINTEE_SIZE, INPUT_WIDE_SIZE } InputKind;

/* The `op` of a function's term or node. */
enum {
    FUNCTION_LOAD = 1,            /* What its operand first points to, in memory that callers cannot name. */
    FUNCTION_COMPARE = UINT8_MAX, /* The order of the two strings that its operands point to at the start. */
};

/* The `op` of an unknown's term or node. */
enum {
    UNKNOWN_NONZERO = 1, /* Only of a node; a term has a range. */
    UNKNOWN_INPUT,       /* Only of a term: it was read from a file or a socket. */
    UNKNOWN_COUNT,       /* What an atomic update found, such as a reference count. */
    UNKNOWN_SCENARIO,    /* That a callee takes a way which it has been shown to have. */
};

/* Among a node's marks, which otherwise hold only MARKS_FOR_CALLERS. */
enum { MARK_OPPOSITE_IS_GUESS = 1 << 7 };

/* Indices count from 1; 0 is none. */
typedef uint16_t SummaryIndex;

/* Packed, because a summary may lie anywhere in the cache's bytes. */
typedef struct __attribute__((packed)) {
    uint8_t kind, op, bits, marks; /* As in Term. */
    uint16_t traits;
    SummaryIndex site, operands[3];
    uint64_t value;
} SummaryNode;

typedef struct __attribute__((packed)) {
    uint8_t kind, detail, flags, op;
    SummaryIndex site, guard, operands[3];
    uint16_t number;
} SummaryEffect;

typedef struct __attribute__((packed)) {
    ProgramSpot spot;
    SummaryIndex inner;       /* The next place, inside the function that is called here. */
    uint16_t subject, callee; /* Offsets of texts, or 0. */
} SummarySite;

typedef struct __attribute__((packed)) Summary {
    uint16_t node_count, effect_count, site_count, text_size;
    SummaryIndex result;
    SummaryIndex returns; /* When it returns at all; none is always. */
    uint8_t is_model, clears_errno, parameter_count;
    uint8_t is_fatal_by_default; /* It returns only from a hook that users may set. */
    uint8_t optional_arguments;  /* Bit n says that it tests argument n for null. */
} Summary;

static inline const SummaryNode *summary_node(const Summary *summary, unsigned index) {
    return (const SummaryNode *)(summary + 1) + index - 1;
}

static inline const SummaryEffect *summary_effect(const Summary *summary, unsigned index) {
    return (const SummaryEffect *)summary_node(summary, summary->node_count + 1) + index - 1;
}

static inline const SummarySite *summary_site(const Summary *summary, unsigned index) {
    return (const SummarySite *)summary_effect(summary, summary->effect_count + 1) + index - 1;
}

static inline const char *summary_text(const Summary *summary, unsigned offset) {
    return offset ? (const char *)summary_site(summary, summary->site_count + 1) + offset - 1 : NULL;
}

/* Where the bytes after the summary start. */
static inline const char *summary_end(const Summary *summary) {
    return (const char *)summary_site(summary, summary->site_count + 1) + summary->text_size;
}

/* A summary while it is being written. Empty when all but its arena is zeroed. */
typedef struct {
    Arena *arena;
    Summary header;
    VECTOR(SummaryNode) nodes;
    VECTOR(SummaryEffect) effects;
    VECTOR(SummarySite) sites;
    VECTOR(char) text;
} SummaryBuilder;

SummaryIndex summary_add_node(SummaryBuilder *builder, SummaryNode node);
SummaryIndex summary_add_site(SummaryBuilder *builder, SummarySite site);
void summary_add_effect(SummaryBuilder *builder, SummaryEffect effect);

/* Returns 0 for NULL. */
uint16_t summary_add_text(SummaryBuilder *builder, const char *text);

/* Appends the finished summary. */
void summary_write(const SummaryBuilder *builder, GString *out);
