/* Emits what other files can see of a module, and then whatever that mentions. */
#include "ir/x86/assembly.h"

#include "ir/x86/allocate.h"
#include "ir/x86/apply.h"
#include "ir/x86/data.h"
#include "ir/x86/emit.h"
#include "ir/x86/select.h"

typedef struct {
    X86Symbols symbols;
    const X86Options *options;
    GString *out, *refusals;
} Unit;

static void refuse(const Unit *unit, IrSpan span, const char *function, const char *what) {
    g_string_append_printf(unit->refusals,
                           "%s: error: cannot compile '%s': the back end does not support %s\n",
                           x86_place_text(unit->symbols.arena, unit->symbols.module, span), function, what);
}

static void emit_function(Unit *unit, uint32_t symbol) {
    const IrModule *module = unit->symbols.module;
    Arena *arena = arena_new();
    IrFunc *func = ir_module_open(module, symbol, arena);
    x86_apply_facts(unit->options->analyse(func, unit->options->context), unit->options->checks_facts);
    X86Selection selection = x86_select(func, &unit->symbols);
    if (selection.function) {
        x86_allocate(selection.function);
        x86_emit(selection.function, arena_printf(arena, ".Lssalint.%u", symbol), unit->out);
    } else {
        refuse(unit, selection.span, module->symbols.items[symbol].name, selection.refused);
    }
    arena_free(arena);
}

static bool is_exported(const Unit *unit, const IrSymbol *symbol) {
    return !unit->options->host_symbols && !(symbol->flags & (IR_SYMBOL_INTERNAL | IR_SYMBOL_INLINE_ONLY));
}

static void emit_hooks(const Unit *unit, const IrSymbol *symbol, const char *label) {
    if (unit->options->host_symbols)
        return;
    if (symbol->flags & IR_SYMBOL_CONSTRUCTOR)
        g_string_append_printf(unit->out, "\t.section .init_array,\"aw\"\n\t.balign 8\n\t.quad %s\n", label);
    if (symbol->flags & IR_SYMBOL_DESTRUCTOR)
        g_string_append_printf(unit->out, "\t.section .fini_array,\"aw\"\n\t.balign 8\n\t.quad %s\n", label);
}

static void emit_definition(Unit *unit, uint32_t index, const char *label) {
    const IrSymbol *symbol = &unit->symbols.module->symbols.items[index];
    bool is_function = symbol->flags & IR_SYMBOL_FUNCTION;
    x86_emit_section(symbol, unit->out);
    g_string_append_printf(unit->out, "\t.type %s, @%s\n%s:\n", label, is_function ? "function" : "object",
                           label);
    if (!is_function)
        x86_emit_data(&unit->symbols, symbol, unit->out);
    else if (symbol->body)
        emit_function(unit, index);
    else
        refuse(unit, symbol->span, symbol->name, "a function that was not lowered");
    g_string_append_printf(unit->out, "\t.size %s, .-%s\n", label, label);
    emit_hooks(unit, symbol, label);
}

static void emit_symbol(Unit *unit, uint32_t index) {
    const IrSymbol *symbol = &unit->symbols.module->symbols.items[index];
    const char *label = x86_definition_label(&unit->symbols, index);
    bool is_defined = x86_defines(&unit->symbols, index);
    if (is_defined ? is_exported(unit, symbol) : (symbol->flags & IR_SYMBOL_WEAK) != 0)
        g_string_append_printf(unit->out, "\t.%s %s\n", symbol->flags & IR_SYMBOL_WEAK ? "weak" : "globl",
                               label);
    if (is_defined && symbol->alias_of != IR_NO_INDEX)
        g_string_append_printf(unit->out, "\t.set %s, %s\n", label,
                               x86_reference(&unit->symbols, symbol->alias_of, false).name);
    else if (is_defined)
        emit_definition(unit, index, label);
}

static bool is_root(const Unit *unit, const IrSymbol *symbol) {
    if (unit->options->host_symbols)
        return symbol->body && g_hash_table_contains(unit->options->host_symbols, symbol->link_name);
    return is_exported(unit, symbol) || (symbol->flags & (IR_SYMBOL_CONSTRUCTOR | IR_SYMBOL_DESTRUCTOR));
}

char *x86_compile(const IrModule *module, const X86Options *options, GString *out) {
    Arena *arena = arena_new();
    Unit unit = {.symbols = {.module = module,
                             .arena = arena,
                             .host_symbols = options->host_symbols,
                             .names = ARENA_ARRAY(arena, const char *, module->symbols.count)},
                 .options = options,
                 .out = out,
                 .refusals = g_string_new(NULL)};
    for (uint32_t n = 0; n < module->symbols.count; n++)
        if (x86_defines(&unit.symbols, n) && is_root(&unit, &module->symbols.items[n]))
            x86_definition_label(&unit.symbols, n);
    for (uint32_t n = 0; n < unit.symbols.wanted.count; n++)
        emit_symbol(&unit, unit.symbols.wanted.items[n]);
    if (options->checks_facts)
        x86_emit_check_routine(out);
    g_string_append(out, "\t.section .note.GNU-stack,\"\",@progbits\n");
    arena_free(arena);
    return g_string_free(unit.refusals, unit.refusals->len == 0);
}
