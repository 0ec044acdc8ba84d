/* What must work on any module that a reader has accepted. */
#pragma once

#include "checks/analysis.h"
#include "ir/core/parser.h"
#include "ir/core/printer.h"
#include "ir/core/serializer.h"
#include "ir/core/spelling.h"
#include "ir/flow/models.h"
#include "ir/link/linker.h"

static inline void spell_every_value(const IrFunc *func) {
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const IrValueList *values = &func->blocks.items[block].values;
        for (uint32_t i = 0; i < values->count; i++) {
            ir_spelling(func, values->items[i]);
            ir_object_spelling(func, values->items[i]);
        }
    }
}

/* Reading the built-in ones takes longer than all the rest, so all inputs share them. */
static inline Models *shared_models(void) {
    static Models *models;
    if (!models)
        models = models_new();
    return models;
}

static inline void analyse_task(Program *program, uint32_t index) {
    const ProgramTask *task = program_task(program, index);
    ProgramView *view = program_view_new(program, index);
    AnalysisResult *result = analyse_function(ir_module_open(task->module, task->symbol, task->module->arena),
                                              view, &(AnalysisSettings){shared_models(), UINT64_MAX});
    program_set_summary(program, index, result->summary);
    analysis_result_free(result);
    program_view_free(view);
}

static inline void link_alone(const IrModule *module) {
    Program *program =
        program_link(&(LinkRequest){.inputs = &(LinkInput){.module = module}, .input_count = 1, .root = "/"});
    for (uint32_t task = 0; task < program_task_count(program); task++) {
        program_task_fingerprint(program, task);
        spell_every_value(ir_module_open(module, program_task(program, task)->symbol, module->arena));
        analyse_task(program, task);
    }
    program_free(program);
}

/* It can be printed, linked, spelled and analysed, and it reads back from its bytes as the same module. */
static inline void exercise_module(const IrModule *module) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    g_autofree char *error = NULL;
    ir_print_module(module, (IrPrintOptions){.is_compact = true}, text);
    ir_print_module(module, (IrPrintOptions){.shows_spans = true}, text);
    link_alone(module);
    ir_module_write(module, "/", first);
    IrModule *read = ir_module_read(first->str, first->len, "/", &error);
    g_assert(read);
    ir_module_write(read, "/", second);
    g_assert(g_string_equal(first, second));
    ir_module_free(read);
}
