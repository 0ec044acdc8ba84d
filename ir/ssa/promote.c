/* One scan rewrites the accesses and settles the reads that follow a write in their own block. Then, variable
 * by variable, the iterated dominance frontier of the writes tells where phis may go, and a phi is made only
 * when a read needs it. That gives pruned SSA with no liveness analysis, in time that follows the size of the
 * result. */
#include "ir/ssa/promote.h"

#include "ir/ssa/edit.h"
#include "ir/ssa/frontier.h"

#include <stdlib.h>

typedef struct {
    IrValueList writes;        /* The last of each reachable block. */
    IrValueList exposed_reads; /* Those that no write precedes in their block. */
    IrValueId latest_write, undefined;
    IrBlockId scope;                    /* The nearest block that dominates all reachable accesses. */
    bool is_accessed, is_written_first; /* The latter: an access in `scope` comes first, and it writes. */
} Variable;

/* What one block means for the variable in hand. */
typedef struct {
    IrValueId write, phi;
    bool is_in_frontier;
} Site;

typedef struct {
    IrFunc *func;
    const IrShape *shape;
    IrFrontiers *frontiers;
    bool *is_promoted;
    Variable *variables;

    uint32_t variable;
    Site *sites;
    IrBlockList site_blocks;
    VECTOR(uint32_t) site_ranks, open_ranks;
    IrSegments nearest_site; /* The rank of the nearest site that dominates a block. */
    IrValueList blank_phis;
} Promotion;

bool ir_calls_setjmp(const IrFunc *func) {
    for (uint32_t i = 1; i < func->values.count; i++) {
        const IrValue *value = &func->values.items[i];
        if (value->op == IR_GLOBAL &&
            func->module->symbols.items[value->immediate].flags & IR_SYMBOL_RETURNS_TWICE)
            return true;
    }
    return false;
}

static bool is_plain_access(const IrFunc *func, IrValueId user, uint32_t operand, IrType type) {
    const IrValue *value = ir_value(func, user);
    if (operand != 0 || value->flags & (IR_VOLATILE | IR_ATOMIC))
        return false;
    switch (value->op) {
    case IR_LOAD: return value->type == type;
    case IR_STORE: return ir_value(func, ir_operand(func, user, 1))->type == type;
    case IR_DECLARE:
    case IR_END_SCOPE: return true;
    default: return false;
    }
}

static bool *find_promotable(const IrFunc *func) {
    bool *is_promotable = ARENA_ARRAY(func->arena, bool, func->variables.count);
    bool calls_setjmp = ir_calls_setjmp(func);
    for (uint32_t i = 0; i < func->variables.count; i++) {
        const IrVariable *variable = &func->variables.items[i];
        is_promotable[i] = variable->type != IR_VOID && !(variable->flags & IR_VARIABLE_VOLATILE) &&
                           !(calls_setjmp && variable->name);
    }
    for (IrValueId user = {1}; user.index < func->values.count; user.index++) {
        for (uint32_t n = 0; n < ir_value(func, user)->operand_count; n++) {
            const IrValue *used = ir_value(func, ir_operand(func, user, n));
            if (used->op == IR_LOCAL &&
                !is_plain_access(func, user, n, func->variables.items[used->immediate].type))
                is_promotable[used->immediate] = false;
        }
    }
    return is_promotable;
}

static IrValueId undefined_value(Promotion *promotion, uint32_t index) {
    Variable *variable = &promotion->variables[index];
    if (!variable->undefined.index) {
        const IrVariable *declared = &promotion->func->variables.items[index];
        IrValue shape = {.op = IR_UNDEFINED,
                         .type = declared->type,
                         .immediate = index,
                         .span = declared->span,
                         .flags = IR_SYNTHETIC};
        variable->undefined = ir_add_value(promotion->func, (IrBlockId){0}, shape, NULL, 0);
    }
    return variable->undefined;
}

/* Returns the promoted variable that the value loads, stores or declares, or IR_NO_INDEX. */
static uint32_t accessed_variable(const Promotion *promotion, IrValueId id) {
    IrOp op = ir_value(promotion->func, id)->op;
    if (op != IR_LOAD && op != IR_STORE && op != IR_DECLARE)
        return IR_NO_INDEX;
    const IrValue *address = ir_value(promotion->func, ir_operand(promotion->func, id, 0));
    return address->op == IR_LOCAL && promotion->is_promoted[address->immediate]
               ? (uint32_t)address->immediate
               : IR_NO_INDEX;
}

