/* Walks a folder once, breadth first, and indexes its files by name. */
#include "analyzer/project/tree.h"

#include "analyzer/project/paths.h"

#include <dirent.h>
#include <stdint.h>
#include <sys/stat.h>

/* The root may be a home folder, so a search for a header stops after so many files. */
enum { MAX_FILES_SEARCHED = 100000 };

struct Tree {
    char *folder;
    GStringChunk *strings;
    GHashTable *by_name; /* A name to a GPtrArray of paths. */
    GPtrArray *sources;
    GQueue pending; /* The folders not yet read. */
    size_t file_count;
};

Tree *tree_new(const char *folder) {
    Tree *tree = g_new0(Tree, 1);
    tree->folder = g_strdup(folder);
    tree->strings = g_string_chunk_new(1 << 16);
    tree->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    tree->sources = g_ptr_array_new();
    g_queue_push_tail(&tree->pending, tree->folder);
    return tree;
}

void tree_free(Tree *tree) {
    g_queue_clear(&tree->pending);
    g_hash_table_unref(tree->by_name);
    g_ptr_array_unref(tree->sources);
    g_string_chunk_free(tree->strings);
    g_free(tree->folder);
    g_free(tree);
}

const char *tree_folder(const Tree *tree) {
    return tree->folder;
}

static bool is_skipped(const char *name) {
    static const char *const scratch[] = {"CMakeFiles", "meson-private", "node_modules", "lost+found", NULL};
    return name[0] == '.' || g_strv_contains(scratch, name);
}

static void add_file(Tree *tree, char *path) {
    GPtrArray *namesakes = g_hash_table_lookup(tree->by_name, path_name(path));
    if (!namesakes) {
        namesakes = g_ptr_array_new();
        g_hash_table_insert(tree->by_name, (char *)path_name(path), namesakes);
    }
    g_ptr_array_add(namesakes, path);
    tree->file_count++;
    if (g_str_has_suffix(path, ".c"))
        g_ptr_array_add(tree->sources, path);
}

static void read_folder(Tree *tree, char *folder) {
    DIR *stream = opendir(folder);
    if (!stream) {
        g_ptr_array_add(tree->sources, folder);
        return;
    }
    for (const struct dirent *entry; (entry = readdir(stream));) {
        g_autofree char *joined = g_build_filename(folder, entry->d_name, NULL);
        struct stat status;
        if (is_skipped(entry->d_name) || lstat(joined, &status) != 0)
            continue;
        char *path = g_string_chunk_insert(tree->strings, joined);
        if (S_ISDIR(status.st_mode))
            g_queue_push_tail(&tree->pending, path);
        else
            add_file(tree, path);
    }
    closedir(stream);
}

static void walk(Tree *tree, size_t file_limit) {
    while (tree->pending.length > 0 && tree->file_count < file_limit)
        read_folder(tree, g_queue_pop_head(&tree->pending));
}

const GPtrArray *tree_find(Tree *tree, const char *name) {
    walk(tree, MAX_FILES_SEARCHED);
    return g_hash_table_lookup(tree->by_name, name);
}

void tree_list_sources(Tree *tree, GPtrArray *paths) {
    walk(tree, SIZE_MAX);
    for (unsigned i = 0; i < tree->sources->len; i++)
        g_ptr_array_add(paths, g_strdup(tree->sources->pdata[i]));
}
