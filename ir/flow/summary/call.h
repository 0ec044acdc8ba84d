/* One call, as the routines that give it its effects see it. */
#pragma once

#include "ir/flow/walk/memory.h"

struct Call {
    Flow *flow;
    const Site *site;
    const LinkedSymbol *callee; /* NULL if it is not known. */
    const IrSignature
        *signature;   /* NULL for a call that a callee makes through a pointer; so may its arguments be. */
    Term **arguments; /* The address for an aggregate result comes last. */
    uint32_t count;
    unsigned result_bits; /* 0 if there is no result. */
    bool returns_pointer;
};

/* The value that messages spell for an argument, if this function has one. */
static inline IrValueId call_subject(const Call *call, uint64_t index) {
    return call->signature && index < call->count ? ir_operand(call->flow->func, call->site->value, index + 1)
                                                  : IR_NO_VALUE;
}

/* How the argument is passed, or NULL if no signature says. */
static inline const IrPassing *call_passing(const Call *call, uint64_t index) {
    return call->signature && index < call->signature->parameter_count ? &call->signature->parameters[index]
                                                                       : NULL;
}

/* apply.c: returns the result, or NULL. The state's path becomes NULL if the call does not return. */
Term *summary_apply(const Call *call, const Summary *summary);

/* formats.c: the length of a text that has been cut to fit `size` bytes. */
Term *format_cut_length(Terms *terms, Term *size);
/* `buffer` may be NULL, and a `size` of -1 is no limit. */
void format_print(const Call *call, uint32_t format, Term *buffer, Term *size);
void format_scan(const Call *call, uint32_t index);

/* unknown.c: a call of which only the declaration is known. */
Term *unknown_call(const Call *call);
Term *unknown_result(const Call *call);

/* Records a use of each pointer among the arguments from `first` up to `end`. */
void unknown_use_pointers(const Call *call, uint32_t first, uint32_t end);
/* Other code may take whatever the pointer's objects hold. */
void unknown_keep_contents(Flow *flow, Term *pointer);
/* What unknown code may do with the arguments from `first` on. */
void unknown_arguments(const Call *call, uint32_t first, Term *result);

/* calls.c: the function's model or summary, or NULL. */
const Summary *summary_of(Flow *flow, const LinkedSymbol *function);

/* Leaves a call through a pointer for the callers to resolve, if they can name the pointer. */
void call_defer(Flow *flow, Term *callee, Term *const *arguments, uint32_t count);
