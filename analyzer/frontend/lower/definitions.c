/* External definitions (C17 6.9): a function's entry and end, or an object's contents. */
#include "analyzer/frontend/lower/internal.h"

#include <string.h>

/* C17 6.9.1: without a prototype, arguments arrive promoted and are converted on entry. */
static const AstType *arriving_type(const Builder *builder, uint32_t index) {
    const AstType *function = builder->definition->symbol->type;
    const AstType *declared = builder->definition->parameters.items[index]->type;
    if (index < function->parameters.count)
        return function->parameters.items[index];
    return declared->scalar == IR_F32 ? builder->basic->double_type
                                      : ast_promoted(builder->basic, declared, NULL);
}

static void set_signature(Builder *builder) {
    const AstDefinition *definition = builder->definition;
    AstType function = *definition->symbol->type;
    function.has_prototype = true;
    const AstType **types = ARENA_ARRAY(builder->arena, const AstType *, definition->parameters.count);
    for (uint32_t i = 0; i < definition->parameters.count; i++)
        types[i] = arriving_type(builder, i);
    builder->unit->module->symbols.items[builder->func->symbol].signature =
        signature_index(builder->unit, &function, function.element, types, definition->parameters.count);
}

static void receive_parameter(Builder *builder, uint32_t index) {
    const AstVariable *parameter = builder->definition->parameters.items[index];
    const AstType *type = arriving_type(builder, index);
    Context outer = enter(builder, (AstOrigin){parameter->origin.place, IR_SYNTHETIC});
    IrValue shape = {.op = IR_PARAMETER,
                     .type = ast_is_scalar(type) ? type->scalar : IR_POINTER,
                     .flags = sign_flag(type),
                     .immediate = index};
    IrValueId value = emit_value(builder, shape, NULL, 0);
    if (ast_is_scalar(type) && type->kind != AST_POINTER)
        value = convert(builder, (Operand){value, type}, parameter->type);
    store(builder, (Object){parameter->slot, parameter->type, NULL}, value);
    note_passed_type(builder, type);
    builder->context = outer;
}

/* C17 5.1.2.2.3: main returns 0 from its closing brace. */
static void return_at_closing_brace(Builder *builder) {
    const AstSymbol *symbol = builder->definition->symbol;
    run_cleanups(builder);
    if (!is_reached(builder))
        return;
    bool is_main = strcmp(symbol->name, "main") == 0 && symbol->type->element->kind == AST_INTEGER;
    IrValueId value =
        is_main ? emit_constant(builder, symbol->type->element->scalar, 0) : missing_result(builder);
    emit_terminator(builder, (IrValue){.op = IR_RETURN}, value);
}

/* The entry block holds the slots and the parameters. It stays open for more slots until the end. */
static void lower_function(Builder *builder) {
    const AstDefinition *definition = builder->definition;
    enter(builder, (AstOrigin){definition->symbol->place, 0});
    set_signature(builder);
    for (uint32_t i = 0; i < definition->parameters.count; i++)
        add_variable(builder, definition->parameters.items[i]);
    for (uint32_t i = 0; i < definition->parameters.count; i++)
        receive_parameter(builder, i);
    note_passed_type(builder, definition->symbol->type->element);
    AstLabel start = {.block = ir_add_block(builder->func)};
    builder->block = start.block;
    builder->scope = definition->body->scope;
    lower_statements(builder, definition->body->body);
    enter(builder, (AstOrigin){builder->scope->end, IR_SYNTHETIC});
    return_at_closing_brace(builder);
    lower_dispatch(builder);
    enter(builder, (AstOrigin){definition->symbol->place, IR_SYNTHETIC});
    builder->block = (IrBlockId){0};
    emit_jump(builder, &start);
    for (uint32_t i = 0; i < builder->edges.count; i++)
        ir_add_edge(builder->func, builder->edges.items[i].from, builder->edges.items[i].to->block);
}

bool lower_definition(Lowerer *lowerer, const AstDefinition *definition, Arena *arena) {
    AstSymbol *symbol = definition->symbol;
    uint32_t index = lowerer_use(lowerer, symbol);
    if (!definition->body) {
        lowerer->module->symbols.items[index].alignment = symbol->alignment;
        return define_data(lowerer, index, symbol->type, definition->init);
    }
    Builder builder = {.unit = lowerer,
                       .basic = lowerer->basic,
                       .arena = arena,
                       .definition = definition,
                       .func = ir_func_new(arena, lowerer->module, index)};
    builder.func->span = ast_place_span(definition->place, lowerer->arena);
    lower_function(&builder);
    if (builder.lengths)
        g_hash_table_unref(builder.lengths);
    if (builder.has_failed)
        return false;
    lowerer->module->symbols.items[index].flags |=
        IR_SYMBOL_DEFINED | (definition->is_conditional ? IR_SYMBOL_CONDITIONAL : 0);
    ir_module_define(lowerer->module, builder.func);
    return true;
}
