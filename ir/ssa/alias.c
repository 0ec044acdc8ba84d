/* Origins flow from the values that make objects through address arithmetic, copies and phis. A pointer that
 * goes anywhere else lets its object escape, so a pointer of unknown origin never reaches a private
 * object. */
#include "ir/ssa/alias.h"

#include "ir/ssa/promote.h"
#include "ir/ssa/table.h"

enum { MAX_SWEEPS = 6 };

#define ALL UINT64_MAX

static const IrTouch plain_touches[IR_OP_COUNT] = {
    [IR_LOAD] = {.reads = 1},
    [IR_STORE] = {.writes = 1, .escapes = 2},
    [IR_COPY_BYTES] = {.reads = 2, .writes = 1},
    [IR_ZERO_BYTES] = {.writes = 1},
    [IR_DECLARE] = {.writes = 1},
    [IR_END_SCOPE] = {.writes = 1},
    [IR_VA_START] = {.writes = 1},
    [IR_VA_ARG] = {.reads = 1, .writes = 3},
};

/* Another thread, a signal handler or a device may act at a volatile or atomic access. */
static const IrTouch barrier = {ALL, ALL, ALL, true, true, NULL};
static const IrTouch scalar_return = {.escapes = 1, .reads_other = true};
static const IrTouch aggregate_return = {.reads = 1, .reads_other = true};

/* Operand 0 of a call is the callee. */
static uint64_t operand_mask(uint32_t argument_mask) {
    return (uint64_t)argument_mask << 1 | ALL << (IR_EFFECTS_MAX_ARGUMENTS + 1);
}

/* The callee gets a copy of an aggregate argument, and an aggregate result is copied back. */
static void pass_aggregate(IrTouch *touch, uint32_t operand, bool is_result) {
    if (operand > IR_EFFECTS_MAX_ARGUMENTS)
        return;
    uint64_t bit = UINT64_C(1) << operand;
    touch->reads = is_result ? touch->reads & ~bit : touch->reads | bit;
    touch->writes = is_result ? touch->writes | bit : touch->writes & ~bit;
    touch->escapes &= ~bit;
}

static const IrTouch *call_touch(const IrFunc *func, ProgramView *view, IrValueId call) {
    IrEffects *effects = ARENA_NEW(func->arena, IrEffects);
    *effects = ir_call_effects(func, view, call);
    IrTouch *touch = ARENA_NEW(func->arena, IrTouch);
    *touch = (IrTouch){operand_mask(effects->reads),
                       operand_mask(effects->writes),
                       operand_mask(effects->escapes),
                       effects->flags & IR_EFFECTS_READS_OTHER,
                       effects->flags & IR_EFFECTS_WRITES_OTHER,
                       effects};
    const IrSignature *signature = &func->module->signatures.items[ir_value(func, call)->immediate];
    for (uint32_t n = 0; n < signature->parameter_count; n++)
        if (signature->parameters[n].is_aggregate)
            pass_aggregate(touch, n + 1, false);
    if (signature->result.is_aggregate)
        pass_aggregate(touch, ir_value(func, call)->operand_count - 1, true);
    return touch;
}

static const IrTouch *find_touch(const IrFunc *func, ProgramView *view, const bool *is_promoted,
                                 IrValueId id) {
    const IrValue *value = ir_value(func, id);
    switch (value->op) {
    case IR_CALL: return call_touch(func, view, id);
    case IR_RETURN: return ir_func_signature(func)->result.is_aggregate ? &aggregate_return : &scalar_return;
    case IR_ATOMIC_UPDATE:
    case IR_COMPARE_SWAP:
    case IR_FENCE:
    case IR_OPAQUE: return &barrier;
    case IR_END_SCOPE: {
        const IrValue *local = ir_value(func, ir_operand(func, id, 0));
        return local->op == IR_LOCAL && is_promoted[local->immediate] ? NULL : &plain_touches[IR_END_SCOPE];
    }
    default: break;
    }
    const IrTouch *touch = &plain_touches[value->op];
    if (!(touch->reads | touch->writes))
        return NULL;
    return value->flags & (IR_VOLATILE | IR_ATOMIC) ? &barrier : touch;
}

static bool derives_pointer(const IrValue *value) {
    return value->type == IR_POINTER && (value->op == IR_PHI || value->op == IR_FIELD ||
                                         value->op == IR_INDEX || ir_op_has(value->op, IR_IS_COPY));
}

static IrValueId global_origin(const IrFunc *func, IrTable *globals, IrValueId global) {
    uint32_t symbol = (uint32_t)ir_value(func, global)->immediate;
    if (func->module->symbols.items[symbol].alias_of != IR_NO_INDEX)
        return IR_ANY_OBJECT;
    uint32_t *first = ir_table_slot(globals, func->arena, (IrKey){symbol, 1});
    if (!*first)
        *first = global.index;
    return (IrValueId){*first};
}

static IrValueId initial_origin(const IrFunc *func, IrTable *globals, IrValueId pointer) {
    const IrValue *value = ir_value(func, pointer);
    switch (value->op) {
    case IR_LOCAL:
    case IR_PARAMETER:
    case IR_ALLOCA: return pointer;
    case IR_GLOBAL: return global_origin(func, globals, pointer);
    case IR_CALL: {
        uint32_t callee = ir_direct_callee(func, pointer);
        return callee != IR_NO_INDEX && func->module->symbols.items[callee].flags & IR_SYMBOL_MALLOC
                   ? pointer
                   : IR_ANY_OBJECT;
    }
    case IR_CONSTANT: return value->immediate == 0 ? IR_NO_OBJECT : IR_ANY_OBJECT;
    default: return value->op == IR_UNDEFINED || derives_pointer(value) ? IR_NO_OBJECT : IR_ANY_OBJECT;
    }
}

