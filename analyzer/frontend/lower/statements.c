/* Statements (C17 6.8). Code that nothing reaches is kept, in blocks without predecessors. */
#include "analyzer/frontend/lower/internal.h"

static void jump_unwritten(Builder *builder, AstLabel *to) {
    Context outer = add_flags(builder, IR_SYNTHETIC);
    emit_jump(builder, to);
    builder->context = outer;
}

static void lower_if(Builder *builder, const AstStmt *statement) {
    AstLabel *yes = new_label(builder);
    AstLabel *join = new_label(builder);
    AstLabel *no = statement->otherwise.first ? new_label(builder) : join;
    lower_condition(builder, statement->value, statement->origin.flags & IR_MACRO, yes, no);
    place_label(builder, yes);
    lower_statements(builder, statement->body);
    if (no != join) {
        jump_unwritten(builder, join);
        place_label(builder, no);
        lower_statements(builder, statement->otherwise);
    }
    place_label(builder, join);
}

static void lower_loop_test(Builder *builder, const AstStmt *loop, AstLabel *body) {
    lower_condition(builder, loop->value, IR_LOOP_TEST | (loop->origin.flags & IR_MACRO), body, loop->label);
}

static void lower_while(Builder *builder, const AstStmt *loop) {
    AstLabel *header = new_label(builder);
    AstLabel *body = new_label(builder);
    place_header(builder, header);
    if (loop->value) {
        lower_loop_test(builder, loop, body);
        place_label(builder, body);
    }
    lower_statements(builder, loop->body);
    place_label(builder, loop->repeat);
    if (loop->step)
        lower_effects(builder, loop->step);
    jump_unwritten(builder, header);
    place_label(builder, loop->label);
}

/* do ... while (0) only groups statements, and is no loop. */
static void lower_do(Builder *builder, const AstStmt *loop) {
    bool repeats = loop->value->kind != AST_CONSTANT || loop->value->bits != 0;
    AstLabel *header = new_label(builder);
    if (repeats)
        place_header(builder, header);
    lower_statements(builder, loop->body);
    place_label(builder, loop->repeat);
    if (repeats)
        lower_loop_test(builder, loop, header);
    place_label(builder, loop->label);
}

void emit_switch(Builder *builder, IrValueId value, unsigned flags, const AstCases *cases,
                 AstLabel *fallback) {
    IrSwitch table = {.has_default = cases->default_label != NULL, .covers_enum = cases->covers_enum};
    IrValue shape = {.op = IR_SWITCH, .flags = flags, .immediate = builder->func->switches.count};
    IrBlockId from = emit_terminator(builder, shape, value);
    add_successor(builder, from, cases->default_label ? cases->default_label : fallback);
    uint32_t successor = 0;
    for (uint32_t i = 0; i < cases->cases.count; i++) {
        const AstCase *entry = &cases->cases.items[i];
        if (i == 0 || entry->label != entry[-1].label) {
            add_successor(builder, from, entry->label);
            successor++;
        }
        VECTOR_PUSH(builder->arena, table.cases, (IrCase){entry->low, entry->high, successor});
    }
    VECTOR_PUSH(builder->arena, builder->func->switches, table);
}

static void lower_switch(Builder *builder, const AstStmt *statement) {
    const AstExpr *operand = statement->value;
    IrValueId value = lower_value(builder, operand);
    unsigned flags = sign_flag(operand->type) | (operand->is_constant ? IR_CONFIGURED : 0);
    emit_switch(builder, value, flags, statement->cases, statement->label);
    lower_statements(builder, statement->body);
    place_label(builder, statement->label);
}

static void lower_computed_goto(Builder *builder, const AstStmt *statement) {
    const AstType *word = builder->basic->size_type;
    IrValueId target = lower_value(builder, statement->value);
    if (!builder->dispatch_slot.index)
        builder->dispatch_slot = new_temporary(builder, word).address;
    IrValueId number = emit(builder, IR_REINTERPRET, word->scalar, IR_SYNTHETIC, target, IR_NO_VALUE);
    emit(builder, IR_STORE, IR_VOID, IR_SYNTHETIC, builder->dispatch_slot, number);
    emit_jump(builder, &builder->dispatch);
}

