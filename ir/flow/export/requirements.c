/* The uses that only a caller can judge, each with the condition on the arguments under which it is reached.
 */
#include "ir/flow/evidence/words.h"
#include "ir/flow/export/exporter.h"
#include "ir/flow/terms/linear.h"

enum {
    MAX_REQUIREMENTS = 12,
    MAX_NODES = 56,
    MAX_FIRST_USES = 2, /* Of one object, under different guards. */
    MAX_MINOR = 2,
    MAX_MINOR_WEIGHT = 6,
    MAX_GUARD_DEPTH = 12,
    MAX_GUARD_NODES = 20,
    MAX_GUARD_WEIGHT = 80,
    MAX_HOPS = 3,
    MAX_OPERAND_NODES = 16,
};

/* What has been required of one object. */
typedef struct {
    unsigned first_uses;
    int64_t end;
    bool is_sure, is_passed, is_written;
} Demand;

typedef struct {
    Exporter *exporter;
    Flow *flow;
    Table demands, guards, done;
    unsigned count, minor;
} Requirements;

static bool is_tellable(const Term *term) {
    return !term || !(term->traits & (TERM_ON_UNKNOWN | TERM_ON_STALE));
}

/* The path as a condition that callers can work out; false if it depends on what unknown code did. */
static Term *path_guard(Requirements *requirements, const Path *path) {
    Terms *terms = requirements->flow->terms;
    if (!path->parent || path->depth > MAX_GUARD_DEPTH)
        return path->parent ? terms->no : terms->yes;
    Term *guard = table_get(&requirements->guards, (TableKey){.first = path});
    if (guard)
        return guard;
    guard = path_guard(requirements, path->parent);
    if (is_tellable(path->literal))
        guard = guard->weight + path->literal->weight > MAX_GUARD_WEIGHT
                    ? terms->no
                    : term_and(terms, guard, path->literal);
    else if (!(term_atom(path->literal)->marks & MARK_ASSERTED))
        guard = terms->no;
    return table_put(&requirements->guards, (TableKey){.first = path}, guard);
}

static Term *guard_of(Requirements *requirements, const Use *use, Term *condition) {
    Terms *terms = requirements->flow->terms;
    Term *guard = path_guard(requirements, use->state.path);
    guard = guard == terms->no ? guard : term_and(terms, guard, term_and(terms, use->guard, condition));
    return is_tellable(guard) && guard->weight <= MAX_GUARD_WEIGHT ? guard : terms->no;
}

static bool add(Requirements *requirements, const Use *use, Term *guard) {
    Exporter *exporter = requirements->exporter;
    TableKey key = {use->operands[0], use->operands[1], use->kind | use->flags << 8 | use->op << 16};
    if (guard == requirements->flow->terms->no || requirements->count >= MAX_REQUIREMENTS ||
        table_get(&requirements->done, key) == guard ||
        table_get(&requirements->done, key) == requirements->flow->terms->yes)
        return false;
    for (unsigned n = 0; n < G_N_ELEMENTS(use->operands); n++)
        if (!export_fits(exporter, use->operands[n], MAX_OPERAND_NODES))
            return false;
    if (!export_fits(exporter, guard, MAX_GUARD_NODES))
        return false;
    table_put(&requirements->done, key, guard);
    requirements->count++;
    Term *subject = use->operands[use_subject_operand(use->kind)];
    bool is_about_argument = subject && term_base(subject)->kind == TERM_INPUT;
    SummaryEffect effect = {EFFECT_USE, use->kind, use->flags, use->op, .number = use->number};
    effect.site =
        export_site(exporter, use->site, is_about_argument ? NULL : use_subject(requirements->flow, use));
    export_effect(exporter, effect, guard, use->operands[0], term_plain(use->operands[1]), use->operands[2]);
    return true;
}

static Demand *demand_of(Requirements *requirements, const Object *object) {
    Demand *demand = table_get(&requirements->demands, (TableKey){.first = object});
    return demand ? demand
                  : table_put(&requirements->demands, (TableKey){.first = object},
                              ARENA_NEW(requirements->flow->arena, Demand));
}

