/* Encodes a module; module_reader.c is its mirror. Bodies are encoded already. */
#include "ir/core/bytes.h"
#include "ir/core/paths.h"
#include "ir/core/serializer.h"

/* IR_NO_INDEX wraps to 0, which takes one byte. */
static void put_optional_index(GString *out, uint32_t index) {
    bytes_put_number(out, (uint32_t)(index + 1));
}

void ir_write_target(const IrTarget *target, GString *out) {
    bytes_put_string(out, target->triple);
    bytes_put_number(out, target->pointer_bits);
    bytes_put_number(out, target->int_bits);
    bytes_put_number(out, target->long_bits);
    bytes_put_number(out, target->wide_char_bits);
    bytes_put_number(out, target->is_big_endian);
}

void ir_write_field(const IrField *field, GString *out) {
    bytes_put_string(out, field->record);
    bytes_put_string(out, field->name);
    bytes_put_number(out, field->offset);
    bytes_put_number(out, field->size);
    bytes_put_number(out, field->record_size);
    bytes_put_number(out, field->in_union);
    bytes_put_number(out, field->is_bit_field);
}

static void write_passing(const IrPassing *passing, GString *out) {
    bytes_put_number(out, passing->type);
    bytes_put_number(out, passing->is_signed);
    bytes_put_number(out, passing->points_to_const);
    bytes_put_number(out, passing->is_aggregate);
    bytes_put_number(out, passing->is_complex);
    bytes_put_number(out, passing->size);
    bytes_put_number(out, passing->alignment);
    bytes_put_number(out, passing->piece_count);
    for (uint32_t i = 0; i < passing->piece_count; i++) {
        bytes_put_number(out, passing->pieces[i].offset);
        bytes_put_number(out, passing->pieces[i].type);
    }
}

void ir_write_signature(const IrSignature *signature, GString *out) {
    write_passing(&signature->result, out);
    bytes_put_number(out, signature->parameter_count);
    for (uint32_t n = 0; n < signature->parameter_count; n++)
        write_passing(&signature->parameters[n], out);
    bytes_put_number(out, signature->fixed_count);
    bytes_put_number(out, signature->is_variadic);
}

void ir_write_attributes(const IrAttributes *attributes, GString *out) {
    bytes_put_number(out, attributes->nonnull);
    bytes_put_number(out, attributes->alloc_size[0]);
    bytes_put_number(out, attributes->alloc_size[1]);
    bytes_put_number(out, attributes->printf_format);
    bytes_put_number(out, attributes->scanf_format);
    bytes_put_number(out, attributes->accesses.count);
    for (uint32_t i = 0; i < attributes->accesses.count; i++) {
        const IrAccessAttribute *access = &attributes->accesses.items[i];
        bytes_put_number(out, access->pointer);
        bytes_put_number(out, access->size);
        bytes_put_number(out, access->reads);
        bytes_put_number(out, access->writes);
    }
}

static void write_span(IrSpan span, GString *out) {
    bytes_put_number(out, span.file);
    bytes_put_number(out, span.line);
    bytes_put_number(out, span.column);
    bytes_put_number(out, span.end_line);
    bytes_put_number(out, span.end_column);
}

static void write_datum(const IrDatum *datum, GString *out) {
    bytes_put_number(out, datum->offset);
    bytes_put_number(out, datum->bytes != NULL);
    if (datum->bytes) {
        bytes_put_block(out, datum->bytes, datum->size);
        return;
    }
    bytes_put_number(out, datum->size);
    bytes_put_number(out, datum->symbol);
    bytes_put_signed(out, datum->addend);
    put_optional_index(out, datum->field);
}

static void write_symbol(const IrSymbol *symbol, GString *out) {
    bytes_put_string(out, symbol->name);
    bytes_put_string(out, g_strcmp0(symbol->name, symbol->link_name) == 0 ? NULL : symbol->link_name);
    bytes_put_number(out, symbol->flags);
    write_span(symbol->span, out);
    put_optional_index(out, symbol->alias_of);
    if (symbol->flags & IR_SYMBOL_FUNCTION) {
        bytes_put_number(out, symbol->signature);
        ir_write_attributes(&symbol->attributes, out);
        bytes_put_block(out, symbol->body, symbol->body_size);
        return;
    }
    bytes_put_number(out, symbol->size);
    bytes_put_number(out, symbol->alignment);
    bytes_put_number(out, symbol->data.count);
    for (uint32_t i = 0; i < symbol->data.count; i++)
        write_datum(&symbol->data.items[i], out);
}

void ir_module_write(const IrModule *module, const char *root, GString *out) {
    bytes_put_number(out, module->files.count);
    for (uint32_t i = 0; i < module->files.count; i++) {
        bytes_put_string(out, path_within(root, module->files.items[i].path));
        bytes_put_number(out, module->files.items[i].is_system);
    }
    bytes_put_number(out, module->fields.count);
    for (uint32_t i = 0; i < module->fields.count; i++)
        ir_write_field(&module->fields.items[i], out);
    bytes_put_number(out, module->signatures.count);
    for (uint32_t i = 0; i < module->signatures.count; i++)
        ir_write_signature(&module->signatures.items[i], out);
    bytes_put_number(out, module->symbols.count);
    for (uint32_t i = 0; i < module->symbols.count; i++)
        write_symbol(&module->symbols.items[i], out);
    ir_write_target(&module->target, out);
}
