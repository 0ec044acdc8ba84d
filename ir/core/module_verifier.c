/* The invariants of a module's tables and symbols. Each returns NULL or what is wrong. */
#include "ir/core/verifier.h"

#include <glib.h>

static bool is_word_width(unsigned bits) {
    return bits == 16 || bits == 32 || bits == 64;
}

static const char *target_problem(const IrModule *module) {
    const IrTarget *target = &module->target;
    bool is_sound = target->triple && is_word_width(target->pointer_bits) &&
                    is_word_width(target->int_bits) && is_word_width(target->long_bits) &&
                    (target->wide_char_bits == 8 || is_word_width(target->wide_char_bits));
    if (!is_sound)
        return "the target has no name, or a type of an impossible width";
    return module->files.count ? NULL : "the module has no file";
}

static bool passing_is_sound(const IrPassing *passing) {
    for (uint32_t i = 0; i < passing->piece_count; i++)
        if (passing->pieces[i].type == IR_VOID || passing->pieces[i].offset >= passing->size)
            return false;
    return !passing->is_aggregate || passing->type == IR_POINTER;
}

static const char *signatures_problem(const IrModule *module) {
    for (uint32_t index = 0; index < module->signatures.count; index++) {
        const IrSignature *signature = &module->signatures.items[index];
        bool is_sound =
            passing_is_sound(&signature->result) && signature->fixed_count <= signature->parameter_count;
        for (uint32_t n = 0; n < signature->parameter_count; n++)
            is_sound &=
                passing_is_sound(&signature->parameters[n]) && signature->parameters[n].type != IR_VOID;
        if (!is_sound)
            return "a signature is malformed";
    }
    return NULL;
}

static const char *initializer_problem(const IrModule *module, const IrSymbol *symbol) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < symbol->data.count; i++) {
        const IrDatum *datum = &symbol->data.items[i];
        if (datum->offset < end || datum->size > symbol->size || datum->offset > symbol->size - datum->size)
            return "the parts of its initializer are out of order, overlap or pass its end";
        end = datum->offset + datum->size;
        if (!datum->bytes && (datum->symbol >= module->symbols.count ||
                              (datum->field != IR_NO_INDEX && datum->field >= module->fields.count)))
            return "its initializer names a symbol or a field that does not exist";
    }
    return NULL;
}

static const char *symbol_problem(const IrModule *module, const IrSymbol *symbol) {
    bool is_function = symbol->flags & IR_SYMBOL_FUNCTION;
    if (symbol->span.line && symbol->span.file >= module->files.count)
        return "it lies in a file that does not exist";
    if (symbol->alias_of != IR_NO_INDEX && symbol->alias_of >= module->symbols.count)
        return "it is an alias of a symbol that does not exist";
    if (is_function && symbol->signature >= module->signatures.count)
        return "its signature does not exist";
    if (symbol->body && !(is_function && symbol->flags & IR_SYMBOL_DEFINED))
        return "it has a body, but is not a defined function";
    return initializer_problem(module, symbol);
}

static char *symbols_fault(const IrModule *module) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t index = 0; index < module->symbols.count; index++) {
        const IrSymbol *symbol = &module->symbols.items[index];
        if (!symbol->name || !symbol->link_name)
            return g_strdup_printf("symbol %u has no name", index);
        bool is_new = g_hash_table_add(names, (void *)symbol->link_name);
        const char *problem = is_new ? symbol_problem(module, symbol) : "its name is taken";
        if (problem)
            return g_strdup_printf("in '%s': %s", symbol->link_name, problem);
    }
    return NULL;
}

static char *body_fault(const IrModule *module, uint32_t symbol) {
    Arena *arena = arena_new();
    const IrFunc *func = ir_module_open(module, symbol, arena);
    const char *problem = func ? ir_verify_func(func) : "the body is damaged";
    char *fault =
        problem ? g_strdup_printf("in '%s': %s", module->symbols.items[symbol].link_name, problem) : NULL;
    arena_free(arena);
    return fault;
}

char *ir_verify_module(const IrModule *module) {
    const char *problem = target_problem(module);
    if (!problem)
        problem = signatures_problem(module);
    char *fault = problem ? g_strdup(problem) : symbols_fault(module);
    for (uint32_t symbol = 0; !fault && symbol < module->symbols.count; symbol++)
        if (module->symbols.items[symbol].body)
            fault = body_fault(module, symbol);
    return fault;
}
