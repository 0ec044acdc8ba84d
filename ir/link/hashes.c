/* Hashes of a module's parts. They tell the linker which definitions are the same, and the cache which have
 * changed. */
#include "ir/link/linked.h"

#include "ir/core/paths.h"
#include "ir/core/serializer.h"

static uint64_t drain(GString *bytes) {
    uint64_t hash = bytes_hash(bytes->str, bytes->len);
    g_string_truncate(bytes, 0);
    return hash;
}

uint64_t file_key(const Program *program, const char *path) {
    return bytes_hash_string(path_within(program->root, path));
}

static void hash_files(Program *program, Unit *unit) {
    const IrModule *module = unit->module;
    unit->file_keys = ARENA_ARRAY(program->arena, uint64_t, module->files.count);
    for (uint32_t i = 0; i < module->files.count; i++) {
        const char *path = module->files.items[i].path;
        unit->file_keys[i] = file_key(program, path);
        if (!g_hash_table_contains(program->paths_by_key, &unit->file_keys[i]))
            g_hash_table_insert(program->paths_by_key, &unit->file_keys[i], g_ref_string_new_intern(path));
    }
}

static void hash_types(Arena *arena, Unit *unit, GString *scratch) {
    const IrModule *module = unit->module;
    unit->field_hashes = ARENA_ARRAY(arena, uint64_t, module->fields.count);
    for (uint32_t i = 0; i < module->fields.count; i++) {
        ir_write_field(&module->fields.items[i], scratch);
        unit->field_hashes[i] = drain(scratch);
    }
    unit->signature_hashes = ARENA_ARRAY(arena, uint64_t, module->signatures.count);
    for (uint32_t i = 0; i < module->signatures.count; i++) {
        ir_write_signature(&module->signatures.items[i], scratch);
        unit->signature_hashes[i] = drain(scratch);
    }
}

static void write_initializer(const Unit *unit, const IrSymbol *symbol, GString *out) {
    for (uint32_t i = 0; i < symbol->data.count; i++) {
        const IrDatum *datum = &symbol->data.items[i];
        bytes_put_number(out, datum->offset);
        bytes_put_block(out, datum->bytes, datum->bytes ? datum->size : 0);
        if (!datum->bytes) {
            bytes_put_signed(out, datum->addend);
            bytes_put_word(out, datum->field == IR_NO_INDEX ? 0 : unit->field_hashes[datum->field]);
        }
    }
}

/* The link names of internal symbols may hold a counter, which any edit can change. */
static uint64_t declaration_hash(const Unit *unit, const IrSymbol *symbol, GString *scratch) {
    bytes_put_string(scratch, symbol->flags & IR_SYMBOL_STRING ? NULL : symbol->name);
    bytes_put_string(scratch,
                     symbol->flags & (IR_SYMBOL_INTERNAL | IR_SYMBOL_STRING) ? NULL : symbol->link_name);
    bytes_put_number(scratch, symbol->flags);
    bytes_put_number(scratch, symbol->alias_of != IR_NO_INDEX);
    if (symbol->flags & IR_SYMBOL_FUNCTION) {
        bytes_put_word(scratch, unit->signature_hashes[symbol->signature]);
        ir_write_attributes(&symbol->attributes, scratch);
    } else {
        bytes_put_number(scratch, symbol->size);
        bytes_put_number(scratch, symbol->alignment);
        write_initializer(unit, symbol, scratch);
    }
    return drain(scratch);
}

static uint64_t code_hash(const Unit *unit, const IrBody *body) {
    const uint64_t *hashes[IR_BODY_TABLE_COUNT] = {[IR_BODY_FILES] = unit->file_keys,
                                                   [IR_BODY_FIELDS] = unit->field_hashes,
                                                   [IR_BODY_SIGNATURES] = unit->signature_hashes};
    uint64_t hash = bytes_hash(body->code, body->code_size);
    for (unsigned table = 0; table < IR_BODY_TABLE_COUNT; table++)
        for (uint32_t i = 0; hashes[table] && i < body->tables[table].count; i++)
            hash = bytes_mix(hash, hashes[table][body->tables[table].items[i]]);
    return bytes_mix(hash, unit->module->files.items[body->tables[IR_BODY_FILES].items[0]].is_system);
}

void hash_unit(Program *program, Unit *unit) {
    const IrModule *module = unit->module;
    g_autoptr(GString) scratch = g_string_new(NULL);
    hash_files(program, unit);
    hash_types(program->arena, unit, scratch);
    ir_write_target(&module->target, scratch);
    uint64_t target = drain(scratch);
    unit->declarations = ARENA_ARRAY(program->arena, uint64_t, module->symbols.count);
    unit->code_hashes = ARENA_ARRAY(program->arena, uint64_t, module->symbols.count);
    unit->bodies = ARENA_ARRAY(program->arena, IrBody, module->symbols.count);
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        unit->declarations[i] = bytes_mix(target, declaration_hash(unit, unit_symbol(unit, i), scratch));
        if (unit_symbol(unit, i)->body && ir_body_read(module, i, program->arena, &unit->bodies[i]))
            unit->code_hashes[i] = code_hash(unit, &unit->bodies[i]);
    }
}

static uint64_t link_hash(const Unit *unit, uint32_t symbol) {
    return bytes_mix(unit->declarations[symbol], unit->entities[symbol]->linked.key);
}

static uint64_t shallow_content(const Unit *unit, uint32_t index) {
    const IrSymbol *symbol = unit_symbol(unit, index);
    uint64_t hash = link_hash(unit, index);
    for (uint32_t i = 0; i < symbol->data.count; i++)
        if (!symbol->data.items[i].bytes)
            hash = bytes_mix(hash, link_hash(unit, symbol->data.items[i].symbol));
    return hash;
}

static bool leads_further(const Unit *unit, const IrSymbol *symbol, const bool *has_addresses) {
    for (uint32_t i = 0; i < symbol->data.count; i++)
        if (!symbol->data.items[i].bytes && has_addresses[symbol->data.items[i].symbol])
            return true;
    return symbol->alias_of != IR_NO_INDEX &&
           !(unit_symbol(unit, symbol->alias_of)->flags & IR_SYMBOL_FUNCTION);
}

/* Initializers can point at each other in cycles. One that leads more than a step away takes in all of
 * them. */
void hash_linked_data(Program *program, Unit *unit) {
    uint32_t count = unit->module->symbols.count;
    g_autofree bool *has_addresses = g_new(bool, count);
    uint64_t all_data = 0;
    unit->contents = ARENA_ARRAY(program->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        unit->contents[i] = shallow_content(unit, i);
        has_addresses[i] = ir_symbol_holds_address(unit_symbol(unit, i));
        if (has_addresses[i])
            all_data += unit->contents[i];
    }
    for (uint32_t i = 0; i < count; i++)
        if (leads_further(unit, unit_symbol(unit, i), has_addresses))
            unit->contents[i] = bytes_mix(unit->contents[i], all_data);
}

uint64_t span_hash(const Unit *unit, IrSpan span) {
    if (span.line == 0)
        return 0;
    uint64_t hash = bytes_mix(unit->file_keys[span.file], (uint64_t)span.line << 32 | span.column);
    return bytes_mix(hash, (uint64_t)span.end_line << 32 | span.end_column);
}
