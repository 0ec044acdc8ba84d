/* Objects: what pointers point into. Two symbolic pointers are taken to point into different ones. */
#include "ir/flow/walk/state.h"

enum { MAX_HOLDS_SEARCHED = 16, MAX_INTERFACE_DEPTH = 4 };

static Object *add_object(Flow *flow, Term *term, ObjectKind kind) {
    Object *object = ARENA_NEW(flow->arena, Object);
    object->term = term;
    object->kind = kind;
    object->storage = term->object = object;
    VECTOR_PUSH(flow->arena, flow->objects, object);
    return object;
}

Object *object_new(Flow *flow, ObjectKind kind, unsigned bits, Term *size) {
    Term shape = {
        .kind = TERM_OBJECT, .op = kind, .bits = bits, .value = flow->objects.count, .site = flow->site};
    Object *object = add_object(flow, term_node(flow->terms, &shape), kind);
    object->size = size;
    object->site = flow->site;
    return object;
}

Object *object_for_errno(Flow *flow) {
    Term *term =
        term_node(flow->terms, &(Term){.kind = TERM_OBJECT, .op = OBJECT_ERRNO, .bits = TERM_POINTER_BITS});
    return term->object ? term->object : add_object(flow, term, OBJECT_ERRNO);
}

Object *object_for_global(Flow *flow, SymbolKey key) {
    Term shape = {.kind = TERM_OBJECT, .op = OBJECT_GLOBAL, .bits = TERM_POINTER_BITS, .value = key};
    Term *term = term_node(flow->terms, &shape);
    if (term->object)
        return term->object;
    Object *object = add_object(flow, term, OBJECT_GLOBAL);
    object->global = program_symbol(flow->view, key);
    const IrSymbol *symbol = object->global->symbol;
    /* A scalar that no file defines may be a linker's name for the start of a section. */
    bool is_label = !object->global->is_defined && symbol->size <= sizeof(uint64_t);
    if (symbol->size > 0 && !is_label && !(symbol->flags & IR_SYMBOL_FUNCTION))
        object->size = term_constant(flow->terms, TERM_POINTER_BITS, symbol->size);
    if (!(symbol->flags & (IR_SYMBOL_FUNCTION | IR_SYMBOL_CONST | IR_SYMBOL_STRING))) {
        object->starts_stale =
            flow->state.reach >= (symbol->flags & IR_SYMBOL_INTERNAL ? REACH_ALL : REACH_EXTERNAL);
        escape_expose(flow, object);
    }
    return object;
}

void object_add_hold(Flow *flow, Hold hold) {
    Object *held = hold.held;
    hold.time = terms_now(flow->terms);
    hold.path = hold.site ? flow->state.path : NULL;
    for (uint32_t n = held->holders.count; n-- > start_of_last(MAX_HOLDS_SEARCHED, held->holders.count);) {
        Hold *same = &held->holders.items[n];
        if (same->holder == hold.holder && same->offset == hold.offset) {
            same->path = same->path && hold.path ? path_common(same->path, hold.path) : NULL;
            return;
        }
    }
    if (held->kind == OBJECT_LOCAL && held->holders.count == 0)
        VECTOR_PUSH(flow->arena, flow->held_locals, held);
    VECTOR_PUSH(flow->arena, hold.holder->holds, hold);
    VECTOR_PUSH(flow->arena, held->holders, hold);
}

static Object *symbolic_object(Flow *flow, Term *term) {
    Object *object = add_object(flow, term, OBJECT_SYMBOLIC);
    if (term->kind == TERM_STALE && term->a->kind != TERM_CHOICE) {
        Object *probable = flow_object(flow, term->a);
        object->storage = probable ? probable : object;
    }
    if (term->kind == TERM_ENTRY && term_is_constant(term_displacement(flow->terms, term->a))) {
        Object *holder = flow_object(flow, term->a);
        int64_t offset = term_signed(term_displacement(flow->terms, term->a));
        if (holder)
            object_add_hold(flow, (Hold){holder, object, offset, term->value, term->bits, .site = NULL});
    }
    return object;
}

Object *flow_object(Flow *flow, Term *leaf) {
    Term *base = term_base(leaf);
    base = term_is_extension(base) ? base->a : base;
    if (base->kind == TERM_CONSTANT || base->kind == TERM_UNDEFINED || base->bits <= 1)
        return NULL;
    return base->object ? base->object : symbolic_object(flow, base);
}

Object *flow_lock(Flow *flow, Term *leaf) {
    const Object *object = flow_object(flow, leaf);
    if (!object)
        return NULL;
    Term *address = term_offset(flow->terms, object->storage->term, term_displacement(flow->terms, leaf));
    return address->object ? address->object : add_object(flow, address, OBJECT_SYMBOLIC);
}

static bool is_interface(Term *address, unsigned depth) {
    const Term *base = term_base(address);
    if (base->kind == TERM_STALE)
        return is_interface(base->a, depth);
    if (base->kind == TERM_ENTRY)
        return depth < MAX_INTERFACE_DEPTH && is_interface(base->a, depth + 1);
    return base->kind == TERM_INPUT || (base->kind == TERM_OBJECT && base->op == OBJECT_GLOBAL);
}

bool object_is_interface(const Object *object) {
    return is_interface(object->term, 0);
}

void targets_of(Flow *flow, const State *state, Term *pointer, Targets *targets) {
    Cases cases;
    path_cases(flow->terms, state->path, pointer, &cases);
    targets->count = 0;
    for (unsigned n = 0; n < cases.count; n++) {
        Object *object = flow_object(flow, cases.items[n].leaf);
        if (object)
            targets->items[targets->count++] = (Target){cases.items[n].guard, cases.items[n].leaf, object};
    }
}

Term *flow_points_to(Flow *flow, const State *state, Term *pointer, const Object *object) {
    Targets targets;
    targets_of(flow, state, pointer, &targets);
    Term *condition = flow->terms->no;
    for (unsigned n = 0; n < targets.count; n++)
        if (targets.items[n].object->storage == object)
            condition = term_or(flow->terms, condition, targets.items[n].guard);
    return condition;
}
