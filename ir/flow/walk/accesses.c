/* The operations on variables and on memory. */
#include "ir/flow/walk/walker.h"

enum { MAX_DECREMENTED = 8, MAX_INDEX_DEPTH = 6 };

static Term *walk_local(const Walker *walker, const IrValue *value) {
    Flow *flow = walker->flow;
    const IrVariable *variable = &walker->func->variables.items[value->immediate];
    if (flow->analysis->is_promoted[value->immediate])
        return flow->terms->zero;
    Object *object =
        object_new(flow, OBJECT_LOCAL, TERM_POINTER_BITS, term_constant(flow->terms, 64, variable->size));
    object->variable = variable;
    return object->term;
}

static Term *walk_alloca(const Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    Term *size = term_resize(flow->terms, walker_operand(walker, id, 0), TERM_POINTER_BITS, false);
    Object *object = object_new(flow, OBJECT_LOCAL, TERM_POINTER_BITS, term_plain(size));
    memory_add_write(flow, write_of_whole(object, WRITE_UNDEFINED), flow->terms->yes);
    return object->term;
}

static void walk_scope(const Walker *walker, IrValueId id, bool begins) {
    Flow *flow = walker->flow;
    Object *object = flow_object(flow, walker_operand(walker, id, 0));
    if (!object || object->kind != OBJECT_LOCAL)
        return;
    if (!begins) {
        resource_set_status(flow, object, SLOT_LIFE, flow->terms->yes, STATUS_OUT_OF_SCOPE);
        return;
    }
    if (flow_slot(&flow->state, object, SLOT_LIFE))
        state_update(flow, object, SLOT_LIFE, flow->terms->yes, NULL);
    memory_add_write(flow, write_of_whole(object, WRITE_UNDEFINED), flow->terms->yes);
}

static bool is_only_discarded(const Walker *walker, IrValueId id) {
    return ir_value(walker->func, id)->flags & IR_DISCARDED || ir_uses_of(walker->uses, id).count == 0;
}

/* `x = x` is how code silences a compiler's warning. */
static bool is_self_assigned(const Walker *walker, IrValueId read) {
    const IrFunc *func = walker->func;
    IrUseList uses = ir_uses_of(walker->uses, read);
    const IrValue *user = uses.count == 1 ? ir_value(func, uses.items[0].user) : NULL;
    if (!user || ir_value(func, read)->op == IR_READ)
        return user && user->op == IR_ASSIGN && user->immediate == ir_value(func, read)->immediate;
    return user->op == IR_STORE && uses.items[0].operand == 1 &&
           ir_leader(walker->flow->analysis->facts, ir_operand(func, uses.items[0].user, 0)).index ==
               ir_leader(walker->flow->analysis->facts, ir_operand(func, read, 0)).index;
}

static Term *walk_read(const Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    Term *term = path_restrict(flow->state.path, walker_operand(walker, id, 0));
    const IrVariable *variable = &walker->func->variables.items[ir_value(walker->func, id)->immediate];
    if (term->traits & TERM_HAS_UNDEFINED && variable->name && !is_only_discarded(walker, id) &&
        !is_self_assigned(walker, id))
        flow_use(flow, (Use){.kind = USE_VALUE, .value = term, .subject = id});
    return term;
}

/* A constant is best explained by the assignment that it stands in. */
static Term *stored_value(const Walker *walker, IrValueId id, uint32_t n) {
    Term *term = walker_operand(walker, id, n);
    const IrValue *value = ir_value(walker->func, id);
    bool is_named = value->op == IR_STORE || walker->func->variables.items[value->immediate].name;
    if (!is_named || !term_is_constant(term) || (term->site && term->site->callee))
        return term;
    IrOp origin = term->site ? ir_value(walker->func, term->site->value)->op : IR_CONSTANT;
    return origin == IR_CONSTANT ? term_sited(walker->flow->terms, term, walker->flow->site) : term;
}

static Term *walk_assignment(const Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    Term *term = stored_value(walker, id, 0);
    const IrVariable *variable = &walker->func->variables.items[ir_value(walker->func, id)->immediate];
    TableKey key = {.first = variable};
    if (variable->name && term->traits & TERM_HAS_OBJECT)
        table_put(&flow->memos[MEMO_NOTED], key, flow);
    if (variable->name && table_get(&flow->memos[MEMO_NOTED], key))
        VECTOR_PUSH(flow->arena, flow->assignments, (Assignment){flow->site, flow->state.path, term});
    return term;
}

static Term *note_access(const Walker *walker, IrValueId id, uint32_t n, uint64_t size, unsigned flags,
                         Term *value) {
    Flow *flow = walker->flow;
    Use use = {
        .kind = USE_ACCESS, .flags = flags, .subject = ir_operand(walker->func, id, n), .value = value};
    use.pointer = walker_operand(walker, id, n);
    use.size = term_constant(flow->terms, TERM_POINTER_BITS, size);
    flow_use(flow, use);
    return use.pointer;
}

static Cell cell_of(const Walker *walker, IrType type) {
    return (Cell){.size = ir_type_size(walker->func->module, type),
                  .bits = walker_bits(walker, type),
                  .is_pointer = type == IR_POINTER};
}

