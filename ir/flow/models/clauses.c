/* The clauses of the model language: each is some requirements and an effect. */
#include "ir/flow/models/parser.h"

#include <string.h>

typedef struct {
    const char *name;
    unsigned least, most; /* Of its arguments. */
    unsigned
        access; /* Of UseFlag: what it does at its first argument, for as many bytes as the second says. */
    bool has_effect;
    SummaryEffect effect; /* Its operands are the arguments. */
} Clause;

#define DOES(...) true, {.kind = __VA_ARGS__}

static const Clause clauses[] = {
    {"reads", 1, 2, .access = USE_READS},
    {"reads_string", 1, 2, .access = USE_READS | USE_STRING},
    {"reads_wide_string", 1, 2, .access = USE_READS | USE_STRING | USE_WIDE},
    {"writes", 1, 2, USE_WRITES, DOES(EFFECT_WRITE, WRITE_UNKNOWN)},
    {"writes_raw", 2, 2, USE_WRITES, DOES(EFFECT_WRITE, WRITE_RAW)},
    {"writes_string", 2, 3, USE_WRITES, DOES(EFFECT_WRITE, WRITE_TEXT)},
    {"writes_characters", 2, 2, USE_WRITES, DOES(EFFECT_WRITE, WRITE_SOLID)},
    {"fills", 3, 3, USE_WRITES, DOES(EFFECT_WRITE, WRITE_FILL)},
    {"uses", 1, 1, 0, DOES(EFFECT_USE, USE_HANDLE)},
    {"holds", 2, 2, 0, DOES(EFFECT_HOLD)},
    {"keeps", 1, 1, 0, DOES(EFFECT_KEEP, STATUS_KEPT)},
    {"sends", 2, 2, USE_READS, DOES(EFFECT_KEEP_CONTENTS)},
    {"changes", 1, 1, 0, DOES(EFFECT_CHANGE)},
    {"makes_recursive", 1, 1, 0, DOES(EFFECT_MAKE_RECURSIVE)},
};

static void add(Parser *parser, SummaryEffect effect) {
    enum { MAX_EFFECTS = 200 };
    if (parser->builder.effects.count >= MAX_EFFECTS)
        parser_fail(parser, "the model is too long");
    summary_add_effect(&parser->builder, effect);
}

static void add_access(Parser *parser, unsigned flags, SummaryIndex pointer, SummaryIndex size) {
    add(parser, (SummaryEffect){EFFECT_USE, USE_ACCESS, size ? flags | USE_MAY_BE_EMPTY : flags,
                                .operands = {pointer, size}});
}

static SummaryIndex pointee_size(Parser *parser, SummaryIndex pointer) {
    SummaryNode node = value_at(parser, pointer);
    node.op = INPUT_POINTEE_SIZE;
    return node.kind == TERM_INPUT ? value_node(parser, node) : 0;
}

static void parse_plain(Parser *parser, const Clause *clause) {
    SummaryIndex values[MAX_ARGUMENTS];
    parse_arguments(parser, values, clause->least, clause->most);
    if (clause->access)
        add_access(parser, clause->access, values[0], values[1]);
    if (clause->access == USE_WRITES && !values[1])
        values[1] = pointee_size(parser, values[0]);
    SummaryEffect effect = clause->effect;
    for (unsigned n = 0; n < MAX_ARGUMENTS; n++)
        effect.operands[n] = values[n];
    if (clause->has_effect)
        add(parser, effect);
}

static void parse_copy(Parser *parser, EffectKind kind, bool may_overlap) {
    SummaryIndex values[MAX_ARGUMENTS];
    parse_arguments(parser, values, 3, 3);
    SummaryEffect effect = {kind, .operands = {values[0], values[2], values[1]}};
    add_access(parser, kind == EFFECT_COPY ? 0 : USE_READS | USE_STRING, values[1], values[2]);
    add_access(parser, USE_WRITES, values[0], values[2]);
    if (!may_overlap)
        add(parser, (SummaryEffect){EFFECT_USE, USE_COPY, .operands = {values[0], values[2], values[1]}});
    add(parser, effect);
}

static void parse_store(Parser *parser) {
    SummaryIndex values[MAX_ARGUMENTS];
    parse_arguments(parser, values, 2, 3);
    uint64_t size = value_as_size(parser, values[2], "stores");
    SummaryIndex value = values[2] ? value_apply(parser, IR_TRUNC, CHAR_BIT * size, values[1], 0) : values[1];
    add_access(parser, USE_WRITES, values[0], values[2]);
    add(parser, (SummaryEffect){EFFECT_WRITE, WRITE_VALUE, .operands = {values[0], values[2], value}});
}

static void parse_release(Parser *parser) {
    parser_expect(parser, "(");
    SummaryIndex pointer = value_as_number(parser, parse_value(parser));
    parser_expect(parser, ",");
    add(parser, (SummaryEffect){EFFECT_RELEASE, .operands = {pointer}, .number = parse_resource(parser)});
    parser_expect(parser, ")");
}

static void parse_resize(Parser *parser) {
    SummaryIndex values[MAX_ARGUMENTS];
    parse_arguments(parser, values, 2, 2);
    add(parser, (SummaryEffect){EFFECT_RESIZE,
                                .operands = {values[0], values[1], value_not(parser, value_failed(parser))}});
}

