/* What becomes of objects that other code gets hold of. */
#include "ir/flow/walk/memory.h"

enum { MAX_DEPTH = 3, MAX_HOLDS_FOLLOWED = 48, MAX_OBJECTS_BLURRED = 64, MAX_ESCAPES = 24 };

static void keep_object(Flow *flow, Object *object, Escape escape, unsigned depth);

static bool repeats_last(const Object *object, const Escape *escape) {
    if (object->escapes.count == 0)
        return false;
    const Escape *last = &object->escapes.items[object->escapes.count - 1];
    return last->path == escape->path && last->guard == escape->guard && last->status == escape->status;
}

void escape_record(Flow *flow, Object *object, Escape escape) {
    if (!object->resource)
        return;
    escape.path = flow->state.path;
    escape.guard = term_and(flow->terms, flow->guard, escape.guard);
    escape.time = terms_now(flow->terms);
    if (repeats_last(object, &escape))
        object->escapes.items[object->escapes.count - 1].result = escape.result;
    else if (object->escapes.count < MAX_ESCAPES || escape.status == STATUS_PROBABLY_RELEASED)
        VECTOR_PUSH(flow->arena, object->escapes, escape);
    else
        object->has_more_escapes = true;
}

void escape_expose(Flow *flow, Object *object) {
    if (object->is_exposed)
        return;
    object->is_exposed = true;
    VECTOR_PUSH(flow->arena, flow->exposed, object);
}

static uint32_t first_followed(const Object *object) {
    return object->holds.count > MAX_HOLDS_FOLLOWED ? object->holds.count - MAX_HOLDS_FOLLOWED : 0;
}

/* What an object had at the start is the caller's to follow, when it applies the summary. */
static void keep_held(Flow *flow, Object *object, Escape escape, unsigned depth) {
    flow->escape_count += depth == 0;
    object->kept_in = flow->escape_count;
    if (depth >= MAX_DEPTH || first_followed(object) > 0)
        object_lose_contents(flow, object);
    for (uint32_t n = first_followed(object); n < object->holds.count && depth < MAX_DEPTH; n++)
        if (object->holds.items[n].site)
            keep_object(flow, object->holds.items[n].held, escape, depth + 1);
    for (uint32_t n = 0; n < object->copied_from.count; n++)
        object_lose_contents(flow, object->copied_from.items[n]);
}

static Escape kept_for_sure(const Flow *flow) {
    return (Escape){STATUS_KEPT, .guard = flow->terms->yes};
}

static void keep_object(Flow *flow, Object *object, Escape escape, unsigned depth) {
    object = object->storage;
    if (depth > 0 && object->kept_in == flow->escape_count)
        return;
    escape_record(flow, object, escape);
    /* A callee that has a local's address where its summary cannot follow may also write through it. */
    if (escape.status == STATUS_KEPT && object->kind == OBJECT_LOCAL && flow->site->callee &&
        !object->is_exposed)
        memory_add_write(flow, write_of_whole(object, WRITE_CHANGED), escape.guard);
    Status before = term_status(flow_slot(&flow->state, object, SLOT_OWNER));
    bool was_kept = before == STATUS_KEPT || before == STATUS_PROBABLY_RELEASED || before == escape.status;
    if (depth > 0 && was_kept)
        return;
    if (!was_kept &&
        (object->kind == OBJECT_FRESH || (object->kind == OBJECT_SYMBOLIC && object_is_interface(object))))
        resource_set_status(flow, object, SLOT_OWNER, escape.guard, escape.status);
    if (object->kind == OBJECT_LOCAL || object->kind == OBJECT_FRESH)
        escape_expose(flow, object);
    keep_held(flow, object, escape, depth);
}

static void keep_targets(Flow *flow, Term *pointer, Status status, Term *result) {
    bool may_be_handle = pointer->bits >= 32 && pointer->traits & TERM_ON_INTERFACE;
    if (!may_be_handle && !(pointer->traits & (TERM_IS_POINTER | TERM_HAS_OBJECT)))
        return;
    Targets targets;
    targets_of(flow, &flow->state, pointer, &targets);
    for (unsigned n = 0; n < targets.count; n++)
        keep_object(flow, targets.items[n].object,
                    (Escape){status, .guard = targets.items[n].guard, .result = result}, 0);
}

