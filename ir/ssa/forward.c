/* A version's value is at hand if a store wrote it, if a dominating load read it, or if it is a phi of such
 * versions. No load is ever added, so a value that some path lacks is not forwarded. */
#include "ir/ssa/forward.h"

#include "ir/ssa/edit.h"

/* The first also bounds the depth of recursion. */
enum { MAX_PHIS = 32, MAX_LOADS_TRIED = 8 };

typedef struct {
    IrValueId latest_load;
    IrValueId value;    /* The phi or zero that was made for it. */
    IrValueId tried_by; /* The latest load that looked into this phi. */
    bool is_hopeless;
} Contents;

struct IrForwarder {
    IrFunc *func;
    IrMemory *memory;
    IrLeaders *leaders;
    VECTOR(Contents) contents; /* By version. */
    IrValueId *earlier_load;   /* By load: the one before it that read the same version. */
    IrValueId load;
    unsigned phis_left;
};

IrForwarder *ir_forwarder_new(IrFunc *func, IrMemory *memory, IrLeaders *leaders) {
    IrForwarder *forwarder = ARENA_NEW(func->arena, IrForwarder);
    *forwarder = (IrForwarder){.func = func, .memory = memory, .leaders = leaders};
    forwarder->earlier_load = ARENA_ARRAY(func->arena, IrValueId, func->values.count);
    return forwarder;
}

static bool is_defined_by(const IrMemory *memory, const IrVersion *version, IrOp op) {
    return version->kind == IR_VERSION_DEFINED &&
           ir_value(memory->shape->func, memory->states.items[version->state].writer)->op == op;
}

IrValueId ir_stored_value(const IrMemory *memory, uint32_t version) {
    const IrVersion *stored = &memory->versions.items[version];
    if (!is_defined_by(memory, stored, IR_STORE))
        return IR_NO_VALUE;
    IrValueId value = ir_operand(memory->shape->func, memory->states.items[stored->state].writer, 1);
    return ir_value(memory->shape->func, value)->type == memory->locations.items[stored->location].type
               ? value
               : IR_NO_VALUE;
}

/* The value that the version already has in `block`, or none. */
static IrValueId existing_value(const IrForwarder *forwarder, uint32_t version, IrBlockId block) {
    const Contents *contents = &forwarder->contents.items[version];
    IrValueId value = contents->value.index ? contents->value : ir_stored_value(forwarder->memory, version);
    if (value.index)
        return value;
    IrValueId load = contents->latest_load;
    for (unsigned tried = 0; load.index && tried < MAX_LOADS_TRIED;
         tried++, load = forwarder->earlier_load[load.index])
        if (ir_cfg_dominates(forwarder->memory->shape->cfg, ir_value(forwarder->func, load)->block, block))
            return load;
    return IR_NO_VALUE;
}

static bool is_at_hand(IrForwarder *forwarder, uint32_t number, IrBlockId block) {
    const IrMemory *memory = forwarder->memory;
    const IrVersion *version = &memory->versions.items[number];
    Contents *contents = &forwarder->contents.items[number];
    if (existing_value(forwarder, number, block).index || is_defined_by(memory, version, IR_ZERO_BYTES))
        return true;
    if (version->kind != IR_VERSION_PHI || contents->is_hopeless || forwarder->phis_left == 0)
        return false;
    if (contents->tried_by.index == forwarder->load.index)
        return true;
    contents->tried_by = forwarder->load;
    forwarder->phis_left--;
    const IrBlockList *predecessors =
        &ir_block(forwarder->func, memory->states.items[version->state].block)->predecessors;
    for (uint32_t n = 0; n < predecessors->count && !contents->is_hopeless; n++)
        contents->is_hopeless =
            version->operands[n] &&
            !is_at_hand(forwarder, ir_memory_resolve(memory, version->operands[n]), predecessors->items[n]);
    return !contents->is_hopeless;
}

static IrValueId adopt(IrForwarder *forwarder, uint32_t version, IrValueId value) {
    VECTOR_PUSH(forwarder->func->arena, *forwarder->leaders, value);
    return forwarder->contents.items[version].value = value;
}

static IrValueId make_value(IrForwarder *forwarder, uint32_t number, IrBlockId block) {
    IrValueId existing = existing_value(forwarder, number, block);
    if (existing.index)
        return existing;
    IrFunc *func = forwarder->func;
    const IrMemory *memory = forwarder->memory;
    const IrVersion *version = &memory->versions.items[number];
    IrValue shape = {
        .op = IR_CONSTANT, .type = memory->locations.items[version->location].type, .flags = IR_SYNTHETIC};
    if (version->kind != IR_VERSION_PHI)
        return adopt(forwarder, number, ir_add_value(func, (IrBlockId){0}, shape, NULL, 0));
    shape.immediate = IR_NO_INDEX;
    IrBlockId merge = memory->states.items[version->state].block;
    IrValueId phi = adopt(forwarder, number, ir_add_blank_phi(func, merge, shape));
    const IrBlockList *predecessors = &ir_block(func, merge)->predecessors;
    for (uint32_t n = 0; n < predecessors->count; n++) {
        uint32_t operand = ir_memory_resolve(memory, version->operands[n]);
        ir_set_operand(func, phi, n, operand ? make_value(forwarder, operand, predecessors->items[n]) : phi);
    }
    return phi;
}

IrValueId ir_forward_load(IrForwarder *forwarder, IrValueId load) {
    IrMemory *memory = forwarder->memory;
    if (ir_value(forwarder->func, load)->flags & (IR_VOLATILE | IR_ATOMIC))
        return load;
    uint32_t version = ir_memory_version(memory, ir_memory_location(memory, load), load);
    while (forwarder->contents.count < memory->versions.count)
        VECTOR_PUSH(forwarder->func->arena, forwarder->contents, (Contents){0});
    IrBlockId block = ir_value(forwarder->func, load)->block;
    forwarder->load = load;
    forwarder->phis_left = MAX_PHIS;
    if (is_at_hand(forwarder, version, block))
        return ir_leader_in(forwarder->leaders, make_value(forwarder, version, block));
    forwarder->earlier_load[load.index] = forwarder->contents.items[version].latest_load;
    return forwarder->contents.items[version].latest_load = load;
}
