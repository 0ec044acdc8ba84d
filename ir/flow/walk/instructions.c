/* Gives each operation its term, and records the uses among them. */
#include "ir/flow/walk/walker.h"

enum { MAX_ADDRESS_STEPS = 12, MAX_MASKED_WEIGHT = 32 };

unsigned walker_sign_flags(const IrValue *value) {
    return (value->flags & IR_SIGNED ? USE_SIGNED : 0) |
           (value->flags & IR_FROM_SIGNED ? USE_FROM_SIGNED : 0);
}

IrType walker_operand_type(const Walker *walker, IrValueId id, uint32_t n) {
    return ir_value(walker->func, ir_operand(walker->func, id, n))->type;
}

static Term *walk_constant(const Walker *walker, const IrValue *value) {
    Terms *terms = walker->flow->terms;
    unsigned bits = walker_bits(walker, value->type);
    if (ir_type_bits(walker->func->module, value->type) > bits)
        return term_node(terms, &(Term){.kind = TERM_FUNCTION,
                                        .bits = bits,
                                        .traits = TERM_ON_UNKNOWN,
                                        .value = (uint64_t)(value->immediate ^ value->immediate >> 64)});
    return term_sited(terms, term_constant(terms, bits, (uint64_t)value->immediate), walker->flow->site);
}

static Term *walk_parameter(const Walker *walker, const IrValue *value) {
    Flow *flow = walker->flow;
    uint32_t index = (uint32_t)value->immediate;
    Term *term = term_input(flow->terms, index, walker_bits(walker, value->type), value->type == IR_POINTER);
    const IrSignature *signature = ir_func_signature(walker->func);
    if (value->type == IR_POINTER)
        flow_object(flow, term)->is_own_copy =
            index < signature->parameter_count && signature->parameters[index].is_aggregate;
    return term;
}

/* Whether the address may be another in the next iteration of the loop. */
static bool varies(const Walker *walker, IrValueId address) {
    const IrFunc *func = walker->func;
    for (unsigned steps = 0; walker->visit && steps < MAX_ADDRESS_STEPS; steps++) {
        const IrValue *value = ir_value(func, address);
        if (value->op == IR_PHI)
            return walker->cfg->nodes[value->block.index].loop != NULL;
        if (value->op == IR_INDEX && ir_value(func, ir_operand(func, address, 1))->op != IR_CONSTANT)
            return true;
        if (value->operand_count == 0 || !ir_op_has(value->op, IR_PURE))
            break;
        address = ir_operand(func, address, 0);
    }
    return false;
}

/* A pointer may have been stored as an integer, or through a union. */
Term *walker_as_type(Term *term, IrType type) {
    if (type == IR_POINTER && !term_is_computed(term) && !term_is_constant(term))
        term->traits |= TERM_IS_POINTER;
    return term;
}

static IrValueId first_user(const Walker *walker, IrValueId id) {
    IrUseList uses = ir_uses_of(walker->uses, id);
    return uses.count > 0 ? uses.items[0].user : IR_NO_VALUE;
}

/* A pointer to a row of a matrix, or to one of its elements, is often walked on into the next rows. */
static bool is_row_walked(const Walker *walker, IrValueId decay) {
    const IrFunc *func = walker->func;
    if (ir_value(func, ir_operand(func, decay, 0))->op != IR_INDEX)
        return false;
    IrValueId user = first_user(walker, decay);
    const IrValue *row = ir_value(func, ir_operand(func, ir_operand(func, decay, 0), 1));
    if (ir_value(func, user)->op != IR_INDEX)
        return ir_value(func, user)->op == IR_ASSIGN || (row->op == IR_CONSTANT && row->immediate == 0);
    IrOp next = ir_value(func, first_user(walker, user))->op;
    return next == IR_ASSIGN || next == IR_CALL || next == IR_CAST;
}