static void rewrite_access(IrValue *access, uint32_t variable, IrType type) {
    static const IrOp promoted[] = {[IR_LOAD] = IR_READ, [IR_STORE] = IR_ASSIGN, [IR_DECLARE] = IR_UNDEFINED};
    if (access->op != IR_LOAD) {
        access->first_operand++;
        access->operand_count--;
    }
    access->op = promoted[access->op];
    access->type = type;
    access->immediate = variable;
}

static void extend_scope(const IrCfg *cfg, Variable *variable, const IrValue *access) {
    if (!variable->is_accessed) {
        variable->is_accessed = true;
        variable->is_written_first = access->op != IR_READ;
        variable->scope = access->block;
    }
    while (!ir_cfg_dominates(cfg, variable->scope, access->block)) {
        variable->scope = cfg->nodes[variable->scope.index].dominator;
        variable->is_written_first = false;
    }
}

static void record_access(Promotion *promotion, IrValueId id, bool is_reached) {
    IrFunc *func = promotion->func;
    const IrValue *access = ir_value(func, id);
    Variable *variable = &promotion->variables[access->immediate];
    bool follows_write = variable->latest_write.index &&
                         ir_value(func, variable->latest_write)->block.index == access->block.index;
    if (is_reached)
        extend_scope(promotion->shape->cfg, variable, access);
    if (access->op != IR_READ) {
        variable->latest_write = id;
        if (is_reached && follows_write)
            variable->writes.count--;
        if (is_reached)
            VECTOR_PUSH(func->arena, variable->writes, id);
    } else if (follows_write) {
        ir_set_operand(func, id, 0, variable->latest_write);
    } else if (is_reached) {
        VECTOR_PUSH(func->arena, variable->exposed_reads, id);
    } else {
        ir_set_operand(func, id, 0, undefined_value(promotion, (uint32_t)access->immediate));
    }
}

static void scan_block(Promotion *promotion, IrBlockId block, bool is_reached) {
    IrFunc *func = promotion->func;
    const IrValueList *values = &ir_block(func, block)->values;
    for (uint32_t i = 0; i < values->count; i++) {
        uint32_t variable = accessed_variable(promotion, values->items[i]);
        if (variable == IR_NO_INDEX)
            continue;
        rewrite_access(ir_value(func, values->items[i]), variable, func->variables.items[variable].type);
        record_access(promotion, values->items[i], is_reached);
    }
}

static void place_sites(Promotion *promotion) {
    IrFunc *func = promotion->func;
    const Variable *variable = &promotion->variables[promotion->variable];
    for (uint32_t i = 0; i < variable->writes.count; i++) {
        IrBlockId block = ir_value(func, variable->writes.items[i])->block;
        promotion->sites[block.index].write = variable->writes.items[i];
        VECTOR_PUSH(func->arena, promotion->site_blocks, block);
    }
    /* No value flows into the scope of a temporary, which is always written before it is read. */
    bool is_confined = variable->is_written_first || !func->variables.items[promotion->variable].name;
    IrBlockList frontier = ir_iterated_frontier(promotion->frontiers, &promotion->site_blocks,
                                                is_confined ? variable->scope : (IrBlockId){0});
    for (uint32_t i = 0; i < frontier.count; i++) {
        Site *site = &promotion->sites[frontier.items[i].index];
        site->is_in_frontier = true;
        if (!site->write.index)
            VECTOR_PUSH(func->arena, promotion->site_blocks, frontier.items[i]);
    }
}

static int compare_ranks(const void *left, const void *right) {
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    return (first > second) - (first < second);
}

/* Ends the segments of the open sites that do not dominate the block at `rank`. */
static void close_sites(Promotion *promotion, uint32_t rank) {
    const IrShape *shape = promotion->shape;
    while (promotion->open_ranks.count > 0) {
        uint32_t top = promotion->open_ranks.count - 1;
        uint32_t end = ir_rank_end(shape, shape->preorder.items[promotion->open_ranks.items[top]]);
        if (end > rank)
            return;
        promotion->open_ranks.count = top;
        IrSegment outer = {end, top > 0 ? promotion->open_ranks.items[top - 1] : IR_NO_INDEX};
        VECTOR_PUSH(promotion->func->arena, promotion->nearest_site, outer);
    }
}

