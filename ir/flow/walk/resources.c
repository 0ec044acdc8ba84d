/* The one protocol of memory, handles and locks. State belongs to the acquiring operation's own object, so
 * the iterations of a loop stay apart. */
#include "ir/flow/walk/memory.h"

static void set_status(Flow *flow, Object *object, SlotKind kind, Term *guard, const Term *shape) {
    state_update(flow, object, kind, guard, term_node(flow->terms, shape));
    if (kind == SLOT_OWNER)
        return;
    Event event = {shape->op, flow->site, flow->state.path, term_and(flow->terms, flow->guard, guard)};
    VECTOR_PUSH(flow->arena, object->events, event);
}

void resource_set_status(Flow *flow, Object *object, SlotKind kind, Term *guard, Status status) {
    set_status(flow, object, kind, guard, &(Term){.kind = TERM_STATUS, .op = status});
}

static void release_forebears(Flow *flow, const Target *target) {
    const Object *heir = target->object->storage;
    const Object *holder = heir->holders.count > 0 ? heir->holders.items[0].holder : NULL;
    for (uint32_t n = 0; heir->term->kind == TERM_UNKNOWN && holder && n < holder->holds.count; n++)
        if (object_is_heir(heir, holder->holds.items[n].held))
            escape_record(flow, holder->holds.items[n].held,
                          (Escape){STATUS_PROBABLY_RELEASED, .guard = target->guard});
}

void resource_attempt_release(Flow *flow, Term *pointer) {
    Targets targets;
    targets_of(flow, &flow->state, pointer, &targets);
    for (unsigned n = 0; n < targets.count; n++) {
        targets.items[n].object->storage->may_be_released = true;
        escape_record(flow, targets.items[n].object->storage,
                      (Escape){STATUS_PROBABLY_RELEASED, .guard = targets.items[n].guard});
        release_forebears(flow, &targets.items[n]);
    }
}

/* Code that reads a file or the standard input closes either, and expects the latter only once. */
static bool is_stream_of_choice(Flow *flow, const Target *target) {
    const Term *stream = target->object->term;
    return stream->kind == TERM_ENTRY && stream->a->kind == TERM_OBJECT &&
           object_is_standard_stream(stream->a->object) &&
           term_and(flow->terms, flow->guard, target->guard) != flow->terms->yes;
}

static void release_target(Flow *flow, const Target *target, uint32_t resource) {
    Object *object = target->object;
    if (object->kind != OBJECT_FRESH && object->kind != OBJECT_SYMBOLIC)
        return;
    if (is_stream_of_choice(flow, target))
        return;
    Term shape = {.kind = TERM_STATUS, .op = STATUS_RELEASED, .a = target->pointer, .value = resource};
    flow->has_releases = true;
    object->storage->may_be_released |= object->term->kind == TERM_STALE;
    object->term->marks |= object->term->kind == TERM_STALE ? MARK_RELEASED : 0;
    set_status(flow, object, SLOT_LIFE, target->guard, &shape);
    if (object->term->kind == TERM_STALE)
        resource_set_status(flow, object->storage, SLOT_OWNER, target->guard, STATUS_PROBABLY_RELEASED);
    release_forebears(flow, target);
    if (object->part)
        release_target(flow, &(Target){target->guard, object->part->term, object->part},
                       object->part->resource ? object->part->resource->index : RESOURCE_DESCRIPTOR);
}

bool flow_was_released_through(const Flow *flow, const Object *object, const Use *use) {
    uint32_t time =
        GPOINTER_TO_UINT(table_get(&flow->memos[MEMO_RELEASES], (TableKey){use->pointer, object, 0}));
    return time != 0 && time < use->time;
}

/* The address that a pointer was loaded from, if it is what that cell held at the start. */
static Term *source_of(Term *pointer) {
    Term *base = term_probable(term_base(pointer));
    bool is_loaded = base->kind == TERM_ENTRY || (base->kind == TERM_FUNCTION && base->op == FUNCTION_LOAD);
    return is_loaded ? base->a : NULL;
}

void resource_forget_head(Flow *flow, Term *node, Term *guard) {
    Term *address = source_of(node);
    Target head = {.pointer = address, .object = address ? flow_object(flow, address) : NULL};
    if (head.object)
        memory_add_write(
            flow, write_at(flow, &head, WRITE_UNKNOWN, term_number(flow->terms, flow_pointer_size(flow))),
            guard);
}

static bool was_loaded_from(Term *pointer, const Object *node) {
    Term *address = source_of(pointer);
    return address && term_probable(term_base(address)) == term_probable(node->term);
}

