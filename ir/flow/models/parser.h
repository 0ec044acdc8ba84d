/* Compiles one statement of the model language into a summary. */
#pragma once

#include "ir/flow/models.h"
#include "ir/flow/summary/summary.h"
#include "ir/flow/terms/term.h"

enum { VALUE_BITS = 64, DESCRIPTOR_BITS = 32, MAX_ARGUMENTS = 3 };

typedef struct {
    const Summary *summary;
    bool is_standard; /* Of the C or POSIX library, whose names a project may use for functions of its own. */
    bool never_returns;
} Model;

struct Models {
    Arena *arena;
    GHashTable *functions; /* From a name to its Model. */
    VECTOR(const Resource *) resources;
    GString *identity;
};

typedef struct {
    const char *name;
    SummaryIndex value;
} Binding;

typedef struct {
    Models *models;
    const char *at;
    char *error; /* The first mistake. After one, parsing reads nothing more and its results are junk. */
    SummaryBuilder builder;
    VECTOR(Binding) bindings; /* The parameters come first. */
    SummaryIndex failed;
    uint64_t identity; /* What `same` and `failed_for` are functions of. */
    unsigned depth;
} Parser;

/* tokens.c */
void parser_fail(Parser *parser, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool parser_accept(Parser *parser, const char *token);
void parser_expect(Parser *parser, const char *token);
const char *parser_name(Parser *parser);
const char *parser_quoted(Parser *parser);
bool parser_number(Parser *parser, uint64_t *number);
void parser_end(Parser *parser);

/* values.c: a value has VALUE_BITS, or is a truth. */
SummaryIndex parse_value(Parser *parser);
uint32_t parse_resource(Parser *parser);

/* Reads `(a, b)` into `values`, whose other entries become 0. */
void parse_arguments(Parser *parser, SummaryIndex values[MAX_ARGUMENTS], unsigned least, unsigned most);

SummaryIndex value_node(Parser *parser, SummaryNode node);
SummaryIndex value_number(Parser *parser, int64_t number);
SummaryIndex value_apply(Parser *parser, IrOp op, unsigned bits, SummaryIndex left, SummaryIndex right);
SummaryIndex value_choice(Parser *parser, SummaryIndex condition, SummaryIndex then, SummaryIndex otherwise);
SummaryIndex value_not(Parser *parser, SummaryIndex value);
SummaryIndex value_as_truth(Parser *parser, SummaryIndex value);
SummaryIndex value_as_number(Parser *parser, SummaryIndex value);
SummaryIndex value_failed(Parser *parser);

/* The bytes that `keyword` loads or stores, or 0 if the model gives no size. */
uint64_t value_as_size(Parser *parser, SummaryIndex value, const char *keyword);

static inline SummaryNode value_at(const Parser *parser, SummaryIndex value) {
    return value ? parser->builder.nodes.items[value - 1] : (SummaryNode){0};
}

/* clauses.c: reads what follows a model's colon. Returns whether the function never returns. */
bool parse_clauses(Parser *parser);
