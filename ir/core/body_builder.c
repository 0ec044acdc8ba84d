/* Turns parsed lines into values. It infers what the text leaves out (types, variables, signatures), and
 * makes the values that operands such as `3`, `@f`, `&x` and a parameter's name stand for. */
#include "ir/core/parsing.h"

#include "ir/core/typing.h"

#include <string.h>

typedef struct {
    BodyParser *body;
    IrFunc *func;
    Lexer *lexer;
    GHashTable *implied;  /* From a variable's index, doubled, to its `local`; and from that plus 1 to its
                             `parameter`. */
    IrValueList preamble; /* What goes at the start of the entry. */
} Builder;

static uint32_t find(GHashTable *table, const char *name) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, name)) - 1;
}

static const ParsedValue *line_named(const Builder *builder, const ParsedOperand *operand) {
    uint32_t index =
        operand->kind == OPERAND_NAME ? find(builder->body->values, operand->token->text) : IR_NO_INDEX;
    return index == IR_NO_INDEX ? NULL : &builder->body->lines.items[index];
}

static uint32_t parameter_named(const Builder *builder, const char *name) {
    uint32_t variable = name[0] == '%' ? find(builder->body->variables, name + 1) : IR_NO_INDEX;
    return variable < ir_func_signature(builder->func)->parameter_count ? variable : IR_NO_INDEX;
}

/* Returns IR_TYPE_COUNT where it is not known yet. */
static IrType type_of(const Builder *builder, const ParsedOperand *operand) {
    if (operand->kind != OPERAND_NAME)
        return operand->kind == OPERAND_CONSTANT ? operand->type : IR_POINTER;
    const ParsedValue *line = line_named(builder, operand);
    if (line)
        return line->shape.type;
    uint32_t parameter = parameter_named(builder, operand->token->text);
    return parameter == IR_NO_INDEX ? IR_TYPE_COUNT
                                    : ir_func_signature(builder->func)->parameters[parameter].type;
}

static IrType or_else(IrType type, IrType otherwise) {
    return type == IR_TYPE_COUNT ? otherwise : type;
}

static IrType default_type(const Builder *builder, const ParsedOperand *operand) {
    bool has_point = operand->kind == OPERAND_CONSTANT && strchr(operand->token->text, '.');
    return or_else(type_of(builder, operand), has_point ? IR_F64 : IR_I32);
}

static const IrSignature *callee_signature(const Builder *builder, const ParsedValue *call) {
    const IrModule *module = builder->func->module;
    if (call->shape.op != IR_CALL || call->operands.count == 0 ||
        call->operands.items[0].kind != OPERAND_SYMBOL)
        return NULL;
    uint32_t symbol = find(builder->body->parser->symbols, call->operands.items[0].token->text);
    if (symbol == IR_NO_INDEX || !(module->symbols.items[symbol].flags & IR_SYMBOL_FUNCTION))
        return NULL;
    return &module->signatures.items[module->symbols.items[symbol].signature];
}

/* The callee's own signature as far as it goes, then the types of the operands. */
static uint32_t infer_signature(const Builder *builder, const ParsedValue *call) {
    IrModule *module = builder->body->parser->module;
    const IrSignature *declared = callee_signature(builder, call);
    IrSignature signature =
        declared ? *declared : (IrSignature){.result.type = or_else(call->shape.type, IR_VOID)};
    VECTOR(IrPassing) parameters = {0};
    for (uint32_t n = 0; n < signature.parameter_count; n++)
        VECTOR_PUSH(module->arena, parameters, signature.parameters[n]);
    bool takes_more = !declared || declared->is_variadic;
    while (takes_more && 1 + parameters.count + signature.result.is_aggregate < call->operands.count)
        VECTOR_PUSH(module->arena, parameters,
                    (IrPassing){.type = default_type(builder, &call->operands.items[parameters.count + 1])});
    signature.parameters = parameters.items;
    signature.parameter_count = parameters.count;
    signature.fixed_count = declared ? declared->fixed_count : parameters.count;
    VECTOR_PUSH(module->arena, module->signatures, signature);
    return module->signatures.count - 1;
}

static const char *variable_in_name(const Builder *builder, const ParsedValue *line) {
    const char *dot = line->name && line->name[0] != '%' ? strchr(line->name, '.') : NULL;
    if (!dot || ir_op_info[line->shape.op].immediate != IR_HAS_VARIABLE ||
        line->shape.immediate != IR_NO_INDEX)
        return NULL;
    return arena_printf(builder->func->arena, "%.*s", (int)(dot - line->name), line->name);
}

static IrType type_from_operands(const Builder *builder, const ParsedValue *line) {
    IrType type = IR_TYPE_COUNT;
    for (uint32_t n = 0; n < line->operands.count; n++)
        if (ir_operand_letter(line->shape.op, n) == '=' || line->shape.op == IR_CONSTANT)
            type = or_else(type, type_of(builder, &line->operands.items[n]));
    return or_else(type, line->name ? IR_I32 : IR_VOID);
}

