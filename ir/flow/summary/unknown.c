/* Calls of functions that have neither a body nor a model. Their attributes say a little. */
#include "ir/core/spelling.h"
#include "ir/flow/summary/call.h"

static const IrSymbol no_symbol;

static const IrSymbol *symbol_of(const Call *call) {
    return call->callee ? call->callee->symbol : &no_symbol;
}

/* Attributes count arguments from 1. */
static Term *numbered_argument(const Call *call, unsigned number) {
    bool exists = number > 0 && number <= call->count;
    return exists ? term_resize(call->flow->terms, call->arguments[number - 1], TERM_POINTER_BITS, false)
                  : NULL;
}

Term *unknown_result(const Call *call) {
    if (!call->result_bits)
        return NULL;
    Term *result = term_unknown(call->flow->terms, call->result_bits,
                                call->returns_pointer ? TERM_IS_POINTER : 0, call->site);
    if (symbol_of(call)->flags & IR_SYMBOL_RETURNS_NONNULL)
        result->range = ir_range_unsigned(result->bits, 1, UINT64_MAX);
    return result;
}

/* The attributes do not say who frees the block, or whether it can be null. */
static Term *sized_result(const Call *call, Term *size, Term *count) {
    Flow *flow = call->flow;
    Term *bytes = count ? term_apply(flow->terms, IR_MUL, size, count) : size;
    Term *block = object_new(flow, OBJECT_FRESH, TERM_POINTER_BITS, term_plain(bytes))->term;
    if (symbol_of(call)->flags & IR_SYMBOL_RETURNS_NONNULL)
        return block;
    Term *fails = term_unknown(flow->terms, 1, 0, call->site);
    fails->marks = MARK_MAYBE;
    return term_choice(flow->terms, fails, term_sited(flow->terms, flow->terms->zero, flow->site), block);
}

/* A pure function of at most two numbers gives the same result for the same ones. */
static Term *pure_result(const Call *call) {
    Term shape = {.kind = TERM_FUNCTION, .bits = call->result_bits, .value = call->callee->key};
    shape.traits = TERM_ON_UNKNOWN | (call->returns_pointer ? TERM_IS_POINTER : 0);
    shape.a = call->count > 0 ? term_plain(call->arguments[0]) : NULL;
    shape.b = call->count > 1 ? term_plain(call->arguments[1]) : NULL;
    Term *result = term_node(call->flow->terms, &shape);
    bool reads_memory =
        (shape.a && shape.a->traits & TERM_IS_POINTER) || (shape.b && shape.b->traits & TERM_IS_POINTER);
    return reads_memory || result->depth > TERM_MAX_DEPTH ? unknown_result(call) : result;
}

static Term *result_of(const Call *call) {
    const IrSymbol *symbol = symbol_of(call);
    Term *size = numbered_argument(call, symbol->attributes.alloc_size[0]);
    if (size && call->returns_pointer)
        return sized_result(call, size, numbered_argument(call, symbol->attributes.alloc_size[1]));
    bool is_pure = symbol->flags & IR_SYMBOL_PURE && call->count <= 2 && call->result_bits;
    return is_pure ? pure_result(call) : unknown_result(call);
}

static void require_attributes(const Call *call) {
    const IrAttributes *attributes = &symbol_of(call)->attributes;
    for (uint32_t n = 0; n < MIN(call->count, CHAR_BIT * sizeof attributes->nonnull); n++)
        if (attributes->nonnull >> n & 1 && call->arguments[n]->bits == TERM_POINTER_BITS)
            flow_use(
                call->flow,
                (Use){.kind = USE_HANDLE, .pointer = call->arguments[n], .subject = call_subject(call, n)});
    for (uint32_t n = 0; n < attributes->accesses.count; n++) {
        const IrAccessAttribute *access = &attributes->accesses.items[n];
        Use use = {.kind = USE_ACCESS,
                   .pointer = numbered_argument(call, access->pointer),
                   .size = numbered_argument(call, access->size)};
        use.flags = USE_MAY_BE_EMPTY | (access->writes ? USE_WRITES : USE_READS);
        use.subject = call_subject(call, access->pointer - 1);
        if (use.pointer && use.size && (access->reads || access->writes))
            flow_use(call->flow, use);
    }
}

void unknown_keep_contents(Flow *flow, Term *pointer) {
    Targets targets;
    targets_of(flow, &flow->state, pointer, &targets);
    for (unsigned n = 0; n < targets.count; n++)
        escape_keep_contents(flow, targets.items[n].object);
}

static void pass_argument(const Call *call, uint32_t index, Term *result) {
    Flow *flow = call->flow;
    Term *argument = call->arguments[index];
    const IrPassing *passing = call_passing(call, index);
    if (passing && passing->type == IR_POINTER && (passing->points_to_const || passing->is_aggregate)) {
        if (passing->size != 1)
            unknown_keep_contents(flow, argument);
        return;
    }
    if (argument->traits & TERM_IS_POINTER)
        escape_change(flow, argument);
    escape_lend(flow, argument, result);
}

void unknown_use_pointers(const Call *call, uint32_t first, uint32_t end) {
    for (uint32_t n = first; n < end; n++)
        if (call->arguments[n] && call->arguments[n]->traits & TERM_IS_POINTER)
            flow_use(
                call->flow,
                (Use){.kind = USE_PASS, .pointer = call->arguments[n], .subject = call_subject(call, n)});
}

void unknown_arguments(const Call *call, uint32_t first, Term *result) {
    const IrAttributes *attributes = &symbol_of(call)->attributes;
    uint32_t end = call->signature ? MIN(call->count, call->signature->parameter_count) : call->count;
    if (attributes->printf_format && call->signature &&
        call->signature->fixed_count == attributes->printf_format) {
        end = attributes->printf_format;
        format_print(call, end - 1, NULL, NULL);
    }
    unknown_use_pointers(call, first, end);
    for (uint32_t n = first; n < end && !(symbol_of(call)->flags & IR_SYMBOL_PURE); n++)
        pass_argument(call, n, result);
}

/* A function that is called for no result, and is named for checking, does not return from a failed call's
 * null or from a false condition. */
static void assume_checks(const Call *call) {
    static const char *const words[] = {"assert", "check", "verify", NULL};
    Flow *flow = call->flow;
    if (!call->callee || call->result_bits || call->count == 0 ||
        !ir_name_has_word(call->callee->symbol->name, words))
        return;
    Term *checked = call->arguments[0];
    bool is_truth = !(checked->traits & TERM_IS_POINTER) && checked->range.unsigned_max == 1;
    if (!term_is_constant(checked) &&
        (is_truth || (checked->traits & TERM_IS_POINTER && checked->traits & TERM_ON_FAILURE)))
        VECTOR_PUSH(
            flow->arena, flow->assumptions,
            (Assumption){flow->state.path, term_not(flow->terms, term_is_zero(flow->terms, checked))});
}

Term *unknown_call(const Call *call) {
    Flow *flow = call->flow;
    const IrSymbol *symbol = symbol_of(call);
    require_attributes(call);
    assume_checks(call);
    Term *result = result_of(call);
    unknown_arguments(call, 0, result);
    if (!(symbol->flags & (IR_SYMBOL_PURE | IR_SYMBOL_SYSTEM)))
        escape_reach(flow, call->callee && !call->callee->is_defined ? REACH_EXTERNAL : REACH_ALL);
    return result;
}
