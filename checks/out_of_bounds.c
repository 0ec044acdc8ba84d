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

static const char *const reasons[] = {
    [OVERRUN_NAMED] = "",
    [OVERRUN_ARGUMENT] = "; a command-line argument can have any length",
    [OVERRUN_CHARACTER] = "; a char above 127 is negative",
    [OVERRUN_LENGTH_PREFIX] = "; the length comes with the data, and is not checked against the room",
};

static const char *describe_element(const CheckContext *cx, const Overrun *overrun, const char *where) {
    return check_text(cx, "%s %s %s of its array: the index is %" PRId64 " and the length %" PRId64,
                      check_quote(cx, use_object(cx->flow, overrun->evidence.use), "the element"),
                      check_is(&overrun->evidence), where, overrun->offset / overrun->size,
                      overrun->limit / overrun->size);
}

static const char *describe_bytes(const CheckContext *cx, const Overrun *overrun, const char *where) {
    const Use *use = overrun->evidence.use;
    const Object *object = overrun->evidence.object;
    bool is_string = object->global && object->global->symbol->flags & IR_SYMBOL_STRING;
    const char *name = overrun->is_in_array || is_string ? NULL : object_name(cx->flow, object);
    name = check_quote(cx, name, overrun->is_in_array ? "its array" : "its object");
    const char *access = use->flags & USE_WRITES || use->kind == USE_COPY ? "write" : "read";
    const char *goes = overrun->evidence.is_certain ? "goes" : "can go";
    if (overrun->is_for_any_size && overrun->offset >= 0)
        return check_text(cx, "the %s%s %s %s past the end of %s, whatever its size is", access,
                          check_inside(cx, use), goes,
                          bytes(cx, overrun->offset + overrun->size - overrun->limit), name);
    return check_text(cx, "the %s of %s at offset %" PRId64 "%s %s %s of %s, which has %s", access,
                      bytes(cx, overrun->size), overrun->offset, check_inside(cx, use), goes, where, name,
                      bytes(cx, overrun->limit));
}

static void visit_access(CheckContext *cx, const Use *use) {
    Overrun overrun = evidence_of_overrun(cx->flow, use);
    if (!overrun.evidence.use)
        return;
    const char *where = overrun.offset < 0 ? "before the start" : "past the end";
    check_report(cx, &overrun.evidence, check_origin(cx, &overrun.evidence), "%s%s",
                 (is_element(cx, use, &overrun) ? describe_element : describe_bytes)(cx, &overrun, where),
                 reasons[overrun.reason]);
}

const Check check_out_of_bounds = {
    .rule =
        {
            .id = "out-of-bounds",
            .cwe = {125, 787},
            .severity = SEVERITY_ERROR,
            .summary = "An index, a pointer or a library call's length leaves its object.",
            .rationale = "The access reads or corrupts whatever lies beside the object. Sizes may be "
                         "symbolic. The bad value must come from the code: a constant, a loop's last "
                         "iteration, or a guard, mask or contract that admits it. Or it comes from outside: "
                         "the length of an argument, an environment variable or a line, a length that is "
                         "read along with its data, or a char that indexes a table of 256.",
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
    .visit_use = {[USE_ACCESS] = visit_access, [USE_COPY] = visit_access},
};
