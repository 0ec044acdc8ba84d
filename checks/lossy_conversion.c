/* lossy-conversion: an implicit conversion changes a value. */
#include "checks/check.h"

#include <inttypes.h>

/* Code that works on bits, or writes a constant that has the right ones, means to keep only the low bits. */
static bool is_about_bits(const CheckContext *cx, const Use *use) {
    if (use->site->callee)
        return false;
    IrValueId source = use->subject;
    for (IrOp op; (op = ir_value(cx->func, source)->op) == IR_NEG || (op >= IR_SEXT && op <= IR_RESIGN);)
        source = ir_operand(cx->func, source, 0);
    bool is_negated = ir_value(cx->func, use->subject)->op == IR_NEG && !(use->flags & USE_FROM_SIGNED);
    IrOp op = ir_value(cx->func, source)->op;
    bool wraps = ir_value(cx->func, use->site->value)->flags & IR_UPDATE && !(use->flags & USE_SIGNED);
    if (op == IR_CONSTANT)
        return use->number == 64 || term_signed(use->left) >> (use->number - 1) == -1 ||
               use->left->value >> use->number == 0;
    return wraps || is_negated || (op >= IR_AND && op <= IR_NOT);
}

static Evidence find_loss(Flow *flow, const Use *use, Term *value) {
    Terms *terms = flow->terms;
    bool is_signed = use->flags & USE_SIGNED, is_from_signed = use->flags & USE_FROM_SIGNED;
    bool is_character = use->number == 8 && value->range.signed_min >= -1 &&
                        value->range.signed_max <= UINT8_MAX && !term_is_constant(value);
    if (is_character)
        return (Evidence){0};
    uint64_t most = ir_word_mask(use->number) >> is_signed;
    Evidence evidence = {0};
    if (is_from_signed)
        evidence = evidence_of_goal(
            flow, use,
            (Goal){.op = IR_SGT, term_constant(terms, 64, is_signed ? ~most : 0), value, TRUST_DERIVED},
            terms->yes);
    /* A program's own error code survives a trip through an unsigned type of its width, such as an
     * enumeration. */
    if (evidence.use && evidence.cause && site_is_inherited(evidence.cause) &&
        use->number == use->left->bits && use->number < 64)
        return (Evidence){0};
    bool counts_down = !is_from_signed && (term_signed(value) < 0 || !term_is_constant(value)) &&
                       use->left->bits == 64 && use->left->range.signed_min < 0 &&
                       use->left->traits & TERM_HAS_CONSTANT;
    if (!evidence.use && !counts_down && (most < INT64_MAX || !is_from_signed))
        evidence = evidence_of_goal(
            flow, use, (Goal){.op = is_from_signed ? IR_SGT : IR_UGT, value, term_constant(terms, 64, most)},
            terms->yes);
    return evidence;
}

static void visit_conversion(CheckContext *cx, const Use *use) {
    if (use->left->bits == 1 || use->number == 1 || is_about_bits(cx, use))
        return;
    Term *value = term_resize(cx->flow->terms, use->left, 64, use->flags & USE_FROM_SIGNED);
    bool only_changes_sign =
        use->number >= use->left->bits && ir_value(cx->func, use->site->value)->op != IR_FROM_FLOAT;
    const Term *source = term_is_extension(use->left) ? use->left->a : use->left;
    if (only_changes_sign && !(source->traits & TERM_HAS_CONSTANT) && !(source->marks & MARK_BOUNDED))
        return;
    Evidence loss = find_loss(cx->flow, use, value);
    if (only_changes_sign && !loss.is_certain &&
        !(loss.cause && loss.cause->callee && use->flags & USE_FROM_SIGNED))
        return;
    bool is_literal =
        loss.cause && !loss.cause->callee && ir_value(cx->func, loss.cause->value)->op == IR_CONSTANT &&
        ir_value(cx->func, loss.cause->value)->span.line == ir_value(cx->func, use->site->value)->span.line;
    if (!loss.use || (is_literal && value->kind == TERM_CHOICE))
        return;
    int64_t number = evidence_value(cx->flow, value);
    bool is_wrapped_negative = !(use->flags & USE_FROM_SIGNED) && use->flags & USE_SIGNED && number < 0 &&
                               use->number < 64 && number >> (use->number - 1) == -1;
    if (is_wrapped_negative)
        return;
    const char *text = use->flags & USE_FROM_SIGNED ? check_text(cx, "%" PRId64, number)
                                                    : check_text(cx, "%" PRIu64, (uint64_t)number);
    check_report(cx, &loss, check_origin(cx, &loss),
                 "%s %s %s, which changes when it is converted%s to %s type of %u bits",
                 check_subject(cx, use, "the value"), check_is(&loss), text, check_inside(cx, use),
                 use->flags & USE_SIGNED ? "a signed" : "an unsigned", use->number);
}

const Check check_lossy_conversion = {
    .rule =
        {
            .id = "lossy-conversion",
            .cwe = {197, 195},
            .severity = SEVERITY_WARNING,
            .summary = "An implicit conversion changes a value, such as a negative error result that is used "
                       "as a size.",
            .rationale =
                "The program goes on with another number than it computed. Casts, bit operations, unsigned "
                "wrap-around and constants such as unsigned mask = -1 state an intent, and are not reported.",
            .bad = "#include <unistd.h>\n"
                   "\n"
                   "size_t receive(int socket, char *buffer, size_t size) {\n"
                   "    return read(socket, buffer, size);\n"
                   "}\n",
            .good = "#include <unistd.h>\n"
                    "\n"
                    "size_t receive(int socket, char *buffer, size_t size) {\n"
                    "    ssize_t count = read(socket, buffer, size);\n"
                    "    return count < 0 ? 0 : count;\n"
                    "}\n",
        },
    .visit_use = {[USE_CONVERT] = visit_conversion},
};
