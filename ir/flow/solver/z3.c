/* The complete decider: the query as bit-vectors, for Z3. */
#include "ir/flow/solver/problem.h"

#include <z3.h>

/* Z3's resource count is deterministic in a new context, but hardly grows while wide products and quotients
 * are turned into circuits, so those stay unknown. */
enum { RESOURCE_LIMIT = 60000, WIDEST_DIVISION = 32 };

typedef Z3_ast Z3Binary(Z3_context, Z3_ast, Z3_ast);

typedef struct {
    Z3_context context;
    Z3_solver solver;
    const Problem *problem;
    Z3_ast *encoded; /* By node. */
} Encoder;

static Z3Binary *const binary_operations[IR_OP_COUNT] = {
    [IR_ADD] = Z3_mk_bvadd,   [IR_SUB] = Z3_mk_bvsub,   [IR_MUL] = Z3_mk_bvmul,   [IR_SDIV] = Z3_mk_bvsdiv,
    [IR_UDIV] = Z3_mk_bvudiv, [IR_SREM] = Z3_mk_bvsrem, [IR_UREM] = Z3_mk_bvurem, [IR_AND] = Z3_mk_bvand,
    [IR_OR] = Z3_mk_bvor,     [IR_XOR] = Z3_mk_bvxor,   [IR_SHL] = Z3_mk_bvshl,   [IR_LSHR] = Z3_mk_bvlshr,
    [IR_ASHR] = Z3_mk_bvashr, [IR_EQ] = Z3_mk_eq,       [IR_SLT] = Z3_mk_bvslt,   [IR_ULT] = Z3_mk_bvult,
};

static Z3_ast number(const Encoder *encoder, unsigned bits, uint64_t value) {
    Z3_sort sort = Z3_mk_bv_sort(encoder->context, bits);
    return Z3_mk_unsigned_int64(encoder->context, value & (uint64_t)ir_bit_mask(bits), sort);
}

static Z3_ast encode_symbol(const Encoder *encoder, const Term *term) {
    Z3_context context = encoder->context;
    Z3_sort sort = term->bits == 1 ? Z3_mk_bool_sort(context) : Z3_mk_bv_sort(context, term->bits);
    Z3_ast symbol = Z3_mk_fresh_const(context, "v", sort);
    if (term->bits == 1 || ir_range_is_full(&term->range))
        return symbol;
    Z3_ast low = number(encoder, term->bits, term->range.signed_min);
    Z3_ast high = number(encoder, term->bits, term->range.signed_max);
    Z3_solver_assert(context, encoder->solver, Z3_mk_bvsle(context, low, symbol));
    Z3_solver_assert(context, encoder->solver, Z3_mk_bvsle(context, symbol, high));
    if (term->range.unsigned_min > 0)
        Z3_solver_assert(context, encoder->solver,
                         Z3_mk_bvule(context, number(encoder, term->bits, term->range.unsigned_min), symbol));
    return symbol;
}

static bool is_too_costly(const Term *term) {
    bool divides = term->op >= IR_SDIV && term->op <= IR_UREM;
    if (!term_is_constant(term->b))
        return divides || term->op == IR_MUL;
    bool is_power_of_two = (term->b->value & (term->b->value - 1)) == 0;
    return divides && term->bits > WIDEST_DIVISION && !is_power_of_two;
}

static Z3_ast encode_operation(const Encoder *encoder, const Term *term, Z3_ast left, Z3_ast right) {
    Z3_context context = encoder->context;
    switch (term->op) {
    case IR_NEG: return Z3_mk_bvneg(context, left);
    case IR_NOT: return Z3_mk_bvnot(context, left);
    case IR_SEXT: return Z3_mk_sign_ext(context, term->bits - term->a->bits, left);
    case IR_ZEXT: return Z3_mk_zero_ext(context, term->bits - term->a->bits, left);
    case IR_TRUNC: return Z3_mk_extract(context, term->bits - 1, 0, left);
    default: break;
    }
    if (!binary_operations[term->op] || is_too_costly(term))
        return encode_symbol(encoder, term);
    return binary_operations[term->op](context, left, right);
}