static void index_sites(Promotion *promotion) {
    Arena *arena = promotion->func->arena;
    promotion->site_ranks.count = promotion->nearest_site.count = 0;
    for (uint32_t i = 0; i < promotion->site_blocks.count; i++)
        VECTOR_PUSH(arena, promotion->site_ranks, ir_rank(promotion->shape, promotion->site_blocks.items[i]));
    if (promotion->site_ranks.count > 1)
        qsort(promotion->site_ranks.items, promotion->site_ranks.count, sizeof(uint32_t), compare_ranks);
    for (uint32_t i = 0; i < promotion->site_ranks.count; i++) {
        uint32_t rank = promotion->site_ranks.items[i];
        close_sites(promotion, rank);
        VECTOR_PUSH(arena, promotion->open_ranks, rank);
        VECTOR_PUSH(arena, promotion->nearest_site, (IrSegment){rank, rank});
    }
    close_sites(promotion, UINT32_MAX);
}

static IrValueId phi_of(Promotion *promotion, IrBlockId block) {
    Site *site = &promotion->sites[block.index];
    if (!site->phi.index) {
        IrValue shape = {.type = promotion->func->variables.items[promotion->variable].type,
                         .immediate = promotion->variable};
        site->phi = ir_add_blank_phi(promotion->func, block, shape);
        VECTOR_PUSH(promotion->func->arena, promotion->blank_phis, site->phi);
    }
    return site->phi;
}

static IrValueId value_on_exit(Promotion *promotion, IrBlockId block) {
    const IrShape *shape = promotion->shape;
    if (block.index == IR_NO_INDEX || !ir_cfg_reaches(shape->cfg, block))
        return undefined_value(promotion, promotion->variable);
    uint32_t rank = ir_segment_at(&promotion->nearest_site, ir_rank(shape, block), IR_NO_INDEX);
    if (rank == IR_NO_INDEX)
        return undefined_value(promotion, promotion->variable);
    IrBlockId site = shape->preorder.items[rank];
    return promotion->sites[site.index].write.index ? promotion->sites[site.index].write
                                                    : phi_of(promotion, site);
}

static IrValueId value_on_entry(Promotion *promotion, IrBlockId block) {
    if (promotion->sites[block.index].is_in_frontier)
        return phi_of(promotion, block);
    return value_on_exit(promotion, promotion->shape->cfg->nodes[block.index].dominator);
}

static void connect_reads(Promotion *promotion) {
    IrFunc *func = promotion->func;
    const IrValueList *reads = &promotion->variables[promotion->variable].exposed_reads;
    for (uint32_t i = 0; i < reads->count; i++)
        ir_set_operand(func, reads->items[i], 0,
                       value_on_entry(promotion, ir_value(func, reads->items[i])->block));
    while (promotion->blank_phis.count > 0) {
        IrValueId phi = promotion->blank_phis.items[--promotion->blank_phis.count];
        const IrBlockList *predecessors = &ir_block(func, ir_value(func, phi)->block)->predecessors;
        for (uint32_t n = 0; n < predecessors->count; n++)
            ir_set_operand(func, phi, n, value_on_exit(promotion, predecessors->items[n]));
    }
}

static void rename_variable(Promotion *promotion, uint32_t variable) {
    promotion->variable = variable;
    place_sites(promotion);
    index_sites(promotion);
    connect_reads(promotion);
    while (promotion->site_blocks.count > 0)
        promotion->sites[promotion->site_blocks.items[--promotion->site_blocks.count].index] = (Site){0};
}

const bool *ir_promote(IrFunc *func, const IrShape *shape) {
    Promotion promotion = {
        .func = func,
        .shape = shape,
        .frontiers = ir_frontiers_new(shape),
        .is_promoted = find_promotable(func),
        .variables = ARENA_ARRAY(func->arena, Variable, func->variables.count),
        .sites = ARENA_ARRAY(func->arena, Site, func->blocks.count),
    };
    uint32_t first_new_value = func->values.count;
    for (uint32_t rank = 0; rank < shape->preorder.count; rank++)
        scan_block(&promotion, shape->preorder.items[rank], true);
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++)
        if (!ir_cfg_reaches(shape->cfg, block))
            scan_block(&promotion, block, false);
    for (uint32_t i = 0; i < func->variables.count; i++)
        if (promotion.variables[i].exposed_reads.count > 0)
            rename_variable(&promotion, i);
    ir_prepend_new_values(func, first_new_value);
    return promotion.is_promoted;
}
