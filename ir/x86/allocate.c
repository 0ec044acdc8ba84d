/* Allocation by priority: the webs that would cost most to spill choose first.
 *
 * A web takes the cheapest register that is free throughout its lifetime. A register costs a save and a
 * restore at each call that destroys it, or a push and a pop if it is callee-saved and still unused. It earns
 * the moves that vanish when a neighbour (the other end of a copy, a two-address operand, a pin) has it too.
 * If memory is cheaper than every free register, the web is spilled. */
#include "ir/x86/allocate.h"

#include "ir/x86/liveness.h"

#include <stdlib.h>

/* Relative to one access to memory. */
static const double move_cost = 0.4, save_cost = 2;

/* Those that calls and divisions pin come late, and the callee-saved ones last. */
static const X86Register general_order[] = {X86_R10, X86_R9,  X86_R8,  X86_RSI, X86_RDI, X86_RCX, X86_RDX,
                                            X86_RBX, X86_R12, X86_R13, X86_R14, X86_R15, X86_RBP};
enum { GENERAL_COUNT = sizeof general_order / sizeof *general_order, VECTOR_COUNT = X86_XMM14 - X86_XMM0 };

typedef struct {
    X86Register other;
    double frequency;
} Neighbour;

typedef struct {
    X86Register number;
    double weight; /* How often it is read or written. */
    VECTOR(Neighbour) neighbours;
} Web;

/* A node of a segment tree over the points: the registers that are taken at all of its points, and at any. */
typedef struct {
    X86RegisterSet all, any;
} Taken;

typedef struct {
    double of[X86_FIRST_VIRTUAL];
} Costs;

typedef struct {
    X86Instruction *instruction;
    Costs earlier; /* How often the clobbers before this one destroy each register. */
} Clobber;

typedef struct {
    X86Function *function;
    X86Liveness liveness;
    Web *webs;
    Taken *taken;
    uint32_t point_count;
    Clobber *clobbers;         /* With one more for the totals. */
    uint32_t *clobbers_before; /* By step. */
} Allocator;

static X86RegisterSet taken_during(const Allocator *allocator, X86Segment segment) {
    const Taken *tree = allocator->taken;
    uint32_t first = segment.start + allocator->point_count;
    uint32_t end = segment.end + allocator->point_count;
    X86RegisterSet set = 0;
    for (uint32_t left = first, right = end - 1; right > 0; left /= 2, right /= 2)
        set |= tree[left].all | tree[right].all;
    for (; first < end; first /= 2, end /= 2) {
        if (first % 2)
            set |= tree[first++].any;
        if (end % 2)
            set |= tree[--end].any;
    }
    return set;
}

static void take_node(Taken *node, X86RegisterSet set) {
    node->all |= set;
    node->any |= set;
}

static void take_during(Allocator *allocator, X86Segment segment, X86RegisterSet set) {
    Taken *tree = allocator->taken;
    uint32_t first = segment.start + allocator->point_count;
    uint32_t end = segment.end + allocator->point_count;
    for (uint32_t left = first, right = end - 1; right > 0; left /= 2, right /= 2) {
        tree[left].any |= set;
        tree[right].any |= set;
    }
    for (; first < end; first /= 2, end /= 2) {
        if (first % 2)
            take_node(&tree[first++], set);
        if (end % 2)
            take_node(&tree[--end], set);
    }
}

static void add_neighbours(Allocator *allocator, X86Operand operand, X86Register other, double frequency) {
    if (operand.kind != X86_REGISTER || other == X86_NO_REGISTER)
        return;
    Arena *arena = allocator->function->arena;
    VECTOR_PUSH(arena, allocator->webs[operand.base].neighbours, (Neighbour){other, frequency});
    VECTOR_PUSH(arena, allocator->webs[other].neighbours, (Neighbour){operand.base, frequency});
}

static void weigh_operand(Allocator *allocator, X86Operand operand, double frequency) {
    allocator->webs[operand.base].weight += frequency;
    allocator->webs[operand.index].weight += frequency;
    add_neighbours(allocator, operand, operand.pin, frequency);
}

static void weigh_copy(Allocator *allocator, X86Operand to, X86Operand from, double frequency) {
    if (to.base == from.base)
        return;
    weigh_operand(allocator, to, frequency);
    weigh_operand(allocator, from, frequency);
    add_neighbours(allocator, from, to.base, frequency);
}

static void weigh_step(Allocator *allocator, X86Step step) {
    const X86Instruction *instruction = step.instruction;
    if (instruction->form == X86_COPY) {
        for (uint32_t n = 0; n < instruction->input_count; n++)
            weigh_copy(allocator, instruction->results[n], instruction->inputs[n], step.frequency);
        return;
    }
    for (uint32_t n = 0; n < instruction->result_count; n++)
        weigh_operand(allocator, instruction->results[n], step.frequency);
    for (uint32_t n = 0; n < instruction->input_count; n++) {
        weigh_operand(allocator, instruction->inputs[n], step.frequency);
        if (instruction->form == X86_BINARY && (n == 0 || instruction->commutes))
            add_neighbours(allocator, instruction->inputs[n], instruction->results[0].base, step.frequency);
    }
}

