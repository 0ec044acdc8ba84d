/* Runs the passes on each task in turn. */
#include "ir/facts/program_effects.h"

static IrAnalysis *analyse_task(const Program *program, uint32_t task, IrFunc *func, IrStage last) {
    ProgramView *view = task == IR_NO_INDEX ? NULL : program_view_new(program, task);
    IrAnalysis *analysis = ir_analyse(func, view, last);
    g_clear_pointer(&analysis->view, program_view_free);
    return analysis;
}

void ir_summarize_effects(Program *program) {
    for (uint32_t number = 0; number < program_task_count(program); number++) {
        const ProgramTask *task = program_task(program, number);
        Arena *arena = arena_new();
        IrFunc *func = ir_module_open(task->module, task->symbol, arena);
        IrEffects effects = ir_function_effects(analyse_task(program, number, func, IR_STAGE_FACTS));
        g_autoptr(GBytes) summary = g_bytes_new(&effects, sizeof effects);
        program_set_summary(program, number, summary);
        arena_free(arena);
    }
}

IrAnalysis *ir_analyse_in_program(const Program *program, IrFunc *func, IrStage last) {
    return analyse_task(program, program_final_task(program, func->module, func->symbol), func, last);
}