static Z3_ast encode(const Encoder *encoder, const Node *node) {
    Z3_context context = encoder->context;
    const Term *term = node->term;
    Z3_ast operands[NODE_MAX_OPERANDS] = {0};
    for (unsigned n = 0; node_has_operand(node, n); n++)
        operands[n] = encoder->encoded[node->operands[n]];
    switch (term->kind) {
    case TERM_CONSTANT:
        if (term->bits == 1)
            return term->value ? Z3_mk_true(context) : Z3_mk_false(context);
        return number(encoder, term->bits, term->value);
    case TERM_NOT: return Z3_mk_not(context, operands[0]);
    case TERM_AND: return Z3_mk_and(context, 2, operands);
    case TERM_CHOICE: return Z3_mk_ite(context, operands[0], operands[1], operands[2]);
    case TERM_OFFSET: return Z3_mk_bvadd(context, operands[0], operands[1]);
    case TERM_APPLY: return encode_operation(encoder, term, operands[0], operands[1]);
    default: return encode_symbol(encoder, term);
    }
}

static void read_example(const Encoder *encoder) {
    Z3_context context = encoder->context;
    Z3_model model = Z3_solver_get_model(context, encoder->solver);
    Z3_model_inc_ref(context, model);
    for (uint32_t n = 0; n < encoder->problem->nodes.count; n++) {
        Node *node = &encoder->problem->nodes.items[n];
        Z3_ast result;
        uint64_t value = 0;
        if (term_is_computed(node->term) ||
            !Z3_model_eval(context, model, encoder->encoded[n], true, &result))
            continue;
        if (node->term->bits == 1)
            value = Z3_get_bool_value(context, result) == Z3_L_TRUE;
        else
            Z3_get_numeral_uint64(context, result, &value);
        node->range = ir_range_constant(node->term->bits, value);
    }
    Z3_model_dec_ref(context, model);
}

static void start(Encoder *encoder) {
    Z3_config config = Z3_mk_config();
    Z3_context context = encoder->context = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(context, NULL);
    encoder->solver = Z3_mk_simple_solver(context);
    Z3_solver_inc_ref(context, encoder->solver);

    Z3_params params = Z3_mk_params(context);
    Z3_params_inc_ref(context, params);
    Z3_params_set_uint(context, params, Z3_mk_string_symbol(context, "rlimit"), RESOURCE_LIMIT);
    Z3_params_set_bool(context, params, Z3_mk_string_symbol(context, "ctrl_c"), false);
    Z3_solver_set_params(context, encoder->solver, params);
    Z3_params_dec_ref(context, params);
}

Verdict z3_decide(Problem *problem) {
    Encoder encoder = {.problem = problem,
                       .encoded = ARENA_ARRAY(problem->arena, Z3_ast, problem->nodes.count)};
    start(&encoder);
    for (uint32_t n = 0; n < problem->nodes.count; n++)
        encoder.encoded[n] = encode(&encoder, &problem->nodes.items[n]);
    for (uint32_t n = 0; n < problem->roots.count; n++)
        Z3_solver_assert(encoder.context, encoder.solver, encoder.encoded[problem->roots.items[n]]);

    Z3_lbool answer = Z3_solver_check(encoder.context, encoder.solver);
    if (answer == Z3_L_TRUE)
        read_example(&encoder);
    Z3_solver_dec_ref(encoder.context, encoder.solver);
    Z3_del_context(encoder.context);
    if (answer == Z3_L_UNDEF)
        return VERDICT_UNDECIDED;
    return answer == Z3_L_TRUE ? VERDICT_POSSIBLE : VERDICT_IMPOSSIBLE;
}
