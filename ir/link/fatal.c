/* Guesses which functions without a body end the run or jump away, though no attribute says so.
 *
 * Code that calls such a function sees no need to return afterwards, whereas a logger is mostly followed by a
 * return or a goto. A call at the end of an arm could be to anything, so the name has to agree. */
#include "ir/core/spelling.h"
#include "ir/link/linked.h"

/* How many calls must fall through, where the name could also be a logger's. */
enum { LEAST_CALLS_OF_REPORTER = 3 };

static bool has_message(const IrFunc *func, IrValueId call) {
    for (uint32_t n = 1; n < ir_value(func, call)->operand_count; n++) {
        uint32_t symbol = ir_symbol_behind(func, ir_operand(func, call, n));
        if (symbol != IR_NO_INDEX && func->module->symbols.items[symbol].flags & IR_SYMBOL_STRING)
            return true;
    }
    return false;
}

static bool does_nothing(const IrValue *value) {
    return value->op == IR_END_SCOPE || value->op == IR_UNDEFINED;
}

void note_call_ending(Entity *callee, const IrFunc *func, const IrValueList *values, uint32_t position) {
    IrValueId call = values->items[position++];
    while (does_nothing(ir_value(func, values->items[position])))
        position++;
    const IrValue *next = ir_value(func, values->items[position]);
    bool falls_through = (next->op == IR_JUMP || next->op == IR_RETURN) && next->flags & IR_SYNTHETIC;
    bool is_returned = next->op == IR_RETURN && next->operand_count > 0 &&
                       ir_operand(func, values->items[position], 0).index == call.index;
    if (falls_through)
        callee->last_calls += has_message(func, call);
    else if (!is_returned)
        callee->other_calls++;
}

bool is_named_fatal(const IrSymbol *function) {
    static const char *const words[] = {"fatal", "panic", "abort", "throw", "raise", NULL};
    return g_str_has_suffix(function->name, "die") || ir_name_has_word(function->name, words);
}

bool is_presumed_fatal(const Entity *function) {
    static const char *const reports[] = {"error", "fail", NULL};
    const IrSymbol *symbol = function->linked.symbol;
    if (function->linked.is_defined || symbol->flags & IR_SYMBOL_SYSTEM ||
        function->last_calls <= 3 * function->other_calls)
        return false;
    return is_named_fatal(symbol) ||
           (function->last_calls >= LEAST_CALLS_OF_REPORTER && ir_name_has_word(symbol->name, reports));
}