/* One switch serves all computed gotos, so that edges grow with gotos plus labels, and not with their
 * product. */
void lower_dispatch(Builder *builder) {
    if (!builder->dispatch.is_target)
        return;
    AstCases cases = {0};
    for (uint32_t i = 0; i < builder->definition->addressed_labels.count; i++) {
        AstLabel *label = builder->definition->addressed_labels.items[i];
        VECTOR_PUSH(builder->arena, cases.cases, (AstCase){label->number, label->number, label});
    }
    AstLabel *nowhere = new_label(builder);
    place_label(builder, &builder->dispatch);
    emit_switch(builder, load(builder, (Object){builder->dispatch_slot, builder->basic->size_type, NULL}), 0,
                &cases, nowhere);
    place_label(builder, nowhere);
    emit_terminator(builder, (IrValue){.op = IR_UNREACHABLE}, IR_NO_VALUE);
}

IrValueId missing_result(Builder *builder) {
    const AstType *type = builder->definition->symbol->type->element;
    if (type->kind == AST_VOID)
        return IR_NO_VALUE;
    return emit_with(builder, IR_UNDEFINED, ast_is_scalar(type) ? type->scalar : IR_POINTER, IR_NO_INDEX,
                     IR_NO_VALUE, IR_NO_VALUE);
}

static IrValueId lower_result(Builder *builder, const AstExpr *expr) {
    const AstType *type = builder->definition->symbol->type->element;
    if (expr && type->kind != AST_VOID && expr->type->kind != AST_VOID) {
        IrValueId value = lower_value(builder, expr);
        if (!ast_is_aggregate(type) || !builder->definition->has_cleanups)
            return value;
        Object copy = new_temporary(builder, type);
        store(builder, copy, value);
        return copy.address;
    }
    if (expr)
        lower_effects(builder, expr);
    return missing_result(builder);
}

static void lower_return(Builder *builder, const AstStmt *statement) {
    IrValueId value = lower_result(builder, statement->value);
    run_cleanups(builder);
    emit_terminator(builder, (IrValue){.op = IR_RETURN}, value);
}

static void lower_static_local(Builder *builder, const AstStmt *statement) {
    uint32_t symbol = lowerer_use(builder->unit, statement->symbol);
    builder->has_failed |= !define_data(builder->unit, symbol, statement->symbol->type, statement->init);
}

static void lower_statement(Builder *builder, const AstStmt *statement) {
    switch (statement->kind) {
    case AST_EVALUATE:
        if (statement->value)
            lower_effects(builder, statement->value);
        break;
    case AST_DECLARE: declare(builder, statement->variable, statement->init); break;
    case AST_DEFINE: lower_static_local(builder, statement); break;
    case AST_BLOCK:
        builder->scope = statement->scope;
        lower_statements(builder, statement->body);
        close_scope(builder);
        break;
    case AST_IF: lower_if(builder, statement); break;
    case AST_WHILE: lower_while(builder, statement); break;
    case AST_DO: lower_do(builder, statement); break;
    case AST_SWITCH: lower_switch(builder, statement); break;
    case AST_LABEL: place_header(builder, statement->label); break;
    case AST_GOTO:
        leave_for(builder, statement->label);
        emit_jump(builder, statement->label);
        break;
    case AST_COMPUTED_GOTO: lower_computed_goto(builder, statement); break;
    case AST_RETURN: lower_return(builder, statement); break;
    case AST_ASM: lower_assembly(builder, statement->assembly); break;
    }
}

void lower_statements(Builder *builder, AstStmtList list) {
    for (const AstStmt *statement = list.first; statement; statement = statement->next) {
        Context outer = enter(builder, statement->origin);
        lower_statement(builder, statement);
        builder->context = outer;
    }
}
