/* Applies constants, leaders, forwarded loads and dead edges. What this leaves unused is pruned later. */
#include "ir/x86/apply.h"

#include "ir/ssa/edit.h"

typedef struct {
    IrBlockId from, to;
    uint32_t successor, predecessor;
} Edge;

typedef VECTOR(Edge) Edges;

static IrValueId replacement_of(const IrAnalysis *analysis, IrValueId id) {
    IrFunc *func = analysis->func;
    IrValueId leader = ir_leader(analysis->facts, id);
    IrRange range = ir_range_of(analysis->facts, id);
    if (!ir_range_is_constant(&range) || ir_value(func, leader)->op == IR_CONSTANT)
        return leader;
    IrValue constant = {.op = IR_CONSTANT, .type = ir_value(func, id)->type, .immediate = range.unsigned_min};
    return ir_add_value(func, (IrBlockId){0}, constant, NULL, 0);
}

/* By value; the constants that this adds are not yet in the entry block. */
static const IrValueId *find_replacements(const IrAnalysis *analysis) {
    IrFunc *func = analysis->func;
    IrValueId *replacements = ARENA_ARRAY(func->arena, IrValueId, func->values.count);
    for (uint32_t b = 0; b < func->blocks.count; b++) {
        const IrValueList *values = &func->blocks.items[b].values;
        bool is_live = ir_block_is_live(analysis->facts, (IrBlockId){b});
        for (uint32_t n = 0; n < values->count; n++) {
            IrValueId id = values->items[n];
            replacements[id.index] =
                is_live && ir_value(func, id)->type != IR_VOID ? replacement_of(analysis, id) : id;
        }
    }
    return replacements;
}

static Edges find_dead_edges(const IrAnalysis *analysis) {
    const IrFunc *func = analysis->func;
    Edges dead = {0};
    for (uint32_t b = 0; b < analysis->cfg->order.count; b++) {
        IrBlockId from = analysis->cfg->order.items[b];
        const IrBlockList *successors = &ir_block(func, from)->successors;
        for (uint32_t n = 0; ir_block_is_live(analysis->facts, from) && n < successors->count; n++) {
            IrBlockId to = successors->items[n];
            uint32_t predecessor =
                ir_outgoing_edge(analysis->shape, from, n) - ir_incoming_edge(analysis->shape, to, 0);
            if (!ir_edge_is_live(analysis->facts, from, n))
                VECTOR_PUSH(func->arena, dead, (Edge){from, to, n, predecessor});
        }
    }
    return dead;
}

/* The edge now ends in a trap. A block that nothing reaches takes over its other end, so no phi changes. */
static void cut_edge(IrFunc *func, Edge edge, bool checks_facts) {
    IrBlockId trap = ir_add_block(func);
    IrBlockId orphan = ir_add_block(func);
    if (checks_facts)
        x86_add_dead_edge_check(func, trap, edge.from, edge.to);
    ir_append(func, trap, (IrValue){.op = IR_UNREACHABLE}, NULL, 0);
    ir_append(func, orphan, (IrValue){.op = IR_JUMP}, NULL, 0);
    ir_block(func, edge.from)->successors.items[edge.successor] = trap;
    ir_block(func, edge.to)->predecessors.items[edge.predecessor] = orphan;
    VECTOR_PUSH(func->arena, ir_block(func, trap)->predecessors, edge.from);
    VECTOR_PUSH(func->arena, ir_block(func, orphan)->successors, edge.to);
}

void x86_apply_facts(const IrAnalysis *analysis, bool checks_facts) {
    IrFunc *func = analysis->func;
    IrClaims claims = checks_facts ? ir_list_claims(analysis->facts) : (IrClaims){0};
    Edges dead = find_dead_edges(analysis);
    uint32_t first_constant = func->values.count;
    uint32_t operand_count = func->operands.count;
    const IrValueId *replacements = find_replacements(analysis);
    ir_prepend_new_values(func, first_constant);
    /* The checks come first, while messages can still spell the source, and keep the operands that they
     * name. */
    x86_add_fact_checks(analysis, &claims);
    for (uint32_t n = 0; n < dead.count; n++)
        cut_edge(func, dead.items[n], checks_facts);
    for (uint32_t n = 0; n < operand_count; n++)
        if (replacements[func->operands.items[n].index].index != 0)
            func->operands.items[n] = replacements[func->operands.items[n].index];
}
