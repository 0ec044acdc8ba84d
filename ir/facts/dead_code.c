/* A stretch of dead code starts at a block with no way in, after an endless loop, or at a case that its
 * switch never selects, and takes in the dead blocks that follow from there. */
#include "ir/facts/dead_code.h"

#include "ir/facts/portable.h"
#include "ir/facts/source.h"

enum { MAX_LOOK_BACK = 256 };

typedef struct {
    const IrAnalysis *analysis;
    const IrFunc *func;
    const IrFacts *portable; /* Made when the first case needs it. */
    bool *is_seen;
    IrBlockList pending;
    IrDeadCodeList found;
} Search;

/* `fatal(); result = 0;` quiets a compiler that does not know that the call never returns. */
static bool is_placeholder(const IrFunc *func, IrValueId work, IrValueId cause) {
    return ir_value(func, cause)->op == IR_UNREACHABLE && ir_value(func, work)->op == IR_ASSIGN &&
           ir_value(func, ir_skip_conversions(func, ir_operand(func, work, 0)))->op == IR_CONSTANT;
}

/* `x = x` quiets one about an unused parameter. */
static bool assigns_itself(const IrFunc *func, IrValueId work) {
    const IrValue *assignment = ir_value(func, work);
    const IrValue *source = assignment->op == IR_ASSIGN ? ir_value(func, ir_operand(func, work, 0)) : NULL;
    return source && source->op == IR_READ && source->immediate == assignment->immediate;
}

/* Calls and macros that only say "not reached" are no work, nor is the rest of the statement that holds
 * `cause`. */
static IrValueId first_work(const IrFunc *func, IrBlockId block, IrValueId cause) {
    const IrValueList *values = &ir_block(func, block)->values;
    for (uint32_t i = 0; i < values->count && !ir_gives_up(func, block); i++) {
        const IrValue *value = ir_value(func, values->items[i]);
        if (ir_does_work(func, values->items[i]) && !(value->flags & IR_MACRO) &&
            !is_placeholder(func, values->items[i], cause) && !assigns_itself(func, values->items[i]) &&
            !ir_span_holds(value->span, ir_value(func, cause)->span))
            return values->items[i];
    }
    return IR_NO_VALUE;
}

static void reach(Search *search, IrBlockId block) {
    if (search->is_seen[block.index] || ir_block_is_live(search->analysis->facts, block))
        return;
    search->is_seen[block.index] = true;
    VECTOR_PUSH(search->func->arena, search->pending, block);
}

/* Marks the stretch that starts at the block, and returns its first work. */
static IrValueId explore(Search *search, IrBlockId start, IrValueId cause) {
    IrValueId first = IR_NO_VALUE;
    for (reach(search, start); search->pending.count > 0;) {
        IrBlockId block = search->pending.items[--search->pending.count];
        IrValueId work = first_work(search->func, block, cause);
        if (work.index && (!first.index || work.index < first.index))
            first = work;
        const IrBlockList *successors = &ir_block(search->func, block)->successors;
        for (uint32_t n = 0; n < successors->count; n++)
            if (!ir_cfg_reaches(search->analysis->cfg, successors->items[n]) ||
                ir_cfg_reaches(search->analysis->cfg, block))
                reach(search, successors->items[n]);
    }
    return first;
}

/* How the last reachable code before the block ends. */
static IrValueId preceding_end(const Search *search, IrBlockId block) {
    const IrFunc *func = search->func;
    IrValueId id = ir_block(func, block)->values.items[0];
    for (unsigned step = 0; step < MAX_LOOK_BACK && id.index > 1; step++) {
        const IrValue *value = ir_value(func, (IrValueId){--id.index});
        if (value->op != IR_LOCAL && ir_cfg_reaches(search->analysis->cfg, value->block))
            return ir_terminator(func, value->block);
    }
    return IR_NO_VALUE;
}

/* What ends in a macro or an assertion, or in a function that depends on the build, may go on in another
 * build. */
static bool may_go_on(const Search *search, IrValueId end) {
    const IrFunc *func = search->func;
    const IrValueList *values = &ir_block(func, ir_value(func, end)->block)->values;
    IrValueId last = ir_value(func, end)->op == IR_UNREACHABLE && values->count > 1
                         ? values->items[values->count - 2]
                         : end;
    if ((ir_value(func, end)->flags | ir_value(func, last)->flags) & (IR_MACRO | IR_ASSERTION))
        return true;
    uint32_t callee = ir_value(func, last)->op == IR_CALL ? ir_direct_callee(func, last) : IR_NO_INDEX;
    ProgramView *view = search->analysis->view;
    if (callee == IR_NO_INDEX || !view || func->module->symbols.items[callee].flags & IR_SYMBOL_NO_RETURN)
        return false;
    return program_symbol(view, program_key(view, func->module, callee))->symbol->flags &
           IR_SYMBOL_CONDITIONAL;
}

static void add_stretch(Search *search, IrBlockId start, IrValueId cause) {
    IrValueId work = explore(search, start, cause);
    if (work.index && !(cause.index && may_go_on(search, cause)))
        VECTOR_PUSH(search->func->arena, search->found, (IrDeadCode){work, cause});
}

static void search_cases(Search *search, IrValueId branch) {
    IrBlockId block = ir_value(search->func, branch)->block;
    const IrBlockList *successors = &ir_block(search->func, block)->successors;
    for (uint32_t n = 1; n < successors->count; n++) {
        if (ir_block_is_live(search->analysis->facts, successors->items[n]))
            continue;
        if (!search->portable)
            search->portable = ir_portable_facts(search->analysis);
        IrRange selector = ir_range_at(search->portable, ir_operand(search->func, branch, 0), block);
        if (!ir_block_is_live(search->portable, successors->items[n]) && !ir_range_is_constant(&selector))
            add_stretch(search, successors->items[n], branch);
    }
}

static void search_after(Search *search, IrBlockId block) {
    const IrFunc *func = search->func;
    IrValueId end = ir_terminator(func, block);
    const IrValue *branch = ir_value(func, end);
    if (branch->op == IR_SWITCH)
        search_cases(search, end);
    if (branch->op != IR_BRANCH || !ir_is_endless_test(func, end))
        return;
    /* After `while (1)`, unless a `break` that some condition turns off would lead there. */
    IrBlockId after = ir_block(func, block)->successors.items[1];
    if (ir_block(func, after)->predecessors.count == 1)
        add_stretch(search, after, end);
}

IrDeadCodeList ir_find_dead_code(const IrAnalysis *analysis) {
    const IrFunc *func = analysis->func;
    if (ir_is_conditional(func))
        return (IrDeadCodeList){0};
    Search search = {
        .analysis = analysis, .func = func, .is_seen = ARENA_ARRAY(func->arena, bool, func->blocks.count)};
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++) {
        if (ir_block_is_live(analysis->facts, block))
            search_after(&search, block);
        else if (ir_block(func, block)->predecessors.count == 0)
            add_stretch(&search, block, preceding_end(&search, block));
    }
    /* What is left is a cycle that nothing enters. */
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++)
        if (!ir_cfg_reaches(analysis->cfg, block) && !search.is_seen[block.index])
            add_stretch(&search, block, preceding_end(&search, block));
    return search.found;
}
