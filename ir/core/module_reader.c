/* Decodes a module; module_writer.c is its mirror. Strings and bodies point into the module's copy of the
 * bytes. */
#include "ir/core/bytes.h"
#include "ir/core/paths.h"
#include "ir/core/serializer.h"
#include "ir/core/verifier.h"
#include "ir/core/words.h"

static bool get_truth(ByteReader *in) {
    return bytes_get_below(in, 2);
}

static uint8_t get_8(ByteReader *in) {
    return (uint8_t)bytes_get_below(in, UINT8_MAX + 1);
}

static uint32_t get_optional_index(ByteReader *in) {
    return bytes_get_32(in) - 1;
}

static void read_target(ByteReader *in, IrTarget *target) {
    target->triple = bytes_get_string(in);
    target->pointer_bits = get_8(in);
    target->int_bits = get_8(in);
    target->long_bits = get_8(in);
    target->wide_char_bits = get_8(in);
    target->is_big_endian = get_truth(in);
}

static void read_field(ByteReader *in, IrField *field) {
    field->record = bytes_get_string(in);
    field->name = bytes_get_string(in);
    field->offset = bytes_get_number(in);
    field->size = bytes_get_number(in);
    field->record_size = bytes_get_number(in);
    field->in_union = get_truth(in);
    field->is_bit_field = get_truth(in);
}

static void read_passing(ByteReader *in, Arena *arena, IrPassing *passing) {
    passing->type = (IrType)bytes_get_below(in, IR_TYPE_COUNT);
    passing->is_signed = get_truth(in);
    passing->points_to_const = get_truth(in);
    passing->is_aggregate = get_truth(in);
    passing->is_complex = get_truth(in);
    passing->size = bytes_get_number(in);
    passing->alignment = bytes_get_32(in);
    passing->piece_count = bytes_get_count(in);
    IrPiece *pieces = ARENA_ARRAY(arena, IrPiece, passing->piece_count);
    for (uint32_t i = 0; i < passing->piece_count; i++) {
        pieces[i].offset = bytes_get_32(in);
        pieces[i].type = (IrType)bytes_get_below(in, IR_TYPE_COUNT);
    }
    passing->pieces = pieces;
}

static void read_signature(ByteReader *in, Arena *arena, IrSignature *signature) {
    read_passing(in, arena, &signature->result);
    signature->parameter_count = bytes_get_count(in);
    IrPassing *parameters = ARENA_ARRAY(arena, IrPassing, signature->parameter_count);
    for (uint32_t n = 0; n < signature->parameter_count; n++)
        read_passing(in, arena, &parameters[n]);
    signature->parameters = parameters;
    signature->fixed_count = bytes_get_32(in);
    signature->is_variadic = get_truth(in);
}

static void read_attributes(ByteReader *in, Arena *arena, IrAttributes *attributes) {
    attributes->nonnull = bytes_get_number(in);
    attributes->alloc_size[0] = get_8(in);
    attributes->alloc_size[1] = get_8(in);
    attributes->printf_format = get_8(in);
    attributes->scanf_format = get_8(in);
    VECTOR_ALLOCATE(arena, attributes->accesses, bytes_get_count(in));
    for (uint32_t i = 0; i < attributes->accesses.count; i++) {
        IrAccessAttribute *access = &attributes->accesses.items[i];
        access->pointer = get_8(in);
        access->size = get_8(in);
        access->reads = get_truth(in);
        access->writes = get_truth(in);
    }
}

static void read_span(ByteReader *in, IrSpan *span) {
    span->file = bytes_get_32(in);
    span->line = bytes_get_32(in);
    span->column = bytes_get_32(in);
    span->end_line = bytes_get_32(in);
    span->end_column = bytes_get_32(in);
}

static void read_datum(ByteReader *in, IrDatum *datum) {
    *datum = (IrDatum){.offset = bytes_get_number(in), .symbol = IR_NO_INDEX, .field = IR_NO_INDEX};
    if (get_truth(in)) {
        size_t size;
        const uint8_t *bytes = bytes_get_block(in, &size);
        datum->bytes = bytes ? bytes : (const uint8_t *)"";
        datum->size = size;
        return;
    }
    datum->size = bytes_get_number(in);
    datum->symbol = bytes_get_32(in);
    datum->addend = bytes_get_signed(in);
    datum->field = get_optional_index(in);
}

static void read_symbol(ByteReader *in, Arena *arena, IrSymbol *symbol) {
    symbol->name = bytes_get_string(in);
    const char *link_name = bytes_get_optional_string(in);
    symbol->link_name = link_name ? link_name : symbol->name;
    symbol->flags = bytes_get_below(in, 1 << IR_SYMBOL_FLAG_COUNT);
    read_span(in, &symbol->span);
    symbol->alias_of = get_optional_index(in);
    if (symbol->flags & IR_SYMBOL_FUNCTION) {
        symbol->signature = bytes_get_32(in);
        read_attributes(in, arena, &symbol->attributes);
        symbol->body = bytes_get_block(in, &symbol->body_size);
        return;
    }
    symbol->size = bytes_get_number(in);
    symbol->alignment = bytes_get_32(in);
    VECTOR_ALLOCATE(arena, symbol->data, bytes_get_count(in));
    for (uint32_t i = 0; i < symbol->data.count; i++)
        read_datum(in, &symbol->data.items[i]);
}

static void read_module(ByteReader *in, const char *root, IrModule *module) {
    Arena *arena = module->arena;
    VECTOR_ALLOCATE(arena, module->files, bytes_get_count(in));
    for (uint32_t i = 0; i < module->files.count; i++) {
        module->files.items[i].path = path_restored(root, bytes_get_string(in));
        module->files.items[i].is_system = get_truth(in);
    }
    VECTOR_ALLOCATE(arena, module->fields, bytes_get_count(in));
    for (uint32_t i = 0; i < module->fields.count; i++)
        read_field(in, &module->fields.items[i]);
    VECTOR_ALLOCATE(arena, module->signatures, bytes_get_count(in));
    for (uint32_t i = 0; i < module->signatures.count; i++)
        read_signature(in, arena, &module->signatures.items[i]);
    VECTOR_ALLOCATE(arena, module->symbols, bytes_get_count(in));
    for (uint32_t i = 0; i < module->symbols.count; i++)
        read_symbol(in, arena, &module->symbols.items[i]);
    read_target(in, &module->target);
}

IrModule *ir_module_read(const void *bytes, size_t size, const char *root, char **error) {
    IrModule *module = ir_module_new();
    ByteReader in = bytes_reader(arena_copy(module->arena, bytes, size), size);
    read_module(&in, root, module);
    *error = bytes_finished(&in) ? ir_verify_module(module) : g_strdup("its tables are damaged");
    if (!*error)
        return module;
    ir_module_free(module);
    return NULL;
}
