/* `ssalint verify`: its options. */
#include "analyzer/cli/output.h"
#include "analyzer/verify/verify.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#if defined(__x86_64__) && defined(__linux__)
enum { CAN_RUN = true };
#else
enum { CAN_RUN = false };
#endif

enum { DEFAULT_SECONDS = 60, MOST_SECONDS = 1000000, DEFAULT_INPUTS = 400, MOST_INPUTS = 50000 };

static const char description[] = "This RUNS YOUR CODE, with your rights; a lint never does. It builds the "
                                  "code with cc and with ssalint's\n"
                                  "back end, which tests each fact as it runs, and compares output and exit "
                                  "status. With --function it calls\n"
                                  "one function on generated arguments, and compares results and memory.\n\n"
                                  "Exit status: 0 the builds agree, 1 they differ, 2 it could not tell.";

/* Input that is waiting, as after `<` or `|`, is meant for the program. A terminal or an idle pipe is not. */
static bool has_redirected_input(void) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    return !isatty(STDIN_FILENO) && poll(&input, 1, 0) == 1 && (input.revents & POLLIN);
}

/* Every run reads a copy, since the original may be a pipe. */
static GString *read_input(const char *path) {
    bool is_standard = !path || g_str_equal(path, "-");
    if (!path && !has_redirected_input())
        return g_string_new(NULL);
    FILE *stream = is_standard ? stdin : fopen(path, "rb");
    g_autoptr(GString) text = g_string_new(NULL);
    char block[BUFSIZ];
    while (stream && !feof(stream) && !ferror(stream))
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, stream));
    bool is_read = stream && !ferror(stream);
    if (!is_read)
        complain("cannot read %s: %s", is_standard ? "standard input" : path, g_strerror(errno));
    if (stream && !is_standard)
        fclose(stream);
    return is_read ? g_steal_pointer(&text) : NULL;
}

static ExitStatus verify(Verification *job, const char *input_path) {
    if (!compilation_translate(job->compilation))
        return STATUS_TROUBLE;
    g_autoptr(GString) input = job->function ? g_string_new(NULL) : read_input(input_path);
    g_autoptr(Workshop) workshop = input ? workshop_open() : NULL;
    job->workshop = workshop;
    job->input = workshop ? workshop_write(workshop, "input", input) : NULL;
    if (!job->input)
        return STATUS_TROUBLE;
    return job->function ? verify_function(job) : verify_program(job);
}

static bool check_usage(const Verification *job, const Arguments *arguments, const char *input_path) {
    if (!CAN_RUN)
        complain("verify cannot run here: it needs x86-64 Linux");
    else if (arguments->count == 0)
        complain("name the program's sources, as in 'ssalint verify main.c list.c'");
    else if (!(job->seconds > 0 && job->seconds <= MOST_SECONDS))
        complain("--timeout takes a number of seconds above 0, up to %d", MOST_SECONDS);
    else if (job->input_count < 1 || job->input_count > MOST_INPUTS)
        complain("--inputs takes a number from 1 to %d", MOST_INPUTS);
    else if (job->function && (job->arguments || input_path))
        complain("--arg and --input are for a whole program, and --function makes its own arguments");
    else
        return true;
    return false;
}

ExitStatus verify_command(char **argv) {
    g_autofree char *function = NULL;
    g_autofree char *input_path = NULL;
    g_auto(GStrv) program_arguments = NULL;
    Verification job = {.seconds = DEFAULT_SECONDS, .input_count = DEFAULT_INPUTS, .seed = 1};
    const GOptionEntry options[] = {
        {"arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&program_arguments,
         "Pass WORD to the program; may be repeated", "WORD"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, (void *)&input_path,
         "Give the program FILE as its standard input", "FILE"},
        {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &job.seconds, "End each run after so long (default: 60)",
         "SECONDS"},
        {"function", 0, 0, G_OPTION_ARG_FILENAME, (void *)&function,
         "Call only this function; no main is needed", "NAME"},
        {"inputs", 0, 0, G_OPTION_ARG_INT, &job.input_count, "Try the function on N inputs (default: 400)",
         "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &job.seed, "Choose other inputs for the function (default: 1)", "N"},
        {0},
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, argv, options, description))
        return STATUS_TROUBLE;
    job.function = function;
    job.arguments = program_arguments;
    job.flags = arguments.flags;
    g_autoptr(Compilation) compilation =
        check_usage(&job, &arguments, input_path) ? compilation_open(&arguments) : NULL;
    g_autoptr(GString) report = g_string_new(NULL);
    job.compilation = compilation;
    job.report = report;
    ExitStatus status = compilation ? verify(&job, input_path) : STATUS_TROUBLE;
    return output_write(NULL, report->str, report->len) ? status : STATUS_TROUBLE;
}
