/* The evidence view of one function: what one walk over its SSA has recorded.
 *
 * The walk gives each value a term and each point a path, merging at every join. It decides nothing. It lists
 * the uses, the operations that can go wrong, each with the state in which it happens; checks and the summary
 * read those. */
#pragma once

#include "ir/facts/facts.h"
#include "ir/flow/models.h"
#include "ir/flow/solver/solver.h"
#include "ir/flow/summary/summary.h"
#include "ir/flow/terms/path.h"

/* An operation of this function; inside a call, also a place in the callee. */
struct Site {
    IrValueId value;
    const Summary *summary;
    uint16_t index; /* Of a site of the summary, or 0. */
    const LinkedSymbol *callee;
};

static inline bool site_is_inherited(const Site *site) {
    return site->index != 0;
}

/* Each pass through a loop has sites of its own for the same place. */
static inline bool site_is_same_place(const Site *site, const Site *other) {
    return site && other && site->value.index == other->value.index && site->index == other->index;
}

/* Whether it is in a callee of the callee. */
static inline bool site_is_distant(const Site *site) {
    return site_is_inherited(site) && summary_site(site->summary, site->index)->inner;
}

typedef struct Call Call;
typedef struct Slots Slots;

typedef struct {
    const Path *path; /* NULL where nothing arrives. */
    const Slots *slots;
    Reach reach; /* Of the unknown code that has run. */
} State;

/* What a state knows of an object. Each is a term, or NULL for "as at the start". */
typedef enum {
    SLOT_CONTENTS,
    SLOT_LIFE,  /* Live, released or out of scope. */
    SLOT_OWNER, /* Whether someone else may have taken it. */
    SLOT_LOCK,
    SLOT_DEREFERENCED, /* Set only if that happened on every path. */
    SLOT_VALUE,        /* Not of an object: an SSA value that leaves its loop. */
    SLOT_KIND_COUNT,
} SlotKind;

/* A pointer or a descriptor that was, at some time, in a cell of another object. */
typedef struct {
    Object *holder, *held;
    int64_t offset;
    uint8_t size, bits;
    const Site *site;
    const Path *path; /* That all of the stores are on. */
    uint32_t time;
} Hold;

typedef struct {
    int64_t offset;
    uint8_t size, bits;
    bool is_pointer;
    const Site *site; /* Of its last store. */
} Cell;

/* When an object took on a status. */
typedef struct {
    Status status;
    const Site *site;
    const Path *path;
    Term *guard;
} Event;

/* When other code got a chance to take a resource, or set out to release it. */
typedef struct {
    Status status; /* Kept, lent or probably released. */
    const Path *path;
    Term *guard;
    Term *result; /* Of the call that it was lent to, or NULL. */
    uint32_t time;
} Escape;

struct Object {
    Term *term;
    ObjectKind kind;
    Object *storage; /* Itself; for a stale pointer, the object that it probably still points to. */
    Term *size;      /* NULL if unknown. */
    const Site *site;
    const LinkedSymbol *global;
    const IrVariable *variable;
    const Resource *resource; /* Of what was acquired here. */
    Object *part;             /* What its release releases too. */

    uint32_t slots[SLOT_KIND_COUNT];
    VECTOR(Hold) holds, holders;
    VECTOR(Object *) copied_from;
    VECTOR(Cell) cells;
    VECTOR(Write *) writes;
    VECTOR(Event) events;
    VECTOR(Escape) escapes;
    uint32_t kept_in, changed_in; /* The last escapes that came to it. */

    bool is_exposed;           /* Unknown code can reach it. */
    bool starts_stale;         /* Unknown code ran before it was first mentioned. */
    uint32_t contents_kept_at; /* From when on what it holds may have been taken; 0 for never. */
    bool was_changed;          /* As a whole, by unknown code that callers do not see for themselves. */
    bool may_be_released;      /* In a way that its life does not show. */
    bool has_more_cells, has_more_escapes, is_own_copy, is_recursive_lock;
};