static IrType infer_type(const Builder *builder, const ParsedValue *line) {
    const IrFunc *func = builder->func;
    IrBits immediate = line->shape.immediate;
    IrImmediateKind kind = ir_op_info[line->shape.op].immediate;
    IrType fixed = ir_letter_type(func->module, ir_op_info[line->shape.op].types[0]);
    if (fixed != IR_TYPE_COUNT)
        return fixed;
    if (kind == IR_HAS_SIGNATURE) {
        const IrPassing *result = &func->module->signatures.items[immediate].result;
        return result->is_aggregate ? IR_VOID : result->type;
    }
    if (kind == IR_HAS_VARIABLE && immediate != IR_NO_INDEX)
        return func->variables.items[immediate].type;
    if (line->shape.op == IR_PARAMETER && immediate < ir_func_signature(func)->parameter_count)
        return ir_func_signature(func)->parameters[immediate].type;
    return type_from_operands(builder, line);
}

static void infer(Builder *builder, ParsedValue *line) {
    IrValue *shape = &line->shape;
    const char *variable = variable_in_name(builder, line);
    if (variable)
        shape->immediate = find(builder->body->variables, variable);
    const ParsedValue *source = line->operands.count ? line_named(builder, &line->operands.items[0]) : NULL;
    if (shape->op == IR_READ && shape->immediate == IR_NO_INDEX && source && source->name[0] != '%' &&
        ir_op_info[source->shape.op].immediate == IR_HAS_VARIABLE)
        shape->immediate = source->shape.immediate;
    if (ir_op_info[shape->op].immediate == IR_HAS_SIGNATURE && shape->immediate == IR_NO_INDEX)
        shape->immediate = infer_signature(builder, line);
    if (shape->type == IR_TYPE_COUNT)
        shape->type = infer_type(builder, line);
    if (variable && shape->immediate == IR_NO_INDEX)
        shape->immediate =
            body_add_variable(builder->body, &(Token){.text = variable, .line = line->line}, shape->type, 0);
}

static IrBits floating_bits(const ParsedOperand *operand, IrType type) {
    double number = g_ascii_strtod(operand->token->text, NULL) * (operand->is_negative ? -1 : 1);
    union {
        float number;
        uint32_t bits;
    } narrow = {(float)number};
    union {
        double number;
        uint64_t bits;
    } wide = {number};
    return type == IR_F32 ? narrow.bits : wide.bits;
}

static IrBits constant_bits(const Builder *builder, const ParsedOperand *operand, IrType type) {
    const Token *token = operand->token;
    if (token->kind == TOKEN_WORD)
        return strcmp(token->text, "true") == 0;
    if ((type == IR_F32 || type == IR_F64) && !g_str_has_prefix(token->text, "0x"))
        return floating_bits(operand, type);
    IrBits bits = lexer_bits(builder->lexer, token);
    return operand->is_negative && type != IR_VOID
               ? -bits & ir_bit_mask(ir_type_bits(builder->func->module, type))
               : bits;
}

/* What the place of operand `n` says of its type, or IR_TYPE_COUNT. */
static IrType expected_type(const Builder *builder, const ParsedValue *line, uint32_t n) {
    const IrFunc *func = builder->func;
    char letter = ir_operand_letter(line->shape.op, n);
    if (letter == '=')
        return line->shape.type;
    if (ir_op_has(line->shape.op, IR_COMPARES) && line->operands.count == 2)
        return type_of(builder, &line->operands.items[1 - n]);
    if (line->shape.op == IR_RETURN)
        return ir_func_signature(func)->result.type;
    if (line->shape.op == IR_CALL && n > 0 &&
        n <= func->module->signatures.items[line->shape.immediate].parameter_count)
        return func->module->signatures.items[line->shape.immediate].parameters[n - 1].type;
    if (line->shape.op == IR_STORE && n == 1 && line->operands.items[0].kind == OPERAND_LOCAL) {
        uint32_t variable = find(builder->body->variables, line->operands.items[0].token->text);
        if (variable != IR_NO_INDEX && func->variables.items[variable].type != IR_VOID)
            return func->variables.items[variable].type;
    }
    return ir_letter_type(func->module, letter);
}

static IrValueId add_to_preamble(Builder *builder, IrValue shape) {
    IrValueId id = ir_add_value(builder->func, (IrBlockId){0}, shape, NULL, 0);
    VECTOR_PUSH(builder->func->arena, builder->preamble, id);
    return id;
}

static void *implied_key(const IrValue *shape) {
    return GUINT_TO_POINTER(2 * (uint32_t)shape->immediate + (shape->op == IR_PARAMETER));
}

