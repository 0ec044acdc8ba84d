/* Splits addresses into a base and an offset, and compares them. */
#include "ir/ssa/location.h"

enum { MAX_ADDRESS_STEPS = 16 };

static uint64_t access_size(const IrFunc *func, IrValueId operation) {
    const IrValue *value = ir_value(func, operation);
    switch (value->op) {
    case IR_LOAD: return ir_type_size(func->module, value->type);
    case IR_STORE: return ir_type_size(func->module, ir_value(func, ir_operand(func, operation, 1))->type);
    case IR_COPY_BYTES:
    case IR_ZERO_BYTES: return (uint64_t)value->immediate;
    default: return 0;
    }
}

IrLocation ir_locate(const IrAliases *aliases, const IrLeaders *leaders, IrValueId operation,
                     uint32_t operand) {
    const IrFunc *func = aliases->func;
    IrValueId base = ir_leader_in(leaders, ir_operand(func, operation, operand));
    uint64_t offset = 0;
    uint64_t step;
    for (unsigned i = 0; i < MAX_ADDRESS_STEPS && ir_constant_offset(func, leaders, base, &step); i++) {
        offset += step;
        base = ir_leader_in(leaders, ir_operand(func, base, 0));
    }
    IrValueId origin = ir_origin(aliases, base);
    if (origin.index && ir_value(func, base)->op == IR_GLOBAL)
        base = origin;
    int64_t signed_offset = (int64_t)ir_sign_extend(offset, func->module->target.pointer_bits);
    return (IrLocation){base, origin, signed_offset, access_size(func, operation)};
}

bool ir_base_is_settled(const IrCfg *cfg, const IrLocation *location, IrBlockId block) {
    const IrValue *base = ir_value(cfg->func, location->base);
    return base->op == IR_GLOBAL ||
           (base->block.index != block.index && ir_cfg_dominates(cfg, base->block, block));
}

static IrOverlap find_overlap(const IrAliases *aliases, const IrLocation *access,
                              const IrLocation *location) {
    if (access->base.index != location->base.index) {
        if (!ir_objects_may_overlap(aliases, access->origin, location->origin))
            return IR_APART;
        return access->origin.index && access->origin.index == location->origin.index ? IR_LIKELY
                                                                                      : IR_POSSIBLE;
    }
    if (access->size == 0 || location->size == 0)
        return IR_LIKELY;
    IrSignedBits access_end = (IrSignedBits)access->offset + access->size;
    IrSignedBits location_end = (IrSignedBits)location->offset + location->size;
    if (access_end <= location->offset || location_end <= access->offset)
        return IR_APART;
    return access->offset <= location->offset && location_end <= access_end ? IR_COVERING : IR_LIKELY;
}

static IrOverlap reach(const IrAliases *aliases, const IrLeaders *leaders, IrValueId operation,
                       uint64_t operands, bool reaches_other, const IrLocation *location) {
    const IrFunc *func = aliases->func;
    IrOverlap most =
        reaches_other && !ir_object_is_private(aliases, location->origin) ? IR_POSSIBLE : IR_APART;
    for (uint32_t n = 0; n < ir_value(func, operation)->operand_count; n++) {
        if (!ir_mask_has_operand(operands, n) ||
            ir_value(func, ir_operand(func, operation, n))->type != IR_POINTER)
            continue;
        IrLocation access = ir_locate(aliases, leaders, operation, n);
        IrOverlap overlap = find_overlap(aliases, &access, location);
        most = MAX(most, overlap);
    }
    /* A volatile or atomic access counts as both a read and a write, so it is never sure to be either. */
    return reaches_other ? MIN(most, IR_LIKELY) : most;
}

IrOverlap ir_may_define(const IrAliases *aliases, const IrLeaders *leaders, IrValueId operation,
                        const IrLocation *location) {
    const IrTouch *touch = ir_touch(aliases, operation);
    return reach(aliases, leaders, operation, touch->writes, touch->writes_other, location);
}

IrOverlap ir_may_use(const IrAliases *aliases, const IrLeaders *leaders, IrValueId operation,
                     const IrLocation *location) {
    const IrTouch *touch = ir_touch(aliases, operation);
    return reach(aliases, leaders, operation, touch->reads, touch->reads_other, location);
}
