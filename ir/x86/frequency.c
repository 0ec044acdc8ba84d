/* Static estimates of how often blocks run: loops repeat, and paths that leave one, call or give up are
 * rarer. */
#include "ir/x86/frequency.h"

#include <math.h>

enum { ASSUMED_TRIPS = 8, DEEPEST_WEIGHED_LOOP = 8 };

static const double leaving_odds = 1.0 / ASSUMED_TRIPS, calling_odds = 0.3, failing_odds = 0.001;

/* Keeps the sums of frequencies precise, and code after a long run of exits worth a register. */
static const double lowest_frequency = 0.001;

static uint32_t depth_of(const IrCfg *cfg, IrBlockId block) {
    const IrLoop *loop = cfg->nodes[block.index].loop;
    return loop ? loop->depth : 0;
}

static double odds_of_contents(const IrFunc *func, IrBlockId id) {
    const IrBlock *block = ir_block(func, id);
    if (ir_value(func, ir_terminator(func, id))->op == IR_UNREACHABLE)
        return failing_odds;
    for (uint32_t n = 0; block->predecessors.count == 1 && n < block->values.count; n++)
        if (ir_value(func, block->values.items[n])->op == IR_CALL)
            return calling_odds;
    return 1;
}

static double odds_of_edge(const IrCfg *cfg, IrBlockId from, IrBlockId to) {
    const IrLoop *loop = cfg->nodes[from.index].loop;
    return odds_of_contents(cfg->func, to) * (loop && !ir_loop_holds(cfg, loop, to) ? leaving_odds : 1);
}

static void pass_on(const IrCfg *cfg, IrBlockId from, double *frequencies) {
    const IrBlockList *successors = &ir_block(cfg->func, from)->successors;
    double total = 0;
    for (uint32_t n = 0; n < successors->count; n++)
        total += odds_of_edge(cfg, from, successors->items[n]);
    for (uint32_t n = 0; n < successors->count; n++) {
        IrBlockId to = successors->items[n];
        if (cfg->nodes[to.index].position > cfg->nodes[from.index].position)
            frequencies[to.index] += frequencies[from.index] * odds_of_edge(cfg, from, to) / total;
    }
}

double *x86_estimate_frequencies(const IrCfg *cfg) {
    double *frequencies = ARENA_ARRAY(cfg->func->arena, double, cfg->func->blocks.count);
    frequencies[0] = 1;
    for (uint32_t n = 0; n < cfg->order.count; n++) {
        IrBlockId block = cfg->order.items[n];
        const IrLoop *loop = cfg->nodes[block.index].loop;
        double frequency =
            frequencies[block.index] * (loop && loop->header.index == block.index ? ASSUMED_TRIPS : 1);
        double highest = pow(ASSUMED_TRIPS, fmin(depth_of(cfg, block), DEEPEST_WEIGHED_LOOP));
        frequencies[block.index] = fmax(lowest_frequency, fmin(frequency, highest));
        pass_on(cfg, block, frequencies);
    }
    return frequencies;
}
