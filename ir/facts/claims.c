/* Lists what the graph has found. */
#include "ir/facts/claims.h"

#include "ir/facts/graph.h"

typedef struct {
    const IrFacts *facts;
    const IrFunc *func;
    IrClaims claims;
} Listing;

static void add_claim(Listing *listing, IrClaim claim) {
    VECTOR_PUSH(listing->func->arena, listing->claims, claim);
}

/* The strongest comparison that the outcomes imply; they come from one, so there is one. */
static IrOp strongest_comparison(unsigned outcomes) {
    static const IrOp by_strength[] = {IR_EQ, IR_SLT, IR_SGT, IR_ULT, IR_UGT, IR_SLE, IR_SGE, IR_ULE, IR_UGE};
    for (size_t i = 0; i < G_N_ELEMENTS(by_strength); i++)
        if (ir_decide_by_outcomes(by_strength[i], outcomes) == IR_ALWAYS)
            return by_strength[i];
    return IR_NE;
}

static void claim_guards(Listing *listing, IrBlockId block) {
    const IrFacts *facts = listing->facts;
    uint32_t entry = facts->sole_entry[block.index];
    if (entry == IR_NO_INDEX)
        return;
    for (uint32_t i = facts->edges[entry].first; i < facts->edges[entry].end; i++) {
        const Node *node = &facts->nodes.items[i];
        if (node->kind == NODE_RELATION)
            add_claim(listing, (IrClaim){.kind = IR_CLAIM_RELATION,
                                         .block = block,
                                         .value = {node->left},
                                         .other = {node->right},
                                         .comparison = strongest_comparison(node->outcomes)});
        else if (node->kind != NODE_FIXED &&
                 !ir_range_equals(&node->range, &facts->nodes.items[node->previous].range))
            add_claim(listing, (IrClaim){.kind = IR_CLAIM_RANGE,
                                         .block = block,
                                         .value = {node->slot},
                                         .range = node->range});
    }
}

static void claim_value(Listing *listing, IrValueId id) {
    const IrValue *value = ir_value(listing->func, id);
    if (value->type == IR_VOID || value->op == IR_CONSTANT || ir_op_has(value->op, IR_IS_COPY))
        return;
    IrClaim claim = {.block = value->block, .after = value->op == IR_PHI ? IR_NO_VALUE : id, .value = id};
    claim.range = ir_range_of(listing->facts, id);
    if (claim.range.bits != 0 && !ir_range_is_full(&claim.range) && value->op != IR_LOCAL)
        add_claim(listing, claim);
    claim.kind = IR_CLAIM_EQUAL;
    claim.other = ir_leader(listing->facts, id);
    if (claim.other.index != id.index)
        add_claim(listing, claim);
}

static void claim_flow(Listing *listing, IrBlockId block) {
    for (uint32_t n = 0; n < ir_block(listing->func, block)->successors.count; n++)
        if (!ir_edge_is_live(listing->facts, block, n))
            add_claim(listing, (IrClaim){.kind = IR_CLAIM_DEAD_EDGE, .block = block, .number = n});
    const IrLoop *loop = ir_loop_headed_by(listing->facts->analysis->cfg, block);
    if (!loop)
        return;
    uint64_t trips = ir_loop_facts(listing->facts, loop)->max_trips;
    if (trips != IR_UNBOUNDED)
        add_claim(listing, (IrClaim){.kind = IR_CLAIM_TRIPS, .block = block, .number = trips});
}

IrClaims ir_list_claims(const IrFacts *facts) {
    Listing listing = {.facts = facts, .func = facts->analysis->func};
    for (IrBlockId block = {0}; block.index < listing.func->blocks.count; block.index++) {
        if (!ir_block_is_live(facts, block))
            continue;
        claim_flow(&listing, block);
        claim_guards(&listing, block);
        const IrValueList *values = &ir_block(listing.func, block)->values;
        for (uint32_t i = 0; i < values->count; i++)
            claim_value(&listing, values->items[i]);
    }
    return listing.claims;
}
