/* lossy-conversion: an implicit conversion changes a value. */
#include "checks/check.h"
#include "ir/facts/source.h"

#include <inttypes.h>

enum { LEAST_ERROR_CODE = -4095 };

static Evidence find_loss(Flow *flow, const Use *use, Term *value) {
    Terms *terms = flow->terms;
    bool is_signed = use->flags & USE_SIGNED;
    bool is_from_signed = use->flags & USE_FROM_SIGNED;
    uint64_t most = ir_word_mask(use->number) >> is_signed;
    Goal too_low = {.op = IR_SGT, term_constant(terms, 64, is_signed ? ~most : 0), value, TRUST_DERIVED};
    Goal too_high = {.op = is_from_signed ? IR_SGT : IR_UGT, value, term_constant(terms, 64, most)};
    Evidence evidence = is_from_signed ? evidence_of_goal(flow, use, too_low, terms->yes) : (Evidence){0};
    return evidence.use || (most >= INT64_MAX && is_from_signed)
               ? evidence
               : evidence_of_goal(flow, use, too_high, terms->yes);
}

/* What getc returns is meant to go into a char. */
static bool is_character(const Use *use, const Term *value) {
    return use->number == 8 && value->range.signed_min >= -1 && value->range.signed_max <= UINT8_MAX &&
           !term_is_constant(value);
}

static bool is_in_loop(const CheckContext *cx, const Use *use) {
    return cx->analysis->cfg->nodes[ir_value(cx->func, use->site->value)->block.index].loop != NULL;
}

/* Where all bits survive, programs pass their own sentinels and packed values through the other sign on
 * purpose. */
static bool is_sign_an_accident(const CheckContext *cx, const Use *use, const Evidence *loss,
                                int64_t number) {
    const Site *cause = loss->cause;
    if (!(use->flags & USE_FROM_SIGNED))
        return loss->is_certain && number > 0 && !(use->site->callee && use->number == 8);
    if (use->site->callee)
        return use->number == 64 && use->left->bits < 64;
    if (use->number == 64 && evidence_needs_failure(loss->condition))
        return true; /* A failure's -1 is no less of an accident with a header's length taken from it. */
    if (cause && cause->callee)
        return (!site_is_inherited(cause) || use->number == 64) && use->left->traits & TERM_HAS_CONSTANT;
    return loss->is_certain && (use->number == 64 || (use->number == 32 && !is_in_loop(cx, use)));
}

/* Any part of a random number is as good as the whole. */
static bool is_random(const Term *value) {
    value = term_applies(value, IR_TRUNC) ? value->a : value;
    return value->kind == TERM_UNKNOWN && value->marks & MARK_BOUNDED && term_equals(value->b, INT32_MAX);
}

/* Where the code has made sure of the high bits, it wants the low ones: the offset within a page, say. */
static bool takes_low_part(Flow *flow, const Use *use, int64_t number) {
    Terms *terms = flow->terms;
    uint64_t low_bits = ir_word_mask(use->number);
    Term *first = term_constant(terms, use->left->bits, (uint64_t)number & ~low_bits);
    Term *last = term_constant(terms, use->left->bits, (uint64_t)number | low_bits);
    Term *is_elsewhere = term_or(terms, term_compare(terms, IR_ULT, use->left, first),
                                 term_compare(terms, IR_UGT, use->left, last));
    return use->number < use->left->bits && !(use->left->traits & TERM_HAS_CONSTANT) &&
           evidence_refutes(flow, use, is_elsewhere);
}

/* Such as -1 for "no limit". */
static bool is_literal_argument(const CheckContext *cx, const Use *use) {
    return use->site->callee && use->subject.index &&
           ir_value(cx->func, ir_skip_conversions(cx->func, use->subject))->op == IR_CONSTANT;
}

/* Error codes are small. A callee's other constants, such as a mark for "undefined", are known by their bits.
 */
static bool is_private_code(const Evidence *loss, int64_t number) {
    return loss->cause && site_is_inherited(loss->cause) && number < LEAST_ERROR_CODE;
}

/* A test for the expected count still finds a failure. */
static bool is_compared_with_count(Flow *flow, const Use *use) {
    enum { MAX_TESTS_SEARCHED = 2 };
    Term *count = term_resize(flow->terms, use->left, use->number, use->flags & USE_FROM_SIGNED);
    uint32_t end =
        count->traits & TERM_ON_FAILURE ? MIN(use->test_count + MAX_TESTS_SEARCHED, flow->tests.count) : 0;
    for (uint32_t n = use->test_count; n < end; n++) {
        const Test *test = &flow->tests.items[n];
        if (test->op == IR_NE && !term_equals(test->right, 0) && test->left->symbols == count->symbols &&
            use->number >= 32)
            return true;
    }
    return false;
}

