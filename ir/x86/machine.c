/* The registers and slots of a machine function, and the removal of its unused instructions. */
#include "ir/x86/machine.h"

X86Function *x86_function_new(Arena *arena) {
    X86Function *function = ARENA_NEW(arena, X86Function);
    function->arena = arena;
    for (X86Register physical = 0; physical < X86_FIRST_VIRTUAL; physical++)
        VECTOR_PUSH(arena, function->registers, (X86Virtual){.physical = physical});
    return function;
}

X86Operand x86_new_register(X86Function *function, unsigned size) {
    VECTOR_PUSH(function->arena, function->registers, (X86Virtual){.is_vector = size == X86_VECTOR_SIZE});
    return x86_register(function->registers.count - 1, size);
}

X86Operand x86_new_slot(X86Function *function, uint64_t size, unsigned alignment) {
    uint64_t offset = x86_round_up(function->locals_size, alignment);
    function->locals_size = offset + size;
    return x86_memory(X86_AT_LOCALS, (int64_t)offset);
}

static void count_uses(const X86Instruction *instruction, int32_t *uses, int32_t step) {
    for (uint32_t n = 0; n < instruction->input_count; n++) {
        uses[instruction->inputs[n].base] += step;
        uses[instruction->inputs[n].index] += step;
    }
}

static bool is_needed(const X86Instruction *instruction, const int32_t *uses) {
    for (uint32_t n = 0; n < instruction->result_count; n++)
        if (uses[instruction->results[n].base] > 0)
            return true;
    return !instruction->is_pure;
}

static void sweep_block(X86Block *block, int32_t *uses) {
    X86Instruction *items = block->instructions.items;
    uint32_t first_kept = block->instructions.count;
    for (uint32_t n = block->instructions.count; n-- > 0;) {
        if (is_needed(&items[n], uses))
            items[--first_kept] = items[n];
        else
            count_uses(&items[n], uses, -1);
    }
    block->instructions.items += first_kept;
    block->instructions.count -= first_kept;
    block->instructions.capacity -= first_kept;
}

void x86_delete_unused(X86Function *function) {
    int32_t *uses = ARENA_ARRAY(function->arena, int32_t, function->registers.count);
    for (uint32_t b = 0; b < function->blocks.count; b++) {
        const X86Block *block = function->blocks.items[b];
        for (uint32_t n = 0; n < block->instructions.count; n++)
            count_uses(&block->instructions.items[n], uses, 1);
    }
    for (uint32_t b = function->blocks.count; b-- > 0;)
        sweep_block(function->blocks.items[b], uses);
}
