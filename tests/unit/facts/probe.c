#include "tests/unit/facts/probe.h"

#include "ir/core/parser.h"
#include "ir/core/verifier.h"
#include "ir/facts/describe.h"
#include "ir/facts/program_effects.h"

/* Criterion gives each test a process of its own. */
static IrModule *module;
static Arena *arena;
static const IrAnalysis *analysis;

void probe_finish(void) {
    g_clear_pointer(&arena, arena_free);
    g_clear_pointer(&module, ir_module_free);
}

const IrAnalysis *probe_analyse(const char *text) {
    probe_finish();
    char *error = NULL;
    module = ir_parse_module(text, &error);
    cr_assert_not_null(module, "%s", error);
    arena = arena_new();
    Program *program =
        program_link(&(LinkRequest){.inputs = &(LinkInput){.module = module}, .input_count = 1, .root = "/"});
    ir_summarize_effects(program);
    analysis = ir_analyse_in_program(program, ir_module_open(module, ir_find_symbol(module, "f"), arena),
                                     IR_STAGE_FACTS);
    program_free(program);
    const char *fault = ir_verify_func(analysis->func);
    cr_assert_null(fault, "%s", fault);
    return analysis;
}

static IrValueId find_probe(unsigned number) {
    for (IrValueId id = {1}; id.index < analysis->func->values.count; id.index++)
        if (ir_value(analysis->func, id)->op == IR_HIDE && number-- == 0)
            return id;
    cr_assert_fail("too few probes");
    return IR_NO_VALUE;
}

IrValueId probe_value(unsigned number) {
    return ir_operand(analysis->func, find_probe(number), 0);
}

IrBlockId probe_block(unsigned number) {
    return ir_value(analysis->func, find_probe(number))->block;
}

const IrValue *probe_leader(unsigned number) {
    return ir_value(analysis->func, ir_leader(analysis->facts, probe_value(number)));
}

bool probes_are_equal(unsigned first, unsigned second) {
    return probe_leader(first) == probe_leader(second);
}

const char *probe_words(unsigned number) {
    IrRange range = ir_range_at(analysis->facts, probe_value(number), probe_block(number));
    const char *words = ir_describe_range(analysis->func, probe_value(number), &range);
    if (range.is_empty)
        return "dead";
    return words ? words : "";
}

unsigned probe_count_op(IrOp op) {
    unsigned count = 0;
    for (uint32_t i = 1; i < analysis->func->values.count; i++)
        count += analysis->func->values.items[i].op == op;
    return count;
}