/* An operation that a check examines. */
typedef struct {
    UseKind kind;
    unsigned flags; /* Of UseFlag. */
    IrOp op;
    uint32_t number; /* A resource, the width that a conversion gives, or whether a null test is a belief. */
    union {
        Term *operands[3];
        struct {
            Term *pointer, *size,
                *value; /* `size` may be NULL; `value` is what was read, or the string's length. */
        };
        struct {
            Term *left, *right;
        };
    };
    const Site *site;
    IrValueId subject; /* The value that messages spell, if it is in this function. */
    State state;
    Term *guard;                                         /* What else must hold inside the callee. */
    uint32_t time;                                       /* See terms_now. */
    uint32_t assumption_count, branch_count, test_count; /* Of those before it. */
} Use;

/* Whether so many bits hold the number, read with one sign or the other. */
static inline bool fits_either_sign(int64_t number, unsigned bits) {
    return bits >= 64 || number >> (bits - 1) == -1 || (uint64_t)number >> bits == 0;
}

/* Whether a conversion takes the low part of a value whose high part the function shifts down. */
bool conversion_is_split(const Use *use);

/* The end of the first iteration of a loop that counts nothing. */
typedef struct {
    Use end;
    uint32_t start; /* The time at which it began. */
    Term **carried; /* What the loop's variables take into the next. */
    uint32_t carried_count;
} Lap;

/* A comparison that this function makes. */
typedef struct {
    IrOp op;
    Term *left, *right;
    const Site *site;
    const Path *path;
    Term *guard;
    uint32_t time;
} Test;

typedef struct {
    const Site *site;
    const Path *path;
    Term *condition; /* Of a switch, the value. */
    Term *operand;   /* What a comparison of integers has on its left. */
} Branch;

/* A write to a variable that held, or now holds, a resource. */
typedef struct {
    const Site *site;
    const Path *path;
    Term *value;
} Assignment;

/* A call through a pointer that only a caller can resolve. */
typedef struct {
    Term *callee, *arguments[2];
    const Site *site;
    const Path *path;
} DeferredCall;

enum { MAX_OPTIONAL_ARGUMENTS = 8 };

/* A pointer that is passed to a callee which tests it for null. */
typedef struct {
    SymbolKey callee;
    unsigned index;
    Term *pointer;
    const Path *path;
} OptionalArgument;

/* A call of a function whose findings have needs. */
typedef struct {
    const Call *call;
    const Summary *needs;
    Use use;
} NeedyCall;

/* How a loop ended. It holds for all later uses of the runs that came along `path`, though no path says it.
 */
typedef struct {
    const Path *path;
    Term *condition;
} Assumption;

/* What it says on a later path. */
static inline Term *assumption_on(Terms *terms, const Assumption *assumption, const Path *path) {
    return term_or(terms, term_not(terms, path_relative(terms, assumption->path, path)),
                   assumption->condition);
}

/* What a loop's test says of the number of iterations that were skipped. */
typedef struct CounterBound CounterBound;
struct CounterBound {
    Term *condition;
    const CounterBound *older;
};

/* What a flow remembers, each in a table of its own. */
typedef enum {
    MEMO_LOADS,
    MEMO_ROWS, /* Of constant tables. */
    MEMO_LENGTHS,
    MEMO_SURVIVALS, /* The paths on which a crash has been assumed away. */
    MEMO_RELEASES,  /* When a pointer first released an object. */
    MEMO_NOTED,     /* The unmodelled callees, and the variables that have held a resource. */
    MEMO_CAUSES,
    MEMO_REFUTATIONS,
    MEMO_LOANS,
    MEMO_COUNT,
} Memo;

typedef struct Flow {
    Arena *arena;
    const IrFunc *func;
    const IrAnalysis *analysis;
    ProgramView *view;
    const Models *models;
    Terms *terms;
    Solver *solver;

    /* The operation that is being walked. */
    State state;
    const Site *site;
    Term *guard;
    bool is_address_varying;

    VECTOR(Use) uses;
    VECTOR(Lap) laps;
    VECTOR(Test) tests;
    VECTOR(Branch) branches;
    VECTOR(Assignment) assignments;
    VECTOR(DeferredCall) deferred_calls;
    VECTOR(OptionalArgument) optional_arguments;
    VECTOR(NeedyCall) needy_calls;
    VECTOR(Object *) objects, exposed, held_locals, locks;
    VECTOR(Object *) written; /* The exposed ones, for each value that was stored. */
    VECTOR(Write *) writes;
    VECTOR(uint8_t) slot_kinds;
    VECTOR(Object *) slot_objects;
    VECTOR(SymbolKey) unmodelled;
    VECTOR(Assumption) assumptions;
    VECTOR(uint32_t) exits; /* The uses that are returns. */
    TermList decremented;
    Table null_tests;     /* From a pointer to its newest NullTest. */
    Table counter_bounds; /* From a counter to its newest CounterBound. */
    Table memos[MEMO_COUNT];
    TermList query;
    State exit; /* All returns, merged. */
    Term *result;
    Term *error_number;
    int64_t fuel;
    uint32_t term_limit; /* Past it, joins forget what differs. */
    int64_t join_fuel;   /* Without it, joins follow only one of their sides. */
    uint32_t escape_count;
    unsigned load_depth, candidates, unresolved_calls;
    bool is_over_budget, clears_errno, has_releases;
} Flow;