/* `*node->previous = node->next` may have written the cell that the node came from. */
static bool was_unlinked(const Flow *flow, const Object *node) {
    enum { MAX_WRITES_SEARCHED = 48 };
    for (uint32_t n = start_of_last(MAX_WRITES_SEARCHED, flow->writes.count); n < flow->writes.count; n++) {
        const Write *write = flow->writes.items[n];
        if (write->kind == WRITE_VALUE && term_equals(write->offset, 0) &&
            was_loaded_from(write->object->term, node) && write->value->bits == TERM_POINTER_BITS)
            return true;
    }
    return false;
}

static bool is_still_in_head(Flow *flow, const Target *node) {
    Term *address = source_of(node->pointer);
    Cell cell = {.size = flow_pointer_size(flow), .bits = TERM_POINTER_BITS, .is_pointer = true};
    return address && term_probable(memory_load(flow, &flow->state, address, cell)) ==
                          term_probable(term_base(node->pointer));
}

void resource_release(Flow *flow, Term *pointer, uint32_t resource, IrValueId subject) {
    flow_use(flow, (Use){.kind = USE_RELEASE, .pointer = pointer, .number = resource, .subject = subject});
    Targets targets;
    targets_of(flow, &flow->state, pointer, &targets);
    for (unsigned n = 0; n < targets.count; n++) {
        const Target *target = &targets.items[n];
        if (was_unlinked(flow, target->object) && is_still_in_head(flow, target))
            resource_forget_head(flow, target->pointer, target->guard);
        release_target(flow, target, resource);
        TableKey key = {path_restrict(flow->state.path, pointer), target->object, 0};
        if (!table_get(&flow->memos[MEMO_RELEASES], key))
            table_put(&flow->memos[MEMO_RELEASES], key, GUINT_TO_POINTER(terms_now(flow->terms)));
    }
}

/* When resizing fails, a block that was in the caller's memory is this function's to lose. */
static void adopt(Flow *flow, const Target *target, Term *fails) {
    Object *object = target->object;
    if (object->term->kind != TERM_ENTRY || object->holders.count == 0 ||
        flow_slot(&flow->state, object, SLOT_LIFE))
        return;
    object->resource = models_resource(flow->models, RESOURCE_MEMORY);
    object->site = flow->site;
    Term *exists =
        term_and(flow->terms, target->guard, term_not(flow->terms, term_is_zero(flow->terms, object->term)));
    resource_set_status(flow, object, SLOT_LIFE, term_and(flow->terms, exists, fails), STATUS_LIVE);
}

static Term *old_size(const Targets *targets) {
    Term *size = targets->count == 1 ? targets->items[0].object->size : NULL;
    return term_is_constant(size) ? size : NULL;
}

void resource_resize(Flow *flow, Term *old, Term *fresh, Term *succeeds, IrValueId subject) {
    Terms *terms = flow->terms;
    Targets targets;
    targets_of(flow, &flow->state, old, &targets);
    for (unsigned n = 0; n < targets.count; n++) {
        adopt(flow, &targets.items[n], term_not(terms, succeeds));
        escape_keep_contents(flow, targets.items[n].object);
    }
    Term *outer_guard = flow->guard;
    flow->guard = term_and(terms, outer_guard, succeeds);
    const Object *block = flow_object(flow, fresh);
    resource_release(flow, old, block && block->resource ? block->resource->index : RESOURCE_MEMORY, subject);
    flow->guard = outer_guard;
    if (!term_equals(path_restrict(flow->state.path, old), 0))
        memory_write(flow, fresh, WRITE_UNKNOWN, old_size(&targets), NULL);
}

static Object *listed_lock(Flow *flow, Term *leaf) {
    Object *lock = flow_lock(flow, leaf);
    if (!lock->slots[SLOT_LOCK] && !lock->is_recursive_lock)
        VECTOR_PUSH(flow->arena, flow->locks, lock);
    return lock;
}

void resource_make_recursive(Flow *flow, Term *leaf) {
    listed_lock(flow, leaf)->is_recursive_lock = true;
}

void resource_set_lock(Flow *flow, Term *pointer, Status status) {
    Targets targets;
    targets_of(flow, &flow->state, pointer, &targets);
    for (unsigned n = 0; n < targets.count; n++)
        resource_set_status(flow, listed_lock(flow, targets.items[n].pointer), SLOT_LOCK,
                            targets.items[n].guard, status);
}

const Site *object_first_event(const Object *object, Status status) {
    for (uint32_t n = 0; n < object->events.count; n++)
        if (object->events.items[n].status == status)
            return object->events.items[n].site;
    return NULL;
}
