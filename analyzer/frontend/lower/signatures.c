/* How arguments and results travel. A signature enters the module on its first use. */
#include "analyzer/frontend/lower/internal.h"

enum { LARGEST_IN_REGISTERS = 32 };

typedef VECTOR(IrPiece) PieceList;

static void list_pieces(Arena *arena, const AstType *type, uint64_t offset, PieceList *pieces) {
    if (ast_is_scalar(type))
        VECTOR_PUSH(arena, *pieces, (IrPiece){(uint32_t)offset, type->scalar});
    if (!ast_is_aggregate(type) || type->size == 0)
        return;
    for (uint64_t i = 0; i < type->length; i++)
        list_pieces(arena, type->element, offset + i * type->element->size, pieces);
    for (uint32_t i = 0; type->record && i < type->record->fields.count; i++) {
        const AstField *field = &type->record->fields.items[i];
        if (!field->is_bit_field)
            list_pieces(arena, field->type, offset + field->bit_offset / 8, pieces);
        for (uint64_t byte = field->bit_offset / 8;
             field->bit_width && byte * 8 < field->bit_offset + field->bit_width; byte++)
            VECTOR_PUSH(arena, *pieces, (IrPiece){(uint32_t)(offset + byte), IR_I8});
    }
}

static IrPassing passing_of(Arena *arena, const AstType *type) {
    IrPassing passing = {.type = type->scalar, .is_signed = type->is_signed};
    if (type->kind == AST_POINTER) {
        passing.points_to_const = type->element->is_const;
        passing.size = type->element->size;
    }
    if (!ast_is_aggregate(type))
        return passing;
    PieceList pieces = {0};
    if (type->size <= LARGEST_IN_REGISTERS)
        list_pieces(arena, type, 0, &pieces);
    return (IrPassing){.type = IR_POINTER,
                       .is_aggregate = true,
                       .is_complex = type->kind == AST_COMPLEX,
                       .size = type->size,
                       .alignment = type->alignment,
                       .pieces = pieces.items,
                       .piece_count = pieces.count};
}

/* Types that travel alike share a signature. An aggregate is known by its address, which is even. */
static uint64_t passing_key(const AstType *type) {
    if (ast_is_aggregate(type))
        return (uintptr_t)(type->record ? (const void *)type->record : type);
    uint64_t target =
        type->kind == AST_POINTER ? type->element->size << 1 | type->element->is_const : type->is_signed;
    return target << 8 | (uint64_t)type->scalar << 1 | 1;
}

uint32_t signature_index(Lowerer *unit, const AstType *function, const AstType *result,
                         const AstType *const *arguments, uint32_t count) {
    IrModule *module = unit->module;
    IrSignature signature = {.parameter_count = count,
                             .is_variadic = function->is_variadic || !function->has_prototype,
                             .fixed_count =
                                 function->is_variadic ? MIN(function->parameters.count, count) : count};
    uint64_t *words = g_new(uint64_t, count + 2);
    words[0] = (uint64_t)signature.fixed_count << 1 | signature.is_variadic;
    words[1] = passing_key(result);
    for (uint32_t i = 0; i < count; i++)
        words[i + 2] = passing_key(arguments[i]);
    g_autoptr(GBytes) key = g_bytes_new_take(words, (count + 2) * sizeof *words);
    uint32_t index = find_index(unit->signatures, key);
    if (index != IR_NO_INDEX)
        return index;
    IrPassing *parameters = ARENA_ARRAY(module->arena, IrPassing, count);
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = passing_of(module->arena, arguments[i]);
    signature.parameters = parameters;
    signature.result = passing_of(module->arena, result);
    VECTOR_PUSH(module->arena, module->signatures, signature);
    g_hash_table_insert(unit->signatures, g_bytes_ref(key), GUINT_TO_POINTER(module->signatures.count));
    return module->signatures.count - 1;
}
