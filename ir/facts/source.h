/* What the IR still shows of how the source was written. Values and blocks are numbered in the source's
 * order. */
#pragma once

#include "ir/facts/stages.h"

/* Positions compare as their numbers do. */
static inline uint64_t ir_span_start(IrSpan span) {
    return ir_key_pair(span.line, span.column);
}

static inline uint64_t ir_span_end(IrSpan span) {
    return ir_key_pair(span.end_line, span.end_column);
}

/* By lines and columns alone. A span holds itself. */
static inline bool ir_span_holds(IrSpan outer, IrSpan inner) {
    return ir_span_start(outer) <= ir_span_start(inner) && ir_span_end(inner) <= ir_span_end(outer);
}

/* The expression under any conversions, which may be a read of a variable. */
IrValueId ir_skip_conversions(const IrFunc *func, IrValueId value);

/* The named variable that the value reads, assigns or merges, or NULL. */
const IrVariable *ir_named_variable(const IrFunc *func, IrValueId id);

/* The named variable that is the object with this origin, or NULL. */
const IrVariable *ir_object_variable(const IrFunc *func, IrValueId origin);

/* The one assignment or store whose value a read or a load gets, or no value. */
IrValueId ir_reaching_write(const IrAnalysis *analysis, IrValueId value);

/* How the source names what an assignment or a store writes to, or NULL. */
const char *ir_written_spelling(const IrFunc *func, IrValueId write);

/* Whether the value is a call or a write that the source spells out. */
bool ir_does_work(const IrFunc *func, IrValueId value);

/* The first such value of the block, or none. */
IrValueId ir_first_work(const IrFunc *func, IrBlockId block);

/* Whether the block only leads up to a call that never returns. */
static inline bool ir_gives_up(const IrFunc *func, IrBlockId block) {
    return ir_value(func, ir_terminator(func, block))->op == IR_UNREACHABLE;
}

/* Whether the branch is the test of a loop such as `while (1)`. */
bool ir_is_endless_test(const IrFunc *func, IrValueId branch);

/* How a function uses one of its promoted variables. */
typedef struct {
    IrValueId first_write, last_write;
    uint32_t update_count;
    bool is_read; /* Other than by its own updates. */
    bool is_read_in_dead_code;
} IrUsage;

/* By variable, in the function's arena. */
const IrUsage *ir_survey_variables(const IrAnalysis *analysis);

/* Whether other builds have other text for the function. */
static inline bool ir_is_conditional(const IrFunc *func) {
    return func->module->symbols.items[func->symbol].flags & IR_SYMBOL_CONDITIONAL;
}
