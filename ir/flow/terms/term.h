/* Terms: the values of the evidence view, as one shared graph for each function.
 *
 * A term is SSA with the gates put in. Where SSA has a phi, a term has a choice that says under which
 * condition each operand arrives; where SSA has a load, it has what was stored. Equal terms are one node, so
 * two tests of `s->mode` are one condition. The constructors simplify, and cut off what grows past the limits
 * below, so any recursion over a term is shallow. Pointers have 64 bits on every target. */
#pragma once

#include "ir/facts/range.h"
#include "ir/flow/terms/table.h"

enum {
    TERM_POINTER_BITS = 64,
    TERM_MAX_DEPTH = 160,
    TERM_MAX_LEAVES = 48, /* Of one tree of choices. */
    TERM_MAX_POINTER_LEAVES = 20,
};

typedef enum {
    TERM_CONSTANT,  /* With a site, `a` is the same constant without one. */
    TERM_INPUT,     /* The argument at index `value`. */
    TERM_ENTRY,     /* The `value` bytes at address `a` when the function starts. */
    TERM_LENGTH,    /* The length of the string at address `a` when the function starts. */
    TERM_UNKNOWN,   /* Like no other term; between `a` and `b`, if it has them. */
    TERM_FUNCTION,  /* Unknown, but the same for the same `value`, `a` and `b`. */
    TERM_STALE,     /* Probably still `a`: conditions on it stay correlated, but it is no evidence. */
    TERM_UNDEFINED, /* Never written; as a string's length, `a` counts the known characters before the gap. */
    TERM_OBJECT,    /* The address of a known object, or a descriptor that was opened here. */
    TERM_OFFSET, /* The address `a` plus `b` bytes; if `c`, inside the array of `value` bytes at offset `c`.
                  */
    TERM_APPLY,  /* An integer operation; the only comparisons are eq, slt and ult. */
    TERM_CHOICE, /* `a ? b : c`, never of truth values. */
    TERM_NOT,
    TERM_AND,
    TERM_STATUS, /* Not a value: the state of a resource or a lock. */
    TERM_WRITE,  /* Not a value: an object's contents `a` after one more write. */
} TermKind;

/* What follows from a term's structure. */
typedef enum {
    TERM_IS_POINTER = 1 << 0,
    TERM_HAS_CONSTANT = 1 << 1, /* This and the next three are about the leaves of its choices. */
    TERM_HAS_VARIABLE = 1 << 2,
    TERM_HAS_OBJECT = 1 << 3,
    TERM_HAS_UNDEFINED = 1 << 4,
    TERM_ON_INPUT = 1 << 5, /* These are about anything that it depends on. */
    TERM_ON_ENTRY = 1 << 6,
    TERM_ON_UNKNOWN = 1 << 7,
    TERM_ON_LIBRARY = 1 << 8,
    TERM_ON_FAILURE = 1 << 9,
    TERM_ON_COUNTER = 1 << 10,
    TERM_ON_STALE = 1 << 11,
    TERM_ON_LOSS = 1 << 12, /* An unknown that stands for a value which the walk has not kept track of. */
    TERM_ON_INTERFACE = TERM_ON_INPUT | TERM_ON_ENTRY,
    TERM_DEPENDENCIES = TERM_ON_INTERFACE | TERM_ON_UNKNOWN | TERM_ON_LIBRARY | TERM_ON_FAILURE |
                        TERM_ON_COUNTER | TERM_ON_STALE | TERM_ON_LOSS,
} TermTrait;

