/* The expressions of the model language. */
#include "ir/flow/models/parser.h"

#include <string.h>

enum { MAX_NESTING = 40, MAX_NODES = 500 };

SummaryIndex value_node(Parser *parser, SummaryNode node) {
    if (parser->builder.nodes.count < MAX_NODES)
        return summary_add_node(&parser->builder, node);
    parser_fail(parser, "the model is too long");
    return 0;
}

SummaryIndex value_number(Parser *parser, int64_t number) {
    return value_node(parser, (SummaryNode){.kind = TERM_CONSTANT, .bits = VALUE_BITS, .value = number});
}

SummaryIndex value_apply(Parser *parser, IrOp op, unsigned bits, SummaryIndex left, SummaryIndex right) {
    return value_node(parser,
                      (SummaryNode){.kind = TERM_APPLY, .op = op, .bits = bits, .operands = {left, right}});
}

SummaryIndex value_as_number(Parser *parser, SummaryIndex value) {
    return !value || value_at(parser, value).bits == VALUE_BITS
               ? value
               : value_apply(parser, IR_SEXT, VALUE_BITS, value, 0);
}

SummaryIndex value_as_truth(Parser *parser, SummaryIndex value) {
    return value_at(parser, value).bits == 1 ? value
                                             : value_apply(parser, IR_NE, 1, value, value_number(parser, 0));
}

SummaryIndex value_not(Parser *parser, SummaryIndex value) {
    return value_node(
        parser, (SummaryNode){.kind = TERM_NOT, .bits = 1, .operands = {value_as_truth(parser, value)}});
}

SummaryIndex value_choice(Parser *parser, SummaryIndex condition, SummaryIndex then, SummaryIndex otherwise) {
    SummaryNode node = {.kind = TERM_CHOICE, .bits = VALUE_BITS};
    node.operands[0] = value_as_truth(parser, condition);
    node.operands[1] = value_as_number(parser, then);
    node.operands[2] = value_as_number(parser, otherwise);
    return value_node(parser, node);
}

SummaryIndex value_failed(Parser *parser) {
    SummaryNode node = {.kind = TERM_UNKNOWN, .bits = 1, .traits = TERM_ON_LIBRARY | TERM_ON_FAILURE};
    return parser->failed = parser->failed ? parser->failed : value_node(parser, node);
}

uint32_t parse_resource(Parser *parser) {
    const char *name = parser_name(parser);
    for (uint32_t index = parser->models->resources.count; index > 0; index--)
        if (strcmp(models_resource(parser->models, index)->name, name) == 0)
            return index;
    parser_fail(parser, "there is no resource '%s'", name);
    return 0;
}

uint64_t value_as_size(Parser *parser, SummaryIndex value, const char *keyword) {
    SummaryNode size = value_at(parser, value);
    bool is_scalar = size.kind == TERM_CONSTANT && size.value >= 1 && size.value <= VALUE_BITS / CHAR_BIT;
    if (value && !is_scalar)
        parser_fail(parser, "'%s' takes a size from 1 to 8", keyword);
    return size.value;
}

void parse_arguments(Parser *parser, SummaryIndex values[MAX_ARGUMENTS], unsigned least, unsigned most) {
    values[0] = values[1] = values[2] = 0;
    parser_expect(parser, "(");
    if (least == 0 && parser_accept(parser, ")"))
        return;
    for (unsigned n = 0; n < most && (n == 0 || parser_accept(parser, ",")); n++)
        values[n] = value_as_number(parser, parse_value(parser));
    if (least > 0 && !values[least - 1])
        parser_fail(parser, "expected %u arguments", least);
    parser_expect(parser, ")");
}

