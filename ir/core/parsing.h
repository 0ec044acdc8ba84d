/* What the parts of the text parser share: parser.c reads declarations, body_parser.c reads a function's
 * lines, and body_builder.c turns those into values once every name is known. */
#pragma once

#include "ir/core/function.h"
#include "ir/core/lexer.h"

typedef struct {
    Lexer lexer;
    IrModule *module;
    GHashTable *symbols, *fields; /* From a name to its index plus 1. */
} Parser;

typedef enum { OPERAND_NAME, OPERAND_SYMBOL, OPERAND_LOCAL, OPERAND_CONSTANT } OperandKind;

typedef struct {
    OperandKind kind;
    const Token *token;
    IrType type; /* A constant's; IR_TYPE_COUNT if the text does not say. */
    bool is_negative;
} ParsedOperand;

/* One line of a body. Its shape's type is IR_TYPE_COUNT, and a call's signature IR_NO_INDEX, until
 * inferred. */
typedef struct {
    IrValue shape;
    const char *name;
    uint32_t line;
    VECTOR(ParsedOperand) operands; /* For `const`, its number. */
    IrValueId id;
} ParsedValue;

typedef struct {
    Parser *parser;
    IrFunc *func;
    GHashTable *variables, *blocks, *values; /* From a name to its index plus 1; for values, among `lines`. */
    VECTOR(ParsedValue) lines;
} BodyParser;

/* Returns the index that the table has for the token's text. Else it fails, naming `what`, and returns 0. */
uint32_t parser_look_up(Parser *parser, GHashTable *table, const Token *name, const char *what);

/* Fails if the table has the name already. */
void parser_declare(Parser *parser, GHashTable *table, const Token *name, uint32_t index);

/* Adds the signature to the module. If `names` is not NULL, it receives each parameter's name token, or
 * NULL. */
uint32_t parse_signature(Parser *parser, GPtrArray *names);

/* Reads from after the opening brace to the closing one, and defines the symbol. */
void parse_body(Parser *parser, uint32_t symbol, const GPtrArray *parameter_names);

uint32_t body_add_variable(BodyParser *body, const Token *label, IrType type, unsigned flags);
void body_build_values(BodyParser *body);
