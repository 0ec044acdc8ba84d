/* The order of a summary's effects, and what becomes of each object that callers can see. */
#include "ir/flow/export/export.h"

#include "ir/flow/export/exporter.h"

enum {
    MAX_EFFECTS = 32,
    MAX_DEEP_OBJECTS = 3,
    MAX_GLOBALS = 4,
};

typedef struct {
    Exporter *exporter;
    Flow *flow;
    Table given_up, deep_counts;
    VECTOR(Object *) written;
    VECTOR(Object *) roots; /* That lead to objects whose effects did not fit. */
    unsigned globals;
    uint32_t fresh_done;
} Objects;

/* What is returned is alive, however involved the ways are on which it is released instead. */
static Term *acquisition_guard(Exporter *exporter, const Object *object, Term *exists) {
    Flow *flow = exporter->flow;
    Term *is_returned =
        exporter->result ? flow_points_to(flow, &flow->exit, exporter->result, object) : flow->terms->no;
    return is_returned != flow->terms->no ? is_returned : export_condition(exporter, flow->exit.path, exists);
}

/* A new resource is the caller's only where it is handed over; elsewhere it is this function's leak. */
static void export_fresh_contents(Objects *objects) {
    Exporter *exporter = objects->exporter;
    Flow *flow = objects->flow;
    for (; objects->fresh_done < exporter->fresh.count; objects->fresh_done++) {
        Object *object = exporter->fresh.items[objects->fresh_done];
        Term *exists = export_is_acquired(exporter, object);
        if (object->resource && table_get(&exporter->handed, (TableKey){.first = object->term}))
            export_effect(exporter, (SummaryEffect){.kind = EFFECT_ACQUIRE},
                          acquisition_guard(exporter, object, exists), object->term, NULL, NULL);
        const Path *path =
            object->resource ? path_extend(flow->terms, flow->exit.path, exists) : flow->exit.path;
        if (path && exporter->builder.effects.count < 2 * MAX_EFFECTS)
            export_writes(exporter, object, path, false);
    }
}

static Object *root_of(Flow *flow, const Object *object) {
    Term *term = term_base(object->term);
    while (term->kind == TERM_STALE || term->kind == TERM_ENTRY)
        term = term_base(term->a);
    return flow_object(flow, term);
}

static void give_up(Objects *objects, Object *root) {
    TableKey key = {.first = root};
    if (!table_get(&objects->given_up, key))
        VECTOR_PUSH(objects->flow->arena, objects->roots, table_put(&objects->given_up, key, root));
}

static bool has_room(Objects *objects, const Object *object) {
    Object *root = root_of(objects->flow, object);
    unsigned most = object == root ? 2 * MAX_EFFECTS : MAX_EFFECTS;
    bool fits = objects->exporter->builder.effects.count < most &&
                export_fits(objects->exporter, object->term, MAX_ADDRESS_NODES);
    if (!fits)
        give_up(objects, root);
    return fits;
}

static bool is_visible(const Object *object) {
    return (object->kind == OBJECT_SYMBOLIC || object->kind == OBJECT_GLOBAL) && object_is_interface(object);
}

static bool was_written(const Flow *flow, const Object *object) {
    return export_has_writes(object) && is_visible(object) && !object->is_own_copy &&
           flow_slot(&flow->exit, object, SLOT_CONTENTS) &&
           term_status(flow_slot(&flow->exit, object, SLOT_LIFE)) != STATUS_RELEASED;
}

/* An argument that leads to many written objects, or to unknown code, counts as changed as a whole; so do
 * many globals. */
static bool is_root_changed(Objects *objects, const Object *object) {
    Object *root = root_of(objects->flow, object);
    if (root->global)
        return objects->globals > MAX_GLOBALS;
    return root != object && !root->is_own_copy &&
           (GPOINTER_TO_UINT(table_get(&objects->deep_counts, (TableKey){.first = root})) >
                MAX_DEEP_OBJECTS ||
            root->was_changed);
}

static void count_written(Objects *objects) {
    Flow *flow = objects->flow;
    for (uint32_t n = 0; n < flow->objects.count; n++) {
        Object *object = flow->objects.items[n];
        if (!was_written(flow, object))
            continue;
        VECTOR_PUSH(flow->arena, objects->written, object);
        Object *root = root_of(flow, object);
        TableKey key = {.first = root};
        unsigned count = GPOINTER_TO_UINT(table_get(&objects->deep_counts, key)) + 1;
        objects->globals += root->global != NULL;
        if (root != object && !root->global)
            table_put(&objects->deep_counts, key, GUINT_TO_POINTER(count));
        if (root != object && !root->global && count == MAX_DEEP_OBJECTS + 1 && !root->was_changed)
            export_effect(objects->exporter, (SummaryEffect){.kind = EFFECT_CHANGE}, flow->terms->yes,
                          root->term, NULL, NULL);
    }
}

static void export_reach(Exporter *exporter, Reach reach) {
    if (reach != REACH_NOTHING)
        summary_add_effect(&exporter->builder, (SummaryEffect){.kind = EFFECT_REACH, .detail = reach});
}

static void export_contents(Objects *objects) {
    Flow *flow = objects->flow;
    count_written(objects);
    export_reach(objects->exporter, objects->globals > MAX_GLOBALS ? REACH_ALL : flow->exit.reach);
    for (uint32_t n = 0; n < objects->written.count; n++) {
        Object *object = objects->written.items[n];
        bool is_changed = is_root_changed(objects, object);
        bool is_remote = is_changed &&
                         (object->term->kind == TERM_ENTRY || !(object->term->traits & TERM_ON_INPUT)) &&
                         !flow->has_releases;
        if (!is_remote && has_room(objects, object))
            export_writes(objects->exporter, object, flow->exit.path, is_changed);
    }
    export_fresh_contents(objects);
}

