/* The builtins behind <math.h>'s classification and comparison macros (C17 7.12.3, 7.12.14), signs, and parts
 * of complex numbers. Compilers make these inline, so they must not need the mathematics library. */
#include "analyzer/frontend/lower/internal.h"

#include <math.h>
#include <string.h>

static const char precisions[] = "f l f16 f128";

static IrValueId test(Builder *builder, IrOp op, IrValueId left, IrValueId right) {
    return emit(builder, op, IR_BOOL, 0, left, right);
}

/* The sign is the highest bit, which for the x87's format can only be reached in memory. */
static IrValueId has_sign_bit(Builder *builder, Operand value) {
    Object copy = new_temporary(builder, value.type);
    store(builder, copy, value.id);
    const IrModule *module = builder->unit->module;
    uint64_t position = module->target.is_big_endian ? 0 : ir_type_size(module, value.type->scalar) - 1;
    IrValueId byte =
        emit(builder, IR_LOAD, IR_I8, 0, emit_index(builder, copy.address, position, 1), IR_NO_VALUE);
    return test(builder, IR_SLT, byte, emit_constant(builder, IR_I8, 0));
}

static IrValueId negate_if(Builder *builder, IrValueId condition, Operand value) {
    IrValueId negated = emit(builder, IR_FNEG, value.type->scalar, 0, value.id, IR_NO_VALUE);
    return emit_choice(builder, value.type, condition, negated, value.id);
}

/* Whether the value lies at least `bound` from zero. */
static IrValueId reaches(Builder *builder, Operand value, long double bound) {
    IrValueId above = test(builder, IR_FGE, value.id, emit_real(builder, value.type->scalar, bound));
    return test(builder, IR_OR, above,
                test(builder, IR_FLE, value.id, emit_real(builder, value.type->scalar, -bound)));
}

static IrValueId is_nan(Builder *builder, Operand value) {
    return test(builder, IR_FNE, value.id, value.id);
}

static IrValueId is_finite(Builder *builder, Operand value) {
    IrValueId difference = emit(builder, IR_FSUB, value.type->scalar, 0, value.id, value.id);
    return test(builder, IR_FEQ, difference, difference);
}

static IrValueId is_normal(Builder *builder, Operand value) {
    static const int least_exponents[IR_TYPE_COUNT] = {
        [IR_F16] = -14, [IR_F32] = -126, [IR_F64] = -1022, [IR_F80] = -16382, [IR_F128] = -16382};
    IrValueId is_large = reaches(builder, value, scalbnl(1, least_exponents[value.type->scalar]));
    return test(builder, IR_AND, is_large, is_finite(builder, value));
}

static IrValueId lower_comparison(const BuiltinCall *call) {
    static const struct {
        const char *name;
        IrOp op;
    } comparisons[] = {
        {"isgreater", IR_FGT}, {"isgreaterequal", IR_FGE}, {"isless", IR_FLT}, {"islessequal", IR_FLE}};
    Builder *builder = call->builder;
    Operand left = call->arguments[0];
    Operand right = call->arguments[1];
    for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++)
        if (strcmp(call->name, comparisons[i].name) == 0)
            return test(builder, comparisons[i].op, left.id, right.id);
    if (strcmp(call->name, "islessgreater") == 0) {
        IrValueId is_less = test(builder, IR_FLT, left.id, right.id);
        return test(builder, IR_OR, is_less, test(builder, IR_FGT, left.id, right.id));
    }
    if (strcmp(call->name, "isunordered") != 0)
        return IR_NO_VALUE;
    IrValueId is_left_nan = is_nan(builder, left);
    return test(builder, IR_OR, is_left_nan, is_nan(builder, right));
}

static IrValueId lower_predicate(const BuiltinCall *call) {
    Builder *builder = call->builder;
    Operand value = call->arguments[0];
    if (call->count == 2 && call->arguments[1].type->scalar == value.type->scalar)
        return lower_comparison(call);
    if (strcmp(call->name, "isnan") == 0)
        return is_nan(builder, value);
    if (strcmp(call->name, "isinf") == 0)
        return reaches(builder, value, INFINITY);
    if (strcmp(call->name, "isfinite") == 0)
        return is_finite(builder, value);
    if (strcmp(call->name, "isnormal") == 0)
        return is_normal(builder, value);
    return has_stem(call->name, "signbit", precisions) ? has_sign_bit(builder, value) : IR_NO_VALUE;
}

static IrValueId sign_of_infinity(const BuiltinCall *call) {
    Builder *builder = call->builder;
    Operand value = call->arguments[0];
    IrValueId ends[2];
    for (size_t i = 0; i < 2; i++) {
        IrValueId infinity = emit_real(builder, value.type->scalar, i == 0 ? INFINITY : -INFINITY);
        ends[i] = from_bool(builder, test(builder, IR_FEQ, value.id, infinity), call->type);
    }
    return emit(builder, IR_SUB, call->type->scalar, IR_SIGNED, ends[0], ends[1]);
}

/* The arguments are the answers for a NaN, an infinity, a normal and a subnormal number and zero, then the
 * value. */
static IrValueId classify(const BuiltinCall *call) {
    Builder *builder = call->builder;
    const Operand *answers = call->arguments;
    const Operand value = call->arguments[5];
    IrValueId result = emit_choice(builder, call->type, compare_with_zero(builder, IR_EQ, value),
                                   answers[4].id, answers[3].id);
    result = emit_choice(builder, call->type, is_normal(builder, value), answers[2].id, result);
    result = emit_choice(builder, call->type, reaches(builder, value, INFINITY), answers[1].id, result);
    return emit_choice(builder, call->type, is_nan(builder, value), answers[0].id, result);
}

static IrValueId lower_real(const BuiltinCall *call) {
    Builder *builder = call->builder;
    Operand value = call->arguments[0];
    if (has_stem(call->name, "fabs", precisions))
        return negate_if(builder, has_sign_bit(builder, value), value);
    if (has_stem(call->name, "copysign", precisions) && call->count == 2) {
        IrValueId own = has_sign_bit(builder, value);
        return negate_if(builder, test(builder, IR_XOR, own, has_sign_bit(builder, call->arguments[1])),
                         value);
    }
    if (strcmp(call->name, "isinf_sign") == 0)
        return sign_of_infinity(call);
    IrValueId truth = ast_is_integer(call->type) ? lower_predicate(call) : IR_NO_VALUE;
    return truth.index ? from_bool(builder, truth, call->type) : truth;
}

static IrValueId lower_complex(const BuiltinCall *call) {
    if (has_stem(call->name, "conj", precisions))
        return complex_unary(call->builder, IR_NOT, call->arguments[0]);
    bool is_imaginary = has_stem(call->name, "cimag", precisions);
    if (is_imaginary || has_stem(call->name, "creal", precisions))
        return complex_part(call->builder, call->arguments[0], is_imaginary).id;
    return IR_NO_VALUE;
}

bool lower_floating_builtin(const BuiltinCall *call, IrValueId *result) {
    Context outer = add_flags(call->builder, IR_SYNTHETIC);
    if (strcmp(call->name, "fpclassify") == 0 && call->count == 6)
        *result = classify(call);
    else if (call->count > 0 && call->arguments[0].type->kind == AST_FLOATING)
        *result = lower_real(call);
    else if (call->count > 0 && call->arguments[0].type->kind == AST_COMPLEX)
        *result = lower_complex(call);
    call->builder->context = outer;
    return result->index != 0;
}
