/* Reads the lines of one function: its variables, its blocks and edges, and each value as it is written. */
#include "ir/core/parsing.h"

#include "ir/core/words.h"

#include <string.h>

static Lexer *lexer_of(const BodyParser *body) {
    return &body->parser->lexer;
}

uint32_t body_add_variable(BodyParser *body, const Token *label, IrType type, unsigned flags) {
    IrFunc *func = body->func;
    unsigned size = ir_type_size(func->module, type);
    IrVariable variable = {.name = ir_name_in_label(func->arena, label->text),
                           .type = type,
                           .flags = flags,
                           .size = size,
                           .alignment = MAX(size, 1),
                           .span = {0, label->line, 1, label->line, 1}};
    parser_declare(body->parser, body->variables, label, func->variables.count);
    VECTOR_PUSH(func->arena, func->variables, variable);
    return func->variables.count - 1;
}

static void add_parameter_variables(BodyParser *body, const GPtrArray *names) {
    for (unsigned n = 0; n < names->len && names->pdata[n]; n++) {
        const IrPassing *passing = &ir_func_signature(body->func)->parameters[n];
        unsigned flags = IR_VARIABLE_PARAMETER | (passing->is_signed ? IR_VARIABLE_SIGNED : 0);
        body_add_variable(body, names->pdata[n], passing->is_aggregate ? IR_VOID : passing->type, flags);
        if (passing->is_aggregate)
            body->func->variables.items[n].size = passing->size;
    }
}

static void parse_variable(BodyParser *body) {
    Lexer *lexer = lexer_of(body);
    const Token *label = lexer_take(lexer, TOKEN_WORD);
    lexer_expect(lexer, ":");
    uint32_t index =
        body_add_variable(body, label, lexer_accept(lexer, "aggregate") ? IR_VOID : lexer_type(lexer), 0);
    IrVariable *variable = &body->func->variables.items[index];
    variable->size = lexer_number_after(lexer, "size", UINT64_MAX, variable->size);
    variable->alignment = (uint32_t)lexer_number_after(lexer, "align", UINT32_MAX, variable->alignment);
    variable->flags = lexer_flags(lexer, ir_variable_flag_text, IR_VARIABLE_FLAG_COUNT);
    variable->name = lexer_text_after(lexer, "name", body->func->arena, variable->name);
    variable->span = lexer_span(lexer);
}

static bool sees_label(const Lexer *lexer, uint32_t ahead) {
    return lexer_peek(lexer, ahead)->kind == TOKEN_WORD && lexer_sees(lexer, ahead + 1, ":");
}

/* Blocks are numbered in the order of their labels. The entry needs none. */
static void number_blocks(BodyParser *body) {
    const Lexer *lexer = lexer_of(body);
    for (uint32_t at = 0; lexer_peek(lexer, at)->kind != TOKEN_END && !lexer_sees(lexer, at, "}"); at++)
        if (sees_label(lexer, at) && (at == 0 || lexer_peek(lexer, at - 1)->kind == TOKEN_NEWLINE))
            parser_declare(body->parser, body->blocks, lexer_peek(lexer, at),
                           at ? ir_add_block(body->func).index : 0);
}

static IrBlockId parse_block_name(BodyParser *body) {
    return (IrBlockId){
        parser_look_up(body->parser, body->blocks, lexer_take(lexer_of(body), TOKEN_WORD), "block")};
}

static IrBlockId parse_label(BodyParser *body) {
    Lexer *lexer = lexer_of(body);
    IrBlockId block = parse_block_name(body);
    lexer_expect(lexer, ":");
    for (bool has_more = lexer_accept(lexer, "from"); has_more; has_more = lexer_accept(lexer, ","))
        VECTOR_PUSH(body->func->arena, ir_block(body->func, block)->predecessors, parse_block_name(body));
    return block;
}

static void infer_predecessors(IrFunc *func) {
    bool *is_stated = ARENA_ARRAY(func->arena, bool, func->blocks.count);
    for (uint32_t block = 0; block < func->blocks.count; block++)
        is_stated[block] = func->blocks.items[block].predecessors.count > 0;
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++) {
        const IrBlockList *successors = &ir_block(func, block)->successors;
        for (uint32_t i = 0; i < successors->count; i++)
            if (!is_stated[successors->items[i].index])
                VECTOR_PUSH(func->arena, ir_block(func, successors->items[i])->predecessors, block);
    }
}

static bool sees_word_constant(const Lexer *lexer) {
    return lexer_sees(lexer, 0, "null") || lexer_sees(lexer, 0, "true") || lexer_sees(lexer, 0, "false");
}

