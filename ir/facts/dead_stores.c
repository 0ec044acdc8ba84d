/* In pruned SSA an assignment is dead exactly if it has no use. A store to memory is followed forward
 * instead, for a bounded number of steps, until every path has overwritten the location or ended its life. */
#include "ir/facts/dead_stores.h"

#include "ir/core/spelling.h"

#include <string.h>

enum { MAX_WALKED_VALUES = 400 };

typedef struct {
    const IrAnalysis *analysis;
    const IrFunc *func;
    bool *is_used; /* By value. */
    const IrUsage *usages;
    IrDeadStores found;

    IrDeadStore store; /* The one in hand. */
    IrLocation location;
    IrValueId *visitors; /* By block: the latest write that was followed into it. */
    IrBlockList pending;
    unsigned steps_left;
} Search;

typedef enum { GOES_ON, MAY_BE_READ, OVERWRITTEN, DROPPED } Fate;

static bool *find_used_values(const IrFunc *func) {
    bool *is_used = ARENA_ARRAY(func->arena, bool, func->values.count);
    for (IrValueId id = {1}; id.index < func->values.count; id.index++)
        for (uint32_t n = 0; n < ir_value(func, id)->operand_count; n++)
            is_used[ir_operand(func, id, n).index] = true;
    return is_used;
}

static Fate fate_at(const Search *search, IrValueId id) {
    const IrAnalysis *analysis = search->analysis;
    const IrValue *value = ir_value(search->func, id);
    const IrValue *write = ir_value(search->func, search->store.write);
    if (write->op == IR_ASSIGN) {
        if ((value->op != IR_ASSIGN && value->op != IR_UNDEFINED) || value->immediate != write->immediate)
            return GOES_ON;
        return value->op == IR_ASSIGN && id.index != search->store.write.index ? OVERWRITTEN : DROPPED;
    }
    if (value->op == IR_UNREACHABLE)
        return MAY_BE_READ;
    if (!ir_touch(analysis->aliases, id))
        return GOES_ON;
    IrValueId origin = search->location.origin;
    bool is_local =
        ir_object_is_fresh(analysis->aliases, origin) && ir_value(search->func, origin)->op != IR_CALL;
    if (value->op == IR_RETURN && !ir_func_signature(search->func)->result.is_aggregate)
        return is_local ? DROPPED : MAY_BE_READ;
    if (ir_may_use(analysis->aliases, analysis->leaders, id, &search->location) != IR_APART)
        return MAY_BE_READ;
    IrOverlap overlap = ir_may_define(analysis->aliases, analysis->leaders, id, &search->location);
    if (value->op == IR_CALL && overlap == IR_LIKELY)
        return MAY_BE_READ; /* Filling in what a callee is given does not rest on what it reads today. */
    if (value->op == IR_END_SCOPE || value->op == IR_DECLARE)
        return overlap == IR_LIKELY ? DROPPED : GOES_ON;
    if (overlap != IR_COVERING)
        return GOES_ON;
    return id.index == search->store.write.index ? DROPPED : OVERWRITTEN;
}

/* Returns false if the location's address may be computed anew there. */
static bool enter(Search *search, IrBlockId block) {
    if (search->location.base.index && !ir_base_is_settled(search->analysis->cfg, &search->location, block))
        return false;
    if (search->visitors[block.index].index != search->store.write.index)
        VECTOR_PUSH(search->func->arena, search->pending, block);
    search->visitors[block.index] = search->store.write;
    return true;
}

/* Returns false if the value may be read. */
static bool follow_block(Search *search, IrBlockId id, uint32_t position) {
    const IrBlock *block = ir_block(search->func, id);
    for (; position < block->values.count; position++) {
        Fate fate = search->steps_left-- == 0 ? MAY_BE_READ : fate_at(search, block->values.items[position]);
        if (fate == OVERWRITTEN && !search->store.overwriting.index)
            search->store.overwriting = block->values.items[position];
        if (fate != GOES_ON)
            return fate != MAY_BE_READ;
    }
    if (block->successors.count > search->steps_left)
        return false;
    for (uint32_t n = 0; n < block->successors.count; n++)
        if (!enter(search, block->successors.items[n]))
            return false;
    return true;
}

static bool follow(Search *search, IrBlockId block, uint32_t position) {
    search->steps_left = MAX_WALKED_VALUES;
    search->pending.count = 0;
    bool is_dead = follow_block(search, block, position + 1);
    for (uint32_t i = 0; is_dead && i < search->pending.count; i++)
        is_dead = follow_block(search, search->pending.items[i], 0);
    return is_dead;
}

static bool is_meant_to_be_ignored(const IrVariable *variable) {
    static const char *const words[] = {"unused", "ignore", "dummy", "junk", "discard", NULL};
    return variable->flags & (IR_VARIABLE_MAYBE_UNUSED | IR_VARIABLE_FROM_MACRO | IR_VARIABLE_CONFIGURED) ||
           strcmp(variable->name, "_") == 0 || ir_name_has_word(variable->name, words);
}

static void consider(Search *search, IrBlockId block, uint32_t position) {
    const IrFunc *func = search->func;
    IrValueId id = ir_block(func, block)->values.items[position];
    const IrValue *write = ir_value(func, id);
    if ((write->op != IR_ASSIGN && write->op != IR_STORE) || search->is_used[id.index] ||
        write->flags & (IR_MACRO | IR_VOLATILE | IR_ATOMIC) || !ir_does_work(func, id))
        return;
    search->store = (IrDeadStore){.write = id};
    search->location = (IrLocation){0};
    const IrVariable *variable = ir_named_variable(func, id);
    if (write->op == IR_STORE) {
        if (write->flags & IR_INITIALIZER || ir_is_conditional(func))
            return;
        search->location = ir_locate(search->analysis->aliases, search->analysis->leaders, id, 0);
        variable = ir_object_variable(func, search->location.origin);
    } else if (search->usages[write->immediate].is_read_in_dead_code) {
        return;
    }
    if ((follow(search, block, position) || write->op == IR_ASSIGN) &&
        !(variable && is_meant_to_be_ignored(variable)) &&
        !ir_store_is_idiom(search->analysis, search->usages, search->is_used, search->store))
        VECTOR_PUSH(func->arena, search->found, search->store);
}

IrDeadStores ir_find_dead_stores(const IrAnalysis *analysis) {
    const IrFunc *func = analysis->func;
    Search search = {
        .analysis = analysis,
        .func = func,
        .is_used = find_used_values(func),
        .usages = ir_survey_variables(analysis),
        .visitors = ARENA_ARRAY(func->arena, IrValueId, func->blocks.count),
    };
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++)
        for (uint32_t i = 0;
             ir_block_is_live(analysis->facts, block) && i < ir_block(func, block)->values.count; i++)
            consider(&search, block, i);
    return search.found;
}
