/* The contents of objects of static storage: constant expressions (C17 6.6), laid out as bytes and addresses.
 */
#include "analyzer/frontend/lower/internal.h"

#include <math.h>
#include <string.h>

enum { LONGEST_FILLED_GAP = 64 };

/* An integer or an address has `number`, extended to 128 bits; a floating or complex number has `parts`. */
typedef struct {
    IrBits number;
    uint32_t symbol; /* What `number` is an offset into, or IR_NO_INDEX. */
    long double parts[2];
} Constant;

typedef struct {
    Lowerer *unit;
    VECTOR(IrDatum) data;
    GByteArray *run; /* The bytes from `run_offset` on, which are not yet a datum. */
    uint64_t run_offset, end;
    bool has_failed;
} Image;

static Constant evaluate(Image *image, const AstExpr *expr);

static Constant plain(IrBits number) {
    return (Constant){.number = number, .symbol = IR_NO_INDEX};
}

static Constant fail(Image *image) {
    image->has_failed = true;
    return plain(0);
}

static bool is_real(const AstType *type) {
    return type->kind == AST_FLOATING || type->kind == AST_COMPLEX;
}

static bool is_true(Constant value) {
    return value.number != 0 || value.symbol != IR_NO_INDEX || value.parts[0] != 0 || value.parts[1] != 0;
}

static Constant rounded(long double real, long double imaginary, const AstType *type) {
    const AstType *part = type->kind == AST_COMPLEX ? type->element : type;
    Constant value = {.symbol = IR_NO_INDEX, .parts = {real, type->kind == AST_COMPLEX ? imaginary : 0}};
    for (size_t i = 0; i < 2; i++) {
        if (part->kind != AST_FLOATING)
            value.parts[i] = truncl(value.parts[i]);
        else if (part->size <= sizeof(double))
            value.parts[i] = part->scalar == IR_F32 ? (float)value.parts[i] : (double)value.parts[i];
    }
    return value;
}

static Constant address_of_object(Image *image, const AstExpr *object) {
    Constant address = plain(0);
    switch (object->kind) {
    case AST_GLOBAL: address.symbol = lowerer_use(image->unit, object->symbol); return address;
    case AST_STRING: address.symbol = string_symbol(image->unit, object); return address;
    case AST_DEREFERENCE: return evaluate(image, object->left);
    case AST_LITERAL:
        address.symbol = anonymous_symbol(image->unit, object->type, object->origin.place);
        image->has_failed |= !define_data(image->unit, address.symbol, object->type, object->literal.init);
        return address;
    case AST_MEMBER:
        address = address_of_object(image, object->left);
        address.number += object->field->bit_offset / 8;
        return address;
    default: return fail(image);
    }
}

static IrBits integer_part(long double real) {
    if (!(fabsl(real) < 0x1p128L))
        return 0;
    return real < 0 ? -(IrBits)-real : (IrBits)real;
}

static Constant evaluate_conversion(Image *image, const AstExpr *expr) {
    const AstType *from = expr->left->type;
    const AstType *to = expr->type;
    bool decays = from->kind == AST_ARRAY || from->kind == AST_FUNCTION;
    Constant value = decays ? address_of_object(image, expr->left) : evaluate(image, expr->left);
    if (to->kind == AST_BOOL)
        return plain(is_true(value));
    if (is_real(to) && !is_real(from))
        return rounded(from->is_signed ? (long double)(IrSignedBits)value.number : (long double)value.number,
                       0, to);
    if (is_real(to))
        return rounded(value.parts[0], value.parts[1], to);
    if (!ast_is_scalar(to))
        return fail(image);
    if (is_real(from))
        value = plain(integer_part(value.parts[0]));
    value.number = ast_extend(value.number, to);
    return value;
}