/* The use at one leaf of its pointer. It needs initialized memory only if the function has not written there.
 */
static Use at_target(Terms *terms, const Use *use, const Target *target) {
    Use narrow = *use;
    narrow.pointer = target->pointer;
    if (use->kind != USE_ACCESS)
        return narrow;
    bool is_as_at_start =
        term_is(use->value, use->flags & USE_STRING ? TERM_LENGTH : TERM_ENTRY) &&
        term_base(use->value->a) == term_base(target->pointer) &&
        term_displacement(terms, use->value->a) == term_displacement(terms, target->pointer);
    if (!is_as_at_start)
        narrow.flags &= ~(unsigned)USE_READS;
    narrow.value = NULL;
    if (!is_tellable(narrow.size))
        narrow.size = NULL;
    /* What callers cannot change has been judged against its array here. */
    unsigned traits =
        term_displacement(terms, narrow.pointer)->traits | (narrow.size ? narrow.size->traits : 0);
    if (!(traits & TERM_ON_INTERFACE))
        narrow.pointer = term_confine(terms, narrow.pointer, 0);
    return narrow;
}

/* A loop that reads until it finds something does not get as far as its limit allows. */
static bool may_stop_early(Term *offset, bool reads) {
    Linear linear = offset->traits & TERM_ON_COUNTER ? linear_of(offset) : (Linear){0};
    for (unsigned n = 0; n < linear.count; n++)
        if (linear.parts[n].atom->marks & (reads ? MARK_SEARCH : MARK_GUESS))
            return true;
    return false;
}

static Term *counter_axioms(Terms *terms, Term *offset) {
    Linear linear = offset->traits & TERM_ON_COUNTER ? linear_of(offset) : (Linear){0};
    Term *axioms = terms->yes;
    for (unsigned n = 0; n < linear.count; n++)
        if (linear.parts[n].atom->kind == TERM_UNKNOWN && linear.parts[n].atom->axiom)
            axioms = term_and(terms, axioms, linear.parts[n].atom->axiom);
    return axioms;
}

/* Whether the use dereferences an argument that nothing on the way compares with null. */
static bool is_unguarded(Flow *flow, const Use *use, const Target *target) {
    Term *is_null = term_is_zero(flow->terms, target->object->term);
    bool dereferences = use->kind == USE_PASS ? use->flags & USE_NEEDS_OBJECT : use->kind == USE_ACCESS;
    return dereferences && use->op != (IrOp)USE_PRINTS && !is_null->marks;
}

/* That the object is there at all. Under a guard that cannot be told, it must at least not have been
 * released. */
static void require_object(Requirements *requirements, const Use *use, const Target *target) {
    Terms *terms = requirements->flow->terms;
    Demand *demand = demand_of(requirements, target->object);
    if (demand->is_sure || demand->first_uses >= MAX_FIRST_USES)
        return;
    Use narrow = at_target(requirements->flow->terms, use, target);
    if (!is_tellable(narrow.pointer) || may_stop_early(term_displacement(terms, narrow.pointer), true))
        narrow = (Use){USE_ACCESS, use->flags & USE_MAY_BE_EMPTY, .pointer = target->object->term,
                       .site = use->site, .subject = use->subject};
    Term *axioms = counter_axioms(terms, term_displacement(terms, narrow.pointer));
    Term *guard = use->kind == USE_PASS ? terms->no
                                        : guard_of(requirements, use, term_and(terms, target->guard, axioms));
    bool has_no_size = narrow.flags & USE_MAY_BE_EMPTY && !narrow.size;
    if (!has_no_size && add(requirements, &narrow, guard)) {
        demand->first_uses++;
        demand->is_sure = guard == terms->yes && !(narrow.flags & USE_MAY_BE_EMPTY);
    } else if (!demand->is_passed && demand->first_uses == 0 && target->object->term->kind == TERM_INPUT) {
        Use passing = {USE_PASS, is_unguarded(requirements->flow, use, target) ? USE_NEEDS_OBJECT : 0,
                       .pointer = target->object->term, .site = use->site};
        demand->is_passed = add(requirements, &passing, terms->yes);
    }
}