static IrValueId merge_origins(IrValueId left, IrValueId right) {
    if (left.index == IR_NO_INDEX || right.index == IR_NO_INDEX)
        return left.index == IR_NO_INDEX ? right : left;
    return left.index == right.index ? left : IR_ANY_OBJECT;
}

static IrValueId derived_origin(const IrAliases *aliases, IrValueId pointer) {
    const IrValue *value = ir_value(aliases->func, pointer);
    IrValueId origin = aliases->origins[pointer.index];
    for (uint32_t n = 0; n < (value->op == IR_PHI ? value->operand_count : 1); n++)
        origin = merge_origins(origin, aliases->origins[ir_operand(aliases->func, pointer, n).index]);
    /* Some code makes an address by adding an integer to null. */
    return value->op == IR_INDEX && origin.index == IR_NO_INDEX ? IR_ANY_OBJECT : origin;
}

static bool sweep_origins(IrAliases *aliases, const IrValueList *derived, bool gives_up) {
    bool changed = false;
    for (uint32_t i = 0; i < derived->count; i++) {
        IrValueId pointer = derived->items[i];
        bool is_lost = gives_up && ir_value(aliases->func, pointer)->op == IR_PHI;
        IrValueId origin = is_lost ? IR_ANY_OBJECT : derived_origin(aliases, pointer);
        changed |= origin.index != aliases->origins[pointer.index].index;
        aliases->origins[pointer.index] = origin;
    }
    return changed;
}

static bool lets_escape(const IrAliases *aliases, IrValueId user, uint32_t operand, IrValueId origin) {
    const IrValue *value = ir_value(aliases->func, user);
    if (aliases->touches[user.index])
        return ir_mask_has_operand(aliases->touches[user.index]->escapes, operand);
    if (derives_pointer(value))
        return aliases->origins[user.index].index != origin.index;
    return !ir_op_has(value->op, IR_COMPARES) && value->op != IR_END_SCOPE;
}

static void mark_escapes(IrAliases *aliases, IrBlockId block, bool escapes_all) {
    const IrFunc *func = aliases->func;
    const IrValueList *values = &ir_block(func, block)->values;
    for (uint32_t i = 0; i < values->count; i++) {
        IrValueId user = values->items[i];
        for (uint32_t n = 0; n < ir_value(func, user)->operand_count; n++) {
            IrValueId origin = aliases->origins[ir_operand(func, user, n).index];
            if (ir_object_is_known(origin) && (escapes_all || lets_escape(aliases, user, n, origin)))
                aliases->escapes[origin.index] = true;
        }
    }
}

/* Returns the pointers whose origin follows from their operands, each after those that dominate it. */
static IrValueList classify_values(IrAliases *aliases, const IrCfg *cfg, ProgramView *view,
                                   const bool *is_promoted) {
    const IrFunc *func = cfg->func;
    IrValueList derived = {0};
    IrTable globals = {0};
    for (uint32_t position = 0; position < cfg->order.count; position++) {
        const IrValueList *values = &ir_block(func, cfg->order.items[position])->values;
        for (uint32_t i = 0; i < values->count; i++) {
            IrValueId id = values->items[i];
            aliases->touches[id.index] = find_touch(func, view, is_promoted, id);
            if (ir_value(func, id)->type == IR_POINTER)
                aliases->origins[id.index] = initial_origin(func, &globals, id);
            if (derives_pointer(ir_value(func, id)))
                VECTOR_PUSH(func->arena, derived, id);
        }
    }
    return derived;
}

const IrAliases *ir_find_aliases(const IrCfg *cfg, ProgramView *view, const bool *is_promoted) {
    const IrFunc *func = cfg->func;
    uint32_t count = func->values.count;
    IrAliases *aliases = ARENA_NEW(func->arena, IrAliases);
    *aliases =
        (IrAliases){func, count, ARENA_ARRAY(func->arena, IrValueId, count),
                    ARENA_ARRAY(func->arena, bool, count), ARENA_ARRAY(func->arena, const IrTouch *, count)};
    IrValueList derived = classify_values(aliases, cfg, view, is_promoted);
    for (unsigned sweep = 0; sweep <= MAX_SWEEPS; sweep++)
        if (!sweep_origins(aliases, &derived, sweep == MAX_SWEEPS) || cfg->loops.count == 0)
            break;
    /* The second return from setjmp sees whatever was written since the first. */
    bool escapes_all = ir_calls_setjmp(func);
    for (uint32_t position = 0; position < cfg->order.count; position++)
        mark_escapes(aliases, cfg->order.items[position], escapes_all);
    return aliases;
}

bool ir_object_is_fresh(const IrAliases *aliases, IrValueId origin) {
    if (!ir_object_is_known(origin))
        return false;
    const IrValue *value = ir_value(aliases->func, origin);
    if (value->op == IR_PARAMETER)
        return ir_func_signature(aliases->func)->parameters[value->immediate].is_aggregate;
    return value->op != IR_GLOBAL;
}

bool ir_object_is_private(const IrAliases *aliases, IrValueId origin) {
    return ir_object_is_fresh(aliases, origin) && !aliases->escapes[origin.index];
}

bool ir_objects_may_overlap(const IrAliases *aliases, IrValueId left, IrValueId right) {
    if (left.index == IR_NO_INDEX || right.index == IR_NO_INDEX)
        return false;
    if (left.index == right.index)
        return true;
    if (!left.index || !right.index)
        return !ir_object_is_private(aliases, left.index ? left : right);
    if (ir_object_is_fresh(aliases, left) || ir_object_is_fresh(aliases, right))
        return false;
    return ir_value(aliases->func, left)->op == IR_PARAMETER ||
           ir_value(aliases->func, right)->op == IR_PARAMETER;
}
