/* `ssalint ir`: a file's functions as the checks see them. */
#include "analyzer/cli/output.h"
#include "analyzer/cli/translate.h"
#include "ir/core/verifier.h"
#include "ir/facts/listing.h"
#include "ir/facts/program_effects.h"

typedef struct {
    const char *function; /* NULL for all that the file itself defines. */
    IrStage stage;
    IrListingForm form;
} Request;

static IrStage find_stage(const char *name) {
    IrStage stage = IR_STAGE_LOWERED;
    while (stage < IR_STAGE_COUNT && !g_str_equal(ir_stage_name(stage), name))
        stage++;
    return stage;
}

static bool is_wanted(const IrSymbol *symbol, const Request *request) {
    return symbol->body &&
           (request->function ? g_str_equal(symbol->name, request->function) : symbol->span.file == 0);
}

static bool list_function(const Program *program, const IrModule *module, uint32_t symbol,
                          const Request *request, GString *out) {
    Arena *arena = arena_new();
    IrFunc *func = ir_module_open(module, symbol, arena);
    const IrAnalysis *analysis = ir_analyse_in_program(program, func, request->stage);
    const char *fault = ir_verify_func(func);
    if (fault)
        complain("the IR of '%s' is malformed: %s", module->symbols.items[symbol].name, fault);
    else
        ir_list_function(analysis, request->form, g_string_append(out, out->len ? "\n" : ""));
    arena_free(arena);
    return !fault;
}

static bool list_module(const IrModule *module, const Request *request, GString *out) {
    Program *program =
        program_link(&(LinkRequest){.inputs = &(LinkInput){.module = module}, .input_count = 1, .root = "/"});
    if (request->stage >= IR_STAGE_MEMORY)
        ir_summarize_effects(program);
    bool is_whole = true;
    for (uint32_t symbol = 0; symbol < module->symbols.count; symbol++)
        if (is_wanted(&module->symbols.items[symbol], request))
            is_whole &= list_function(program, module, symbol, request, out);
    program_free(program);
    return is_whole;
}

static ExitStatus list_file(const char *file, const char *const *flags, const Request *request,
                            const char *output) {
    FrontendResult *result = translate_file(file, flags, FRONTEND_LINT);
    if (!result)
        return STATUS_TROUBLE;
    g_autoptr(GString) out = g_string_new(NULL);
    bool is_whole = result->module && list_module(result->module, request, out) && result->errors.count == 0;
    frontend_result_free(result);
    if (out->len == 0 && !is_whole)
        return STATUS_TROUBLE;
    if (out->len == 0 && request->function)
        return complain("%s defines no function '%s'", file, request->function);
    return output_write(output, out->str, out->len) && is_whole ? STATUS_CLEAN : STATUS_TROUBLE;
}

ExitStatus ir_command(char **argv) {
    g_autofree char *function = NULL, *stage = NULL, *output = NULL;
    gboolean as_graph = false;
    gboolean is_exact = false;
    const GOptionEntry options[] = {
        {"function", 0, 0, G_OPTION_ARG_FILENAME, &function, "Print this function only", "NAME"},
        {"stage", 0, 0, G_OPTION_ARG_FILENAME, &stage, "Stop at lowered, ssa, memory or facts (the default)",
         "STAGE"},
        {"dot", 0, 0, G_OPTION_ARG_NONE, &as_graph, "Draw the blocks as a graph for Graphviz", NULL},
        {"exact", 0, 0, G_OPTION_ARG_NONE, &is_exact, "Show every read, constant, flag and source span",
         NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write to FILE", "FILE"},
        {0},
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, argv, options, NULL))
        return STATUS_TROUBLE;
    if (arguments.count != 1)
        return complain("name one source, as in 'ssalint ir list.c --function list_push'");
    if (as_graph && is_exact)
        return complain("choose one of --dot and --exact");
    IrListingForm text_form = is_exact ? IR_LISTING_EXACT : IR_LISTING_TEXT;
    Request request = {function, stage ? find_stage(stage) : IR_STAGE_FACTS,
                       as_graph ? IR_LISTING_DOT : text_form};
    if (request.stage == IR_STAGE_COUNT)
        return complain("there is no stage '%s'; choose lowered, ssa, memory or facts", stage);
    return output_check(output) ? list_file(arguments.operands[0], arguments.flags, &request, output)
                                : STATUS_TROUBLE;
}
