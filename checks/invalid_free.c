/* invalid-free: a releaser gets something that its allocator did not return. */
#include "checks/check.h"

static Term *is_not_allocated(Flow *flow, const Use *use, const Object *object, Term *pointer G_GNUC_UNUSED) {
    if (object->kind == OBJECT_FRESH)
        return object->resource && object->resource->index != use->number ? flow->terms->yes
                                                                          : flow->terms->no;
    bool is_memory = models_resource(flow->models, use->number)->kind == RESOURCE_IS_MEMORY;
    return is_memory && object->kind != OBJECT_SYMBOLIC ? flow->terms->yes : flow->terms->no;
}

static const char *describe(const CheckContext *cx, const Object *object) {
    const char *name = check_quote(cx, object_name(cx->flow, object), "memory");
    if (object->kind == OBJECT_LOCAL)
        return check_text(cx, "%s, which is on the stack", name);
    if (object->kind == OBJECT_FRESH)
        return check_text(cx, "another kind of resource (%s)", object->resource->description);
    if (!object->global)
        return "memory that belongs to a library";
    return object->global->symbol->flags & IR_SYMBOL_STRING ? "a string literal"
                                                            : check_text(cx, "%s, which is static", name);
}

static void visit_release(CheckContext *cx, const Use *use) {

    Evidence wrong = evidence_of_object(cx->flow, use, use->pointer, CAUSE_ADDRESS, is_not_allocated);
    if (wrong.use) {
        check_report(cx, &wrong, wrong.object->kind == OBJECT_LOCAL ? NULL : "it comes from here",
                     "%s is released%s, but %s to %s", check_subject(cx, use, "the pointer"),
                     check_inside(cx, use), wrong.is_certain ? "points" : "can point",
                     describe(cx, wrong.object));
        return;
    }
    Evidence interior = evidence_of_interior(cx->flow, use);
    if (interior.use)
        check_report(cx, &interior, "the memory is allocated here",
                     "%s is released%s, but %s not at the start of its allocation",
                     check_subject(cx, use, "the pointer"), check_inside(cx, use),
                     interior.is_certain ? "is" : "may be");
}

const Check check_invalid_free = {
    .rule =
        {
            .id = "invalid-free",
            .cwe = {590, 761, 762},
            .severity = SEVERITY_ERROR,
            .summary = "Stack, static or interior memory is freed, or a resource goes to the wrong releaser.",
            .rationale = "A releaser takes only the very pointers that its allocator returned; for any other "
                         "the behavior is undefined (C17 7.22.3.3).",
            .bad = "#include <stdlib.h>\n"
                   "#include <string.h>\n"
                   "\n"
                   "void greet(const char *name, void (*show)(const char *)) {\n"
                   "    char *text = name ? strdup(name) : \"nobody\";\n"
                   "    show(text);\n"
                   "    free(text);\n"
                   "}\n",
            .good = "#include <stdlib.h>\n"
                    "#include <string.h>\n"
                    "\n"
                    "void greet(const char *name, void (*show)(const char *)) {\n"
                    "    char *text = name ? strdup(name) : \"nobody\";\n"
                    "    show(text);\n"
                    "    if (name)\n"
                    "        free(text);\n"
                    "}\n",
        },
    .visit_use = {[USE_RELEASE] = visit_release},
};
