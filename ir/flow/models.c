#include "ir/flow/models.h"

struct Models {
    GString *identity;
};

Models *models_new(void) {
    Models *models = g_new0(Models, 1);
    models->identity = g_string_new(NULL);
    return models;
}

void models_free(Models *models) {
    g_string_free(models->identity, true);
    g_free(models);
}

const char *const *models_set_names(void) {
    static const char *const names[] = {NULL};
    return names;
}

bool models_add_set(Models *models G_GNUC_UNUSED, const char *name G_GNUC_UNUSED) {
    return false;
}

bool models_add_text(Models *models G_GNUC_UNUSED, const char *text G_GNUC_UNUSED, char **error) {
    *error = g_strdup("models cannot be read yet");
    return false;
}

bool models_never_returns(const Models *models G_GNUC_UNUSED, const char *link_name G_GNUC_UNUSED) {
    return false;
}

const char *models_identity(const Models *models) {
    return models->identity->str;
}