static IrValueId implied_value(Builder *builder, IrValue shape) {
    IrValueId id = {GPOINTER_TO_UINT(g_hash_table_lookup(builder->implied, implied_key(&shape)))};
    if (id.index == 0) {
        id = add_to_preamble(builder, shape);
        g_hash_table_insert(builder->implied, implied_key(&shape), GUINT_TO_POINTER(id.index));
    }
    return id;
}

static IrValueId resolve_name(Builder *builder, const ParsedOperand *operand) {
    const ParsedValue *line = line_named(builder, operand);
    if (line)
        return line->id;
    uint32_t parameter = parameter_named(builder, operand->token->text);
    if (parameter != IR_NO_INDEX)
        return implied_value(builder, (IrValue){.op = IR_PARAMETER,
                                                .type = type_of(builder, operand),
                                                .immediate = parameter,
                                                .span = builder->func->variables.items[parameter].span});
    lexer_fail(builder->lexer, operand->token->line, "there is no value '%s'", operand->token->text);
    return IR_NO_VALUE;
}

static IrValueId resolve(Builder *builder, const ParsedValue *line, uint32_t n) {
    Parser *parser = builder->body->parser;
    const ParsedOperand *operand = &line->operands.items[n];
    IrValue shape = {.op = IR_GLOBAL, .type = IR_POINTER, .span = line->shape.span};
    switch (operand->kind) {
    case OPERAND_NAME: return resolve_name(builder, operand);
    case OPERAND_LOCAL:
        shape.op = IR_LOCAL;
        shape.immediate = parser_look_up(parser, builder->body->variables, operand->token, "variable");
        return implied_value(builder, shape);
    case OPERAND_SYMBOL:
        shape.immediate = parser_look_up(parser, parser->symbols, operand->token, "symbol");
        break;
    case OPERAND_CONSTANT:
        shape.op = IR_CONSTANT;
        shape.type =
            or_else(operand->type, or_else(expected_type(builder, line, n), default_type(builder, operand)));
        shape.immediate = constant_bits(builder, operand, shape.type);
        shape.flags = operand->is_negative && ir_type_is_integer(shape.type) ? IR_SIGNED : 0;
        break;
    }
    return line->shape.op == IR_PHI ? add_to_preamble(builder, shape)
                                    : ir_append(builder->func, line->shape.block, shape, NULL, 0);
}

/* Gives the line its ID, with room for operands that may not have theirs yet. */
static void create(Builder *builder, ParsedValue *line) {
    if (line->shape.op == IR_CONSTANT) {
        if (line->operands.count != 1 || line->operands.items[0].kind != OPERAND_CONSTANT)
            lexer_fail(builder->lexer, line->line, "'const' takes one number");
        else
            line->shape.immediate = constant_bits(builder, &line->operands.items[0], line->shape.type);
        line->operands.count = 0;
    }
    const IrValueId *blanks = ARENA_ARRAY(builder->func->arena, IrValueId, line->operands.count);
    line->id = ir_add_value(builder->func, line->shape.block, line->shape, blanks, line->operands.count);
    if (line->shape.op == IR_LOCAL)
        g_hash_table_insert(builder->implied, implied_key(&line->shape), GUINT_TO_POINTER(line->id.index));
}

static void fit_cases(const Builder *builder, const ParsedValue *line) {
    const IrFunc *func = builder->func;
    unsigned bits = ir_type_bits(func->module, ir_value(func, ir_operand(func, line->id, 0))->type);
    const IrSwitch *table = &func->switches.items[line->shape.immediate];
    for (uint32_t i = 0; bits > 0 && i < table->cases.count; i++) {
        table->cases.items[i].low &= ir_bit_mask(bits);
        table->cases.items[i].high &= ir_bit_mask(bits);
    }
}

static void place(Builder *builder, const ParsedValue *line) {
    IrFunc *func = builder->func;
    for (uint32_t n = 0; n < line->operands.count; n++) {
        IrValueId operand = resolve(builder, line, n);
        func->operands.items[ir_value(func, line->id)->first_operand + n] = operand;
    }
    if (line->shape.op == IR_SWITCH)
        fit_cases(builder, line);
    VECTOR_PUSH(func->arena, ir_block(func, line->shape.block)->values, line->id);
}

void body_build_values(BodyParser *body) {
    g_autoptr(GHashTable) implied = g_hash_table_new(NULL, NULL);
    Builder builder = {.body = body, .func = body->func, .lexer = &body->parser->lexer, .implied = implied};
    for (uint32_t i = 0; i < body->lines.count; i++) {
        infer(&builder, &body->lines.items[i]);
        create(&builder, &body->lines.items[i]);
    }
    for (uint32_t i = 0; i < body->lines.count; i++)
        place(&builder, &body->lines.items[i]);
    IrValueList *entry = &body->func->blocks.items[0].values;
    for (uint32_t i = 0; i < entry->count; i++)
        VECTOR_PUSH(body->func->arena, builder.preamble, entry->items[i]);
    *entry = builder.preamble;
}
