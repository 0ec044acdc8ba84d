/* Small questions about the source that several checks ask. */
#include "ir/facts/source.h"

#include "ir/core/spelling.h"

static bool converts(IrOp op) {
    return op == IR_CAST || (op >= IR_SEXT && op <= IR_REINTERPRET);
}

IrValueId ir_skip_conversions(const IrFunc *func, IrValueId value) {
    while (converts(ir_value(func, value)->op))
        value = ir_operand(func, value, 0);
    return value;
}

const IrVariable *ir_named_variable(const IrFunc *func, IrValueId id) {
    const IrValue *value = ir_value(func, id);
    if (ir_op_info[value->op].immediate != IR_HAS_VARIABLE || value->immediate >= func->variables.count)
        return NULL;
    return func->variables.items[value->immediate].name ? &func->variables.items[value->immediate] : NULL;
}

const IrVariable *ir_object_variable(const IrFunc *func, IrValueId origin) {
    return ir_object_is_known(origin) ? ir_named_variable(func, origin) : NULL;
}

IrValueId ir_reaching_write(const IrAnalysis *analysis, IrValueId value) {
    const IrFunc *func = analysis->func;
    if (ir_value(func, value)->op == IR_READ) {
        IrValueId write = ir_operand(func, value, 0);
        return ir_value(func, write)->op == IR_ASSIGN && ir_does_work(func, write) ? write : IR_NO_VALUE;
    }
    if (ir_value(func, value)->op != IR_LOAD)
        return IR_NO_VALUE;
    IrMemory *memory = analysis->memory;
    uint32_t number = ir_memory_version(memory, ir_memory_location(memory, value), value);
    const IrVersion *version = &memory->versions.items[number];
    return version->kind == IR_VERSION_DEFINED ? memory->states.items[version->state].writer : IR_NO_VALUE;
}

const char *ir_written_spelling(const IrFunc *func, IrValueId write) {
    return ir_value(func, write)->op == IR_ASSIGN ? ir_spelling(func, write)
                                                  : ir_object_spelling(func, ir_operand(func, write, 0));
}

bool ir_does_work(const IrFunc *func, IrValueId id) {
    const IrValue *value = ir_value(func, id);
    if (value->flags & (IR_SYNTHETIC | IR_ASSERTION))
        return false;
    switch (value->op) {
    case IR_ASSIGN:
        return ir_named_variable(func, id) && ir_value(func, ir_operand(func, id, 0))->op != IR_PARAMETER;
    case IR_CALL:
    case IR_STORE:
    case IR_COPY_BYTES:
    case IR_ATOMIC_UPDATE:
    case IR_COMPARE_SWAP: return true;
    default: return false;
    }
}

IrValueId ir_first_work(const IrFunc *func, IrBlockId block) {
    const IrValueList *values = &ir_block(func, block)->values;
    for (uint32_t i = 0; i < values->count; i++)
        if (ir_does_work(func, values->items[i]))
            return values->items[i];
    return IR_NO_VALUE;
}

bool ir_is_endless_test(const IrFunc *func, IrValueId branch) {
    const IrValue *test = ir_value(func, ir_operand(func, branch, 0));
    return ir_value(func, branch)->flags & IR_LOOP_TEST && test->op == IR_CONSTANT && test->immediate;
}

const IrUsage *ir_survey_variables(const IrAnalysis *analysis) {
    const IrFunc *func = analysis->func;
    IrUsage *usages = ARENA_ARRAY(func->arena, IrUsage, func->variables.count);
    for (IrValueId id = {1}; id.index < func->values.count; id.index++) {
        const IrValue *value = ir_value(func, id);
        if (value->op != IR_READ && value->op != IR_ASSIGN)
            continue;
        IrUsage *usage = &usages[value->immediate];
        if (value->op == IR_READ) {
            usage->is_read |= !(value->flags & IR_UPDATE);
            usage->is_read_in_dead_code |= !ir_cfg_reaches(analysis->cfg, value->block);
        } else {
            usage->first_write = usage->first_write.index ? usage->first_write : id;
            usage->last_write = id;
            usage->update_count += (value->flags & IR_UPDATE) != 0;
        }
    }
    return usages;
}