static Term *walk_address(const Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    Terms *terms = flow->terms;
    const IrValue *value = ir_value(walker->func, id);
    Term *pointer = path_restrict(flow->state.path, walker_operand(walker, id, 0));
    Term *immediate = term_constant(terms, TERM_POINTER_BITS, (uint64_t)value->immediate);
    switch (value->op) {
    case IR_FIELD:
        return term_offset(
            terms, pointer,
            term_constant(terms, 64, walker->func->module->fields.items[value->immediate].offset));
    case IR_INDEX: {
        Term *index = term_resize(terms, walker_operand(walker, id, 1), TERM_POINTER_BITS, true);
        return term_offset(terms, pointer, term_apply(terms, IR_MUL, index, immediate));
    }
    case IR_CAST:
        if (pointer->traits & TERM_HAS_OBJECT)
            flow_use(flow, (Use){.kind = USE_CAST, .pointer = pointer, .size = immediate, .subject = id});
        return term_confine(terms, pointer, 0);
    default: {
        const Object *object = pointer->kind == TERM_OBJECT ? pointer->object : NULL;
        return term_confine(
            terms, pointer,
            (object && object->size == immediate) || is_row_walked(walker, id) ? 0 : immediate->value);
    }
    }
}

/* A program packs its own data into words, and knows what is in them. Bytes may come from anywhere, and so
 * may what other files pass. */
static bool is_own_word(const Walker *walker, const Term *term) {
    while (term->kind == TERM_STALE || (term->kind == TERM_APPLY && (!term->b || term_is_constant(term->b))))
        term = term->a;
    if (term->kind == TERM_APPLY)
        return is_own_word(walker, term->a) || is_own_word(walker, term->b);
    if (term->kind == TERM_INPUT)
        return walker->func->module->symbols.items[walker->func->symbol].flags & IR_SYMBOL_INTERNAL;
    return term->bits > 8 &&
           (term->kind == TERM_ENTRY || term->kind == TERM_FUNCTION || term->traits & TERM_ON_LOSS);
}

/* Whether the operation says that its result can be anything up to its second operand. A macro that masks is
 * an accessor of a field, which need not use all of its bits. */
static bool states_range(const Walker *walker, const IrValue *value, const Term *left, const Term *right) {
    if (value->flags & (IR_MACRO | IR_SYNTHETIC))
        return false;
    if (value->op != IR_AND)
        return value->op == IR_SREM || value->op == IR_UREM;
    bool truncates =
        term_equals(right, UINT8_MAX) || term_equals(right, UINT16_MAX) || term_equals(right, UINT32_MAX);
    return !truncates && left->weight <= MAX_MASKED_WEIGHT && !is_own_word(walker, left);
}

static void note_arithmetic(const Walker *walker, IrValueId id, Term *left, Term *right) {
    const IrValue *value = ir_value(walker->func, id);
    IrOp op = value->op;
    Use use = {USE_ARITHMETIC, walker_sign_flags(value), op, .operands = {left, right}, .subject = id};
    if ((op >= IR_ADD && op <= IR_MUL) || op == IR_NEG) {
        if (value->flags & IR_SIGNED)
            flow_use(walker->flow, use);
        return;
    }
    bool divides = op >= IR_SDIV && op <= IR_UREM;
    if (!right || (!divides && !(op >= IR_SHL && op <= IR_ASHR)))
        return;
    use.kind = divides ? USE_DIVIDE : USE_SHIFT;
    use.subject = ir_operand(walker->func, id, 1);
    uint64_t least_bad = divides ? ir_word_mask(right->bits) : left->bits; /* Of a divisor, -1. */
    if (right->range.unsigned_min == 0 || right->range.unsigned_max >= least_bad)
        flow_use(walker->flow, use);
}

static Term *walk_arithmetic(const Walker *walker, IrValueId id) {
    const IrValue *value = ir_value(walker->func, id);
    Term *left = walker_operand(walker, id, 0);
    Term *right = value->operand_count > 1 ? walker_operand(walker, id, 1) : NULL;
    if (!(value->flags & IR_SYNTHETIC))
        note_arithmetic(walker, id, left, right);
    if (value->op == IR_LSHR || value->op == IR_ASHR)
        term_probable(left)->marks |= MARK_SHIFTED;
    Term *result = term_apply(walker->flow->terms, value->op, left, right);
    if (result->kind == TERM_APPLY && states_range(walker, value, left, right))
        result->marks |= MARK_BOUNDED;
    if (!(result->traits & TERM_IS_POINTER) && value->op != IR_SUB && left->traits & TERM_IS_POINTER)
        escape_keep(walker->flow, left);
    return result;
}

