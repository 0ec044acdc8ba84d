/* Reads compilation databases. A command is split and filtered only when its file is asked for. */
#include "analyzer/project/database.h"

#include "analyzer/project/files.h"
#include "analyzer/project/flags.h"
#include "analyzer/project/paths.h"
#include "analyzer/project/toolchain.h"
#include "analyzer/project/words.h"
#include "ir/core/paths.h"
#include "reports/json.h"
#include "reports/sources.h"

#include <string.h>
#include <sys/stat.h>

#define HOW_TO_MAKE_ONE "CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and Make with 'bear -- make'"

typedef struct Entry {
    char *path, *directory;
    const cJSON *command;        /* A string, or an array of strings. */
    const struct Entry *earlier; /* Another entry of the same file. */
} Entry;

struct Database {
    char *path, *folder;
    char **common_flags; /* Those of compile_flags.txt, or NULL. */
    cJSON *json;
    GPtrArray *entries;       /* Those of C files. */
    GHashTable *by_real_path; /* To its last Entry. */
};

static char *find_in_folder(const char *folder) {
    static const char *const names[] = {"compile_commands.json", "compile_flags.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (folder_has(folder, names[i]))
            return g_build_filename(folder, names[i], NULL);
    return NULL;
}

/* compile_flags.txt in a folder of sources is about that folder, not about the project. */
static char *find_in_build_folder(const char *root, const char *name) {
    g_autofree char *folder = g_build_filename(root, name, NULL);
    g_autofree char *path = find_in_folder(folder);
    return path && (g_str_has_suffix(path, ".json") || strstr(name, "build")) ? g_steal_pointer(&path) : NULL;
}

char *database_find(const char *root) {
    char *best = find_in_folder(root);
    g_autoptr(GDir) stream = best ? NULL : g_dir_open(root, 0, NULL);
    time_t best_time = 0;
    for (const char *name; stream && (name = g_dir_read_name(stream));) {
        g_autofree char *path = find_in_build_folder(root, name);
        struct stat status;
        if (!path || stat(path, &status) != 0)
            continue;
        if (!best || status.st_mtime > best_time ||
            (status.st_mtime == best_time && strcmp(path, best) < 0)) {
            g_free(best);
            best = g_steal_pointer(&path);
            best_time = status.st_mtime;
        }
    }
    return best;
}

static void entry_free(void *data) {
    Entry *entry = data;
    g_free(entry->path);
    g_free(entry->directory);
    g_free(entry);
}

static const cJSON *find_command(const cJSON *object) {
    const cJSON *arguments = json_member(object, "arguments");
    const cJSON *argument = NULL;
    if (!cJSON_IsArray(arguments))
        return json_text(object, "command") ? json_member(object, "command") : NULL;
    cJSON_ArrayForEach(argument, arguments) {
        if (!cJSON_IsString(argument))
            return NULL;
    }
    return arguments;
}

static void add_entry(Database *database, const char *file, const char *directory, const cJSON *command) {
    Entry *entry = g_new(Entry, 1);
    entry->directory = path_resolve(directory, database->folder);
    entry->path = path_resolve_folder(file, entry->directory);
    entry->command = command;
    char *real_path = path_resolve(entry->path, NULL);
    entry->earlier = g_hash_table_lookup(database->by_real_path, real_path);
    g_ptr_array_add(database->entries, entry);
    g_hash_table_insert(database->by_real_path, real_path, entry);
}

static bool read_commands(Database *database, const char *text, GError **error) {
    const char *end = text;
    database->json = cJSON_ParseWithOpts(text, &end, true);
    if (!database->json)
        return fail(error, "%s:%u: not valid JSON; let the build write it again", database->path,
                    line_at(text, (size_t)(end - text)));
    if (!cJSON_IsArray(database->json))
        return fail(error, "%s: a compilation database is a JSON array of commands", database->path);
    unsigned number = 0;
    const cJSON *object = NULL;
    cJSON_ArrayForEach(object, database->json) {
        const char *file = json_text(object, "file");
        const char *directory = json_text(object, "directory");
        const cJSON *command = find_command(object);
        number++;
        if (!file || !directory || !command)
            return fail(error, "%s: entry %u needs \"directory\", \"file\", and \"arguments\" or \"command\"",
                        database->path, number);
        if (g_str_has_suffix(file, ".c"))
            add_entry(database, file, directory, command);
    }
    return true;
}

static char **split_lines(const char *text) {
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    for (char **line = lines; *line; line++) {
        /* People write "-I include" on one line, and no folder's name starts with a space. */
        g_autofree char *name = g_strndup(g_strstrip(*line), strcspn(*line, " \t="));
        bool is_pair = name[0] == '-' && g_ascii_isspace((*line)[strlen(name)]) &&
                       (strlen(name) == 2 || (g_ascii_islower(name[1]) && !strchr(name, '/')));
        if (is_pair)
            g_strv_builder_add_many(flags, name, g_strchug(*line + strlen(name)), NULL);
        else if (**line)
            g_strv_builder_add(flags, *line);
    }
    return g_strv_builder_end(flags);
}

Database *database_load(const char *path, GError **error) {
    g_autofree char *file = path_is_file(path) ? g_strdup(path) : find_in_folder(path);
    if (!file) {
        fail(error,
             "the build folder '%s' has no compile_commands.json or compile_flags.txt; " HOW_TO_MAKE_ONE,
             path);
        return NULL;
    }
    g_autofree char *text = read_text(file, error);
    if (!text)
        return NULL;
    Database *database = g_new0(Database, 1);
    database->path = path_resolve_folder(file, NULL);
    database->folder = g_path_get_dirname(database->path);
    database->entries = g_ptr_array_new_with_free_func(entry_free);
    database->by_real_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (g_str_has_suffix(file, ".txt"))
        database->common_flags = split_lines(text);
    else if (!read_commands(database, text, error))
        g_clear_pointer(&database, database_free);
    return database;
}

void database_free(Database *database) {
    g_hash_table_unref(database->by_real_path);
    g_ptr_array_unref(database->entries);
    cJSON_Delete(database->json);
    g_strfreev(database->common_flags);
    g_free(database->folder);
    g_free(database->path);
    g_free(database);
}

const char *database_path(const Database *database) {
    return database->path;
}

void database_list_sources(const Database *database, const char *folder, GPtrArray *paths) {
    for (unsigned i = 0; i < database->entries->len; i++) {
        const Entry *entry = database->entries->pdata[i];
        if (path_inside(entry->path, folder))
            g_ptr_array_add(paths, g_strdup(entry->path));
    }
}

static const Entry *find_entry(const Database *database, const char *path) {
    g_autofree char *real_path = path_resolve(path, NULL);
    return g_hash_table_lookup(database->by_real_path, real_path);
}

bool database_covers(const Database *database, const char *path) {
    return database->common_flags || find_entry(database, path);
}

static const Entry *nearest_entry(const Database *database, const char *path) {
    const Entry *best = NULL;
    unsigned best_depth = 1; /* Sharing only "/" says nothing. */
    for (unsigned i = 0; i < database->entries->len; i++) {
        const Entry *entry = database->entries->pdata[i];
        unsigned depth = path_shared_depth(entry->path, path);
        if (depth > best_depth) {
            best = entry;
            best_depth = depth;
        }
    }
    return best;
}

static char **command_words(const cJSON *command, GError **error) {
    if (cJSON_IsString(command))
        return words_split(command->valuestring, error);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    const cJSON *argument = NULL;
    cJSON_ArrayForEach(argument, command) {
        g_strv_builder_add(words, argument->valuestring);
    }
    return g_strv_builder_end(words);
}

static Unit *unit_of_entry(const Entry *entry, const char *path) {
    Unit *unit = unit_new(path);
    g_auto(GStrv) words = command_words(entry->command, &unit->error);
    if (words)
        toolchain_add_command(unit, (const char *const *)words, entry->directory, &unit->error);
    return unit;
}

void database_add_units(const Database *database, const char *path, GPtrArray *units) {
    const Entry *entry = find_entry(database, path);
    if (entry) {
        for (; entry; entry = entry->earlier)
            g_ptr_array_add(units, unit_of_entry(entry, path));
        return;
    }
    entry = nearest_entry(database, path);
    Unit *unit = entry ? unit_of_entry(entry, path) : unit_new(path);
    if (entry)
        unit_add_guess(unit, "the flags of %s, for lack of an entry in the database", entry->path);
    if (database->common_flags)
        flags_filter(unit->flags, (const char *const *)database->common_flags, database->folder,
                     &unit->error);
    g_ptr_array_add(units, unit);
}
