/* Builds the chain of states, and finds versions along it. */
#include "ir/ssa/memory.h"

#include "ir/ssa/frontier.h"

/* How many states one question may visit. It also bounds the depth of recursion. */
enum { MAX_STEPS = 96 };

typedef struct {
    IrMemory *memory;
    uint32_t location;
    uint32_t steps_left;
} Walk;

static bool writes_memory(const IrAliases *aliases, IrValueId value) {
    const IrTouch *touch = ir_touch(aliases, value);
    uint32_t count = ir_value(aliases->func, value)->operand_count;
    return touch && (touch->writes_other || count > IR_EFFECTS_MAX_ARGUMENTS ||
                     touch->writes & ((UINT64_C(1) << count) - 1));
}

static bool *find_merges(const IrMemory *memory) {
    const IrFunc *func = memory->shape->func;
    const IrBlockList *blocks = &memory->shape->preorder;
    IrBlockList writers = {0};
    for (uint32_t rank = 1; rank < blocks->count; rank++) {
        const IrValueList *values = &ir_block(func, blocks->items[rank])->values;
        uint32_t i = 0;
        while (i < values->count && !writes_memory(memory->aliases, values->items[i]))
            i++;
        if (i < values->count)
            VECTOR_PUSH(func->arena, writers, blocks->items[rank]);
    }
    bool *merges = ARENA_ARRAY(func->arena, bool, func->blocks.count);
    if (writers.count == 0)
        return merges;
    IrBlockList frontier = ir_iterated_frontier(ir_frontiers_new(memory->shape), &writers, (IrBlockId){0});
    for (uint32_t i = 0; i < frontier.count; i++)
        merges[frontier.items[i].index] = true;
    return merges;
}

static uint32_t add_state(IrMemory *memory, IrMemoryState state) {
    VECTOR_PUSH(memory->shape->func->arena, memory->states, state);
    return memory->states.count - 1;
}

static void chain_block(IrMemory *memory, IrBlockId block, bool starts_state) {
    uint32_t state = starts_state
                         ? add_state(memory, (IrMemoryState){.block = block})
                         : memory->state_on_exit[memory->shape->cfg->nodes[block.index].dominator.index];
    const IrValueList *values = &ir_block(memory->shape->func, block)->values;
    for (uint32_t i = 0; i < values->count; i++) {
        memory->state_before[values->items[i].index] = state;
        if (writes_memory(memory->aliases, values->items[i]))
            state = add_state(memory, (IrMemoryState){values->items[i], block, state});
    }
    memory->state_on_exit[block.index] = state;
}

IrMemory *ir_memory_new(const IrShape *shape, const IrAliases *aliases, const IrLeaders *leaders) {
    const IrFunc *func = shape->func;
    IrMemory *memory = ARENA_NEW(func->arena, IrMemory);
    *memory = (IrMemory){.shape = shape, .aliases = aliases, .leaders = leaders};
    memory->state_before = ARENA_ARRAY(func->arena, uint32_t, func->values.count);
    memory->state_on_exit = ARENA_ARRAY(func->arena, uint32_t, func->blocks.count);
    VECTOR_PUSH(func->arena, memory->locations, (IrMemoryVariable){0});
    VECTOR_PUSH(func->arena, memory->versions, (IrVersion){0});
    const bool *merges = find_merges(memory);
    for (uint32_t rank = 0; rank < shape->preorder.count; rank++)
        chain_block(memory, shape->preorder.items[rank],
                    rank == 0 || merges[shape->preorder.items[rank].index]);
    return memory;
}

uint32_t ir_memory_location(IrMemory *memory, IrValueId access) {
    const IrFunc *func = memory->shape->func;
    IrValueId moved = ir_value(func, access)->op == IR_STORE ? ir_operand(func, access, 1) : access;
    IrMemoryVariable variable = {ir_locate(memory->aliases, memory->leaders, access, 0),
                                 ir_value(func, moved)->type, access, 0, 0};
    IrKey key = {(uint64_t)variable.place.offset, ir_key_pair(variable.place.base.index, variable.type)};
    uint32_t *number = ir_table_slot(&memory->location_numbers, func->arena, key);
    if (!*number) {
        *number = memory->locations.count;
        VECTOR_PUSH(func->arena, memory->locations, variable);
    }
    return *number;
}

uint32_t ir_memory_resolve(const IrMemory *memory, uint32_t version) {
    while (memory->versions.items[version].replacement)
        version = memory->versions.items[version].replacement;
    return version;
}