static bool sees_operand(const Lexer *lexer) {
    const Token *token = lexer_peek(lexer, 0);
    if (token->kind == TOKEN_WORD)
        return !lexer_sees(lexer, 0, "name") && !lexer_sees(lexer, 0, "at");
    return token->kind == TOKEN_NUMBER || token->kind == TOKEN_SYMBOL || lexer_sees(lexer, 0, "-") ||
           lexer_sees(lexer, 0, "&");
}

static ParsedOperand parse_operand(Lexer *lexer) {
    if (lexer_accept(lexer, "&"))
        return (ParsedOperand){.kind = OPERAND_LOCAL, .token = lexer_take(lexer, TOKEN_WORD)};
    if (lexer_peek(lexer, 0)->kind == TOKEN_SYMBOL)
        return (ParsedOperand){.kind = OPERAND_SYMBOL, .token = lexer_take(lexer, TOKEN_SYMBOL)};
    ParsedOperand operand = {.kind = OPERAND_CONSTANT, .type = lexer_optional_type(lexer)};
    if (sees_word_constant(lexer)) {
        operand.type = lexer_sees(lexer, 0, "null") ? IR_POINTER : IR_BOOL;
        operand.token = lexer_take(lexer, TOKEN_WORD);
    } else if (operand.type == IR_TYPE_COUNT && lexer_peek(lexer, 0)->kind == TOKEN_WORD) {
        operand = (ParsedOperand){.kind = OPERAND_NAME, .token = lexer_take(lexer, TOKEN_WORD)};
    } else {
        operand.is_negative = lexer_accept(lexer, "-");
        operand.token = lexer_take(lexer, TOKEN_NUMBER);
    }
    return operand;
}

static IrOp parse_op(Lexer *lexer) {
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        if (lexer_accept(lexer, ir_op_info[op].text))
            return op;
    lexer_fail_expecting(lexer, "an operation");
    return IR_UNREACHABLE;
}

/* `&x`, which an operand would look like too, is the variable if a comma or nothing else can follow. */
static bool parse_variable_immediate(BodyParser *body, IrValue *shape) {
    Lexer *lexer = lexer_of(body);
    bool is_lone_operand = (shape->op == IR_ASSIGN || shape->op == IR_READ) && !lexer_sees(lexer, 2, ",");
    shape->immediate = IR_NO_INDEX;
    if (is_lone_operand || (!lexer_accept(lexer, "&") && shape->op != IR_LOCAL))
        return false;
    shape->immediate =
        parser_look_up(body->parser, body->variables, lexer_take(lexer, TOKEN_WORD), "variable");
    return true;
}

/* Returns whether there was one to read. */
static bool parse_immediate(BodyParser *body, IrValue *shape) {
    Parser *parser = body->parser;
    Lexer *lexer = &parser->lexer;
    switch (ir_op_info[shape->op].immediate) {
    case IR_HAS_NUMBER: shape->immediate = lexer_number(lexer, UINT64_MAX); return true;
    case IR_HAS_SYMBOL:
        shape->immediate = parser_look_up(parser, parser->symbols, lexer_take(lexer, TOKEN_SYMBOL), "symbol");
        return true;
    case IR_HAS_FIELD:
        shape->immediate = parser_look_up(parser, parser->fields, lexer_take(lexer, TOKEN_WORD), "field");
        return true;
    case IR_HAS_OP: shape->immediate = parse_op(lexer); return true;
    case IR_HAS_VARIABLE: return parse_variable_immediate(body, shape);
    default: return false;
    }
}

static void parse_successor(BodyParser *body, IrBlockId from) {
    VECTOR_PUSH(body->func->arena, ir_block(body->func, from)->successors, parse_block_name(body));
}

/* `positions` maps each target to its place among the successors, plus 1, since cases may share one. */
static uint32_t parse_case_target(BodyParser *body, IrBlockId from, GHashTable *positions) {
    IrBlockList *successors = &ir_block(body->func, from)->successors;
    IrBlockId target = parse_block_name(body);
    if (!g_hash_table_contains(positions, GUINT_TO_POINTER(target.index))) {
        VECTOR_PUSH(body->func->arena, *successors, target);
        g_hash_table_insert(positions, GUINT_TO_POINTER(target.index), GUINT_TO_POINTER(successors->count));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(positions, GUINT_TO_POINTER(target.index))) - 1;
}