static bool is_worth_telling(const CheckContext *cx, const Use *use, const Evidence *loss, int64_t number) {
    if (is_private_code(loss, number) || is_compared_with_count(cx->flow, use))
        return false;
    bool keeps_bits = fits_either_sign(ir_signed_word(use->left->bits, number), use->number) ||
                      fits_either_sign(number, use->number);
    if (keeps_bits && (number < 0 || use->number == use->left->bits))
        return !is_literal_argument(cx, use) && is_sign_an_accident(cx, use, loss, number);
    if (keeps_bits)
        return !use->site->callee &&
               ((use->number == 16 && number <= UINT16_MAX) || (loss->is_certain && !is_in_loop(cx, use)));
    return !is_random(use->left) && (loss->is_certain || !use->site->callee);
}

/* A test for a negative number says that the call can give one. */
static bool report_lost_sign(CheckContext *cx, const Use *use) {
    Terms *terms = cx->flow->terms;
    if (use->op != (IrOp)USE_TESTS_SIGN || use->site->callee ||
        ir_value(cx->func, ir_skip_copies(cx->func, use->subject))->op != IR_CALL)
        return false;
    Term *is_negative = term_compare(terms, IR_SLT, use->left, term_constant(terms, use->left->bits, 0));
    Evidence loss = evidence_confirm(cx->flow, use, terms->yes, is_negative, 0);
    if (loss.use)
        check_report(cx, &loss, NULL,
                     "%s is converted to an unsigned type, so the test that follows misses a negative result",
                     check_subject(cx, use, "the result"));
    return loss.use;
}

static bool report_lost_end(CheckContext *cx, const Use *use) {
    Terms *terms = cx->flow->terms;
    const IrRange *range = &use->left->range;
    if (use->op != (IrOp)USE_TESTS_END || use->site->callee || range->signed_min != -1 ||
        range->signed_max != UINT8_MAX || !(use->left->traits & TERM_ON_LIBRARY))
        return false;
    Evidence loss = evidence_confirm(cx->flow, use, terms->yes, terms->yes, 0);
    if (loss.use)
        check_report(cx, &loss, NULL,
                     "%s is converted to 8 bits, so the test that follows cannot tell EOF from the byte 255",
                     check_subject(cx, use, "the result"));
    return loss.use;
}

static void report_loss(CheckContext *cx, const Use *use, const Evidence *loss, int64_t number) {
    const char *text = use->flags & USE_FROM_SIGNED ? check_text(cx, "%" PRId64, number)
                                                    : check_text(cx, "%" PRIu64, (uint64_t)number);
    if (use->flags & USE_FROM_SIGNED && number < LEAST_ERROR_CODE && evidence_needs_failure(loss->condition))
        text = "negative"; /* What was added to the failure's -1 is the solver's choice. */
    check_report(cx, loss, check_origin(cx, loss),
                 "%s %s %s, which changes when it is converted%s to %s type of %u bits",
                 check_subject(cx, use, "the value"), check_is(loss), text, check_inside(cx, use),
                 use->flags & USE_SIGNED ? "a signed" : "an unsigned", use->number);
}

static void visit_conversion(CheckContext *cx, const Use *use) {
    bool can_only_change_sign =
        use->number >= use->left->bits && ir_value(cx->func, use->site->value)->op != IR_FROM_FLOAT;
    if (report_lost_sign(cx, use) || report_lost_end(cx, use) || conversion_is_split(use) ||
        (can_only_change_sign && !(use->left->traits & (TERM_HAS_CONSTANT | TERM_ON_FAILURE))))
        return;
    Term *value = term_resize(cx->flow->terms, use->left, 64, use->flags & USE_FROM_SIGNED);
    Evidence loss = is_character(use, value) ? (Evidence){0} : find_loss(cx->flow, use, value);
    int64_t number = loss.use ? evidence_value(cx->flow, value) : 0;
    if (loss.use && is_worth_telling(cx, use, &loss, number) && !takes_low_part(cx->flow, use, number))
        report_loss(cx, use, &loss, number);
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
                "The program goes on with another number than it computed. A call's result that becomes "
                "unsigned before a test for <= 0, or a char before a test for EOF, is reported too. Casts, "
                "bit operations, unsigned "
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
