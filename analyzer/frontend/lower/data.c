/* The contents of objects of static storage, laid out as bytes and addresses. */
#include "analyzer/frontend/lower/internal.h"

#include <string.h>

enum { LONGEST_FILLED_GAP = 64 };

typedef struct {
    Lowerer *unit;
    VECTOR(IrDatum) data;
    GByteArray *run; /* The bytes from `run_offset` on, which are not yet a datum. */
    uint64_t run_offset, end;
    bool has_failed;
} Image;

static void end_run(Image *image) {
    Arena *arena = image->unit->module->arena;
    if (image->run->len > 0)
        VECTOR_PUSH(arena, image->data,
                    (IrDatum){image->run_offset, image->run->len,
                              arena_copy(arena, image->run->data, image->run->len), .symbol = IR_NO_INDEX,
                              .field = IR_NO_INDEX});
    g_byte_array_set_size(image->run, 0);
}

/* Offsets ascend, except that bit-fields share bytes and that an element may override part of a string. */
static uint8_t *reserve(Image *image, uint64_t offset, uint64_t size) {
    if (image->run->len == 0 || offset > image->run_offset + image->run->len + LONGEST_FILLED_GAP ||
        offset < image->run_offset) {
        end_run(image);
        image->has_failed |= offset < image->end;
        image->run_offset = offset;
    }
    guint old = image->run->len;
    guint needed = (guint)(offset + size - image->run_offset);
    if (needed > old) {
        g_byte_array_set_size(image->run, needed);
        memset(image->run->data + old, 0, needed - old);
    }
    image->end = MAX(image->end, offset + size);
    return image->run->data + (offset - image->run_offset);
}

/* Puts `bits` in the `size` bytes at the offset, where `mask` has ones. */
static void put_bits(Image *image, uint64_t offset, uint64_t size, IrBits bits, IrBits mask) {
    uint8_t *bytes = reserve(image, offset, size);
    for (uint64_t i = 0; i < size; i++, bits >>= 8, mask >>= 8) {
        uint8_t *byte = &bytes[image->unit->module->target.is_big_endian ? size - 1 - i : i];
        *byte = (uint8_t)((*byte & ~mask) | (bits & mask));
    }
}

static void put_bit_field(Image *image, uint64_t record, const AstField *field, IrBits bits) {
    unsigned skipped = field->bit_offset % 8;
    unsigned size = (skipped + field->bit_width + 7) / 8;
    unsigned shift =
        image->unit->module->target.is_big_endian ? (size * 8) - skipped - field->bit_width : skipped;
    put_bits(image, record + (field->bit_offset / 8), size, bits << shift,
             ir_bit_mask(field->bit_width) << shift);
}

static void put_real(Image *image, uint64_t offset, const AstType *type, long double real) {
    IrBits bits = type->kind == AST_FLOATING ? ast_encode_real(real, type->scalar) : integer_part(real);
    put_bits(image, offset, type->size, bits, ~(IrBits)0);
}

static void put_address(Image *image, uint64_t offset, uint64_t size, Constant address, AstField *field) {
    end_run(image);
    image->has_failed |= offset < image->end;
    IrDatum datum = {offset,
                     size,
                     NULL,
                     address.symbol,
                     (int64_t)address.number,
                     field ? field_index(image->unit, field) : IR_NO_INDEX};
    VECTOR_PUSH(image->unit->module->arena, image->data, datum);
    image->end = offset + size;
}

static void put_object(Image *image, uint64_t offset, const AstType *type, const AstInit *init,
                       AstField *field);

static void put_value(Image *image, uint64_t offset, const AstType *type, const AstExpr *value,
                      AstField *field) {
    while (value->kind == AST_CONVERT && ast_is_aggregate(type) && type->kind != AST_COMPLEX) {
        value = value->left;
        type = value->type;
    }
    if (value->kind == AST_STRING) {
        uint64_t size = type->size ? MIN(value->string.size, type->size) : value->string.size;
        memcpy(reserve(image, offset, size), value->string.bytes, size);
        return;
    }
    if (value->kind == AST_LITERAL) {
        put_object(image, offset, value->type, value->literal.init, field);
        return;
    }
    Constant constant = evaluate_constant(image->unit, value, &image->has_failed);
    if (type->kind == AST_COMPLEX) {
        put_real(image, offset, type->element, constant.parts[0]);
        put_real(image, offset + type->element->size, type->element, constant.parts[1]);
    } else if (type->kind == AST_FLOATING) {
        put_real(image, offset, type, constant.parts[0]);
    } else if (constant.symbol != IR_NO_INDEX) {
        put_address(image, offset, type->size, constant, field);
    } else {
        put_bits(image, offset, type->size, constant.number, ~(IrBits)0);
    }
}

static void put_object(Image *image, uint64_t offset, const AstType *type, const AstInit *init,
                       AstField *field) {
    if (init->value)
        put_value(image, offset, type, init->value, field);
    for (uint32_t i = 0; i < init->parts.count; i++) {
        const AstInit *part = &init->parts.items[i];
        AstField *member = type->record ? &type->record->fields.items[part->index] : NULL;
        if (!member)
            put_object(image, offset + (part->index * type->element->size), type->element, part, field);
        else if (!member->is_bit_field)
            put_object(image, offset + (member->bit_offset / 8), member->type, part, member);
        else if (part->value)
            put_bit_field(image, offset, member,
                          evaluate_constant(image->unit, part->value, &image->has_failed).number);
    }
}

bool define_data(Lowerer *unit, uint32_t symbol, const AstType *type, const AstInit *init) {
    if (init && init->is_partial)
        return true; /* It stays a declaration, whose contents nobody knows. */
    g_autoptr(GByteArray) run = g_byte_array_new();
    Image image = {.unit = unit, .run = run};
    if (init)
        put_object(&image, 0, type, init, NULL);
    end_run(&image);
    if (image.has_failed)
        return false;
    /* A flexible member grows with its initializer; a tentative array without a length has one element
     * (C17 6.9.2). */
    uint64_t size = type->kind == AST_ARRAY && !type->is_complete ? type->element->size : type->size;
    IrSymbol *entry = &unit->module->symbols.items[symbol];
    entry->flags |= IR_SYMBOL_DEFINED;
    entry->size = MAX(size, image.end);
    entry->data.items = image.data.items;
    entry->data.count = entry->data.capacity = image.data.count;
    return true;
}
