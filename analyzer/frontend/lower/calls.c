/* Calls (C17 6.5.2.2) and variable arguments (C17 7.16). */
#include "analyzer/frontend/lower/internal.h"

typedef struct {
    IrValueId callee;
    const AstType *function, *result;
    const Operand *arguments;
    uint32_t count;
} Call;

void note_passed_type(Builder *builder, const AstType *type) {
    if (type->kind == AST_VECTOR)
        emit_opaque(builder, "vectors as arguments or results", builder->basic->void_type, (IrValueList){0});
}

static bool never_returns(const Builder *builder, const Call *call) {
    const IrValue *callee = ir_value(builder->func, call->callee);
    return call->function->never_returns ||
           (callee->op == IR_GLOBAL &&
            builder->unit->module->symbols.items[callee->immediate].flags & IR_SYMBOL_NO_RETURN);
}

static IrValueId emit_call(Builder *builder, Call call) {
    IrValueId *operands = ARENA_ARRAY(builder->arena, IrValueId, call.count + 2);
    const AstType **types = ARENA_ARRAY(builder->arena, const AstType *, call.count);
    operands[0] = call.callee;
    for (uint32_t i = 0; i < call.count; i++) {
        operands[i + 1] = call.arguments[i].id;
        types[i] = call.arguments[i].type;
        note_passed_type(builder, types[i]);
    }
    note_passed_type(builder, call.result);
    bool has_place = ast_is_aggregate(call.result);
    if (has_place)
        operands[call.count + 1] = new_temporary(builder, call.result).address;
    IrValue shape = {.op = IR_CALL,
                     .type = call.result->scalar,
                     .flags = sign_flag(call.result),
                     .immediate =
                         signature_index(builder->unit, call.function, call.result, types, call.count)};
    IrValueId value = emit_value(builder, shape, operands, call.count + 1 + has_place);
    if (never_returns(builder, &call))
        emit_terminator(builder, (IrValue){.op = IR_UNREACHABLE, .flags = IR_SYNTHETIC}, IR_NO_VALUE);
    return ast_is_scalar(call.result) ? value : operands[call.count + 1];
}

IrValueId lower_call(Builder *builder, const AstExpr *call) {
    const AstType *type = call->callee->type;
    IrValueId callee = lower_value(builder, call->callee);
    Operand *arguments = ARENA_ARRAY(builder->arena, Operand, call->arguments.count);
    for (uint32_t i = 0; i < call->arguments.count; i++)
        arguments[i] = lower_operand(builder, call->arguments.items[i]);
    const AstType *function = type->kind == AST_FUNCTION ? type : type->element;
    return emit_call(builder, (Call){callee, function, call->type, arguments, call->arguments.count});
}

IrValueId call_symbol(Builder *builder, AstSymbol *symbol, const Operand *arguments, uint32_t count) {
    IrValueId callee = emit_with(builder, IR_GLOBAL, IR_POINTER, lowerer_use(builder->unit, symbol),
                                 IR_NO_VALUE, IR_NO_VALUE);
    return emit_call(builder, (Call){callee, symbol->type, symbol->type->element, arguments, count});
}

IrValueId call_library(Builder *builder, const char *name, const AstType *result, const Operand *arguments,
                       uint32_t count) {
    AstType function = {.kind = AST_FUNCTION, .element = result, .has_prototype = true};
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(builder->arena, function.parameters, arguments[i].type);
    AstSymbol symbol = {.name = name,
                        .link_name = name,
                        .type = &function,
                        .flags = IR_SYMBOL_FUNCTION | IR_SYMBOL_SYSTEM,
                        .ir_index = IR_NO_INDEX};
    return call_symbol(builder, &symbol, arguments, count);
}

IrValueId lower_va_arg(Builder *builder, const AstExpr *expr) {
    IrValueId list = lower_value(builder, expr->left);
    IrValueId place = ast_is_aggregate(expr->type) ? new_temporary(builder, expr->type).address : IR_NO_VALUE;
    note_passed_type(builder, expr->type);
    uint32_t signature =
        signature_index(builder->unit, &(AstType){.has_prototype = true}, expr->type, NULL, 0);
    IrValueId value = emit_with(builder, IR_VA_ARG, expr->type->scalar, signature, list, place);
    ir_value(builder->func, value)->flags |= sign_flag(expr->type);
    return place.index ? place : value;
}