static void list_clobbers(Allocator *allocator) {
    Arena *arena = allocator->function->arena;
    const X86Step *steps = allocator->liveness.steps.items;
    uint32_t step_count = allocator->liveness.steps.count;
    uint32_t *before = allocator->clobbers_before = ARENA_ARRAY(arena, uint32_t, step_count + 1);
    for (uint32_t s = 0; s < step_count; s++)
        before[s + 1] = before[s] + (steps[s].instruction->clobbers != 0);
    allocator->clobbers = ARENA_ARRAY(arena, Clobber, before[step_count] + 1);
    for (uint32_t s = 0; s < step_count; s++) {
        X86RegisterSet destroyed = steps[s].instruction->clobbers;
        Clobber *clobber = &allocator->clobbers[before[s]];
        if (!destroyed)
            continue;
        clobber->instruction = steps[s].instruction;
        for (X86Register r = 0; r < X86_FIRST_VIRTUAL; r++)
            clobber[1].earlier.of[r] =
                clobber->earlier.of[r] + (destroyed & X86_SET(r) ? steps[s].frequency : 0);
    }
}

typedef struct {
    const Clobber *first, *end;
} Crossed;

/* The clobbers that a value lives through: it is live where they read, and still where they write. */
static Crossed crossed_by(const Allocator *allocator, X86Segment segment) {
    return (Crossed){&allocator->clobbers[allocator->clobbers_before[(segment.start + 1) / 2]],
                     &allocator->clobbers[allocator->clobbers_before[segment.end / 2]]};
}

static Costs register_costs(const Allocator *allocator, const Web *web) {
    const X86Function *function = allocator->function;
    const X86Lifetime *lifetime = &allocator->liveness.lifetimes[web->number];
    Costs costs;
    for (X86Register r = 0; r < X86_FIRST_VIRTUAL; r++)
        costs.of[r] = X86_SET(r) & X86_CALLEE_SAVED & ~function->used ? save_cost : 0;
    for (uint32_t n = 0; n < lifetime->count; n++) {
        Crossed crossed = crossed_by(allocator, lifetime->items[n]);
        for (X86Register r = 0; crossed.first < crossed.end && r < X86_FIRST_VIRTUAL; r++)
            costs.of[r] += save_cost * (crossed.end->earlier.of[r] - crossed.first->earlier.of[r]);
    }
    for (uint32_t n = 0; n < web->neighbours.count; n++) {
        const Neighbour *neighbour = &web->neighbours.items[n];
        costs.of[function->registers.items[neighbour->other].physical] -= move_cost * neighbour->frequency;
    }
    return costs;
}

static X86Register choose_register(const Allocator *allocator, const Web *web) {
    const X86Lifetime *lifetime = &allocator->liveness.lifetimes[web->number];
    X86RegisterSet taken = allocator->function->moves_stack ? X86_SET(X86_RBP) : 0;
    for (uint32_t n = 0; n < lifetime->count; n++)
        taken |= taken_during(allocator, lifetime->items[n]);
    Costs costs = register_costs(allocator, web);
    bool is_vector = allocator->function->registers.items[web->number].is_vector;
    X86Register best = X86_NO_REGISTER;
    costs.of[best] = web->weight + move_cost * web->weight;
    for (unsigned n = 0; n < (is_vector ? VECTOR_COUNT : GENERAL_COUNT); n++) {
        X86Register candidate = is_vector ? X86_XMM14 - 1 - n : general_order[n];
        if (!(taken & X86_SET(candidate)) && costs.of[candidate] < costs.of[best])
            best = candidate;
    }
    return best;
}

/* Returns whether the web must be saved anywhere. */
static bool occupy(Allocator *allocator, X86Register number, X86Register physical) {
    const X86Lifetime *lifetime = &allocator->liveness.lifetimes[number];
    bool is_saved = false;
    allocator->function->used |= X86_SET(physical);
    for (uint32_t n = 0; n < lifetime->count; n++) {
        take_during(allocator, lifetime->items[n], X86_SET(physical));
        Crossed crossed = crossed_by(allocator, lifetime->items[n]);
        for (const Clobber *clobber = crossed.first; clobber < crossed.end; clobber++) {
            if (clobber->instruction->clobbers & X86_SET(physical)) {
                VECTOR_PUSH(allocator->function->arena, clobber->instruction->saved, number);
                is_saved = true;
            }
        }
    }
    return is_saved;
}

static void place(Allocator *allocator, const Web *web) {
    X86Virtual *home = &allocator->function->registers.items[web->number];
    home->physical = choose_register(allocator, web);
    if (home->physical == X86_NO_REGISTER || occupy(allocator, web->number, home->physical)) {
        unsigned size = home->is_vector ? X86_VECTOR_SIZE : 8;
        home->slot = x86_new_slot(allocator->function, size, size).number;
    }
}

static int compare_webs(const void *left, const void *right) {
    const Web *a = left;
    const Web *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

void x86_allocate(X86Function *function) {
    Allocator allocator = {.function = function, .liveness = x86_find_liveness(function), .point_count = 1};
    /* A value that looks dead after setjmp is wanted again after longjmp, so it cannot share its slot. */
    if (!function->calls_setjmp)
        x86_coalesce(function, &allocator.liveness);
    while (allocator.point_count < 2 * allocator.liveness.steps.count)
        allocator.point_count *= 2;
    allocator.taken = ARENA_ARRAY(function->arena, Taken, 2 * allocator.point_count);
    allocator.webs = ARENA_ARRAY(function->arena, Web, function->registers.count);
    list_clobbers(&allocator);
    for (uint32_t s = 0; s < allocator.liveness.steps.count; s++)
        weigh_step(&allocator, allocator.liveness.steps.items[s]);

    uint32_t count = 0;
    for (X86Register number = X86_FIRST_VIRTUAL; number < function->registers.count; number++) {
        allocator.webs[number].number = number;
        if (allocator.liveness.lifetimes[number].count > 0)
            allocator.webs[count++] = allocator.webs[number];
    }
    qsort(allocator.webs, count, sizeof(Web), compare_webs);
    for (uint32_t n = 0; n < count; n++)
        place(&allocator, &allocator.webs[n]);
}