static void require_bytes(Requirements *requirements, const Use *use, const Target *target) {
    Terms *terms = requirements->flow->terms;
    Demand *demand = demand_of(requirements, target->object);
    Use narrow = at_target(requirements->flow->terms, use, target);
    Term *offset = term_displacement(terms, narrow.pointer);
    bool is_fixed = term_is_constant(offset) && (!narrow.size || term_is_constant(narrow.size));
    int64_t end = is_fixed ? extent_of(terms, narrow.pointer, narrow.size).high : 0;
    bool is_new = !is_fixed || narrow.flags & USE_READS || (narrow.size && end > demand->end) ||
                  (narrow.flags & USE_WRITES && !demand->is_written);
    unsigned most_hops = target->object->term->kind == TERM_INPUT ? MAX_HOPS : 1;
    bool has_extent = is_tellable(offset) && (narrow.size || !(narrow.flags & USE_MAY_BE_EMPTY)) &&
                      !may_stop_early(offset, use->flags & USE_READS);
    if (!is_new || !has_extent || site_hops(use->site) > most_hops)
        return;
    Term *guard = guard_of(requirements, use, term_and(terms, target->guard, counter_axioms(terms, offset)));
    if (!add(requirements, &narrow, guard))
        return;
    demand->is_written |= (narrow.flags & USE_WRITES) != 0;
    demand->end = narrow.size ? MAX(demand->end, end) : demand->end;
}

/* An index from the caller into an object of this function's own: callers get an array of that size. */
static void require_room(Requirements *requirements, const Use *use, const Target *target) {
    Terms *terms = requirements->flow->terms;
    Use narrow = at_target(requirements->flow->terms, use, target);
    Term *offset = term_displacement(terms, narrow.pointer);
    Term *size = target->object->size;
    bool is_confined = narrow.pointer->kind == TERM_OFFSET && narrow.pointer->c;
    if (!((offset->traits | (narrow.size ? narrow.size->traits : 0)) & TERM_ON_INTERFACE) ||
        !is_tellable(offset) || !narrow.size || (!is_confined && !term_is_constant(size)))
        return;
    TableKey key = {.first = target->object->term};
    Term *stand_in = table_get(&requirements->guards, key);
    if (!stand_in)
        stand_in = table_put(&requirements->guards, key,
                             term_unknown(terms, TERM_POINTER_BITS, TERM_IS_POINTER, NULL));
    Term *array = term_confine(terms, stand_in, is_confined ? narrow.pointer->value : size->value);
    narrow.pointer = term_offset(terms, array,
                                 is_confined ? term_apply(terms, IR_SUB, offset, narrow.pointer->c) : offset);
    narrow.flags &= ~(unsigned)USE_READS;
    add(requirements, &narrow, guard_of(requirements, use, target->guard));
}

static bool is_callers(const Use *use, const Object *object) {
    if (object->kind != OBJECT_SYMBOLIC || object->is_own_copy || object->term->traits & TERM_ON_STALE ||
        !object_is_interface(object))
        return false;
    if (flow_slot(&use->state, object, SLOT_LIFE))
        return false;

    /* The farther an object is from the arguments, the less likely is it that a distant caller knows it. */
    unsigned distance = site_hops(use->site) + (object->term->traits & TERM_ON_INPUT ? 0 : MAX_HOPS - 1);
    for (const Term *term = object->term; term->kind == TERM_ENTRY; term = term_base(term->a))
        distance += term == object->term ? 1 : 2;
    return object->term->kind == TERM_INPUT || distance <= MAX_HOPS;
}

static void require_lock(Requirements *requirements, const Use *use, const Target *target) {
    Flow *flow = requirements->flow;
    const Object *lock = flow_lock(flow, target->pointer);
    Use narrow = at_target(requirements->flow->terms, use, target);
    Term *is_first = flow_has_status(flow, &use->state, lock, SLOT_LOCK, STATUS_INITIAL);
    if (object_is_interface(lock) && !lock->is_recursive_lock && is_tellable(target->pointer))
        add(requirements, &narrow,
            guard_of(requirements, use, term_and(flow->terms, target->guard, is_first)));
}

