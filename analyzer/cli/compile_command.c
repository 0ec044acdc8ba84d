/* `ssalint compile`: one source to one .ssa module. */
#include "analyzer/cli/output.h"
#include "analyzer/cli/summary.h"
#include "analyzer/cli/translate.h"

static ExitStatus compile(Project *project, Unit *unit, const char *output) {
    ScheduleUnit scheduled = lint_schedule_unit(unit);
    g_autoptr(GBytes) module = NULL;
    ScheduleRequest request = {.units = &scheduled, .unit_count = 1, .root = project->root, .jobs = 1};
    ScheduleOutcome *outcome = schedule_compile(&request, &module);
    g_free((void *)scheduled.flags);
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_ptr_array_add(units, unit);
    g_autoptr(GPtrArray) problems = problems_collect(project, units, outcome->units, none);
    print_problems(problems, true);
    schedule_outcome_free(outcome);
    if (!module)
        return complain("%s was not written", output);
    return output_write(output, g_bytes_get_data(module, NULL), g_bytes_get_size(module)) ? STATUS_CLEAN
                                                                                          : STATUS_TROUBLE;
}

ExitStatus compile_command(char **argv) {
    g_autofree char *output = NULL;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the module to FILE", "FILE"},
        {0},
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, argv, options, NULL))
        return STATUS_TROUBLE;
    if (arguments.count != 1 || !output)
        return complain("name one source and an output, as in 'ssalint compile list.c -o list.ssa'");
    g_autoptr(Project) project = output_check(output) ? open_project(arguments.flags) : NULL;
    g_autoptr(Unit) unit = project ? find_unit(project, arguments.operands[0]) : NULL;
    return unit ? compile(project, unit, output) : STATUS_TROUBLE;
}
