/* The main program of `verify --function`. It is not part of ssalint, which only carries the text of this
 * folder: `cc` compiles that as one file, with the definition of `subject` appended, and links it with each
 * build of the function.
 *
 * Usage: driver SEED MILLISECONDS INPUT...
 * Each input is a number that decides the arguments, and runs in a process of its own. It prints a record:
 * the arguments, what the function prints, its result, the memory afterwards, and how the process ended. */
#include "analyzer/verify/driver/filling.h"
#include "analyzer/verify/driver/printing.h"

#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef END_OF_RECORD
#define END_OF_RECORD "\n"
#endif

enum { BOUNDARY_INPUTS = 128 };

static void limit_time(long milliseconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}},
              NULL);
    alarm(milliseconds > 0 ? (unsigned)(milliseconds / 100) + 2 : 0);
}

static void run_input(long milliseconds) {
    void **arguments = (void **)allocate(subject.parameter_count * sizeof *arguments);
    void *result = allocate(subject.result->size);
    global_addresses = (void **)allocate(subject.global_count * sizeof *global_addresses);
    ssalint_list_globals(global_addresses);
    for (size_t n = 0; n < subject.parameter_count; n++) {
        arguments[n] = allocate(subject.parameters[n].shape->size);
        fill(arguments[n], subject.parameters[n].shape, 0);
    }
    print_members("given ", subject.parameters, subject.parameter_count, arguments);
    print_buffers("given ");
    fflush(stdout);
    limit_time(milliseconds);
    ssalint_call(arguments, result);
    limit_time(0);
    print_members("\n", &(Member){"result", subject.result, 0, 0}, 1, &result);
    print_buffers("");
    print_members("", subject.globals, subject.global_count, global_addresses);
    fflush(stdout);
    _exit(0);
}

/* The sanitizers abort, so that undefined behaviour never looks like a call of exit. */
const char *__asan_default_options(void);
const char *__ubsan_default_options(void);

const char *__asan_default_options(void) {
    return "abort_on_error=1:symbolize=0:detect_leaks=0:max_allocation_size_mb=256:handle_segv=0";
}

const char *__ubsan_default_options(void) {
    return "abort_on_error=1:symbolize=0";
}

int main(int argc, char **argv) {
    dup2(STDOUT_FILENO, STDERR_FILENO);
    for (int n = 3; n < argc; n++) {
        uint64_t input = strtoull(argv[n], NULL, 10);
        random_state = strtoull(argv[1], NULL, 10) << 32 ^ input;
        wants_boundaries = input < 2 * (uint64_t)BOUNDARY_INPUTS && input % 2 == 0;
        int status = 0;
        pid_t child = fork();
        if (child == 0)
            run_input(strtol(argv[2], NULL, 10));
        if (child < 0 || waitpid(child, &status, 0) < 0)
            return 1;
        printf("\nended by %s %d\n", WIFEXITED(status) ? "exit" : "signal",
               WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
        fputs(END_OF_RECORD, stdout);
        fflush(stdout);
    }
    _exit(0);
}
