/* Any text is either a configuration that can be asked about a file, or an error that names a line. */
#include "analyzer/project/config.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = size ? g_strndup((const char *)data, size) : g_strdup("");
    if (strchr(text, '@')) /* A response file would make the outcome depend on the machine's files. */
        return 0;
    g_autoptr(GError) error = NULL;
    Config *config = config_parse(text, "/nonexistent/" CONFIG_NAME, &error);
    g_assert_true(!config == !!error);
    if (!config) {
        g_assert_true(g_str_has_prefix(error->message, "/nonexistent/" CONFIG_NAME ":"));
        return 0;
    }
    const char *path = "/nonexistent/tests/unit/list.c";
    g_assert_true((config_rules(config, path) & ~config_rules(config, NULL)) == 0);
    patterns_match(config->excluded, path);
    config_free(config);
    return 0;
}
