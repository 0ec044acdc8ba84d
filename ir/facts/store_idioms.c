/* Tells the dead stores that are written for safety or regularity from those that show a mistake. */
#include "ir/facts/dead_stores.h"

#include "ir/core/spelling.h"

/* How many values apart two neighbouring statements may be. */
enum { NEARBY = 12 };

typedef struct {
    const IrAnalysis *analysis;
    const IrFunc *func;
    const bool *is_used;
    IrDeadStore store;
    const IrValue *write;
    IrValueId value;      /* What is written, without conversions. */
    const IrUsage *usage; /* NULL for a store to memory. */
} Case;

static IrValueId written_value(const IrFunc *func, IrValueId write) {
    return ir_skip_conversions(func, ir_operand(func, write, ir_value(func, write)->operand_count - 1));
}

/* A constant, an address or a copy costs nothing, so it makes a harmless first value. */
static bool is_computed(const IrFunc *func, IrValueId value) {
    IrOp op = ir_value(func, value)->op;
    bool is_written = !(ir_value(func, value)->flags & IR_SYNTHETIC);
    return op == IR_CALL || op == IR_VA_ARG || (op >= IR_ADD && op <= IR_FGE && is_written);
}

static bool has_call_between(const IrFunc *func, IrValueId first, IrValueId last) {
    for (IrValueId id = first; id.index < last.index; id.index++)
        if (ir_value(func, id)->op == IR_CALL)
            return true;
    return false;
}

/* The switch into whose next case control runs from the write, or no value. */
static IrValueId fallen_through(const Case *dead) {
    const IrFunc *func = dead->func;
    const IrValue *end = ir_value(func, ir_terminator(func, dead->write->block));
    if (end->op != IR_JUMP || !(end->flags & IR_SYNTHETIC))
        return IR_NO_VALUE;
    IrBlockId next = ir_block(func, end->block)->successors.items[0];
    IrValueId above = ir_terminator(func, dead->analysis->cfg->nodes[next.index].dominator);
    return ir_value(func, above)->op == IR_SWITCH ? above : IR_NO_VALUE;
}

/* `state = BODY; case BODY:` keeps a state machine's variable true to where it is. */
static bool names_next_case(const Case *dead, IrValueId branch) {
    const IrFunc *func = dead->func;
    const IrSwitch *table = &func->switches.items[ir_value(func, branch)->immediate];
    const IrBlockId *targets = ir_block(func, ir_value(func, branch)->block)->successors.items;
    const char *selector = ir_spelling(func, ir_skip_conversions(func, ir_operand(func, branch, 0)));
    if (g_strcmp0(selector, ir_written_spelling(func, dead->store.write)) != 0)
        return false;
    for (uint32_t i = 0; i < table->cases.count; i++)
        if (table->cases.items[i].low == ir_value(func, dead->value)->immediate)
            return targets[table->cases.items[i].successor].index == dead->write->block.index + 1;
    return false;
}

static bool is_given_to(const Case *dead, IrValueId call) {
    for (uint32_t n = 1; n < ir_value(dead->func, call)->operand_count; n++) {
        const IrValue *argument =
            ir_value(dead->func, ir_skip_conversions(dead->func, ir_operand(dead->func, call, n)));
        if (argument->op == IR_READ && argument->immediate == dead->write->immediate)
            return true;
    }
    return false;
}

/* `close(fd); fd = -1;` */
static bool follows_release(const Case *dead) {
    IrValueId before = {dead->value.index - 1};
    return dead->usage && ir_value(dead->func, before)->op == IR_CALL && is_given_to(dead, before);
}

/* The caller never sees a change to a struct that it passes by value. */
static bool writes_parameter(const Case *dead) {
    IrValueId origin = ir_origin(dead->analysis->aliases, ir_operand(dead->func, dead->store.write, 0));
    const IrVariable *variable = ir_object_variable(dead->func, origin);
    return variable && variable->flags & IR_VARIABLE_PARAMETER && variable->type == IR_VOID;
}

/* The slip would be an error code that goes nowhere. */
static bool is_harmlessly_dropped(const Case *dead) {
    if (!dead->usage)
        return !writes_parameter(dead);
    const IrValue *constant = ir_value(dead->func, dead->value);
    bool is_flag = !constant->name && constant->immediate <= INT8_MAX;
    return constant->immediate == 0 || (is_flag && dead->usage->is_read);
}

/* The slip would be a missing break or else, or the same target twice in a row of assignments. */
static bool is_harmlessly_overwritten(const Case *dead, bool falls_through) {
    const IrFunc *func = dead->func;
    const IrValue *constant = ir_value(func, dead->value);
    const IrValue *next = ir_value(func, dead->store.overwriting);
    if (next->op == dead->write->op &&
        ir_leader(dead->analysis->facts, dead->value).index ==
            ir_leader(dead->analysis->facts, written_value(func, dead->store.overwriting)).index)
        return true;
    if (falls_through && next->block.index == dead->write->block.index + 1)
        return false;
    if (constant->immediate == 0)
        return true;
    if (next->block.index == dead->write->block.index)
        return has_call_between(func, dead->store.write, dead->store.overwriting);
    if (!dead->usage || ir_cfg_dominates(dead->analysis->cfg, dead->write->block, next->block))
        return true;
    const IrBlockList *successors = &ir_block(func, dead->write->block)->successors;
    return constant->immediate <= INT8_MAX && successors->items[0].index != next->block.index;
}