/* What the walk has learned about a term's worth as evidence. */
typedef enum {
    MARK_BOUNDED = 1 << 0, /* An unknown whose bounds are a contract. */
    MARK_GUESS = 1 << 1,   /* A condition that evidence may not assume, such as a loop running zero times. */
    MARK_VAGUE = 1 << 2,   /* A condition that stands for others that were too many to keep. */
    MARK_LOOP_TEST = 1 << 3, /* A comparison that ends a loop. */
    MARK_ASSERTED = 1 << 4,  /* A comparison in an assertion. */
    MARK_DEMANDED = 1 << 5,  /* A callee's test of what it was given. */
    MARK_SEARCH =
        1 << 6,        /* A comparison that ends a search: it leaves a loop, or picks a case of a switch. */
    MARK_OWN = 1 << 7, /* A condition that this very function decides, in a branch or by iterating. */
    MARK_DERIVED = 1 << 8,      /* A part of one, which a callee may have supplied. */
    MARK_TESTED = 1 << 9,       /* Either of them, in an `if` or a `switch`. */
    MARK_ZERO_TESTED = 1 << 10, /* A value whose being zero this very function tests. */
    MARK_RELEASED =
        1 << 11, /* An address that was released, and that unknown code has hardly left in place. */
    MARK_SHIFTED = 1 << 12, /* A value whose high part this very function has shifted down. */
    MARK_SPENT = 1 << 13,   /* A failure after which this very function exits, or dereferences null. */
    MARK_MAYBE = MARK_VAGUE | MARK_ASSERTED, /* Its being false may be assumed, but not its being true. */
    MARKS_FOR_CALLERS = MARK_OWN - 1,
} TermMark;

/* The `value` of an undefined term: it tells an unterminated string's length from an uninitialized one's. */
enum { UNDEFINED_UNWRITTEN, UNDEFINED_UNTERMINATED };

typedef struct Term Term;
typedef struct Site Site;
typedef struct Object Object;
typedef struct Write Write;
typedef struct Assertion Assertion;

struct Term {
    uint8_t kind, op, bits; /* A truth value has one bit; what is not a value has none. */
    uint16_t marks, traits, depth;
    uint16_t weight; /* Its nodes, counted as a tree, up to a limit. */
    uint16_t leaves;
    uint32_t id; /* Operands have lower ones. */
    Term *a, *b, *c;
    uint64_t value;
    uint64_t symbols; /* A Bloom filter of the symbols that it is computed from. */
    const Site *site; /* Where a constant or an unknown comes from. */
    IrRange range;

    union {
        Term *negation; /* Of a truth value. */
        Object *object; /* Of an address or a handle. */
        Write *write;
    };
    union {
        const Assertion *assertions; /* Of a truth value: the paths that hold it. */
        Term *axiom;                 /* Of an unknown: what is always true of it. */
        Term *stale_form;            /* Of a choice of addresses. */
    };
    uint32_t lost_at;       /* When an address first went into a term that was cut off; see terms_now. */
    uint32_t visit, number; /* For one traversal at a time; see terms_new_visit. */
};

typedef VECTOR(Term *) TermList;

typedef struct {
    uint64_t hash;
    Term *term;
} TermSlot;

typedef struct {
    Arena *arena;
    TermSlot *slots;
    uint32_t slot_count, used_slots;
    uint32_t count, visit;
    Table memo;
    Term *yes, *no;
    Term *zero; /* Of 64 bits. */
} Terms;

void terms_init(Terms *terms, Arena *arena);

/* Returns a number that no term's `visit` holds yet. */
static inline uint32_t terms_new_visit(Terms *terms) {
    return ++terms->visit;
}

/* A clock that does not go back, and is never 0. */
static inline uint32_t terms_now(Terms *terms) {
    return ++terms->count;
}

/* Notes that the addresses among the term's leaves are no longer followed. */
void term_lose(Terms *terms, Term *term);

/* Returns the one node with the kind, op, bits, operands, value and site of `shape`, and does not simplify.
 */
Term *term_node(Terms *terms, const Term *shape);

Term *term_constant(Terms *terms, unsigned bits, uint64_t value);
Term *term_number(Terms *terms, int64_t value);

/* The constant as written at `site`. It keeps its site only while it is copied and chosen. */
Term *term_sited(Terms *terms, Term *constant, const Site *site);

/* The argument at that index, and a value that was never written. */
Term *term_input(Terms *terms, uint32_t index, unsigned bits, bool is_pointer);
Term *term_undefined(Terms *terms, unsigned bits, const Site *site);

/* `traits` says whether it is a pointer, and whether a library or a loop made it. */
Term *term_unknown(Terms *terms, unsigned bits, unsigned traits, const Site *site);
Term *term_between(Terms *terms, Term *low, Term *high, unsigned traits, const Site *site);