static SummaryIndex parse_new(Parser *parser) {
    parser_expect(parser, "(");
    uint32_t resource = parse_resource(parser);
    SummaryIndex size = parser_accept(parser, ",") ? value_as_number(parser, parse_value(parser)) : 0;
    parser_expect(parser, ")");
    if (parser->error)
        return 0;
    unsigned bits = models_resource(parser->models, resource)->kind == RESOURCE_IS_DESCRIPTOR
                        ? DESCRIPTOR_BITS
                        : VALUE_BITS;
    SummaryIndex object = value_node(
        parser,
        (SummaryNode){
            .kind = TERM_OBJECT, .op = OBJECT_FRESH, .bits = bits, .operands = {size}, .value = resource});
    summary_add_effect(&parser->builder, (SummaryEffect){.kind = EFFECT_ACQUIRE, .operands = {object}});
    if (size)
        summary_add_effect(&parser->builder,
                           (SummaryEffect){EFFECT_WRITE, WRITE_UNDEFINED, .operands = {object}});
    return object;
}

static SummaryIndex parse_load(Parser *parser) {
    SummaryIndex values[MAX_ARGUMENTS];
    parse_arguments(parser, values, 1, 2);
    uint64_t size = value_as_size(parser, values[1], "load");
    SummaryNode node = {.kind = TERM_ENTRY, .operands = {values[0]}, .value = size};
    node.bits = values[1] ? CHAR_BIT * size : TERM_POINTER_BITS;
    node.traits = values[1] ? 0 : TERM_IS_POINTER;
    return value_node(parser, node);
}

static SummaryIndex parse_minimum(Parser *parser) {
    SummaryIndex values[MAX_ARGUMENTS];
    parse_arguments(parser, values, 2, 2);
    return value_choice(parser, value_apply(parser, IR_ULT, 1, values[0], values[1]), values[0], values[1]);
}

/* The functions that are one node each. */
static const struct {
    const char *name;
    unsigned least, most;
    SummaryNode node;
} functions[] = {
    {"failed_for", 1, 1, {TERM_FUNCTION, .bits = 1, .traits = TERM_ON_LIBRARY | TERM_ON_FAILURE}},
    {"maybe", 0, 0, {TERM_UNKNOWN, .bits = 1, .marks = MARK_VAGUE, .traits = TERM_ON_UNKNOWN}},
    {"any", 0, 2, {TERM_UNKNOWN, .bits = VALUE_BITS, .marks = MARK_BOUNDED, .traits = TERM_ON_LIBRARY}},
    {"within", 2, 2, {TERM_UNKNOWN, .bits = VALUE_BITS, .traits = TERM_ON_LIBRARY}},
    {"pointer",
     0,
     0,
     {TERM_UNKNOWN, UNKNOWN_NONZERO, VALUE_BITS, .traits = TERM_ON_LIBRARY | TERM_IS_POINTER}},
    {"static", 0, 0, {TERM_OBJECT, OBJECT_LIBRARY, .bits = VALUE_BITS}},
    {"errno", 0, 0, {TERM_OBJECT, OBJECT_ERRNO, .bits = VALUE_BITS}},
    {"same", 1, 2, {TERM_FUNCTION, .bits = VALUE_BITS, .traits = TERM_ON_UNKNOWN}},
    {"compare", 2, 2, {TERM_FUNCTION, FUNCTION_COMPARE, 32, .traits = TERM_ON_LIBRARY}},
    {"length", 1, 1, {TERM_LENGTH, .bits = VALUE_BITS, .value = 1}},
    {"wide_length", 1, 1, {TERM_LENGTH, .bits = VALUE_BITS, .value = 0}}, /* The target gives the width. */
    {"wide", 0, 0, {TERM_INPUT, INPUT_WIDE_SIZE, VALUE_BITS, .value = 0}},
};