void escape_keep(Flow *flow, Term *pointer) {
    keep_targets(flow, pointer, STATUS_KEPT, NULL);
}

void escape_lend(Flow *flow, Term *pointer, Term *result) {
    keep_targets(flow, pointer, STATUS_LENT, result);
}

void escape_keep_contents(Flow *flow, Object *object) {
    object = object->storage;
    if (object->kind == OBJECT_SYMBOLIC || object->kind == OBJECT_GLOBAL)
        object_lose_contents(flow, object);
    keep_held(flow, object, kept_for_sure(flow), 0);
}

void escape_empty(Flow *flow, const Object *container, Term *is_empty) {
    for (uint32_t n = first_followed(container); n < container->holds.count; n++) {
        const Hold *hold = &container->holds.items[n];
        if (hold->site && hold->site->callee && hold->held->resource)
            keep_object(flow, hold->held, (Escape){STATUS_KEPT, .guard = is_empty}, 0);
    }
}

static bool was_just(const Flow *flow, const Object *object, WriteKind kind) {
    const Term *contents = flow_slot(&flow->state, object, SLOT_CONTENTS);
    return term_is(contents, TERM_WRITE) && contents->write->kind == kind && !contents->write->offset;
}

static void change_held(Flow *flow, const Object *object, Term *guard, unsigned depth) {
    for (uint32_t n = first_followed(object); n < object->holds.count && depth < MAX_DEPTH; n++) {
        Object *held = object->holds.items[n].held->storage;
        if (!(held->term->traits & TERM_IS_POINTER) || held->changed_in == flow->escape_count ||
            was_just(flow, held, WRITE_CHANGED))
            continue;
        held->changed_in = flow->escape_count;
        Write write = write_of_whole(held, WRITE_CHANGED);
        write.is_implied = !object->holds.items[n].site;
        memory_add_write(flow, write, guard);
        change_held(flow, held, guard, depth + 1);
    }
}

void escape_change(Flow *flow, Term *pointer) {
    Targets targets;
    targets_of(flow, &flow->state, pointer, &targets);
    for (unsigned n = 0; n < targets.count; n++) {
        const Target *target = &targets.items[n];
        Object *object = target->object->storage;
        bool is_confined = target->pointer->kind == TERM_OFFSET && target->pointer->c;
        if (is_confined)
            memory_add_write(flow, write_at(flow, target, WRITE_CHANGED, NULL), target->guard);
        else if (!was_just(flow, object, WRITE_CHANGED) ||
                 flow_slot(&flow->state, object, SLOT_CONTENTS)->write->is_implied)
            memory_add_write(flow, write_of_whole(object, WRITE_CHANGED), target->guard);
        object->changed_in = ++flow->escape_count;
        change_held(flow, object, target->guard, 0);
        keep_held(flow, object, (Escape){STATUS_LENT, .guard = target->guard}, 0);
    }
}

static bool can_reach(const Object *object, Reach reach) {
    return reach == REACH_ALL || !object->global || !(object->global->symbol->flags & IR_SYMBOL_INTERNAL);
}

static void blur(Flow *flow, Object *object, Reach reach) {
    if (!can_reach(object, reach) || was_just(flow, object, WRITE_BLURRED) ||
        (!flow_slot(&flow->state, object, SLOT_CONTENTS) && object->starts_stale))
        return;
    Write write = write_of_whole(object, WRITE_BLURRED);
    write.is_implied = true;
    memory_add_write(flow, write, flow->terms->yes);
    keep_held(flow, object, kept_for_sure(flow), 0);
}

/* Of many objects, it takes the newest and those that were last written: the others are stale already. */
void escape_reach(Flow *flow, Reach reach) {
    flow->state.reach = MAX(flow->state.reach, reach);
    uint32_t count = flow->exposed.count;
    for (uint32_t n = start_of_last(MAX_OBJECTS_BLURRED, count); n < count; n++)
        blur(flow, flow->exposed.items[n], reach);
    uint32_t end = count > MAX_OBJECTS_BLURRED ? flow->written.count : 0;
    for (uint32_t n = start_of_last(MAX_OBJECTS_BLURRED, end); n < end; n++)
        blur(flow, flow->written.items[n], reach);
}