/* An unknown with the type and the range of `term`, whose objects are marked as lost. */
Term *term_forget(Terms *terms, Term *term);
/* The term itself, or term_forget of it if it is too deep. */
Term *term_limited(Terms *terms, Term *term);
Term *term_stale(Terms *terms, Term *term);

/* Builds what `shape` describes, with other operands, and simplifies. Only for kinds that are computed. */
Term *term_rebuild(Terms *terms, const Term *shape, Term *a, Term *b, Term *c);

/* arithmetic.c */
Term *term_apply(Terms *terms, IrOp op, Term *left, Term *right); /* A unary operation has no `right`. */
Term *term_resize(Terms *terms, Term *term, unsigned bits, bool is_signed);
Term *term_offset(Terms *terms, Term *pointer, Term *bytes);

/* The pointer, confined to an array of `size` bytes that starts where it points; 0 lifts the confinement. */
Term *term_confine(Terms *terms, Term *pointer, uint64_t size);

/* logic.c */
Term *term_compare(Terms *terms, IrOp op, Term *left, Term *right);
Term *term_is_zero(Terms *terms, Term *term);
Term *term_not(Terms *terms, Term *condition);
Term *term_and(Terms *terms, Term *left, Term *right);
Term *term_or(Terms *terms, Term *left, Term *right);

/* An arm of what is not a value may be NULL, for "as at the start". */
Term *term_choice(Terms *terms, Term *condition, Term *then, Term *otherwise);

/* Marks the comparisons that a condition is made of. MARK_GUESS goes to the outcome that `literal` asks for.
 */
void term_mark(Terms *terms, Term *literal, unsigned marks);

/* Appends the conditions whose conjunction is `condition`. */
void term_conjuncts(Terms *terms, Term *condition, TermList *list);

static inline bool term_is(const Term *term, TermKind kind) {
    return term && term->kind == kind;
}

static inline bool term_applies(const Term *term, IrOp op) {
    return term->kind == TERM_APPLY && term->op == op;
}

static inline bool term_is_constant(const Term *term) {
    return term_is(term, TERM_CONSTANT);
}

static inline bool term_equals(const Term *term, uint64_t value) {
    return term && term->kind == TERM_CONSTANT && term->value == value;
}

/* Of a constant. */
static inline int64_t term_signed(const Term *term) {
    return term->range.signed_min;
}

static inline Term *term_plain(Term *term) {
    return term && term->kind == TERM_CONSTANT && term->a ? term->a : term;
}

/* What a stale term probably still is; any other term itself. */
static inline Term *term_probable(Term *term) {
    return term->kind == TERM_STALE ? term->a : term;
}

static inline Term *term_base(Term *pointer) {
    return pointer->kind == TERM_OFFSET ? pointer->a : pointer;
}

static inline Term *term_displacement(const Terms *terms, Term *pointer) {
    return pointer->kind == TERM_OFFSET ? pointer->b : terms->zero;
}

/* The condition without its negation. */
static inline Term *term_atom(Term *literal) {
    return literal->kind == TERM_NOT ? literal->a : literal;
}

static inline bool term_is_extension(const Term *term) {
    return term_applies(term, IR_SEXT) || term_applies(term, IR_ZEXT);
}

/* Whether it depends on nothing but the arguments, and the memory when the function starts. */
static inline bool term_is_of_interface(const Term *term) {
    return !(term->traits & TERM_DEPENDENCIES & ~(unsigned)TERM_ON_INTERFACE);
}

static inline IrTruth truth_not(IrTruth truth) {
    return ir_truth(truth != IR_ALWAYS, truth != IR_NEVER);
}

static inline IrTruth truth_and(IrTruth left, IrTruth right) {
    return ir_truth(left != IR_NEVER && right != IR_NEVER, left != IR_ALWAYS || right != IR_ALWAYS);
}

/* Whether the term is computed from its operands, and so is not a symbol to a solver. */
static inline bool term_is_computed(const Term *term) {
    return term->kind >= TERM_OFFSET && term->kind <= TERM_AND;
}
