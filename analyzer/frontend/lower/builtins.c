/* Builtins that act on the stack or on control, and the way to the other families. The rest are opaque. */
#include "analyzer/frontend/lower/internal.h"

#include <string.h>

enum { STACK_ALIGNMENT = 16 };

bool has_stem(const char *name, const char *stem, const char *suffixes) {
    if (!g_str_has_prefix(name, stem))
        return false;
    const char *suffix = name + strlen(stem);
    g_auto(GStrv) allowed = g_strsplit(suffixes, " ", -1);
    return !*suffix || g_strv_contains((const char *const *)allowed, suffix);
}

static IrValueId allocate_on_stack(const BuiltinCall *call) {
    Builder *builder = call->builder;
    IrBits bits = call->count > 1 ? ir_value(builder->func, call->arguments[1].id)->immediate : 0;
    IrValueId size = resize(builder, call->arguments[0].id, false, builder->basic->size_type->scalar);
    return emit_with(builder, IR_ALLOCA, IR_POINTER, MAX(bits / 8, STACK_ALIGNMENT), size, IR_NO_VALUE);
}

static bool lower_basic_builtin(const BuiltinCall *call, IrValueId *result) {
    Builder *builder = call->builder;
    const Operand *arguments = call->arguments;
    if (strcmp(call->name, "unreachable") == 0)
        emit_terminator(builder, (IrValue){.op = IR_UNREACHABLE}, IR_NO_VALUE);
    else if (g_str_has_prefix(call->name, "alloca") && call->count > 0)
        *result = allocate_on_stack(call);
    else if (g_str_has_suffix(call->name, "va_start") && call->count > 0)
        emit(builder, IR_VA_START, IR_VOID, 0, arguments[0].id, IR_NO_VALUE);
    else if (strcmp(call->name, "va_copy") == 0 && call->count == 2)
        store(builder, (Object){arguments[0].id, arguments[0].type->element, NULL},
              load(builder, (Object){arguments[1].id, arguments[0].type->element, NULL}));
    else
        return strcmp(call->name, "va_end") == 0 || strcmp(call->name, "prefetch") == 0;
    return true;
}

static const struct {
    const char *prefix;
    bool (*lower)(const BuiltinCall *call, IrValueId *result);
} families[] = {
    {"__builtin_", lower_basic_builtin},      {"__builtin_", lower_integer_builtin},
    {"__builtin_", lower_floating_builtin},   {"__atomic_", lower_gnu_atomic},
    {"__c11_atomic_", lower_standard_atomic}, {"__sync_", lower_sync_builtin},
};

IrValueId lower_builtin(Builder *builder, const AstExpr *expr) {
    if (strcmp(expr->builtin, "__builtin_assume") == 0)
        return IR_NO_VALUE; /* Its argument is not evaluated. */
    uint32_t count =
        g_str_has_suffix(expr->builtin, "va_start") ? MIN(expr->arguments.count, 1) : expr->arguments.count;
    Operand *arguments = ARENA_ARRAY(builder->arena, Operand, count);
    IrValueList values = {0};
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = lower_operand(builder, expr->arguments.items[i]);
        if (arguments[i].id.index)
            VECTOR_PUSH(builder->arena, values, arguments[i].id);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        IrValueId result = IR_NO_VALUE;
        if (g_str_has_prefix(expr->builtin, families[i].prefix) &&
            families[i].lower(&(BuiltinCall){builder, expr->builtin + strlen(families[i].prefix), expr->type,
                                             arguments, count},
                              &result))
            return result;
    }
    return emit_opaque(builder, expr->builtin, expr->type, values);
}
