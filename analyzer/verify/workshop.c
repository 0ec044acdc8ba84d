/* Child processes under limits on time and output. */
#include "analyzer/verify/workshop.h"

#include "analyzer/cli/command.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Of any file that a program writes, its output included. */
static const rlim_t file_size_limit = (rlim_t)1 << 30;

static sigset_t awaited_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGHUP);
    return set;
}

Workshop *workshop_open(void) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("ssalint-XXXXXX", &error);
    if (!folder) {
        complain("%s", error->message);
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    Arena *arena = arena_new();
    Workshop *workshop = ARENA_NEW(arena, Workshop);
    *workshop = (Workshop){.arena = arena, .folder = arena_string(arena, absolute)};
    sigset_t awaited = awaited_signals();
    sigprocmask(SIG_BLOCK, &awaited, &workshop->old_mask);
    return workshop;
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) folder = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name = folder ? g_dir_read_name(folder) : NULL; name; name = g_dir_read_name(folder)) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

void workshop_close(Workshop *workshop) {
    remove_tree(workshop->folder);
    if (workshop->interrupt)
        raise(workshop->interrupt);
    sigprocmask(SIG_SETMASK, &workshop->old_mask, NULL);
    arena_free(workshop->arena);
}

const char *workshop_path(Workshop *workshop, const char *name) {
    return arena_printf(workshop->arena, "%s/%s", workshop->folder, name);
}

const char *workshop_write(Workshop *workshop, const char *name, const GString *text) {
    const char *path = workshop_path(workshop, name);
    g_autoptr(GError) error = NULL;
    g_remove(path); /* GLib 2.74 does not truncate a file that it writes in place. */
    if (g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE, 0600, &error))
        return path;
    complain("%s", error->message);
    return NULL;
}

typedef struct {
    const sigset_t *mask;
    const char *streams[3];
} ChildSetup;

static void set_up_child(void *data) {
    const ChildSetup *setup = data;
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_size_limit, file_size_limit});
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_SETMASK, setup->mask, NULL);
    for (int stream = 0; stream < 3; stream++) {
        int flags = stream == 0 ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
        int file = open(setup->streams[stream], flags | O_CLOEXEC, 0600);
        if (file < 0 || dup2(file, stream) < 0)
            raise(SIGKILL);
    }
}

/* Leaves the child a zombie, so that its number still names its group. Returns whether it ended by itself. */
static bool await_end(Workshop *workshop, GPid child, gint64 deadline) {
    sigset_t awaited = awaited_signals();
    for (;;) {
        siginfo_t info = {0};
        gint64 left = deadline - g_get_monotonic_time();
        if (waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0)
            return true;
        if (left <= 0 || workshop->interrupt)
            return false;
        int number = sigtimedwait(&awaited, NULL,
                                  &(struct timespec){left / G_USEC_PER_SEC, left % G_USEC_PER_SEC * 1000});
        if (number > 0 && number != SIGCHLD)
            workshop->interrupt = number;
    }
}

static void take_stream(const char *path, GString *text) {
    g_autofree char *contents = NULL;
    gsize size = 0;
    if (g_file_get_contents(path, &contents, &size, NULL))
        g_string_append_len(text, contents, (gssize)size);
    g_remove(path);
}

Child workshop_start(Workshop *workshop, const Launch *launch) {
    unsigned number = workshop->started_count++;
    Child child = {.output = arena_printf(workshop->arena, "%s/output-%u", workshop->folder, number),
                   .errors = arena_printf(workshop->arena, "%s/errors-%u", workshop->folder, number)};
    if (workshop->interrupt)
        return child;
    ChildSetup setup = {&workshop->old_mask,
                        {launch->input ? launch->input : "/dev/null", child.output, child.errors}};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, launch->program);
    g_strv_builder_addv(builder, (const char **)launch->words);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async(launch->directory, words, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_DO_NOT_REAP_CHILD,
                       set_up_child, &setup, &child.pid, &error))
        complain("%s", error->message);
    child.start = g_get_monotonic_time();
    child.deadline = child.start + (gint64)(launch->seconds * G_USEC_PER_SEC);
    return child;
}

Run workshop_finish(Workshop *workshop, const Child *child) {
    Run run = {.end = RUN_NOT_STARTED, .output = g_string_new(NULL), .errors = g_string_new(NULL)};
    if (child->pid == 0)
        return run;
    bool has_ended = await_end(workshop, child->pid, child->deadline);
    int status = 0;
    kill(-child->pid, SIGKILL);
    kill(child->pid, SIGKILL);
    waitpid(child->pid, &status, 0);
    run.seconds = (double)(g_get_monotonic_time() - child->start) / G_USEC_PER_SEC;
    run.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    if (!workshop->interrupt && !has_ended)
        run.end = RUN_TIMED_OUT;
    else if (!workshop->interrupt)
        run.end = WIFEXITED(status) ? RUN_EXITED : RUN_SIGNALLED;
    take_stream(child->output, run.output);
    take_stream(child->errors, run.errors);
    return run;
}

Run workshop_run(Workshop *workshop, const Launch *launch) {
    Child child = workshop_start(workshop, launch);
    return workshop_finish(workshop, &child);
}

void run_clear(Run *run) {
    if (run->output) {
        g_string_free(run->output, true);
        g_string_free(run->errors, true);
    }
}

const char *run_ending(Workshop *workshop, const Run *run) {
    switch (run->end) {
    case RUN_EXITED: return arena_printf(workshop->arena, "exited with status %d", run->code);
    case RUN_SIGNALLED:
        return arena_printf(workshop->arena, "was ended by signal %d (%s)", run->code,
                            g_strsignal(run->code));
    case RUN_TIMED_OUT: return "did not end within the time limit";
    default: return "did not run";
    }
}
