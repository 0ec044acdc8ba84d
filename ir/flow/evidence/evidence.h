/* Evidence: one feasible path from a cause to a defect. Checks ask these questions, and do no reasoning of
 * their own.
 *
 * Each search offers a cause once, so one root cause gives one finding. */
#pragma once

#include "ir/flow/flow.h"

typedef struct {
    const Use *use; /* NULL if there is no evidence. */
    Term *condition;
    const Site *cause; /* May be NULL. */
    const Object *object;
    const LinkedSymbol *premise; /* It counts only if most other callers of this function test its result. */
    bool needs_plain_lock;       /* It counts only if no function makes `object` a recursive lock. */
    bool is_certain;             /* Every run that gets to the use has the defect. */
    bool needs_values;           /* It takes certain numbers, which the witness tells. */
} Evidence;

/* Which conditions evidence may assume besides this function's own branches and a library's failure. */
typedef enum {
    TRUST_DERIVED = 1 << 0, /* A callee's conditions on which a branch of this function depends. */
    TRUST_SEARCH =
        1 << 1, /* That a callee's loop goes on or finds nothing, and that its switch has no case. */
    TRUST_INTERNAL = 1 << 2, /* What callees decide by themselves. */
    TRUST_DEMANDS = 1 << 3,  /* What they test of their arguments. */
    TRUST_UNEQUAL = 1 << 4,  /* That a number is not the one that a callee singles out. */
    TRUST_ALL = (1 << 5) - 1,
    TRUST_LOSS = 1 << 5,       /* Conditions on values that the walk has not kept track of. */
    TRUST_AS_CALLER = 1 << 6,  /* Not even this function's own branches. */
    TRUST_NO_POINTER = 1 << 7, /* Not even that a pointer is not null. */
    TRUST_NO_MODE =
        1 << 8, /* Not a callee's test of a distant flag, such as a mode in which it does nothing. */
} TrustFlag;

typedef unsigned Trust;

/* confirm.c: whether a run gets to the use with `condition` and `exact` true; only the first needs to be
 * trusted. Until the next query, solver_value gives that run's values. */
Evidence evidence_confirm(Flow *flow, const Use *use, Term *condition, Term *exact, Trust trust);

/* Whether a run gets to the use with the condition true, as far as that is easily seen. */
Verdict evidence_estimate(Flow *flow, const Use *use, Term *condition);

static inline bool evidence_refutes(Flow *flow, const Use *use, Term *condition) {
    return evidence_estimate(flow, use, condition) == VERDICT_IMPOSSIBLE;
}

/* The same, but not merely because no run gets there while unknown code changes nothing. */
static inline bool evidence_rules_out(Flow *flow, const Use *use, Term *condition) {
    return evidence_refutes(flow, use, condition) &&
           !evidence_refutes(flow, use, term_not(flow->terms, condition));
}

/* trust.c: what is left of the condition when all that may not be assumed counts as false. */
Term *evidence_trusted_part(Flow *flow, const Use *use, Term *condition, Trust trust);

/* Whether the condition asks for a library call to fail: within `call`, if that is given. */
bool evidence_needs_failure_of(const Term *condition, const Site *call);

/* The call whose failure the defect takes in the run that was last confirmed, or NULL. */
const Site *evidence_failure(Flow *flow, const Evidence *evidence);

static inline bool evidence_needs_failure(const Term *condition) {
    return evidence_needs_failure_of(condition, NULL);
}

/* hedges.c: whether, since that time, the path has tested a value that the walk has not kept track of. That
 * value may well tell the code what the walk cannot see: that a list is not empty, say. */
bool evidence_is_clouded(const Use *use, uint32_t since);

/* Whether it has made more than so many tests of the program's state that have nothing to do with the
 * condition. */
bool evidence_has_other_guards(const Use *use, uint32_t since, const Term *condition, int allowed);

/* Whether the condition takes two values in memory to be just so. They often go together by a rule that is
 * kept elsewhere. */
bool evidence_needs_coincidence(const Use *use, const Term *condition);

/* Whether it rests on more than a few tests that the path does not decide. */
bool evidence_is_intricate(Flow *flow, const Use *use, Term *condition);

/* causes.c: identifies a root cause. Each pass over a loop has its own objects and sites, but they share
 * this. */
typedef enum {
    CAUSE_VALUE,
    CAUSE_RELEASE,
    CAUSE_LEAK,
    CAUSE_EXTENT,
    CAUSE_ADDRESS,
    CAUSE_FAILURE,
    CAUSE_LOCK,
    CAUSE_LATE_TEST,
    CAUSE_KIND_COUNT
} CauseKind;
TableKey cause_of_site(CauseKind kind, const Site *site);
TableKey cause_of_object(CauseKind kind, const Object *object);
bool cause_is_claimed(const Flow *flow, TableKey cause);
void cause_claim(Flow *flow, TableKey cause);

