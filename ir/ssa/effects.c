/* Looks up what a callee does. */
#include "ir/ssa/effects.h"

#include <string.h>

static bool find_recorded_effects(ProgramView *view, SymbolKey key, IrEffects *effects) {
    /* The final link may replace a weak definition. */
    if (program_symbol(view, key)->symbol->flags & IR_SYMBOL_WEAK)
        return false;
    GBytes *summary = program_summary(view, key);
    if (!summary || g_bytes_get_size(summary) < sizeof *effects)
        return false;
    memcpy(effects, g_bytes_get_data(summary, NULL), sizeof *effects);
    return effects->flags & IR_EFFECTS_KNOWN;
}

IrEffects ir_call_effects(const IrFunc *func, ProgramView *view, IrValueId call) {
    uint32_t callee = ir_direct_callee(func, call);
    IrEffects effects;
    if (view && callee != IR_NO_INDEX &&
        find_recorded_effects(view, program_key(view, func->module, callee), &effects))
        return effects;
    effects = (IrEffects){.reads = UINT32_MAX, .escapes = UINT32_MAX, .flags = IR_EFFECTS_READS_OTHER};
    if (callee == IR_NO_INDEX || !(func->module->symbols.items[callee].flags & IR_SYMBOL_PURE)) {
        effects.writes = UINT32_MAX;
        effects.flags |= IR_EFFECTS_WRITES_OTHER;
    }
    return effects;
}

bool ir_call_never_returns(const IrFunc *func, ProgramView *view, IrValueId call) {
    uint32_t callee = ir_direct_callee(func, call);
    if (callee == IR_NO_INDEX)
        return false;
    if (func->module->symbols.items[callee].flags & IR_SYMBOL_NO_RETURN)
        return true;
    return view && program_symbol(view, program_key(view, func->module, callee))->never_returns;
}
