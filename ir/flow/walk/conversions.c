/* Integer conversions. An implicit one is a use, unless what the code does with its value shows that it
 * expects the bits that it gets. */
#include "ir/facts/source.h"
#include "ir/flow/walk/walker.h"

enum { MAX_USERS = 64, MAX_COPIES = 4 };

typedef bool UserTest(const IrFunc *func, IrUse use);

/* Whether the test holds of a user of the value, or of a variable that gets the value. */
static bool has_user(const Walker *walker, IrValueId id, UserTest *test, unsigned depth) {
    IrUseList uses = ir_uses_of(walker->uses, id);
    for (uint32_t n = 0; n < MIN(uses.count, MAX_USERS); n++) {
        IrOp op = ir_value(walker->func, uses.items[n].user)->op;
        bool is_copy = ir_op_has(op, IR_IS_COPY) || op == IR_SEXT || op == IR_ZEXT;
        if (is_copy ? depth > 0 && has_user(walker, uses.items[n].user, test, depth - 1)
                    : test(walker->func, uses.items[n]))
            return true;
    }
    return false;
}

static bool has_zero_beside(const IrFunc *func, IrUse use) {
    const IrValue *other =
        ir_value(func, ir_skip_conversions(func, ir_operand(func, use.user, !use.operand)));
    return other->op == IR_CONSTANT && other->immediate == 0;
}

static bool is_bitwise(IrOp op) {
    return op >= IR_AND && op <= IR_NOT;
}

static bool shifts_right(const IrFunc *func, IrUse use) {
    IrOp op = ir_value(func, use.user)->op;
    return (op == IR_LSHR || op == IR_ASHR) && use.operand == 0;
}

/* A test for the expected count, or for -1, still finds a failure. */
static bool expects_number(const IrFunc *func, IrUse use) {
    IrOp op = ir_value(func, use.user)->op;
    return (op == IR_EQ || op == IR_NE) && !has_zero_beside(func, use);
}

static bool expects_negative(const IrFunc *func, IrUse use) {
    const IrValue *user = ir_value(func, use.user);
    return (user->op == IR_ULT || user->op == IR_ULE) && use.operand == 0 && !(user->flags & IR_MACRO) &&
           has_zero_beside(func, use);
}

static bool expects_end(const IrFunc *func, IrUse use) {
    const IrValue *other =
        ir_compares_integers(ir_value(func, use.user)->op)
            ? ir_value(func, ir_skip_conversions(func, ir_operand(func, use.user, !use.operand)))
            : NULL;
    return other && other->op == IR_CONSTANT &&
           ir_sign_extend(other->immediate, ir_type_bits(func->module, other->type)) == -1;
}

/* Sums, bit operations and equality give the same answer whether or not their operand has wrapped. */
static bool is_only_modular(const Walker *walker, IrValueId id) {
    IrUseList uses = ir_uses_of(walker->uses, id);
    for (uint32_t n = 0; n < uses.count; n++) {
        IrOp op = ir_value(walker->func, uses.items[n].user)->op;
        if (!(op >= IR_ADD && op <= IR_MUL) && !(op >= IR_AND && op <= IR_XOR) && op != IR_EQ &&
            op != IR_NE && op != IR_INDEX)
            return false;
    }
    return true;
}

/* Whether the code works on bits, or writes a constant that has the right ones. */
static bool is_about_bits(const IrFunc *func, const Use *use) {
    IrValueId source = use->subject;
    for (IrOp op; (op = ir_value(func, source)->op) == IR_NEG || (op >= IR_SEXT && op <= IR_RESIGN);)
        source = ir_operand(func, source, 0);
    IrOp op = ir_value(func, source)->op;
    if (op == IR_CONSTANT)
        return fits_either_sign(term_signed(use->left), use->number) ||
               fits_either_sign((int64_t)use->left->value, use->number);
    return is_bitwise(op) || (op == IR_ADD && is_bitwise(ir_value(func, ir_operand(func, source, 0))->op));
}

/* Whether unsigned arithmetic is meant to wrap, or to give a negative number. */
static bool is_meant_to_wrap(const IrFunc *func, IrValueId id, const Use *use) {
    IrOp op = ir_value(func, use->subject)->op;
    bool keeps_width = use->number == use->left->bits;
    if (ir_value(func, id)->flags & IR_UPDATE)
        return keeps_width || !(use->flags & USE_SIGNED);
    return !(use->flags & USE_FROM_SIGNED) && (op == IR_NEG || (op == IR_SUB && keeps_width));
}

bool conversion_is_split(const Use *use) {
    return use->number < use->left->bits && !term_is_constant(use->left) &&
           term_probable(use->left)->marks & MARK_SHIFTED;
}

/* Equal constants are one term, so there the variable's other users have to tell. */
static bool is_variable_shifted(const Walker *walker, const Use *use) {
    return use->number < use->left->bits && ir_value(walker->func, use->subject)->op == IR_READ &&
           has_user(walker, ir_operand(walker->func, use->subject, 0), shifts_right, MAX_COPIES);
}

static bool is_intended(const Walker *walker, IrValueId id, const Use *use) {
    bool is_count = use->number >= 32 && !(use->flags & USE_SIGNED);
    return is_only_modular(walker, id) || is_about_bits(walker->func, use) ||
           is_meant_to_wrap(walker->func, id, use) || conversion_is_split(use) ||
           is_variable_shifted(walker, use) || (is_count && has_user(walker, id, expects_number, MAX_COPIES));
}

static void note_conversion(const Walker *walker, IrValueId id, Term *term, unsigned bits) {
    const IrValue *value = ir_value(walker->func, id);
    Use use = {USE_CONVERT, walker_sign_flags(value), .number = bits, .left = term,
               .subject = ir_operand(walker->func, id, 0)};
    if (use.flags == USE_FROM_SIGNED && has_user(walker, id, expects_negative, MAX_COPIES))
        use.op = (IrOp)USE_TESTS_SIGN;
    else if (bits == 8 && has_user(walker, id, expects_end, MAX_COPIES))
        use.op = (IrOp)USE_TESTS_END;
    if (use.op || !is_intended(walker, id, &use))
        flow_use(walker->flow, use);
}

Term *conversion_walk(const Walker *walker, IrValueId id) {
    const IrValue *value = ir_value(walker->func, id);
    Term *term = walker_operand(walker, id, 0);
    unsigned bits = walker_bits(walker, value->type);
    bool keeps_value = bits > term->bits && (value->flags & IR_SIGNED || !(value->flags & IR_FROM_SIGNED));
    bool is_number = term->bits > 1 && bits > 1 && !(term->traits & TERM_IS_POINTER);
    if ((value->flags & (IR_IMPLICIT | IR_SYNTHETIC)) == IR_IMPLICIT && !keeps_value && is_number)
        note_conversion(walker, id, term, bits);
    if (bits < term->bits && term->traits & TERM_IS_POINTER)
        escape_keep(walker->flow, term);
    return term_resize(walker->flow->terms, term, bits, value->op == IR_SEXT);
}