/* A constant is a default or a reset, unless a slip shows. */
static bool is_harmless_constant(const Case *dead) {
    IrValueId branch = fallen_through(dead);
    if (branch.index && names_next_case(dead, branch))
        return true;
    return dead->store.overwriting.index ? is_harmlessly_overwritten(dead, branch.index != 0)
                                         : is_harmlessly_dropped(dead);
}

static bool writes_pointer(const IrFunc *func, IrValueId write) {
    return ir_value(func, written_value(func, write))->type == IR_POINTER;
}

/* `argc--` keeps step with `argv++`. */
static bool is_beside_pointer_step(const Case *dead) {
    uint32_t at = dead->store.write.index;
    uint32_t end = MIN(at + NEARBY, dead->func->values.count);
    for (IrValueId id = {at - MIN(at - 1, NEARBY)}; id.index < end; id.index++) {
        const IrValue *value = ir_value(dead->func, id);
        if ((value->op == IR_ASSIGN || value->op == IR_STORE) && value->flags & IR_UPDATE &&
            value->block.index == dead->write->block.index && writes_pointer(dead->func, id))
            return true;
    }
    return false;
}

/* `*count++;` ignores what the pointer points to, and `return count++;` returns the old value. */
static bool steps_too_late(const Case *dead) {
    IrValueId id = {dead->store.write.index + 1};
    const IrValue *next = ir_value(dead->func, id);
    if (!dead->usage || !(dead->write->flags & IR_UPDATE))
        return false;
    if (next->op == IR_RETURN)
        return next->operand_count > 0 && ir_value(dead->func, ir_operand(dead->func, id, 0))->op == IR_READ;
    return next->op == IR_LOAD && !dead->is_used[id.index] && !(next->flags & (IR_DISCARDED | IR_VOLATILE));
}

static bool is_last_step(const Case *dead) {
    if (writes_pointer(dead->func, dead->store.write))
        return true;
    IrOp op = ir_value(dead->func, dead->value)->op;
    if (op != IR_ADD && op != IR_SUB)
        return false;
    return is_beside_pointer_step(dead) ||
           (dead->usage && dead->usage->update_count > 1 && dead->usage->is_read);
}

/* `tail = append(tail, item)` is made for its effect, and keeps the variable up to date. */
static bool is_threaded_through_call(const Case *dead) {
    const IrValue *call = ir_value(dead->func, dead->value);
    const IrTouch *touch = ir_touch(dead->analysis->aliases, dead->value);
    if (!touch->writes_other && !touch->callee->writes && call->type != IR_POINTER)
        return false;
    return is_given_to(dead, dead->value);
}

static bool is_zero(const IrValue *value) {
    return value->op == IR_CONSTANT && value->immediate == 0;
}

/* `x = x` and `x += 0` quiet a compiler, and reading a device's register is an act in itself. */
static bool is_only_for_effect(const Case *dead) {
    const IrValue *value = ir_value(dead->func, dead->value);
    bool is_own_value = dead->usage && value->op == IR_READ && value->immediate == dead->write->immediate;
    bool adds_nothing = dead->write->flags & IR_UPDATE && (value->op == IR_ADD || value->op == IR_FADD) &&
                        is_zero(ir_value(dead->func, ir_operand(dead->func, dead->value, 1)));
    return is_own_value || adds_nothing || (value->op == IR_LOAD && value->flags & IR_VOLATILE);
}

bool ir_store_is_idiom(const IrAnalysis *analysis, const IrUsage *usages, const bool *is_used,
                       IrDeadStore store) {
    const IrFunc *func = analysis->func;
    const IrValue *write = ir_value(func, store.write);
    Case dead = {analysis,
                 func,
                 is_used,
                 store,
                 write,
                 written_value(func, store.write),
                 write->op == IR_ASSIGN ? &usages[write->immediate] : NULL};
    IrOp op = ir_value(func, dead.value)->op;
    if (is_only_for_effect(&dead))
        return true;
    if (write->flags & IR_VALUE_USED)
        return !steps_too_late(&dead);
    if (write->flags & IR_INITIALIZER || op == IR_PARAMETER)
        return !is_computed(func, dead.value);
    if (write->flags & IR_UPDATE)
        return is_last_step(&dead);
    if (op == IR_CONSTANT)
        return follows_release(&dead) || is_harmless_constant(&dead);
    if (!dead.usage || store.overwriting.index)
        return false;
    return op == IR_CALL ? is_threaded_through_call(&dead) : op == IR_FIELD && dead.usage->is_read;
}
