/* `ssalint lsp`: the language server. */
#include "analyzer/cli/options.h"
#include "analyzer/lsp/server.h"

ExitStatus lsp_command(char **argv) {
    g_autofree char *build_folder = NULL;
    g_autofree char *named_cache = NULL;
    gboolean has_no_cache = false;
    gboolean uses_stdio = true;
    const GOptionEntry options[] = {
        {"build-folder", 'p', 0, G_OPTION_ARG_FILENAME, &build_folder,
         "Take flags from the compilation database in FOLDER", "FOLDER"},
        {"cache-dir", 0, 0, G_OPTION_ARG_FILENAME, &named_cache, "Keep the cache in FOLDER", "FOLDER"},
        {"no-cache", 0, 0, G_OPTION_ARG_NONE, &has_no_cache, "Neither read nor write the cache", NULL},
        {"stdio", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &uses_stdio, "Some editors always pass this",
         NULL},
        {0},
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, argv, options, NULL))
        return STATUS_TROUBLE;
    if (arguments.count > 0)
        return complain("the language server takes no files; the editor names them");
    g_autofree char *cache_folder = choose_cache_folder(named_cache, has_no_cache);
    Session *session = session_new();
    session->workspace.project_options =
        (ProjectOptions){.build_folder = build_folder, .flags = arguments.flags};
    session->workspace.cache_folder = cache_folder;
    session->workspace.jobs = g_get_num_processors();
    bool was_shut_down = server_run(session);
    session_free(session);
    return was_shut_down ? STATUS_CLEAN : STATUS_FINDINGS; /* The protocol prescribes 0 and 1. */
}