static SummaryIndex parse_function(Parser *parser, const char *name) {
    for (size_t n = 0; n < G_N_ELEMENTS(functions); n++) {
        if (strcmp(functions[n].name, name) != 0)
            continue;
        SummaryIndex values[MAX_ARGUMENTS];
        parse_arguments(parser, values, functions[n].least, functions[n].most);
        SummaryNode node = functions[n].node;
        if (node.kind == TERM_UNKNOWN && values[0] && !values[1])
            parser_fail(parser, "'%s' takes two bounds", name);
        node.operands[0] = values[0];
        node.operands[1] = values[1];
        node.value = node.kind == TERM_FUNCTION ? parser->identity : node.value;
        return value_node(parser, node);
    }
    parser_fail(parser, "'%s' is no parameter and no known value", name);
    return 0;
}

static SummaryIndex parse_named(Parser *parser) {
    const char *name = parser_name(parser);
    for (uint32_t n = parser->bindings.count; n-- > 0;)
        if (strcmp(parser->bindings.items[n].name, name) == 0)
            return parser->bindings.items[n].value;
    if (strcmp(name, "failed") == 0)
        return value_failed(parser);
    if (strcmp(name, "new") == 0)
        return parse_new(parser);
    if (strcmp(name, "load") == 0)
        return parse_load(parser);
    return strcmp(name, "min") == 0 ? parse_minimum(parser) : parse_function(parser, name);
}

static SummaryIndex parse_operand(Parser *parser) {
    uint64_t number;
    SummaryIndex value = 0;
    if (++parser->depth > MAX_NESTING) {
        parser_fail(parser, "the expression is nested too deeply");
    } else if (parser_accept(parser, "!")) {
        value = value_not(parser, parse_operand(parser));
    } else if (parser_accept(parser, "-")) {
        value =
            parser_number(parser, &number)
                ? value_number(parser, (int64_t)-number)
                : value_apply(parser, IR_NEG, VALUE_BITS, value_as_number(parser, parse_operand(parser)), 0);
    } else if (parser_accept(parser, "(")) {
        value = parse_value(parser);
        parser_expect(parser, ")");
    } else {
        value = parser_number(parser, &number) ? value_number(parser, (int64_t)number) : parse_named(parser);
    }
    parser->depth--;
    return value;
}

/* A higher level binds tighter. A sign comes before those that it starts with. */
enum { LAST_LOGICAL_LEVEL = 1 };

static const struct {
    const char *sign;
    unsigned level;
    IrOp op;
} operators[] = {{"||", 0, IR_OR}, {"&&", 1, IR_AND}, {"|", 2, IR_OR},   {"&", 3, IR_AND}, {"==", 4, IR_EQ},
                 {"!=", 4, IR_NE}, {"<=", 5, IR_SLE}, {">=", 5, IR_SGE}, {"<", 5, IR_SLT}, {">", 5, IR_SGT},
                 {"+", 6, IR_ADD}, {"-", 6, IR_SUB},  {"*", 7, IR_MUL},  {"/", 7, IR_SDIV}};

static SummaryIndex parse_binary(Parser *parser, unsigned lowest) {
    SummaryIndex left = parse_operand(parser);
    for (size_t n = 0; n < G_N_ELEMENTS(operators);) {
        if (operators[n].level < lowest || !parser_accept(parser, operators[n].sign)) {
            n++;
            continue;
        }
        bool is_logical = operators[n].level <= LAST_LOGICAL_LEVEL;
        SummaryIndex (*convert)(Parser *, SummaryIndex) = is_logical ? value_as_truth : value_as_number;
        left = convert(parser, left);
        SummaryIndex right = convert(parser, parse_binary(parser, operators[n].level + 1));
        left = value_apply(parser, operators[n].op,
                           is_logical || ir_compares_integers(operators[n].op) ? 1 : VALUE_BITS, left, right);
        n = 0;
    }
    return left;
}

SummaryIndex parse_value(Parser *parser) {
    SummaryIndex condition = parse_binary(parser, 0);
    if (!parser_accept(parser, "?"))
        return condition;
    parser->depth++;
    SummaryIndex then = parse_value(parser);
    parser_expect(parser, ":");
    SummaryIndex otherwise = parse_value(parser);
    parser->depth--;
    return value_choice(parser, condition, then, otherwise);
}
