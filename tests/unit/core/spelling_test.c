/* Expressions go through the front end and come back as they were written, as lowered and in SSA form. */
#include "tests/unit/core/text.h"

#include "analyzer/frontend/frontend.h"
#include "ir/core/spelling.h"
#include "ir/facts/stages.h"

static const char declarations[] =
    "#define NULL ((void *)0)\n#define EOF (-1)\n#define LENGTH(s) ((s)->size)\nenum { RED };\n"
    "struct dev { char *name, tag[8]; struct dev *next; long size; unsigned on : 1; int level : 3;\n"
    "    union { int id; struct { short lo, hi; }; }; int (*read)(int); struct { int x; } at, path[4]; } g, "
    "*all[9];\n"
    "int next_token(int), peek(void), grid[3][3]; void show(int, ...);\n";

/* An expression, and its spelling if that differs. */
static const char *const cases[][2] = {
    {"i", NULL},
    {"c", NULL},
    {"dev->name", NULL},
    {"dev->next->next->size", NULL},
    {"dev->tag", NULL},
    {"dev->tag[i + 1]", NULL},
    {"dev->on", NULL},
    {"dev->level", NULL},
    {"dev->hi", NULL},
    {"dev->at.x", NULL},
    {"dev->path[i].x", NULL},
    {"&dev->at", NULL},
    {"dev[i].size", NULL},
    {"*dev->name", NULL},
    {"**list", NULL},
    {"(*list)[2]", NULL},
    {"list[i][u]", NULL},
    {"g.id", NULL},
    {"&g", NULL},
    {"copy.size", NULL},
    {"all[i]->name", NULL},
    {"grid[i][2]", NULL},
    {"buffer", NULL},
    {"buffer + 4", NULL},
    {"dev->name - 1", NULL},
    {"dev->name - i", NULL},
    {"dev->name - buffer", NULL},
    {"list - list", NULL},
    {"i + 1", NULL},
    {"c + 1", NULL},
    {"i - -1", NULL},
    {"u - 1", NULL},
    {"i - (u - 2)", NULL},
    {"(i + 1) * u", NULL},
    {"i * 2 + u / 3", NULL},
    {"(i & 3) == 0", NULL},
    {"(u << 2) | 1", NULL},
    {"-i", NULL},
    {"~u", NULL},
    {"!i", NULL},
    {"!dev->next", NULL},
    {"!(i < 3)", NULL},
    {"i != 0", NULL},
    {"dev == NULL", NULL},
    {"i == EOF", NULL},
    {"i == RED", NULL},
    {"c == 'x'", NULL},
    {"c == 0", NULL},
    {"u % 10", NULL},
    {"x * 0.5", NULL},
    {"x < 100.0", NULL},

    {"peek()", NULL},
    {"\"a\\n\"", NULL},
    {"next_token(i)", "next_token(...)"},
    {"dev->read(1)", "dev->read(...)"},
    {"(long)i", "i"},
    {"((struct dev *)list)->size", "list->size"},
    {"sizeof(buffer)", "16"},
    {"(u ? dev : &g)->size", "(...)->size"},
    {"LENGTH(dev)", "dev->size"},
    {"i + (u ? 1 : 2)", "i + ..."},
    {"i && u", "(null)"},
    {"\"a string that is too long to be shown whole\"", "\"a string that is too lon...\""},
    {"dev->next->next->size + dev->next->next->at.x + dev->next->next->id + dev->next->size",
     "... + dev->next->next->id + dev->next->size"},
};

static const char *shown_argument(const IrFunc *func) {
    for (IrValueId id = {func->values.count - 1}; id.index > 0; id.index--)
        if (ir_value(func, id)->op == IR_CALL &&
            ir_direct_callee(func, id) == ir_find_symbol(func->module, "show"))
            return ir_spelling(func, ir_operand(func, id, 2));
    return "no call";
}

static FrontendResult *translate_cases(void) {
    g_autoptr(GString) source = g_string_new(declarations);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_string_append_printf(source,
                               "void f%zu(int i, unsigned u, char c, double x, struct dev *dev, char **list, "
                               "struct dev copy) {\n"
                               "    char buffer[16]; show(0, %s); }\n",
                               i, cases[i][0]);
    Frontend *frontend = frontend_new();
    FrontendBuffer buffer = {"/cases.c", source->str, source->len};
    FrontendResult *result = frontend_translate(
        frontend, &(FrontendRequest){.path = buffer.path, .buffers = &buffer, .buffer_count = 1});
    frontend_free(frontend);
    cr_assert_eq(result->errors.count, 0, "%s", result->errors.items[0].message);
    return result;
}

Test(spelling, reads_like_the_source) {
    FrontendResult *result = translate_cases();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strdup_printf("f%zu", i);
        IrFunc *func = ir_module_open(result->module, ir_find_symbol(result->module, name), result->arena);
        const char *expected = cases[i][1] ? cases[i][1] : cases[i][0];
        for (IrStage stage = IR_STAGE_LOWERED; stage <= IR_STAGE_SSA; stage++) {
            const char *spelling = shown_argument(ir_analyse(func, NULL, stage)->func);
            cr_expect_str_eq(spelling ? spelling : "(null)", expected, "%s is spelled %s", cases[i][0],
                             spelling);
        }
    }
    assert_round_trips(result->module);
    frontend_result_free(result);
}
