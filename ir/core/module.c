/* A module's lifetime, and the sizes of types on its target. */
#include "ir/core/module.h"

IrModule *ir_module_new(void) {
    Arena *arena = arena_new();
    IrModule *module = ARENA_NEW(arena, IrModule);
    module->arena = arena;
    return module;
}

void ir_module_free(IrModule *module) {
    if (module)
        arena_free(module->arena);
}

unsigned ir_type_bits(const IrModule *module, IrType type) {
#define TYPE_BITS(name, text, bits) [IR_##name] = (bits),
    static const uint8_t bits[IR_TYPE_COUNT] = {IR_TYPES(TYPE_BITS)};
    return type == IR_POINTER ? module->target.pointer_bits : bits[type];
}

unsigned ir_type_size(const IrModule *module, IrType type) {
    return (ir_type_bits(module, type) + 7) / 8;
}

bool ir_symbol_holds_address(const IrSymbol *symbol) {
    for (uint32_t i = 0; i < symbol->data.count; i++)
        if (!symbol->data.items[i].bytes)
            return true;
    return false;
}