/* nulls.c */
typedef enum { NULL_FROM_CODE, NULL_FROM_FAILURE } NullOrigin;
Evidence evidence_of_null(Flow *flow, const Use *use, NullOrigin origin);

/* Whether a failure's null would end the run at the use. A callee that may well leave it alone counts only
 * where the failure is near. */
static inline bool use_trips_over(const Use *use, const Term *null) {
    return use->kind != USE_PASS || (use->flags & USE_NEEDS_OBJECT && !site_is_distant(null->site));
}

/* The earlier dereference that every execution of a test for null comes after. */
Evidence evidence_of_late_test(Flow *flow, const Use *use);

/* values.c: the -1 of a failed open. */
Evidence evidence_of_failed_handle(Flow *flow, const Use *use);

/* `kind` is that of an undefined length; other values are only ever unwritten. */
Evidence evidence_of_undefined(Flow *flow, const Use *use, unsigned kind);

/* objects.c: a pointer into an object that passes the test, which returns the condition under which it does.
 */
typedef Term *ObjectTest(Flow *flow, const Use *use, const Object *object, Term *pointer);
Evidence evidence_of_object(Flow *flow, const Use *use, Term *pointer, CauseKind kind, ObjectTest *test);

Evidence evidence_of_release(Flow *flow, const Use *use, bool is_memory);

/* Whether the run that was last confirmed goes along the path. */
bool evidence_takes(Flow *flow, const Path *path);

/* Where the object took on the status in the run that was last confirmed. */
const Site *evidence_event(Flow *flow, const Object *object, Status status);

/* addresses.c */
Evidence evidence_of_ended_scope(Flow *flow, const Use *use);

/* At an exit: a local's address that is left in memory which outlives the function. */
Evidence evidence_of_left_address(Flow *flow, const Use *exit);

/* goals.c: a relation of two numbers that is a defect. `op` is eq, sgt or ugt; an arithmetic one asks for its
 * signed overflow. */
typedef struct {
    IrOp op;
    Term *left, *right;
    Trust trust;         /* Besides what every goal has. */
    bool is_limit_right; /* The right side is a size, which is not meant to be as small as the code allows. */
} Goal;

/* Looks for values that the code itself supplies, and that reach the goal where `guard` holds. */
Evidence evidence_of_goal(Flow *flow, const Use *use, Goal goal, Term *guard);
Evidence evidence_of_zero(Flow *flow, const Use *use, Term *value);

/* interiors.c: a pointer into a new block that is not at its start. */
Evidence evidence_of_interior(Flow *flow, const Use *use);

/* overlaps.c */
Evidence evidence_of_overlap(Flow *flow, const Use *use);

/* extents.c: where the bad number comes from, if not from the code. */
typedef enum { OVERRUN_NAMED, OVERRUN_ARGUMENT, OVERRUN_CHARACTER, OVERRUN_LENGTH_PREFIX } OverrunReason;

typedef struct {
    Evidence evidence;
    OverrunReason reason;
    int64_t offset, size, limit; /* In bytes, in the run that was found. */
    bool is_in_array;            /* The limit is that of an array within the object. */
    bool is_for_any_size;        /* The limit varies, and the end of the access with it. */
} Overrun;

/* Of an access, or of the destination of a copy. */
Overrun evidence_of_overrun(Flow *flow, const Use *use);

/* Whether a read of a string with a limit stops before the end of its array. */
bool evidence_stops_in_time(Flow *flow, const Use *use);

/* leaks.c: the first exit by which the resource is lost; with `after`, the next by which it surely is. Where
 * the function does not return, the use is the end of an iteration. */
Evidence evidence_of_leak(Flow *flow, const Object *object, const Use *after);

typedef struct {
    enum { LOSS_AT_EXIT, LOSS_OVERWRITTEN, LOSS_HOLDER_FREED, LOSS_REPLACED } kind;
    const Site *site;
    const Site *repeated_store; /* Of a loss at an exit: the store that kept it, if that has run again. */
} Loss;

/* Where the last reference went, in the run that was last confirmed. */
Loss evidence_loss(Flow *flow, const Evidence *leak);

/* The condition under which an exit returns what C programs use for failure: null, or a negative number. */
Term *evidence_exit_fails(Flow *flow, const Use *exit);

/* arguments.c: whether the caller sets the argument to null somewhere, believes that it can be, or passes its
 * own on. */
bool evidence_may_pass_null(Flow *flow, const OptionalArgument *argument);

/* The optional argument that must be null for the defect, or -1. That the argument itself is used though it
 * has been tested is a contradiction whatever callers pass. */
int evidence_null_argument(Flow *flow, const Evidence *evidence);

/* locks.c */
Evidence evidence_of_lock_status(Flow *flow, const Use *use, Status status);
Evidence evidence_of_held_lock(Flow *flow, const Use *exit);

/* A number in the run that was last confirmed. */
static inline int64_t evidence_value(Flow *flow, Term *term) {
    return ir_signed_word(term->bits, solver_value(flow->solver, term));
}
