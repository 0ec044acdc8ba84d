/* Replaces files atomically, and writes straight to everything else. */
#include "analyzer/cli/output.h"

#include "analyzer/cli/command.h"
#include "analyzer/project/files.h"
#include "analyzer/project/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool output_is_standard(const char *path) {
    return !path || g_str_equal(path, "-");
}

static bool refuse(const char *path, const char *reason) {
    complain("cannot write %s: %s", output_is_standard(path) ? "to standard output" : path, reason);
    return false;
}

static bool write_to(int descriptor, const char *path, const void *bytes, size_t size) {
    return write_all(descriptor, bytes, size) || errno == EPIPE || refuse(path, g_strerror(errno));
}

static bool write_through(const char *path, const void *bytes, size_t size) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return refuse(path, g_strerror(errno));
    bool is_written = write_to(descriptor, path, bytes, size);
    close(descriptor);
    return is_written;
}

/* GLib's message names the temporary file, and ends with the system's reason. */
static const char *reason_of(const GError *error) {
    const char *colon = g_strrstr(error->message, ": ");
    return colon ? colon + strlen(": ") : error->message;
}

/* Signals wait meanwhile, so that Ctrl-C leaves no temporary file. */
static bool replace(const char *path, const void *bytes, size_t size, mode_t mode) {
    g_autofree char *target = path_resolve(path, NULL);
    g_autoptr(GError) error = NULL;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool is_written = g_file_set_contents_full(target, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                               (int)mode, &error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_written || refuse(path, reason_of(error));
}

/* /dev/stdout may lead to a regular file, which the shell has open and which must stay the same file. */
static bool is_open_as(int descriptor, const struct stat *file) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev && status.st_ino == file->st_ino;
}

bool output_write(const char *path, const void *bytes, size_t size) {
    struct stat status;
    bool exists = !output_is_standard(path) && stat(path, &status) == 0;
    if (output_is_standard(path) || (exists && is_open_as(STDOUT_FILENO, &status)))
        return write_to(STDOUT_FILENO, path, bytes, size);
    if (exists ? !S_ISREG(status.st_mode) || is_open_as(STDERR_FILENO, &status)
               : g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return write_through(path, bytes, size);
    mode_t mode = exists ? status.st_mode & 0777 : 0666;
    bool is_written = replace(path, bytes, size, mode);
    if (is_written && exists)
        (void)chmod(path, mode); /* The umask is for new files. */
    return is_written;
}

bool output_check(const char *path) {
    if (output_is_standard(path))
        return true;
    if (!*path)
        return refuse("a file", "its name is empty");
    if (path_is_folder(path))
        return refuse(path, g_strerror(EISDIR));
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (exists && (g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h")))
        return refuse(path, "it is a source file");
    g_autofree char *folder = g_path_get_dirname(path);
    return access(exists ? path : folder, W_OK) == 0 || refuse(path, g_strerror(errno));
}