static void parse_lock(Parser *parser, UseKind use, Status status) {
    SummaryIndex values[MAX_ARGUMENTS];
    parse_arguments(parser, values, 1, 1);
    add_access(parser, 0, values[0], 0);
    add(parser, (SummaryEffect){EFFECT_USE, use, .operands = {values[0]}});
    add(parser, (SummaryEffect){EFFECT_LOCK, status, .operands = {values[0]}});
}

static void parse_format(Parser *parser, EffectKind kind) {
    SummaryIndex values[MAX_ARGUMENTS];
    parse_arguments(parser, values, 1, kind == EFFECT_PRINT ? 3 : 1);
    SummaryNode format = value_at(parser, values[0]);
    if (format.kind != TERM_INPUT || (values[1] && !values[2]))
        parser_fail(parser, "expected the format's parameter, and then a buffer and its size or nothing");
    add_access(parser, USE_READS | USE_STRING, values[0], 0);
    add(parser, (SummaryEffect){kind, .operands = {values[1], values[2]}, .number = format.value});
}

static void parse_effects(Parser *parser) {
    for (size_t n = 0; n < G_N_ELEMENTS(clauses); n++)
        if (parser_accept(parser, clauses[n].name)) {
            parse_plain(parser, &clauses[n]);
            return;
        }
    if (parser_accept(parser, "copies"))
        parse_copy(parser, EFFECT_COPY, false);
    else if (parser_accept(parser, "moves"))
        parse_copy(parser, EFFECT_COPY, true);
    else if (parser_accept(parser, "copies_string"))
        parse_copy(parser, EFFECT_COPY_STRING, false);
    else if (parser_accept(parser, "stores"))
        parse_store(parser);
    else if (parser_accept(parser, "releases"))
        parse_release(parser);
    else if (parser_accept(parser, "resizes"))
        parse_resize(parser);
    else if (parser_accept(parser, "locks"))
        parse_lock(parser, USE_LOCK, STATUS_LOCKED);
    else if (parser_accept(parser, "unlocks"))
        parse_lock(parser, USE_UNLOCK, STATUS_UNLOCKED);
    else if (parser_accept(parser, "prints"))
        parse_format(parser, EFFECT_PRINT);
    else if (parser_accept(parser, "scans"))
        parse_format(parser, EFFECT_SCAN);
    else if (parser_accept(parser, "calls_back"))
        add(parser, (SummaryEffect){.kind = EFFECT_REACH, .detail = REACH_ALL});
    else
        parser_fail(parser, "there is no clause '%s'", parser_name(parser));
}

static SummaryIndex parse_condition(Parser *parser) {
    return parser_accept(parser, "if") ? value_as_truth(parser, parse_value(parser)) : 0;
}

/* What makes a new resource is the same under every condition: it exists where the call hands it over. */
static bool makes_resource(const Parser *parser, const SummaryEffect *effect) {
    return value_at(parser, effect->operands[0]).kind == TERM_OBJECT && effect->kind <= EFFECT_ACQUIRE;
}

static void parse_guarded_effects(Parser *parser) {
    uint32_t first = parser->builder.effects.count;
    parse_effects(parser);
    SummaryIndex guard = parse_condition(parser);
    for (uint32_t n = first; n < parser->builder.effects.count; n++) {
        SummaryEffect *effect = &parser->builder.effects.items[n];
        if (!makes_resource(parser, effect))
            effect->guard = guard;
    }
}

static void parse_binding(Parser *parser) {
    Binding binding = {.name = parser_name(parser)};
    parser_expect(parser, "=");
    binding.value = parse_value(parser);
    VECTOR_PUSH(parser->builder.arena, parser->bindings, binding);
}

/* Returns whether it is unconditional. */
static bool parse_exit(Parser *parser) {
    SummaryIndex guard = parse_condition(parser);
    SummaryIndex earlier = parser->builder.header.returns;
    SummaryIndex returns =
        guard ? value_not(parser, guard) : value_node(parser, (SummaryNode){TERM_CONSTANT, .bits = 1});
    parser->builder.header.returns = earlier ? value_apply(parser, IR_AND, 1, earlier, returns) : returns;
    return !guard;
}

typedef struct {
    SummaryIndex value, guard;
} Result;

bool parse_clauses(Parser *parser) {
    VECTOR(Result) results = {0};
    bool never_returns = false;
    do {
        if (parser_accept(parser, "returns")) {
            Result result = {.value = value_as_number(parser, parse_value(parser))};
            result.guard = parse_condition(parser);
            VECTOR_PUSH(parser->builder.arena, results, result);
        } else if (parser_accept(parser, "exits")) {
            never_returns |= parse_exit(parser);
        } else if (parser_accept(parser, "let")) {
            parse_binding(parser);
        } else {
            parse_guarded_effects(parser);
        }
    } while (parser_accept(parser, ";"));

    SummaryIndex result = value_node(parser, (SummaryNode){TERM_UNKNOWN, .bits = VALUE_BITS});
    for (uint32_t n = results.count; n-- > 0;) {
        Result next = results.items[n];
        result = next.guard ? value_choice(parser, next.guard, next.value, result) : next.value;
    }
    parser->builder.header.result = result;
    return never_returns;
}
