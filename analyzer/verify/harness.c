/* Writes a function's interface as C. */
#include "analyzer/verify/harness.h"

#include <inttypes.h>

extern const char verify_driver_text[];

#define SHAPE_NAME(name) #name,
static const char *const kind_names[] = {SHAPE_KINDS(SHAPE_NAME)};

/* The redeclaration turns an inline definition into an external one, and leaves a static one as it is. */
GString *harness_caller(const Interface *interface, const char *function) {
    GString *text = g_string_new(NULL);
    bool has_result = interface->shapes.items[interface->result].size > 0;
    g_string_append_printf(text,
                           "#undef %s\nextern __typeof__(%s) %s;\n"
                           "void ssalint_call(void **ssalint_arguments, void *ssalint_result) {\n    %s%s(",
                           function, function, function, has_result ? "__auto_type ssalint_value = " : "",
                           function);
    for (uint32_t n = 0; n < interface->parameters.count; n++) {
        const char *spelling = interface->parameters.items[n].spelling;
        g_string_append_printf(text, "%s*(__typeof__(%s) *)ssalint_arguments[%u]", n > 0 ? ", " : "",
                               spelling ? spelling : "void *", n);
    }
    g_string_append_printf(
        text, ");\n    %s\n}\nvoid ssalint_list_globals(void **ssalint_addresses) {\n",
        has_result ? "__builtin_memcpy(ssalint_result, &ssalint_value, sizeof ssalint_value);" : "");
    for (uint32_t n = 0; n < interface->globals.count; n++) {
        const char *name = interface->globals.items[n].name;
        g_string_append_printf(text, "#undef %s\n    ssalint_addresses[%u] = (void *)&%s;\n", name, n, name);
    }
    return g_string_append(text, "}\n");
}

static void append_members(GString *text, const ShapeMembers *members) {
    g_string_append(text, "(const Member[]){");
    for (const ShapeMember *member = members->items; member < members->items + members->count; member++)
        g_string_append_printf(text, "{\"%s\", shapes + %u, %" PRIu64 ", %u}, ", member->name, member->shape,
                               member->bit_offset, member->bit_width);
    g_string_append(text, "{0}}, ");
}

GString *harness_driver(const Interface *interface) {
    GString *text = g_string_new("#define END_OF_RECORD " G_STRINGIFY(END_OF_RECORD) "\n");
    g_string_append(text, verify_driver_text);
    g_string_replace(text, "#include \"", "// ", 0); /* The driver's own headers are in the text already. */
    g_string_append_printf(text, "static const Shape shapes[%u] = {\n", interface->shapes.count);
    for (const Shape *shape = interface->shapes.items;
         shape < interface->shapes.items + interface->shapes.count; shape++) {
        g_string_append_printf(text, "{%s, %" PRIu64 ", %d, shapes + %u, ", kind_names[shape->kind],
                               shape->size, shape->is_restricted, shape->element);
        append_members(text, &shape->members);
        g_string_append_printf(text, "%" PRIu64 "},\n", shape->count + shape->members.count);
    }
    g_string_append_printf(text, "};\nconst Subject subject = {shapes + %u, ", interface->result);
    append_members(text, &interface->parameters);
    append_members(text, &interface->globals);
    g_string_append_printf(text, "%u, %u};\n", interface->parameters.count, interface->globals.count);
    return text;
}