static Constant evaluate_real(Image *image, const AstExpr *expr, const long double *x, const long double *y) {
    bool is_complex = expr->type->kind == AST_COMPLEX;
    long double norm = (y[0] * y[0]) + (y[1] * y[1]);
    switch (expr->op) {
    case IR_NEG: return rounded(-x[0], -x[1], expr->type);
    case IR_NOT: return rounded(x[0], -x[1], expr->type);
    case IR_ADD: return rounded(x[0] + y[0], x[1] + y[1], expr->type);
    case IR_SUB: return rounded(x[0] - y[0], x[1] - y[1], expr->type);
    case IR_MUL:
        return rounded((x[0] * y[0]) - (is_complex ? x[1] * y[1] : 0), (x[1] * y[0]) + (x[0] * y[1]),
                       expr->type);
    case IR_SDIV:
        if (y[1] == 0)
            return rounded(x[0] / y[0], x[1] / y[0], expr->type);
        return rounded(((x[0] * y[0]) + (x[1] * y[1])) / norm, ((x[1] * y[0]) - (x[0] * y[1])) / norm,
                       expr->type);
    default: return fail(image);
    }
}

static IrBits stride(const AstType *type) {
    return type->kind == AST_POINTER ? MAX(type->element->size, 1) : 1;
}

static Constant evaluate_operation(Image *image, const AstExpr *expr) {
    const AstType *type = expr->left->type;
    const AstType *other = expr->right ? expr->right->type : type;
    Constant left = evaluate(image, expr->left);
    Constant right = expr->right ? evaluate(image, expr->right) : plain(0);
    if (is_real(type) || is_real(other))
        return evaluate_real(image, expr, left.parts, right.parts);
    if (!ast_is_scalar(expr->type))
        return fail(image);
    if (expr->op == IR_SUB && left.symbol == right.symbol && other->kind == AST_POINTER)
        return plain((IrBits)((IrSignedBits)(left.number - right.number) / (IrSignedBits)stride(type)));
    bool has_symbol = left.symbol != IR_NO_INDEX, adds_symbol = right.symbol != IR_NO_INDEX;
    bool moves_address =
        (expr->op == IR_ADD && has_symbol != adds_symbol) || (expr->op == IR_SUB && !adds_symbol);
    Constant result = {.symbol = has_symbol ? left.symbol : right.symbol};
    unsigned scale_left = expr->type->kind == AST_POINTER && type->kind != AST_POINTER;
    IrBits step = stride(expr->type);
    if ((result.symbol != IR_NO_INDEX && !moves_address) ||
        !ir_fold_integer(ast_operation(expr->op, type), 128, 128, left.number * (scale_left ? step : 1),
                         right.number * (scale_left ? 1 : step), &result.number))
        return fail(image);
    result.number = ast_extend(result.number, expr->type);
    return result;
}

static Constant evaluate_choice(Image *image, const AstExpr *expr) {
    Constant condition = evaluate(image, expr->condition);
    if (!is_true(condition))
        return evaluate(image, expr->right);
    return expr->left ? evaluate(image, expr->left) : condition;
}

/* The reader has let clang fold what libclang can hand over: all but addresses and the widest numbers. */
static Constant evaluate(Image *image, const AstExpr *expr) {
    switch (expr->kind) {
    case AST_CONSTANT: return plain(ast_extend(expr->bits, expr->type));
    case AST_REAL: return rounded(expr->real, 0, expr->type);
    case AST_LABEL_ADDRESS: return plain(expr->label->number);
    case AST_ADDRESS: return address_of_object(image, expr->left);
    case AST_CONVERT: return evaluate_conversion(image, expr);
    case AST_UNARY:
    case AST_BINARY: return evaluate_operation(image, expr);
    case AST_CONDITIONAL: return evaluate_choice(image, expr);
    case AST_COMMA: return evaluate(image, expr->right);
    case AST_LITERAL:
        return expr->literal.init->value ? evaluate(image, expr->literal.init->value) : fail(image);
    case AST_MAKE_COMPLEX: {
        Constant real = evaluate(image, expr->left);
        Constant imaginary = evaluate(image, expr->right);
        return rounded(real.parts[0] + (long double)real.number,
                       imaginary.parts[0] + (long double)imaginary.number, expr->type);
    }
    default: return fail(image);
    }
}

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
    Constant constant = evaluate(image, value);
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
            put_bit_field(image, offset, member, evaluate(image, part->value).number);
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
