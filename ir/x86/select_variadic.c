/* va_start and va_arg (the ABI's section 3.5.7). */
#include "ir/x86/selector.h"

/* The fields of a va_list, and the parts of the register save area. */
enum { GENERAL_OFFSET = 0, VECTOR_OFFSET = 4, OVERFLOW_AREA = 8, SAVE_AREA = 16 };
enum { GENERAL_END = 8 * X86_GENERAL_ARGUMENTS, VECTOR_END = GENERAL_END + 16 * X86_VECTOR_ARGUMENTS };

static int64_t saved_offset(X86Register physical) {
    if (physical >= X86_XMM0)
        return GENERAL_END + 16 * (int64_t)(physical - X86_XMM0);
    int64_t n = 0;
    while (x86_general_arguments[n] != physical)
        n++;
    return 8 * n;
}

X86Operand x86_save_argument_registers(X86Selector *s, const X86Operand *pinned, uint32_t count) {
    X86Operand area = x86_new_slot(s->function, VECTOR_END, 16);
    for (uint32_t n = 0; n < count; n++)
        x86_store(
            s, x86_displaced(area, saved_offset(pinned[n].pin)),
            x86_scalar(pinned[n].pin >= X86_XMM0 ? IR_F128 : IR_I64, x86_pinned(pinned[n], X86_NO_REGISTER)));
    return area;
}

static void store_pointer(X86Selector *s, X86Operand field, X86Operand address) {
    x86_store(s, field, x86_scalar(IR_POINTER, x86_pointer_to(s, address)));
}

static void start(X86Selector *s, X86Operand list) {
    const X86ArgumentCursor *named = &s->named_arguments;
    x86_store(s, x86_displaced(list, GENERAL_OFFSET), x86_constant(s, IR_I32, 8 * (IrBits)named->general));
    x86_store(s, x86_displaced(list, VECTOR_OFFSET),
              x86_constant(s, IR_I32, GENERAL_END + 16 * (IrBits)named->vector));
    store_pointer(s, x86_displaced(list, OVERFLOW_AREA), x86_memory(X86_AT_INCOMING, (int64_t)named->stack));
    store_pointer(s, x86_displaced(list, SAVE_AREA), s->register_save_area);
}

/* Goes on only if the offset in `field` is at most `last`. */
static void require_room(X86Selector *s, X86Operand field, int64_t last, X86Block *otherwise) {
    X86Block *has_room = x86_new_block(s, s->block->frequency);
    x86_branch(s, x86_compare(s, 4, field, X86_BELOW_EQUAL, x86_immediate(last)), has_room, otherwise);
    x86_start_block(s, has_room);
}

static X86Operand fetch_from_registers(X86Selector *s, X86Operand list, const X86Placement *placement) {
    X86Operand copy = x86_new_slot(s->function, 16, 16);
    X86Operand area = x86_load(s, IR_POINTER, x86_displaced(list, SAVE_AREA)).low;
    for (uint32_t n = 0; n < placement->part_count; n++) {
        X86Part part = placement->parts[n];
        bool is_vector = part.physical >= X86_XMM0;
        X86Operand field = x86_displaced(list, is_vector ? VECTOR_OFFSET : GENERAL_OFFSET);
        X86Operand offset = x86_load(s, IR_I32, field).low;
        X86Operand saved = x86_pointed_to(s, x86_commuting(s, "add", 8, area, offset));
        x86_copy_bytes(s, x86_displaced(copy, part.offset), saved, part.size);
        x86_store(s, field,
                  x86_scalar(IR_I32, x86_commuting(s, "add", 4, offset, x86_immediate(is_vector ? 16 : 8))));
    }
    return x86_pointer_to(s, copy);
}

static X86Operand fetch_from_stack(X86Selector *s, X86Operand list, const X86Placement *placement) {
    X86Operand field = x86_displaced(list, OVERFLOW_AREA);
    X86Operand next = x86_load(s, IR_POINTER, field).low;
    int64_t alignment = (int64_t)placement->alignment;
    if (alignment > 8)
        next = x86_binary(s, "and", 8, x86_commuting(s, "add", 8, next, x86_immediate(alignment - 1)),
                          x86_immediate(-alignment));
    store_pointer(s, field,
                  x86_displaced(x86_pointed_to(s, next), (int64_t)x86_round_up(placement->size, 8)));
    return next;
}

static void join(X86Selector *s, X86Operand result, X86Operand pointer, X86Block *done) {
    x86_add(s, X86_COPY, NULL, X86_LIST(result), X86_LIST(pointer));
    x86_jump(s, done);
}

/* Steps over the next argument and returns a pointer to it. */
static X86Operand fetch(X86Selector *s, X86Operand list, const IrPassing *passing) {
    X86ArgumentCursor needs = {0};
    X86Placement placement = x86_place_argument(&needs, passing);
    if (placement.in_memory)
        return fetch_from_stack(s, list, &placement);
    X86Block *on_stack = x86_new_block(s, s->block->frequency / 2);
    X86Block *done = x86_new_block(s, s->block->frequency);
    X86Operand result = x86_new_register(s->function, 8);
    require_room(s, x86_displaced(list, GENERAL_OFFSET), GENERAL_END - 8 * (int64_t)needs.general, on_stack);
    require_room(s, x86_displaced(list, VECTOR_OFFSET), VECTOR_END - 16 * (int64_t)needs.vector, on_stack);
    join(s, result, fetch_from_registers(s, list, &placement), done);
    x86_start_block(s, on_stack);
    join(s, result, fetch_from_stack(s, list, &placement), done);
    x86_start_block(s, done);
    return result;
}

X86Value x86_select_variadic(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    X86Operand list = x86_address(s, ir_operand(s->func, id, 0));
    if (value->op == IR_VA_START) {
        start(s, list);
        return (X86Value){0};
    }
    const IrPassing *passing = &s->func->module->signatures.items[(uint32_t)value->immediate].result;
    X86Operand argument = x86_pointed_to(s, fetch(s, list, passing));
    if (!passing->is_aggregate)
        return x86_load(s, passing->type, argument);
    x86_copy_bytes(s, x86_address(s, ir_operand(s->func, id, 1)), argument, passing->size);
    return (X86Value){0};
}