/* Returns the version that a state gives the location; a new one has this kind. */
static uint32_t version_at(const Walk *walk, uint32_t state, IrVersionKind kind) {
    IrMemory *memory = walk->memory;
    Arena *arena = memory->shape->func->arena;
    uint32_t *number = ir_table_slot(&memory->version_numbers, arena, (IrKey){state, walk->location});
    if (!*number) {
        *number = memory->versions.count;
        VECTOR_PUSH(arena, memory->versions,
                    (IrVersion){.kind = kind, .location = walk->location, .state = state});
    }
    /* A write that a back edge showed early is understood better once its address has a leader. */
    if (kind == IR_VERSION_DEFINED)
        memory->versions.items[*number].kind = kind;
    return ir_memory_resolve(memory, *number);
}

static bool replace_if_trivial(IrMemory *memory, uint32_t number) {
    IrVersion *phi = &memory->versions.items[number];
    if (!phi->operands || phi->replacement)
        return false;
    uint32_t count =
        ir_block(memory->shape->func, memory->states.items[phi->state].block)->predecessors.count;
    uint32_t only = 0;
    for (uint32_t n = 0; n < count; n++) {
        uint32_t operand = ir_memory_resolve(memory, phi->operands[n]);
        if (operand == 0 || operand == number || operand == only)
            continue;
        if (only)
            return false;
        only = operand;
    }
    phi->replacement = only;
    return only != 0;
}

static uint32_t walk_back(Walk *walk, uint32_t state);

static uint32_t walk_merge(Walk *walk, uint32_t state) {
    IrMemory *memory = walk->memory;
    IrBlockId block = memory->states.items[state].block;
    const IrBlockList *predecessors = &ir_block(memory->shape->func, block)->predecessors;
    bool is_followed =
        predecessors->count <= walk->steps_left &&
        ir_base_is_settled(memory->shape->cfg, &memory->locations.items[walk->location].place, block);
    uint32_t next_number = memory->versions.count;
    uint32_t phi = version_at(walk, state, is_followed ? IR_VERSION_PHI : IR_VERSION_UNFOLLOWED);
    if (phi != next_number || !is_followed)
        return phi;
    walk->steps_left -= predecessors->count;
    uint32_t *operands = ARENA_ARRAY(memory->shape->func->arena, uint32_t, predecessors->count);
    for (uint32_t n = 0; n < predecessors->count; n++)
        if (ir_cfg_reaches(memory->shape->cfg, predecessors->items[n]))
            operands[n] = walk_back(walk, memory->state_on_exit[predecessors->items[n].index]);
    memory->versions.items[phi].operands = operands;
    replace_if_trivial(memory, phi);
    return ir_memory_resolve(memory, phi);
}

static uint32_t walk_back(Walk *walk, uint32_t state) {
    static const IrVersionKind kinds[] = {[IR_POSSIBLE] = IR_VERSION_POSSIBLE,
                                          [IR_LIKELY] = IR_VERSION_LIKELY,
                                          [IR_COVERING] = IR_VERSION_DEFINED};
    IrMemory *memory = walk->memory;
    const IrMemoryVariable *variable = &memory->locations.items[walk->location];
    for (;; state = memory->states.items[state].previous, walk->steps_left--) {
        if (variable->latest_version && variable->latest_state == state)
            return ir_memory_resolve(memory, variable->latest_version);
        IrValueId writer = memory->states.items[state].writer;
        if (!writer.index)
            return state == 0 ? version_at(walk, 0, IR_VERSION_ENTRY) : walk_merge(walk, state);
        IrOverlap overlap = ir_may_define(memory->aliases, memory->leaders, writer, &variable->place);
        if (overlap != IR_APART)
            return version_at(walk, state, kinds[overlap]);
        if (walk->steps_left == 0)
            return version_at(walk, state, IR_VERSION_UNFOLLOWED);
    }
}

static uint32_t version_in_state(IrMemory *memory, uint32_t location, uint32_t state) {
    uint32_t first_new = memory->versions.count;
    uint32_t version = walk_back(&(Walk){memory, location, MAX_STEPS}, state);
    /* A phi in a cycle shows that it is trivial only once the others have gone. */
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t number = first_new; number < memory->versions.count; number++)
            changed |= replace_if_trivial(memory, number);
    }
    memory->locations.items[location].latest_state = state;
    return memory->locations.items[location].latest_version = ir_memory_resolve(memory, version);
}

uint32_t ir_memory_version(IrMemory *memory, uint32_t location, IrValueId operation) {
    return version_in_state(memory, location, memory->state_before[operation.index]);
}

uint32_t ir_memory_likely_version(IrMemory *memory, uint32_t version) {
    for (unsigned step = 0; step < MAX_STEPS && memory->versions.items[version].kind == IR_VERSION_POSSIBLE;
         step++) {
        const IrVersion *possible = &memory->versions.items[version];
        version =
            version_in_state(memory, possible->location, memory->states.items[possible->state].previous);
    }
    return version;
}
