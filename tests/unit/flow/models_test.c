/* The compiler of the model language. What compiled models do is tested through the command. */
#include "ir/flow/models.h"

#include <criterion/criterion.h>
#include <glib.h>

static void expect_mistake(const char *text, const char *message) {
    Models *models = models_new();
    g_autofree char *error = NULL;
    cr_expect_not(models_add_text(models, text, &error), "%.60s is accepted", text);
    cr_expect_str_eq(error ? error : "", message, "%.60s gives: %s", text, error);
    models_free(models);
}

static void add_text(Models *models, const char *text) {
    g_autofree char *error = NULL;
    cr_assert(models_add_text(models, text, &error), "%s gives: %s", text, error);
}

/* A mistake in a built-in set ends the process. */
Test(models, every_built_in_set_compiles_alone_and_with_the_others) {
    Models *together = models_new();
    cr_assert_not_null(models_set_names()[0]);
    for (const char *const *name = models_set_names(); *name; name++) {
        Models *alone = models_new();
        cr_expect(models_add_set(alone, *name));
        cr_expect(models_add_set(together, *name));
        models_free(alone);
    }
    cr_expect_not(models_add_set(together, "no-such-set"));
    models_free(together);
}

Test(models, the_first_resources_have_their_fixed_indices) {
    Models *models = models_new();
    cr_expect_null(models_resource(models, 0));
    cr_expect_eq(models_resource(models, RESOURCE_MEMORY)->kind, RESOURCE_IS_MEMORY);
    cr_expect_eq(models_resource(models, RESOURCE_STREAM)->kind, RESOURCE_IS_HANDLE);
    cr_expect_eq(models_resource(models, RESOURCE_DESCRIPTOR)->kind, RESOURCE_IS_DESCRIPTOR);
    models_free(models);
}

Test(models, only_an_unconditional_exit_never_returns) {
    Models *models = models_new();
    add_text(models, "# A comment.\ndie, panic(format, ...):  # Another.\n    prints(format);\n\texits\n\n"
                     "check(ok): exits if !ok");
    cr_expect(models_never_returns(models, "die"));
    cr_expect(models_never_returns(models, "panic"));
    cr_expect(models_never_returns(models, "__builtin_abort"));
    cr_expect_not(models_never_returns(models, "check"));
    cr_expect_not(models_never_returns(models, "unheard_of"));
    models_free(models);
}

Test(models, a_later_model_wins_and_changes_the_identity) {
    Models *models = models_new();
    g_autofree char *identity = g_strdup(models_identity(models));
    cr_expect(models_never_returns(models, "exit"));
    add_text(models, "exit(status): returns 0");
    cr_expect_not(models_never_returns(models, "exit"));
    cr_expect_str_neq(models_identity(models), identity);
    models_free(models);
}

Test(models, a_mistake_is_named) {
    static const char *const mistakes[][2] = {
        {"(p): exits", "expected a name before '(p): exits '"},
        {"f: exits", "expected '(' before ': exits '"},
        {"f(p) exits", "expected ':' before 'exits '"},
        {"f(p):", "expected a name at the end"},
        {"f(p): frees(p)", "there is no clause 'frees'"},
        {"f(p): reads(p) exits", "expected ';' before 'exits '"},
        {"f(p): reads(q)", "'q' is no parameter and no known value"},
        {"f(p): reads(p, 1, 2)", "expected ')' before ', 2) '"},
        {"f(p): copies(p, p)", "expected 3 arguments"},
        {"f(p): releases(p, cursor)", "there is no resource 'cursor'"},
        {"f(p): stores(p, 0, 9)", "'stores' takes a size from 1 to 8"},
        {"f(p, n): returns load(p, n)", "'load' takes a size from 1 to 8"},
        {"f(): returns any(1)", "'any' takes two bounds"},
        {"f(p): returns p ? 1", "expected ':' at the end"},
        {"f(p): let q p", "expected '=' before 'p '"},
        {"f(p): prints(0)", "expected the format's parameter, and then a buffer and its size or nothing"},
        {"resource cursor: thing \"cursor\"", "a resource is 'memory', a 'handle' or a 'descriptor'"},
        {"resource cursor: handle \"cursor", "expected '\"' at the end"},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(mistakes); n++)
        expect_mistake(mistakes[n][0], mistakes[n][1]);
}

Test(models, a_model_beyond_the_limits_is_refused) {
    static const char *const excesses[][3] = {
        {"f(p): returns ", "(", "the expression is nested too deeply"},
        {"f(p): returns ", "p ? 1 : ", "the expression is nested too deeply"},
        {"f(p): returns ", "p + ", "the model is too long"},
        {"f(p): ", "reads(p); ", "the model is too long"},
        {"", "resource r: handle \"r\"\n", "there are more than 1000 resources"},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(excesses); n++) {
        g_autoptr(GString) text = g_string_new(excesses[n][0]);
        for (unsigned copy = 0; copy < 2000; copy++)
            g_string_append(text, excesses[n][1]);
        expect_mistake(text->str, excesses[n][2]);
    }
}
