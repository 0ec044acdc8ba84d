/* Asks Git's plumbing for the changes since a revision. Unlike `git diff`, it never refreshes the index. */
#include "analyzer/project/git.h"

#include "analyzer/project/files.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A running command. Its standard error is ours, so the user sees Git's own words. */
typedef struct {
    GPid process;
    FILE *input, *output;
} Git;

static bool git_start(Git *git, const char *folder, const char *const *arguments, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", folder,
                            NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    int input = -1;
    int output = -1;
    if (!g_spawn_async_with_pipes(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                  NULL, &git->process, &input, &output, NULL, error))
        return false;
    git->input = fdopen(input, "w");
    git->output = fdopen(output, "r");
    return true;
}

static bool git_finish(const Git *git) {
    (void)fclose(git->input);
    (void)fclose(git->output);
    int status = 0;
    return waitpid(git->process, &status, 0) == git->process && status == 0;
}

/* Returns the records that the command prints, each of which ends with `terminator`. */
static GPtrArray *git_ask(const char *folder, const char *const *arguments, char terminator, GError **error) {
    Git git;
    if (!git_start(&git, folder, arguments, error))
        return NULL;
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *record = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getdelim(&record, &capacity, terminator, git.output)) > 0;)
        g_ptr_array_add(records, g_strndup(record, (size_t)length - 1));
    if (git_finish(&git))
        return g_steal_pointer(&records);
    fail(error, "'git %s' failed in %s", arguments[0], folder);
    return NULL;
}

/* Reads one object from a running `git cat-file --batch`, which answers "ID blob SIZE", the bytes and a line
 * end. */
static GBytes *read_blob(const Git *git, const char *id) {
    char header[128];
    if (fprintf(git->input, "%s\n", id) < 0 || fflush(git->input) != 0 ||
        !fgets(header, sizeof header, git->output))
        return NULL;
    const char *kind = strstr(header, " blob ");
    if (!kind)
        return NULL;
    size_t size = g_ascii_strtoull(kind + strlen(" blob "), NULL, 10);
    g_autofree char *bytes = g_malloc(size + 1);
    return fread(bytes, 1, size + 1, git->output) == size + 1
               ? g_bytes_new_take(g_steal_pointer(&bytes), size)
               : NULL;
}

static char *absolute_path(Revision *revision, const char *top, const char *relative) {
    g_autofree char *path = g_build_filename(top, relative, NULL);
    return g_string_chunk_insert(revision->strings, path);
}

/* `summary` is ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS". Links and submodules have no text to stand in. */
static bool add_old_text(Revision *revision, const Git *blobs, const char *summary, char *path) {
    g_auto(GStrv) fields = g_strsplit(summary, " ", -1);
    if (!g_str_has_prefix(summary, ":100"))
        return true;
    g_autoptr(GBytes) text = read_blob(blobs, fields[2]);
    if (!text)
        return false;
    if (!memchr(g_bytes_get_data(text, NULL), '\0', g_bytes_get_size(text)))
        g_hash_table_insert(revision->texts, path, g_steal_pointer(&text));
    return true;
}

/* A change is a summary and a path, and for a rename the new path too. */
static bool add_changes(Revision *revision, const char *top, const GPtrArray *records, const Git *blobs) {
    for (unsigned i = 0; i + 1 < records->len;) {
        const char *summary = records->pdata[i++];
        char status = strrchr(summary, ' ')[1];
        char *path = absolute_path(revision, top, records->pdata[i++]);
        if (status == 'R')
            g_hash_table_insert(revision->old_names, absolute_path(revision, top, records->pdata[i++]), path);
        else if (status == 'A')
            g_hash_table_insert(revision->old_names, path, NULL);
        else if (status == 'D')
            g_ptr_array_add(revision->deleted, path);
        if (!add_old_text(revision, blobs, summary, path))
            return false;
    }
    return true;
}

static bool read_changes(Revision *revision, const char *top, const char *tree, GError **error) {
    const char *diff[] = {"diff-index",          "-z", "--raw", "--no-abbrev", "--find-renames",
                          "--ignore-submodules", tree, "--",    NULL};
    g_autoptr(GPtrArray) records = git_ask(top, diff, '\0', error);
    Git blobs;
    if (!records || !git_start(&blobs, top, (const char *[]){"cat-file", "--batch", NULL}, error))
        return false;
    bool is_read = add_changes(revision, top, records, &blobs);
    return (git_finish(&blobs) && is_read) ||
           fail(error, "Git lacks some of the revision's files; fetch them");
}

/* Ignored files are the build's products, and are taken to have been there before. */
static bool read_untracked(Revision *revision, const char *top, GError **error) {
    const char *list[] = {"ls-files", "-z", "--others", "--exclude-standard", NULL};
    g_autoptr(GPtrArray) records = git_ask(top, list, '\0', error);
    for (unsigned i = 0; records && i < records->len; i++) {
        char *path = absolute_path(revision, top, records->pdata[i]);
        if (!g_hash_table_contains(revision->texts, path))
            g_hash_table_insert(revision->old_names, path, NULL);
    }
    return records;
}

static char *rev_parse(const char *folder, const char *const *arguments, GError **error) {
    g_autoptr(GPtrArray) lines = git_ask(folder, arguments, '\n', error);
    return lines && lines->len ? g_ptr_array_steal_index(lines, 0) : NULL;
}

Revision *revision_read(const char *folder, const char *name, GError **error) {
    g_autofree char *top = rev_parse(folder, (const char *[]){"rev-parse", "--show-toplevel", NULL}, error);
    if (!top) {
        g_prefix_error(error, "--diff needs Git and a work tree: ");
        return NULL;
    }
    g_autofree char *peeled = g_strconcat(name, "^{tree}", NULL);
    const char *verify[] = {"rev-parse", "--quiet", "--verify", "--end-of-options", peeled, NULL};
    g_autofree char *tree = rev_parse(top, verify, NULL);
    if (!tree) {
        fail(error, "Git has no revision '%s' here; a shallow clone must fetch it first", name);
        return NULL;
    }
    Revision *revision = g_new(Revision, 1);
    revision->texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    revision->old_names = g_hash_table_new(g_str_hash, g_str_equal);
    revision->deleted = g_ptr_array_new();
    revision->strings = g_string_chunk_new(1 << 12);
    if (!read_changes(revision, top, tree, error) || !read_untracked(revision, top, error))
        g_clear_pointer(&revision, revision_free);
    return revision;
}

void revision_free(Revision *revision) {
    g_hash_table_unref(revision->texts);
    g_hash_table_unref(revision->old_names);
    g_ptr_array_unref(revision->deleted);
    g_string_chunk_free(revision->strings);
    g_free(revision);
}