static bool has_fate(const Exporter *exporter, const Object *object) {
    const State *exit = &exporter->flow->exit;
    if (flow_slot(exit, object, SLOT_LIFE))
        return true;
    bool is_callers_own = object->term->traits & TERM_ON_INPUT && object->term->kind != TERM_STALE &&
                          (object->term->kind == TERM_INPUT || !root_of(exporter->flow, object)->was_changed);
    return is_callers_own && (flow_slot(exit, object, SLOT_OWNER) || object->contents_kept_at ||
                              export_is_lost(exporter, object));
}

static void export_fates(Objects *objects) {
    Exporter *exporter = objects->exporter;
    Flow *flow = objects->flow;
    for (uint32_t n = 0, count = flow->objects.count; n < count; n++) {
        Object *object = flow->objects.items[n];
        if (object->kind == OBJECT_SYMBOLIC && is_visible(object) && has_fate(exporter, object) &&
            has_room(objects, object)) {
            export_releases(exporter, object);
            export_owner(exporter, object);
        }
    }
    for (uint32_t n = 0; n < objects->fresh_done; n++) {
        const Object *object = exporter->fresh.items[n];
        if (table_get(&exporter->handed, (TableKey){.first = object->term})) {
            export_dangling(exporter, object);
            export_owner(exporter, object);
        }
    }
}

static void export_locks(Objects *objects) {
    Exporter *exporter = objects->exporter;
    for (uint32_t n = 0; n < objects->flow->locks.count; n++) {
        const Object *lock = objects->flow->locks.items[n];
        if (!object_is_interface(lock) || exporter->builder.effects.count >= 2 * MAX_EFFECTS ||
            !export_fits(exporter, lock->term, MAX_ADDRESS_NODES))
            continue;
        if (lock->is_recursive_lock)
            export_effect(exporter, (SummaryEffect){.kind = EFFECT_MAKE_RECURSIVE}, objects->flow->terms->yes,
                          lock->term, NULL, NULL);

        /* One who locks and unlocks leaves the lock as it was, which the requirement has made sure of. */
        bool is_balanced =
            object_first_event(lock, STATUS_LOCKED) && object_first_event(lock, STATUS_UNLOCKED);
        for (Status status = STATUS_LOCKED; status <= STATUS_UNLOCKED; status++) {
            Term *guard = export_status(exporter, lock, SLOT_LOCK, status);
            if (guard != objects->flow->terms->no && !(is_balanced && status != lock->events.items[0].status))
                export_effect(
                    exporter,
                    (SummaryEffect){EFFECT_LOCK, status,
                                    .site = export_site(exporter, object_first_event(lock, status), NULL)},
                    guard, lock->term, NULL, NULL);
        }
    }
}

static void export_given_up(const Objects *objects) {
    Term *yes = objects->flow->terms->yes;
    Reach reach = REACH_NOTHING;
    for (uint32_t n = 0; n < objects->roots.count; n++) {
        const Object *root = objects->roots.items[n];
        if (root->global) {
            reach = REACH_ALL;
            continue;
        }
        export_effect(objects->exporter, (SummaryEffect){.kind = EFFECT_CHANGE}, yes, root->term, NULL, NULL);
        export_effect(objects->exporter, (SummaryEffect){.kind = EFFECT_KEEP, .detail = STATUS_LENT}, yes,
                      root->term, NULL, NULL);
    }
    export_reach(objects->exporter, reach);
}

static void export_exit(Exporter *exporter) {
    Flow *flow = exporter->flow;
    Objects objects = {exporter, flow, .given_up.arena = flow->arena, .deep_counts.arena = flow->arena};
    export_choose_scenario(exporter);
    export_calls(exporter);
    export_contents(&objects);
    export_fates(&objects);
    export_locks(&objects);
    export_given_up(&objects);
    export_returning(exporter);
}

Exporter export_begin(Flow *flow) {
    Table empty = {.arena = flow->arena};
    return (Exporter){flow,
                      .builder.arena = flow->arena,
                      .indices = empty,
                      .abstracts = empty,
                      .handed = empty,
                      .premise = flow->terms->yes};
}

void flow_export(Flow *flow, GString *out) {
    if (flow->join_fuel < 0)
        return;
    Exporter exporter = export_begin(flow);
    exporter.exit =
        (Use){.state = flow->exit, .guard = flow->terms->yes, .assumption_count = flow->assumptions.count};
    exporter.builder.header.clears_errno = flow->clears_errno;
    exporter.builder.header.parameter_count = MIN(ir_func_signature(flow->func)->parameter_count, UINT8_MAX);
    export_spend_failures(&exporter);
    for (unsigned n = 0; n < MAX_OPTIONAL_ARGUMENTS; n++)
        exporter.builder.header.optional_arguments |= (flow_optional_argument(flow, n) != NULL) << n;
    if (flow->exit.path)
        exporter.builder.header.result = export_term(&exporter, export_result(&exporter));
    export_requirements(&exporter);
    if (flow->exit.path)
        export_exit(&exporter);
    else
        exporter.builder.header.returns = export_term(&exporter, flow->terms->no);
    summary_write(&exporter.builder, out);
}