static uint32_t parse_cases(BodyParser *body, IrBlockId from) {
    Lexer *lexer = lexer_of(body);
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    IrSwitch table = {.has_default =
                          sees_label(lexer, 0) && lexer_accept(lexer, "default") && lexer_accept(lexer, ":")};
    parse_case_target(body, from, positions);
    while (lexer_accept(lexer, ",")) {
        if (lexer_peek(lexer, 0)->kind == TOKEN_WORD) {
            parse_case_target(body, from, positions);
            continue;
        }
        IrCase range = {.low = lexer_integer(lexer)};
        range.high = lexer_accept(lexer, "to") ? lexer_integer(lexer) : range.low;
        lexer_expect(lexer, ":");
        range.successor = parse_case_target(body, from, positions);
        VECTOR_PUSH(body->func->arena, table.cases, range);
    }
    table.covers_enum = lexer_accept(lexer, "exhaustive");
    VECTOR_PUSH(body->func->arena, body->func->switches, table);
    return body->func->switches.count - 1;
}

static void parse_transfer(BodyParser *body, ParsedValue *value) {
    Lexer *lexer = lexer_of(body);
    if (value->shape.op != IR_JUMP) {
        VECTOR_PUSH(body->func->arena, value->operands, parse_operand(lexer));
        lexer_expect(lexer, ",");
    }
    if (value->shape.op == IR_SWITCH) {
        value->shape.immediate = parse_cases(body, value->shape.block);
        return;
    }
    do
        parse_successor(body, value->shape.block);
    while (lexer_accept(lexer, ","));
}

static void parse_operands(BodyParser *body, ParsedValue *value) {
    Lexer *lexer = lexer_of(body);
    bool has_more = parse_immediate(body, &value->shape) ? lexer_accept(lexer, ",") : sees_operand(lexer);
    for (; has_more; has_more = lexer_accept(lexer, ","))
        VECTOR_PUSH(body->func->arena, value->operands, parse_operand(lexer));
    if (ir_op_info[value->shape.op].immediate == IR_HAS_SIGNATURE)
        value->shape.immediate =
            lexer_sees(lexer, 0, "(") ? parse_signature(body->parser, NULL) : IR_NO_INDEX;
}

static void parse_value(BodyParser *body, IrBlockId block) {
    Lexer *lexer = lexer_of(body);
    ParsedValue value = {.shape.block = block, .line = lexer_peek(lexer, 0)->line};
    if (lexer_sees(lexer, 1, "=")) {
        const Token *name = lexer_take(lexer, TOKEN_WORD);
        parser_declare(body->parser, body->values, name, body->lines.count);
        value.name = name->text;
        lexer_expect(lexer, "=");
    }
    IrOp op = value.shape.op = parse_op(lexer);
    value.shape.type = strchr("vbp", ir_op_info[op].types[0]) ? IR_TYPE_COUNT : lexer_optional_type(lexer);
    if (op == IR_JUMP || op == IR_BRANCH || op == IR_SWITCH)
        parse_transfer(body, &value);
    else
        parse_operands(body, &value);
    value.shape.flags = lexer_flags(lexer, ir_flag_text, IR_FLAG_COUNT);
    value.shape.name = lexer_text_after(lexer, "name", body->func->arena, NULL);
    value.shape.span = lexer_span(lexer);
    VECTOR_PUSH(body->func->arena, body->lines, value);
}

static void parse_lines(BodyParser *body) {
    Lexer *lexer = lexer_of(body);
    body->func->span = lexer_span(lexer);
    for (lexer_end_line(lexer); lexer_accept(lexer, "var"); lexer_end_line(lexer))
        parse_variable(body);
    number_blocks(body);
    for (IrBlockId block = {0}; !lexer->error && !lexer_sees(lexer, 0, "}"); lexer_end_line(lexer)) {
        if (sees_label(lexer, 0))
            block = parse_label(body);
        else
            parse_value(body, block);
    }
    if (body->func->span.end_line == body->func->span.line && body->func->span.end_column == 1)
        body->func->span.end_line = MAX(body->func->span.line, lexer_peek(lexer, 0)->line);
}

void parse_body(Parser *parser, uint32_t symbol, const GPtrArray *parameter_names) {
    Arena *arena = arena_new();
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) blocks = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    BodyParser body = {.parser = parser,
                       .func = ir_func_new(arena, parser->module, symbol),
                       .variables = variables,
                       .blocks = blocks,
                       .values = values};
    add_parameter_variables(&body, parameter_names);
    parse_lines(&body);
    infer_predecessors(body.func);
    if (!parser->lexer.error)
        body_build_values(&body);
    if (!parser->lexer.error)
        ir_module_define(parser->module, body.func);
    arena_free(arena);
}
