/* The parts that many messages share. */
#include "checks/check.h"
#include "ir/flow/walk/memory.h"

#include <inttypes.h>

const char *check_quote(const CheckContext *cx, const char *text, const char *fallback) {
    return text ? check_text(cx, "'%s'", text) : fallback;
}

const char *check_subject(const CheckContext *cx, const Use *use, const char *fallback) {
    return check_quote(cx, use_subject(cx->flow, use), fallback);
}

const char *check_pointer(const CheckContext *cx, const Use *use, const char *fallback) {
    return check_quote(cx, use_base(cx->flow, use), fallback);
}

const char *check_action(const CheckContext *cx, const Use *use) {
    if (use->site->callee)
        return check_text(cx, use->subject.index ? "passed to '%s'" : "used in '%s'",
                          use->site->callee->symbol->name);
    if (use->kind == USE_PASS)
        return use->op == IR_RETURN ? "returned" : "passed to a function";
    if (use->op == (IrOp)USE_PRINTS)
        return "printed as a string";
    return use->flags & USE_CALLS ? "called" : "dereferenced";
}

const char *check_inside(const CheckContext *cx, const Use *use) {
    bool is_plain_release = use->kind != USE_ACCESS && use->site->summary && use->site->summary->is_model;
    return use->site->callee && !is_plain_release
               ? check_text(cx, " in '%s'", use->site->callee->symbol->name)
               : "";
}

const char *check_is(const Evidence *evidence) {
    return evidence->is_certain ? "is" : "can be";
}

static const char *describe_gift(const CheckContext *cx, const Evidence *evidence) {
    const Site *failure = evidence_failure(cx->flow, evidence);
    if (failure && failure->value.index == evidence->cause->value.index)
        return "fails here";
    for (uint32_t n = 0; n < cx->flow->writes.count; n++) {
        const Write *write = cx->flow->writes.items[n];
        if (write->kind == WRITE_TEXT && write->value && write->value->site == evidence->cause)
            return check_text(cx, "can give a string of length %" PRId64,
                              evidence_value(cx->flow, write->value));
    }
    return "can give this value";
}

const char *check_origin(const CheckContext *cx, const Evidence *evidence) {
    const Site *cause = evidence->cause;
    if (!cause)
        return NULL;
    if (cause->callee && site_function(cause))
        return check_text(cx, "'%s' %s", site_function(cause), describe_gift(cx, evidence));
    IrOp op = ir_value(cx->func, cause->value)->op;
    if (!cause->callee && (ir_compares_integers(op) || op == IR_SWITCH))
        return "this test allows for the value, but does not stop it";
    bool is_in_use = ir_value(cx->func, cause->value)->span.line ==
                     ir_value(cx->func, evidence->use->site->value)->span.line;
    return is_in_use && !cause->callee ? NULL : "the value comes from here";
}
