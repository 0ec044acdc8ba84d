/* The module's symbols and fields. Each enters on its first use. */
#include "analyzer/frontend/lower/internal.h"

Lowerer *lowerer_new(Arena *arena, IrModule *module, const AstBasicTypes *basic, bool wraps) {
    Lowerer *unit = ARENA_NEW(arena, Lowerer);
    *unit = (Lowerer){
        .arena = arena,
        .module = module,
        .basic = basic,
        .wraps = wraps,
        .link_names = g_hash_table_new(g_str_hash, g_str_equal),
        .strings = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .signatures = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
    };
    return unit;
}

void lowerer_free(Lowerer *lowerer) {
    g_hash_table_unref(lowerer->link_names);
    g_hash_table_unref(lowerer->strings);
    g_hash_table_unref(lowerer->signatures);
}

static uint32_t add_symbol(Lowerer *unit, IrSymbol symbol) {
    IrModule *module = unit->module;
    VECTOR_PUSH(module->arena, module->symbols, symbol);
    g_hash_table_insert(unit->link_names, (void *)symbol.link_name, GUINT_TO_POINTER(module->symbols.count));
    return module->symbols.count - 1;
}

static IrSymbol describe_symbol(Lowerer *unit, const AstSymbol *symbol, const char *link_name) {
    const AstType *type = symbol->type;
    IrSymbol entry = {.name = arena_string(unit->module->arena, symbol->name),
                      .link_name = link_name,
                      .flags = symbol->flags,
                      .span = ast_place_span(symbol->place, unit->arena),
                      .alias_of = IR_NO_INDEX,
                      .size = type->size,
                      .alignment = symbol->alignment,
                      .attributes = symbol->attributes};
    if (type->kind == AST_FUNCTION)
        entry.signature =
            signature_index(unit, type, type->element, type->parameters.items, type->parameters.count);
    return entry;
}

/* Two names with one label are one symbol, and so are a builtin and its library function. Static locals are
 * not. */
static uint32_t enter_symbol(Lowerer *unit, const AstSymbol *symbol) {
    IrModule *module = unit->module;
    uint32_t index = find_index(unit->link_names, symbol->link_name);
    if (index == IR_NO_INDEX)
        return add_symbol(unit,
                          describe_symbol(unit, symbol, arena_string(module->arena, symbol->link_name)));
    if (symbol->is_static_local)
        return add_symbol(unit, describe_symbol(unit, symbol,
                                                arena_printf(module->arena, "%s.%u", symbol->link_name,
                                                             module->symbols.count)));
    IrSymbol *known = &module->symbols.items[index];
    if (!(known->flags & IR_SYMBOL_DEFINED) &&
        (symbol->has_definition || (symbol->place.file && !known->span.line)))
        *known = describe_symbol(unit, symbol, known->link_name);
    return index;
}

uint32_t lowerer_use(Lowerer *lowerer, AstSymbol *symbol) {
    if (symbol->ir_index != IR_NO_INDEX)
        return symbol->ir_index;
    symbol->ir_index = enter_symbol(lowerer, symbol);
    if (symbol->has_definition)
        VECTOR_PUSH(lowerer->arena, lowerer->pending, symbol);
    if (symbol->alias_of) {
        uint32_t target = lowerer_use(lowerer, symbol->alias_of);
        lowerer->module->symbols.items[symbol->ir_index].alias_of = target;
    }
    return symbol->ir_index;
}

AstSymbol *lowerer_take_pending(Lowerer *lowerer) {
    return lowerer->next_pending < lowerer->pending.count ? lowerer->pending.items[lowerer->next_pending++]
                                                          : NULL;
}

static uint32_t add_unnamed(Lowerer *unit, const char *kind, IrSymbol symbol) {
    symbol.name = symbol.link_name =
        arena_printf(unit->module->arena, ".%s.%u", kind, unit->module->symbols.count);
    symbol.flags |= IR_SYMBOL_INTERNAL;
    symbol.alias_of = IR_NO_INDEX;
    return add_symbol(unit, symbol);
}

uint32_t anonymous_symbol(Lowerer *unit, const AstType *type, AstPlace place) {
    return add_unnamed(unit, "literal",
                       (IrSymbol){.flags = type->is_const ? IR_SYMBOL_CONST : 0,
                                  .span = ast_place_span(place, unit->arena),
                                  .size = type->size,
                                  .alignment = type->alignment});
}

uint32_t string_symbol(Lowerer *unit, const AstExpr *string) {
    Arena *arena = unit->module->arena;
    uint64_t size = string->string.size;
    uint32_t alignment = string->type->element->alignment;
    g_autoptr(GBytes) key = g_bytes_new_static(string->string.bytes, size);
    uint32_t index = find_index(unit->strings, key);
    if (index != IR_NO_INDEX && unit->module->symbols.items[index].alignment == alignment)
        return index;
    IrSymbol symbol = {.flags = IR_SYMBOL_DEFINED | IR_SYMBOL_CONST | IR_SYMBOL_STRING,
                       .size = size,
                       .alignment = alignment,
                       .span = ast_place_span(string->origin.place, unit->arena)};
    IrDatum datum = {.size = size,
                     .bytes = arena_copy(arena, string->string.bytes, size),
                     .symbol = IR_NO_INDEX,
                     .field = IR_NO_INDEX};
    symbol.data.items = arena_copy(arena, &datum, sizeof datum);
    symbol.data.count = symbol.data.capacity = 1;
    index = add_unnamed(unit, "string", symbol);
    g_hash_table_insert(unit->strings, g_bytes_new_static(datum.bytes, size), GUINT_TO_POINTER(index + 1));
    return index;
}

/* The fewest bytes, so that neighbouring members are left alone, but a size that one load has if the record
 * allows. */
BitFieldUnit bit_field_unit(const Lowerer *unit, const AstField *field) {
    uint64_t offset = field->bit_offset / 8;
    uint64_t end = (field->bit_offset + field->bit_width + 7) / 8;
    uint64_t size = 1;
    while (size < end - offset)
        size *= 2;
    if (size > end - offset && offset / size == (end - 1) / size &&
        (offset / size + 1) * size <= field->record->size)
        offset -= offset % size;
    else
        size = end - offset;
    unsigned skipped = (unsigned)(field->bit_offset - offset * 8);
    bool is_big_endian = unit->module->target.is_big_endian;
    return (BitFieldUnit){offset, size,
                          is_big_endian ? (unsigned)size * 8 - skipped - field->bit_width : skipped};
}

uint32_t field_index(Lowerer *unit, AstField *field) {
    if (field->ir_index != IR_NO_INDEX)
        return field->ir_index;
    IrModule *module = unit->module;
    IrField entry = {.record = arena_string(module->arena, field->record->name),
                     .name = arena_string(module->arena, field->name),
                     .offset = field->bit_offset / 8,
                     .size = field->type->size,
                     .record_size = field->record->size,
                     .in_union = field->record->is_union,
                     .is_bit_field = field->is_bit_field};
    if (field->is_bit_field) {
        BitFieldUnit loaded = bit_field_unit(unit, field);
        entry.offset = loaded.offset;
        entry.size = loaded.size;
    }
    field->ir_index = module->fields.count;
    VECTOR_PUSH(module->arena, module->fields, entry);
    return field->ir_index;
}