/* A summary has room for few requirements, so the weightier kinds go first. */
typedef enum { RANK_OBJECTS, RANK_BYTES, RANK_NUMBERS, RANK_COUNT } Rank;

static void require_at_targets(Requirements *requirements, const Use *use, Rank rank) {
    Targets targets;
    targets_of(requirements->flow, &use->state, use->pointer, &targets);
    for (unsigned n = 0; n < targets.count; n++) {
        const Target *target = &targets.items[n];
        if (use->kind == USE_LOCK || use->kind == USE_UNLOCK)
            require_lock(requirements, use, target);
        else if (is_callers(use, target->object))
            (rank == RANK_OBJECTS ? require_object : require_bytes)(requirements, use, target);
        else if (rank == RANK_BYTES)
            require_room(requirements, use, target);
    }
}

static bool require_operands(Requirements *requirements, const Use *use) {
    unsigned traits = 0;
    for (unsigned n = 0; n < G_N_ELEMENTS(use->operands); n++)
        traits |= use->operands[n] ? use->operands[n]->traits : 0;
    return traits & TERM_ON_INTERFACE && !(traits & (TERM_ON_UNKNOWN | TERM_ON_STALE)) &&
           add(requirements, use, guard_of(requirements, use, requirements->flow->terms->yes));
}

/* Of a division or a shift, only the right operand matters. */
static void require_right_operand(Requirements *requirements, const Use *use) {
    Use narrow = *use;
    narrow.left =
        is_tellable(use->left) ? use->left : term_constant(requirements->flow->terms, use->left->bits, 1);
    if (use->right->traits & TERM_ON_INTERFACE && site_hops(use->site) < MAX_HOPS)
        require_operands(requirements, &narrow);
}

static void require_minor(Requirements *requirements, const Use *use) {
    if (requirements->minor < MAX_MINOR &&
        site_hops(use->site) < (use->left->traits & TERM_ON_INPUT ? MAX_HOPS : 1) &&
        use->left->weight <= MAX_MINOR_WEIGHT && !(use->left->traits & TERM_HAS_OBJECT))
        requirements->minor += require_operands(requirements, use);
}

static bool has_rank(const Use *use, Rank rank) {
    switch (use->kind) {
    case USE_ACCESS:
        return rank != RANK_NUMBERS &&
               (use->pointer->traits | (use->size ? use->size->traits : 0)) & TERM_ON_INTERFACE;
    case USE_PASS:
    case USE_HANDLE:
    case USE_LOCK:
    case USE_UNLOCK: return rank == RANK_OBJECTS && use->op != IR_RETURN;
    case USE_RELEASE: return rank == RANK_OBJECTS && use->flags & USE_IS_UNSEEN;
    case USE_DIVIDE:
    case USE_SHIFT: return rank == RANK_BYTES;
    case USE_COPY:
    case USE_ARITHMETIC: return rank == RANK_NUMBERS;
    case USE_CONVERT: return rank == RANK_NUMBERS && !conversion_is_split(use);
    default: return false;
    }
}

static void require_use(Requirements *requirements, const Use *use, Rank rank) {
    if (!has_rank(use, rank) ||
        (rank != RANK_OBJECTS && path_guard(requirements, use->state.path) == requirements->flow->terms->no))
        return;
    if (rank == RANK_NUMBERS)
        require_minor(requirements, use);
    else if (use->kind == USE_DIVIDE || use->kind == USE_SHIFT)
        require_right_operand(requirements, use);
    else
        require_at_targets(requirements, use, rank);
}

void export_requirements(Exporter *exporter) {
    Flow *flow = exporter->flow;
    Table empty = {.arena = flow->arena};
    Requirements requirements = {exporter, flow, empty, empty, empty, 0, 0};
    uint32_t last_node = exporter->builder.nodes.count + MAX_NODES;
    for (Rank rank = 0; rank < RANK_COUNT; rank++)
        for (uint32_t n = 0; n < flow->uses.count && requirements.count < MAX_REQUIREMENTS &&
                             exporter->builder.nodes.count < last_node;
             n++)
            require_use(&requirements, &flow->uses.items[n], rank);
}
