/* One walk down the dominator tree numbers pure operations and forwards loads, since each feeds the other:
 * equal addresses make equal loads, and those make equal addresses (`a->b->c`). */
#include "ir/ssa/numbering.h"

#include "ir/ssa/edit.h"
#include "ir/ssa/forward.h"

typedef struct {
    IrFunc *func;
    const IrCfg *cfg;
    IrLeaders *leaders;
    IrForwarder *forwarder;
    IrTable expressions; /* The latest value that computes each. */
} Numbering;

static IrValueId operand_leader(const Numbering *numbering, IrValueId value, uint32_t n) {
    return ir_leader_in(numbering->leaders, ir_operand(numbering->func, value, n));
}

/* Returns the one value that a phi merges, or the phi. */
static IrValueId simplify_phi(const Numbering *numbering, IrValueId phi) {
    const IrBlockList *predecessors =
        &ir_block(numbering->func, ir_value(numbering->func, phi)->block)->predecessors;
    IrValueId only = phi;
    for (uint32_t n = 0; n < predecessors->count; n++) {
        IrValueId operand = operand_leader(numbering, phi, n);
        if (operand.index == phi.index || !ir_cfg_reaches(numbering->cfg, predecessors->items[n]))
            continue;
        if (only.index != phi.index && only.index != operand.index)
            return phi;
        only = operand;
    }
    return only;
}

/* Returns what operand 0 extends, if that has the value's own type; else the value. */
static IrValueId undo_extension(const Numbering *numbering, IrValueId value) {
    const IrFunc *func = numbering->func;
    IrValueId wide = operand_leader(numbering, value, 0);
    if (ir_value(func, wide)->op != IR_ZEXT && ir_value(func, wide)->op != IR_SEXT)
        return value;
    IrValueId narrow = operand_leader(numbering, wide, 0);
    return ir_value(func, narrow)->type == ir_value(func, value)->type ? narrow : value;
}

static IrValueId simplify(const Numbering *numbering, IrValueId id) {
    const IrFunc *func = numbering->func;
    uint64_t word;
    switch (ir_value(func, id)->op) {
    case IR_PHI: return simplify_phi(numbering, id);
    case IR_TRUNC: return undo_extension(numbering, id);
    case IR_NE: {
        const IrValue *right = ir_value(func, operand_leader(numbering, id, 1));
        return right->op == IR_CONSTANT && right->immediate == 0 ? undo_extension(numbering, id) : id;
    }
    default:
        return ir_constant_offset(func, numbering->leaders, id, &word) && word == 0
                   ? operand_leader(numbering, id, 0)
                   : id;
    }
}

/* Returns false for a value that does not fit in a key. */
static bool make_key(const Numbering *numbering, IrValueId id, IrKey *key) {
    const IrValue *value = ir_value(numbering->func, id);
    uint32_t kind = (uint32_t)value->op << 16 | (uint32_t)value->type << 8;
    if (value->op == IR_CONSTANT) {
        *key = (IrKey){(uint64_t)value->immediate, kind};
        return value->immediate <= UINT64_MAX;
    }
    /* The sign decides what overflow means and how a conversion reads its operand. */
    if (!ir_op_has(value->op, IR_COMPARES))
        kind |= value->flags & (IR_SIGNED | IR_FROM_SIGNED);
    uint32_t first = value->operand_count > 0 ? operand_leader(numbering, id, 0).index : 0;
    uint32_t second = value->operand_count > 1 ? operand_leader(numbering, id, 1).index : 0;
    bool commutes = ir_op_has(value->op, IR_COMMUTES);
    IrBits immediate = value->op == IR_PHI ? value->block.index : value->immediate;
    *key =
        (IrKey){commutes ? ir_key_pair(MIN(first, second), MAX(first, second)) : ir_key_pair(first, second),
                ir_key_pair((uint32_t)immediate, kind)};
    return immediate <= UINT32_MAX && value->operand_count <= 2;
}

static IrValueId find_leader(Numbering *numbering, IrValueId id) {
    const IrFunc *func = numbering->func;
    IrOp op = ir_value(func, id)->op;
    if (op == IR_LOAD)
        return ir_forward_load(numbering->forwarder, id);
    if (ir_op_has(op, IR_IS_COPY))
        return operand_leader(numbering, id, 0);
    if ((!ir_op_has(op, IR_PURE) && op != IR_PHI) || op == IR_LOCAL)
        return id;
    IrValueId simpler = simplify(numbering, id);
    IrKey key;
    if (simpler.index != id.index || !make_key(numbering, id, &key))
        return simpler;
    /* The walk never returns to a subtree that it has left, so a value that does not dominate is of no more
     * use. */
    uint32_t *latest = ir_table_slot(&numbering->expressions, func->arena, key);
    if (!*latest ||
        !ir_cfg_dominates(numbering->cfg, func->values.items[*latest].block, ir_value(func, id)->block))
        *latest = id.index;
    return (IrValueId){*latest};
}

void ir_number_values(IrFunc *func, IrMemory *memory, IrLeaders *leaders) {
    Numbering numbering = {func, memory->shape->cfg, leaders, ir_forwarder_new(func, memory, leaders), {0}};
    uint32_t first_new_value = func->values.count;
    const IrBlockList *blocks = &memory->shape->preorder;
    for (uint32_t rank = 0; rank < blocks->count; rank++) {
        const IrValueList *values = &ir_block(func, blocks->items[rank])->values;
        for (uint32_t i = 0; i < values->count; i++) {
            IrValueId leader = find_leader(&numbering, values->items[i]);
            leaders->items[values->items[i].index] = leader;
        }
    }
    ir_prepend_new_values(func, first_new_value);
}