typedef struct NullTest NullTest;
struct NullTest {
    Test test;
    const NullTest *older;
};

/* Walks the function, which has been through all stages. The result lives in its arena. */
Flow *flow_walk(const IrAnalysis *analysis, const Models *models);

bool flow_is_main(const Flow *flow);

static inline int64_t flow_pointer_size(const Flow *flow) {
    return (int64_t)ir_type_size(flow->func->module, IR_POINTER);
}

static inline unsigned flow_wide_size(const Flow *flow) {
    return flow->func->module->target.wide_char_bits / 8;
}

/* The returns, in the order of the walk. */
static inline const Use *flow_exit(const Flow *flow, uint32_t index) {
    return &flow->uses.items[flow->exits.items[index]];
}

/* This function's argument, if it is a pointer that it tests for null; else NULL. */
Term *flow_optional_argument(Flow *flow, unsigned index);

/* The object that a leaf of a pointer or a handle points into, or NULL for a constant or an undefined value.
 */
Object *flow_object(Flow *flow, Term *leaf);

/* The lock at a leaf of a pointer. */
Object *flow_lock(Flow *flow, Term *leaf);

/* Whether it is a global that always holds its initializer. */
bool object_is_constant(const Object *object);

bool object_is_standard_stream(const Object *object);

Term *flow_slot(const State *state, const Object *object, SlotKind kind);

static inline Status term_status(const Term *status) {
    return status ? (Status)status->op : STATUS_INITIAL;
}

/* The condition under which the slot has that status. */
Term *flow_has_status(Flow *flow, const State *state, const Object *object, SlotKind kind, Status status);

/* The condition under which `pointer` points into the object. */
Term *flow_points_to(Flow *flow, const State *state, Term *pointer, const Object *object);

/* What a cell holds in a state. */
Term *flow_read_cell(Flow *flow, const State *state, Object *object, Cell cell);

/* The condition under which other code surely has the object, or has probably released it. */
Term *flow_is_kept(Flow *flow, const State *state, const Object *object);

/* The condition under which, at an exit, `result` or memory that outlives the function leads to the object.
 */
Term *flow_is_retained(Flow *flow, const State *state, Term *result, const Object *object);

/* What the holder's cell has in a state. */
Term *flow_held_value(Flow *flow, const State *state, const Hold *hold);

/* The condition under which it points to what it held, and no unknown code can have changed that. */
Term *flow_surely_holds(Flow *flow, const State *state, const Hold *hold);

/* The condition under which it may still point to what it held. */
Term *flow_may_still_hold(Flow *flow, const State *state, const Hold *hold);

/* Whether the value is what a callee has left in a cell that held the object: perhaps the object, resized. */
bool object_is_heir(const Object *value, const Object *object);

/* Whether every run that gets there has dereferenced the pointer, which is then not null. */
bool flow_has_dereferenced(const State *state, Term *pointer);

/* Whether, by that time, the walk has lost track of where the object's address is. */
bool object_is_lost(const Object *object, uint32_t time);

/* Whether, before the use, its very pointer has been given to something that releases the object. */
bool flow_was_released_through(const Flow *flow, const Object *object, const Use *use);

/* Where the object first took on the status, on any path; NULL if it never did. */
const Site *object_first_event(const Object *object, Status status);

/* Whether callers can name the object: a global, or what an argument or a global leads to. */
bool object_is_interface(const Object *object);
