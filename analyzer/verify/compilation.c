/* Lowering, analysis and code generation for the commands that use the back end. */
#include "analyzer/verify/compilation.h"

#include "analyzer/cli/translate.h"
#include "ir/core/verifier.h"
#include "ir/facts/program_effects.h"
#include "ir/x86/assembly.h"

#include <string.h>

Compilation *compilation_open(const Arguments *arguments) {
    g_autoptr(Project) project = open_project(arguments->flags);
    if (!project)
        return NULL;
    g_autoptr(Compilation) compilation = g_new0(Compilation, 1);
    compilation->units = g_ptr_array_new_with_free_func((GDestroyNotify)unit_free);
    compilation->modules = g_ptr_array_new_with_free_func((GDestroyNotify)ir_module_free);
    for (unsigned n = 0; n < arguments->count; n++) {
        Unit *unit = find_unit(project, arguments->operands[n]);
        if (!unit)
            return NULL;
        unit->retries = 0; /* `cc` gets no second try either. */
        g_ptr_array_add(compilation->units, unit);
    }
    return g_steal_pointer(&compilation);
}

void compilation_free(Compilation *compilation) {
    g_clear_pointer(&compilation->program, program_free);
    g_ptr_array_unref(compilation->modules);
    g_ptr_array_unref(compilation->units);
    g_free(compilation);
}

static bool is_fit(const Unit *unit, const IrModule *module) {
    const IrTarget *target = &module->target;
    g_autofree char *path = display_path(unit->path);
    g_autofree char *fault = ir_verify_module(module);
    if (fault)
        complain("%s: the front end made malformed IR: %s", path, fault);
    else if (!g_str_has_prefix(target->triple, "x86_64-") || !strstr(target->triple, "-linux") ||
             target->pointer_bits != 64)
        complain("%s: the back end writes code for x86-64 Linux only, and the target is %s", path,
                 target->triple);
    else
        return true;
    return false;
}

/* Callers learn what their callees do, as in a lint, so that the runs test that too. */
static void link_modules(Compilation *compilation) {
    g_autofree LinkInput *inputs = g_new0(LinkInput, compilation->modules->len);
    for (unsigned n = 0; n < compilation->modules->len; n++)
        inputs[n].module = compilation->modules->pdata[n];
    compilation->program =
        program_link(&(LinkRequest){.inputs = inputs, .input_count = compilation->modules->len, .root = "/"});
    ir_summarize_effects(compilation->program);
}

bool compilation_translate(Compilation *compilation) {
    Frontend *frontend = frontend_new();
    g_clear_pointer(&compilation->program, program_free);
    g_ptr_array_set_size(compilation->modules, 0);
    for (unsigned n = 0; n < compilation->units->len; n++) {
        const Unit *unit = compilation->units->pdata[n];
        FrontendResult *result = unit_translate(unit, frontend, FRONTEND_COMPILE, NULL);
        print_frontend_errors(result);
        if (result->errors.count == 0 && is_fit(unit, result->module))
            g_ptr_array_add(compilation->modules, g_steal_pointer(&result->module));
        frontend_result_free(result);
    }
    frontend_free(frontend);
    if (compilation->modules->len < compilation->units->len)
        return false;
    link_modules(compilation);
    return true;
}

static const IrAnalysis *analyse(IrFunc *func, void *context) {
    return ir_analyse_in_program(context, func, IR_STAGE_FACTS);
}

bool compilation_assemble(const Compilation *compilation, unsigned index, bool checks_facts,
                          GHashTable *host_symbols, GString *out) {
    X86Options options = {analyse, compilation->program, checks_facts, host_symbols};
    g_autofree char *refusals = x86_compile(compilation->modules->pdata[index], &options, out);
    g_auto(GStrv) lines = g_strsplit(refusals ? g_strchomp(refusals) : "", "\n", 0);
    for (char **line = lines; *line; line++)
        tell("%s", *line);
    return !refusals;
}
