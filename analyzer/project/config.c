/* What a configuration says about a file. config_reader.c builds one. */
#include "analyzer/project/config.h"

Scope *config_add_scope(Config *config) {
    Scope *scope = g_new0(Scope, 1);
    for (unsigned i = 0; i < MAX_RULES; i++)
        scope->levels[i] = SEVERITY_UNSET;
    scope->flags = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(config->scopes, scope);
    return scope;
}

void config_free(Config *config) {
    for (unsigned i = 0; i < config->scopes->len; i++) {
        Scope *scope = config->scopes->pdata[i];
        g_clear_pointer(&scope->paths, patterns_free);
        g_ptr_array_unref(scope->flags);
        g_free(scope);
    }
    g_ptr_array_unref(config->scopes);
    patterns_free(config->excluded);
    models_free(config->models);
    g_free(config->baseline);
    g_free(config->build_folder);
    g_free(config);
}

bool scope_applies(const Scope *scope, const char *path) {
    return !scope->paths || patterns_match(scope->paths, path);
}

Severity config_level(const Config *config, unsigned rule, const char *path) {
    Severity level = rules_at(rule)->severity;
    for (unsigned i = 0; i < config->scopes->len; i++) {
        const Scope *scope = config->scopes->pdata[i];
        Severity said = scope->levels[rule];
        if (said == SEVERITY_UNSET)
            continue;
        /* With no file in mind, a scope for some paths can turn a rule on, but not off. */
        if (path ? scope_applies(scope, path) : !scope->paths || said != SEVERITY_OFF)
            level = said;
    }
    return level;
}

uint64_t config_rules(const Config *config, const char *path) {
    uint64_t rules = 0;
    for (unsigned rule = 0; rule < rules_count(); rule++)
        if (config_level(config, rule, path) != SEVERITY_OFF)
            rules |= UINT64_C(1) << rule;
    return rules;
}