/* Setting a bit-field reads its neighbours, only to write them back. */
static bool is_bit_field_update(const Walker *walker, IrValueId load) {
    IrValueId value = load;
    for (unsigned step = 0; step < 2; step++) {
        IrUseList uses = ir_uses_of(walker->uses, value);
        if (uses.count == 0)
            return false;
        value = uses.items[0].user;
        if (ir_value(walker->func, value)->op != (step == 0 ? IR_AND : IR_OR))
            return false;
    }
    const IrValue *field = ir_value(walker->func, ir_operand(walker->func, load, 0));
    return field->op == IR_FIELD && walker->func->module->fields.items[field->immediate].is_bit_field;
}

static Term *walk_load(const Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    const IrValue *value = ir_value(walker->func, id);
    Cell cell = cell_of(walker, value->type);
    Term *term = memory_load(flow, &flow->state, walker_operand(walker, id, 0), cell);
    bool needs_value = !(value->flags & IR_SYNTHETIC) && !is_only_discarded(walker, id) &&
                       !is_bit_field_update(walker, id) && !is_self_assigned(walker, id);
    note_access(walker, id, 0, cell.size, needs_value ? USE_READS : 0, term);
    if (!(value->flags & (IR_VOLATILE | IR_ATOMIC)))
        return walker_as_type(term, value->type);
    escape_keep(flow, term);

    /* Other code may have changed it, but what this function stored is still the likeliest value. */
    Term *unknown = walker_unknown(walker, value->type);
    if (term->traits & TERM_HAS_CONSTANT)
        unknown->traits |= TERM_ON_LOSS;
    return unknown;
}

static void note_decrement(Flow *flow, Term *old) {
    old = term_probable(old);
    if (!term_is_constant(old) && flow->decremented.count < MAX_DECREMENTED)
        VECTOR_PUSH(flow->arena, flow->decremented, old);
}

/* A set or a table that outlives the function, and is indexed by a descriptor, knows of it from then on. */
static void keep_index(Flow *flow, Term *index, unsigned depth) {
    if (!index || depth == 0 || term_is_constant(index))
        return;
    if (index->kind == TERM_APPLY) {
        keep_index(flow, index->a, depth - 1);
        keep_index(flow, index->b, depth - 1);
    } else if (index->traits & TERM_HAS_OBJECT && !(index->traits & TERM_IS_POINTER)) {
        escape_keep(flow, index);
    }
}

static void walk_store(const Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    Cell cell = cell_of(walker, walker_operand_type(walker, id, 1));
    Term *term = walker_as_type(stored_value(walker, id, 1), walker_operand_type(walker, id, 1));
    const Term *sum = term_applies(term, IR_TRUNC) ? term->a : term;
    if (term_applies(sum, IR_ADD) && term_is_constant(sum->b) && term_signed(sum->b) == -1 &&
        ir_value(walker->func, id)->flags & IR_UPDATE)
        note_decrement(flow, term_is_extension(sum->a) ? sum->a->a : sum->a);
    Term *pointer = note_access(walker, id, 0, cell.size, USE_WRITES, NULL);
    if (pointer->kind == TERM_OFFSET && !(pointer->a->kind == TERM_OBJECT && pointer->a->op == OBJECT_LOCAL))
        keep_index(flow, pointer->b, MAX_INDEX_DEPTH);
    memory_write(flow, pointer, WRITE_VALUE, term_number(flow->terms, cell.size), term);
    /* A device that is told an address may write there. */
    if (ir_value(walker->func, id)->flags & IR_VOLATILE && !cell.is_pointer &&
        term->traits & (TERM_IS_POINTER | TERM_HAS_OBJECT))
        escape_change(flow, term);
}

static void walk_bytes(const Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    const IrValue *value = ir_value(walker->func, id);
    uint64_t size = (uint64_t)value->immediate;
    if (size == 0)
        return;
    Term *to = note_access(walker, id, 0, size, USE_WRITES, NULL);
    Term *bytes = term_constant(flow->terms, TERM_POINTER_BITS, size);
    if (value->op == IR_ZERO_BYTES) {
        memory_write(flow, to, WRITE_FILL, bytes, flow->terms->zero);
        return;
    }
    Term *from = note_access(walker, id, 1, size, 0, NULL);
    State before = flow->state;
    memory_copy(flow, &before, to, from, bytes, true);
}

static Term *walk_atomic(const Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    const IrValue *value = ir_value(walker->func, id);
    Cell cell = cell_of(walker, value->type);
    Term *pointer = note_access(walker, id, 0, cell.size, USE_WRITES, NULL);
    Term *old = walker_unknown(walker, value->type);
    escape_keep(flow, memory_load(flow, &flow->state, pointer, cell));
    escape_keep(flow, walker_operand(walker, id, value->operand_count - 1));
    memory_write(flow, pointer, WRITE_UNKNOWN, term_number(flow->terms, cell.size), NULL);
    old->op = UNKNOWN_COUNT;
    return old;
}

Term *access_walk(const Walker *walker, IrValueId id) {
    const IrValue *value = ir_value(walker->func, id);
    switch (value->op) {
    case IR_ASSIGN: return walk_assignment(walker, id);
    case IR_READ: return walk_read(walker, id);
    case IR_LOCAL: return walk_local(walker, value);
    case IR_LOAD: return walk_load(walker, id);
    case IR_STORE: walk_store(walker, id); return NULL;
    case IR_COPY_BYTES:
    case IR_ZERO_BYTES: walk_bytes(walker, id); return NULL;
    case IR_DECLARE:
    case IR_END_SCOPE: walk_scope(walker, id, value->op == IR_DECLARE); return NULL;
    case IR_ALLOCA: return walk_alloca(walker, id);
    default: return walk_atomic(walker, id);
    }
}
