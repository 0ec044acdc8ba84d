/* Accesses that only look as if they left their bounds. */
#include "ir/flow/evidence/extents.h"
#include "ir/flow/walk/memory.h"

enum { MAX_STEPS = 24 };

/* The phi that an address or its index is a few steps from, or no value. */
static IrValueId variable_behind(const IrFunc *func, IrValueId value, unsigned steps) {
    for (IrOp op; op = ir_value(func, value)->op, op != IR_PHI; steps--) {
        bool is_followed = ir_op_has(op, IR_IS_COPY) || ir_op_derives_address(op) || op == IR_SEXT ||
                           op == IR_ZEXT || op == IR_ADD || op == IR_SUB;
        if (!is_followed || steps == 0)
            return IR_NO_VALUE;
        IrValueId index =
            op == IR_INDEX ? variable_behind(func, ir_operand(func, value, 1), steps - 1) : IR_NO_VALUE;
        value = index.index ? index : ir_operand(func, value, 0);
    }
    return value;
}

static bool is_in_loop(const Flow *flow, IrValueId value) {
    return value.index && flow->analysis->cfg->nodes[ir_value(flow->func, value)->block.index].loop;
}

/* The variable of a loop that the access is at, or no value. */
static IrValueId loop_variable(const Flow *flow, const Use *use) {
    IrValueId phi = use->site->callee ? IR_NO_VALUE : variable_behind(flow->func, use->subject, MAX_STEPS);
    return is_in_loop(flow, phi) ? phi : IR_NO_VALUE;
}

/* A loop's variable has its first value, but the code gets to the access only when it has moved, or when the
 * object is larger: it pops only what it has pushed, and counts only up to the length that it has stored. */
static bool is_at_start_of_loop(const Flow *flow, const Use *use, const Term *offset) {
    bool is_before = offset->range.unsigned_min > INT32_MAX;
    IrValueId phi = is_before || term_is_constant(offset) ? loop_variable(flow, use) : IR_NO_VALUE;
    if (!phi.index || !ir_induction(flow->analysis->facts, phi))
        return phi.index && is_before;
    const Term *test = term_atom(use->state.path->literal);
    return !is_before && test->marks & MARK_LOOP_TEST && !term_applies(test, IR_EQ) &&
           test->traits & (TERM_ON_STALE | TERM_ON_UNKNOWN | TERM_ON_ENTRY);
}

bool access_pops_stack(const Flow *flow, const Overrun *overrun) {
    const Evidence *evidence = &overrun->evidence;
    if (overrun->offset >= 0 || !evidence->cause || evidence->cause->callee ||
        !is_in_loop(flow, evidence->use->site->value))
        return false;
    IrValueId phi = loop_variable(flow, evidence->use);
    return phi.index && !ir_induction(flow->analysis->facts, phi) &&
           !is_in_loop(flow, evidence->cause->value);
}

static bool holds_text(const Object *object) {
    for (uint32_t n = 0; n < object->writes.count; n++)
        if (object->writes.items[n]->kind == WRITE_TEXT)
            return true;
    return false;
}

/* A search through a terminated text stops at its end. */
static bool scans_text(const Use *use, const Object *object, Term *offset) {
    if (use->flags & USE_WRITES || !term_equals(use->size, 1) || !(offset->traits & TERM_ON_COUNTER))
        return false;
    Linear linear = linear_of(offset);
    return linear.count == 1 && linear.parts[0].factor == 1 && linear.parts[0].atom->marks & MARK_SEARCH &&
           holds_text(object);
}

/* Code that reads far into one of several texts has found out which it is, in ways that are not followed. */
static bool is_one_of_texts(const Object *object, const Term *guard) {
    return !term_is_constant(guard) && object->global && object->global->symbol->flags & IR_SYMBOL_STRING;
}

bool access_is_doubted(const Flow *flow, const Use *use, const Object *object, Case target) {
    Term *offset = term_displacement(flow->terms, target.leaf);
    return is_one_of_texts(object, target.guard) || is_at_start_of_loop(flow, use, offset) ||
           scans_text(use, object, offset);
}
