/* Out of SSA: the phis of a block become one parallel copy on each edge that enters it.
 *
 * An edge that leaves a branch gets a block of its own for the copy. On the other edges the phi's old value
 * may still be wanted (the lost-copy problem). The copy is parallel because phis may read each other (the
 * swap problem). Coalescing later removes most copies, and layout the blocks that this leaves empty. */
#include "ir/x86/selector.h"

static bool has_phis(const X86Selector *s, IrBlockId block) {
    return ir_value(s->func, ir_block(s->func, block)->values.items[0])->op == IR_PHI;
}

void x86_find_phi_edges(X86Selector *s, const IrCfg *cfg) {
    for (uint32_t b = 0; b < cfg->order.count; b++) {
        IrBlockId to = cfg->order.items[b];
        const IrBlockList *predecessors = &ir_block(s->func, to)->predecessors;
        s->blocks[to.index].first = x86_new_block(s, s->frequencies[to.index]);
        for (uint32_t n = 0; has_phis(s, to) && n < predecessors->count; n++)
            VECTOR_PUSH(s->arena, s->blocks[predecessors->items[n].index].phi_edges, (X86PhiEdge){to, n});
    }
}

void x86_enter_ir_block(X86Selector *s, IrBlockId block) {
    const X86BlockState *state = &s->blocks[block.index];
    for (uint32_t n = 0; n < state->phi_edges.count; n++)
        s->blocks[state->phi_edges.items[n].to.index].phi_operand = state->phi_edges.items[n].operand;
    s->ir_block = block;
    s->epoch++;
    x86_start_block(s, state->first);
}

void x86_leave_for(X86Selector *s, IrBlockId to) {
    const IrValueList *values = &ir_block(s->func, to)->values;
    VECTOR(X86Operand) results = {0}, inputs = {0};
    for (const IrValueId *phi = values->items; ir_value(s->func, *phi)->op == IR_PHI; phi++) {
        X86Value result = x86_value(s, *phi);
        X86Value input = x86_operand_value(s, *phi, s->blocks[to.index].phi_operand);
        VECTOR_PUSH(s->arena, results, result.low);
        VECTOR_PUSH(s->arena, inputs, input.low);
        if (x86_is_pair(result.type)) {
            VECTOR_PUSH(s->arena, results, result.high);
            VECTOR_PUSH(s->arena, inputs, input.high);
        }
    }
    if (results.count > 0)
        x86_add(s, X86_COPY, NULL, results.items, results.count, inputs.items, inputs.count);
    x86_jump(s, s->blocks[to.index].first);
}

X86Block *x86_begin_edge(X86Selector *s, IrBlockId to) {
    if (!has_phis(s, to))
        return s->blocks[to.index].first;
    double share = s->frequencies[s->ir_block.index] / ir_block(s->func, s->ir_block)->successors.count;
    return x86_new_block(s, MIN(share, s->frequencies[to.index]));
}

void x86_finish_edge(X86Selector *s, X86Block *edge, IrBlockId to) {
    if (edge == s->blocks[to.index].first)
        return;
    x86_start_block(s, edge);
    x86_leave_for(s, to);
}

bool x86_is_never_reached(const X86Selector *s, IrBlockId block) {
    return ir_value(s->func, ir_block(s->func, block)->values.items[0])->op == IR_UNREACHABLE;
}
