/* Classification of values into eightbytes. */
#include "ir/x86/abi.h"

#include <glib.h>

const X86Register x86_general_arguments[X86_GENERAL_ARGUMENTS] = {X86_RDI, X86_RSI, X86_RDX,
                                                                  X86_RCX, X86_R8,  X86_R9};

typedef enum { NO_CLASS, INTEGER, SSE, SSE_UP, X87, X87_UP, MEMORY } Class;

typedef struct {
    Class of[2];
} Classes;

unsigned x86_type_size(IrType type) {
    static const uint8_t sizes[IR_TYPE_COUNT] = {
        [IR_BOOL] = 1,    [IR_I8] = 1,  [IR_I16] = 2, [IR_I32] = 4, [IR_I64] = 8,  [IR_I128] = 16,
        [IR_POINTER] = 8, [IR_F16] = 2, [IR_F32] = 4, [IR_F64] = 8, [IR_F80] = 16, [IR_F128] = 16};
    return sizes[type];
}

static Class merge(Class a, Class b) {
    if (a == b || b == NO_CLASS)
        return a;
    if (a == NO_CLASS)
        return b;
    if (a == MEMORY || b == MEMORY)
        return MEMORY;
    if (a == INTEGER || b == INTEGER)
        return INTEGER;
    return a >= X87 || b >= X87 ? MEMORY : SSE;
}

static void add_piece(Classes *classes, IrPiece piece) {
    unsigned size = x86_type_size(piece.type);
    unsigned eightbyte = piece.offset / 8;
    if (size == 0 || eightbyte > 1)
        return;
    static const Class upper_half[] = {[INTEGER] = INTEGER, [SSE] = SSE_UP, [X87] = X87_UP};
    Class low = INTEGER;
    if (ir_type_is_floating(piece.type))
        low = piece.type == IR_F80 ? X87 : SSE;
    classes->of[eightbyte] = merge(classes->of[eightbyte], piece.offset % size == 0 ? low : MEMORY);
    if (size == 16)
        classes->of[1] = merge(classes->of[1], upper_half[low]);
}

static Classes classify(const IrPassing *passing) {
    Classes classes = {{NO_CLASS, NO_CLASS}};
    Classes memory = {{MEMORY, MEMORY}};
    if (!passing->is_aggregate)
        add_piece(&classes, (IrPiece){0, passing->type});
    else if (passing->size > 16)
        return memory;
    for (uint32_t n = 0; passing->is_aggregate && n < passing->piece_count; n++)
        add_piece(&classes, passing->pieces[n]);
    if (classes.of[0] == MEMORY || classes.of[1] == MEMORY ||
        (classes.of[1] == X87_UP) != (classes.of[0] == X87))
        return memory;
    if (classes.of[1] == SSE_UP && classes.of[0] != SSE)
        classes.of[1] = SSE;
    return classes;
}

static X86Placement unplaced(const IrPassing *passing) {
    uint64_t size = passing->is_aggregate ? passing->size : x86_type_size(passing->type);
    return (X86Placement){.size = size,
                          .alignment = MAX(passing->is_aggregate ? passing->alignment : size, 8)};
}

static void assign_parts(X86Placement *placement, Classes classes, const X86Register *general,
                         X86Register vector) {
    for (uint8_t n = 0; n < 2; n++) {
        if (classes.of[n] == INTEGER)
            placement->parts[placement->part_count++] = (X86Part){*general++, 8 * n, 8};
        else if (classes.of[n] == SSE)
            placement->parts[placement->part_count++] =
                (X86Part){vector++, 8 * n, classes.of[1] == SSE_UP ? 16 : 8};
    }
}

X86Placement x86_place_result(const IrPassing *result) {
    static const X86Register general[] = {X86_RAX, X86_RDX};
    X86Placement placement = unplaced(result);
    Classes classes = classify(result);
    if (result->is_complex && result->piece_count > 0 && result->pieces[0].type == IR_F80)
        placement.x87_count = 2;
    else if (classes.of[0] == X87)
        placement.x87_count = 1;
    else if (classes.of[0] == MEMORY)
        placement.in_memory = true;
    else
        assign_parts(&placement, classes, general, X86_XMM0);
    return placement;
}

X86ArgumentCursor x86_first_argument(const X86Placement *result) {
    return (X86ArgumentCursor){.general = result->in_memory, .alignment = 16};
}

static uint32_t count_class(Classes classes, Class wanted) {
    return (uint32_t)(classes.of[0] == wanted) + (uint32_t)(classes.of[1] == wanted);
}

X86Placement x86_place_argument(X86ArgumentCursor *cursor, const IrPassing *argument) {
    X86Placement placement = unplaced(argument);
    Classes classes = classify(argument);
    uint32_t general = cursor->general + count_class(classes, INTEGER);
    uint32_t vector = cursor->vector + count_class(classes, SSE);
    if (classes.of[0] < X87 && general <= X86_GENERAL_ARGUMENTS && vector <= X86_VECTOR_ARGUMENTS) {
        assign_parts(&placement, classes, x86_general_arguments + cursor->general, X86_XMM0 + cursor->vector);
        cursor->general = general;
        cursor->vector = vector;
        return placement;
    }
    placement.in_memory = true;
    placement.offset = x86_round_up(cursor->stack, placement.alignment);
    cursor->stack = placement.offset + x86_round_up(placement.size, 8);
    cursor->alignment = MAX(cursor->alignment, placement.alignment);
    return placement;
}
