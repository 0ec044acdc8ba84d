/* out-of-bounds: an access leaves its object, or its array within a struct. */
#include "checks/check.h"

#include <inttypes.h>

static bool is_element(const CheckContext *cx, const Use *use, const Overrun *overrun) {
    const IrValue *address = use->site->callee ? NULL : ir_value(cx->func, use->subject);
    if (!address || address->op != IR_INDEX || address->immediate != (IrBits)overrun->size ||
        overrun->size == 0)
        return false;
    const IrValue *array = ir_value(cx->func, ir_operand(cx->func, use->subject, 0));
    return overrun->offset % overrun->size == 0 && overrun->limit % overrun->size == 0 &&
           (array->op != IR_DECAY || array->immediate == (IrBits)overrun->limit);
}

static const char *bytes(const CheckContext *cx, int64_t count) {
    return check_text(cx, "%" PRId64 " byte%s", count, count == 1 ? "" : "s");
}

static void visit_access(CheckContext *cx, const Use *use) {
    Overrun overrun = evidence_of_overrun(cx->flow, use);
    const Evidence *evidence = &overrun.evidence;
    if (!evidence->use)
        return;
    const char *where = overrun.offset < 0 ? "before the start" : "past the end";
    const char *origin = check_origin(cx, evidence);
    if (is_element(cx, use, &overrun)) {
        check_report(cx, evidence, origin,
                     "%s %s %s of its array: the index is %" PRId64 " and the length %" PRId64,
                     check_quote(cx, use_object(cx->flow, use), "the element"), check_is(evidence), where,
                     overrun.offset / overrun.size, overrun.limit / overrun.size);
        return;
    }
    bool is_string = evidence->object->global && evidence->object->global->symbol->flags & IR_SYMBOL_STRING;
    const char *name = overrun.is_in_array || is_string ? NULL : object_name(cx->flow, evidence->object);
    check_report(cx, evidence, origin, "the %s of %s at offset %" PRId64 "%s %s %s of %s, which has %s",
                 use->flags & USE_WRITES ? "write" : "read", bytes(cx, overrun.size), overrun.offset,
                 check_inside(cx, use), evidence->is_certain ? "goes" : "can go", where,
                 check_quote(cx, name, overrun.is_in_array ? "its array" : "its object"),
                 bytes(cx, overrun.limit));
}

const Check check_out_of_bounds = {
    .rule =
        {
            .id = "out-of-bounds",
            .cwe = {125, 787},
            .severity = SEVERITY_ERROR,
            .summary = "An index, a pointer or a library call's length leaves its object.",
            .rationale =
                "The access reads or corrupts whatever lies beside the object. Sizes may be symbolic, and "
                "then the message gives one example. The bad value must come from the code: a constant, a "
                "loop's last iteration, or a guard, mask or contract that admits it.",
            .bad = "int counts[8];\n"
                   "\n"
                   "void count(unsigned level) {\n"
                   "    if (level <= 8)\n"
                   "        counts[level]++;\n"
                   "}\n",
            .good = "int counts[8];\n"
                    "\n"
                    "void count(unsigned level) {\n"
                    "    if (level < 8)\n"
                    "        counts[level]++;\n"
                    "}\n",
        },
    .visit_use = {[USE_ACCESS] = visit_access},
};