static Term *walk_reinterpret(const Walker *walker, IrValueId id) {
    Terms *terms = walker->flow->terms;
    IrType type = ir_value(walker->func, id)->type;
    Term *term = walker_operand(walker, id, 0);
    if (term->kind == TERM_OFFSET && term_is_constant(term->a))
        term = term_apply(terms, IR_ADD, term->a, term->b);
    if (walker_bits(walker, type) < term->bits)
        escape_keep(walker->flow, term);
    return walker_as_type(term_resize(terms, term, walker_bits(walker, type), true), type);
}

static Term *walk_comparison(Walker *walker, IrValueId id) {
    Term *left = walker_operand(walker, id, 0);
    Term *right = walker_operand(walker, id, 1);
    comparison_record(walker, id, left, right);
    return term_compare(walker->flow->terms, ir_value(walker->func, id)->op, left, right);
}

static bool is_opaque(const Walker *walker, IrValueId id) {
    const IrValue *value = ir_value(walker->func, id);
    if (value->op < IR_ADD || value->op >= IR_REINTERPRET)
        return false;
    bool is_floating = (value->op >= IR_FADD && value->op <= IR_FGE) || value->op >= IR_TO_FLOAT;
    return is_floating || value->type == IR_I128 || walker_operand_type(walker, id, 0) == IR_I128;
}

static Term *walk_computation(Walker *walker, IrValueId id) {
    IrOp op = ir_value(walker->func, id)->op;
    if (is_opaque(walker, id))
        return opaque_operation(walker, id);
    if (op >= IR_FIELD && op <= IR_CAST)
        return walk_address(walker, id);
    if (op >= IR_ADD && op <= IR_BYTE_SWAP)
        return walk_arithmetic(walker, id);
    if (ir_compares_integers(op))
        return walk_comparison(walker, id);
    return op == IR_REINTERPRET ? walk_reinterpret(walker, id) : conversion_walk(walker, id);
}

static Term *walk(Walker *walker, IrValueId id) {
    Flow *flow = walker->flow;
    const IrValue *value = ir_value(walker->func, id);
    switch (value->op) {
    case IR_CONSTANT: return walk_constant(walker, value);
    case IR_UNDEFINED: return term_undefined(flow->terms, walker_bits(walker, value->type), flow->site);
    case IR_PARAMETER: return walk_parameter(walker, value);
    case IR_GLOBAL:
        return object_for_global(flow,
                                 program_key(flow->view, walker->func->module, (uint32_t)value->immediate))
            ->term;
    case IR_SAVE_STACK:
    case IR_RESTORE_STACK:
    case IR_FENCE: return walker_unknown(walker, value->type);
    case IR_ASSIGN:
    case IR_READ:
    case IR_LOCAL:
    case IR_LOAD:
    case IR_STORE:
    case IR_COPY_BYTES:
    case IR_ZERO_BYTES:
    case IR_DECLARE:
    case IR_END_SCOPE:
    case IR_ALLOCA:
    case IR_ATOMIC_UPDATE:
    case IR_COMPARE_SWAP: return access_walk(walker, id);
    case IR_CALL: return call_walk(walker, id);
    case IR_HIDE:
    case IR_VA_START:
    case IR_VA_ARG:
    case IR_OPAQUE: return opaque_walk(walker, id);
    default: return walk_computation(walker, id);
    }
}

void instruction_walk(Walker *walker, IrValueId id) {
    const IrValue *value = ir_value(walker->func, id);
    bool is_varying = false;
    if (ir_op_has(value->op, IR_WRITES))
        for (uint32_t n = 0; n < (value->op == IR_STORE ? 1 : value->operand_count); n++)
            is_varying |= varies(walker, ir_operand(walker->func, id, n));
    walker->flow->is_address_varying = is_varying;
    Term *term = walk(walker, id);
    if (term && walker->flow->state.path)
        walker_define(walker, id, term);
}
