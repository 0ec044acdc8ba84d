/* Block layout: traces that follow the likeliest edge. */
#include "ir/x86/layout.h"

/* Bounds the walk over empty blocks, which may form a loop. */
enum { SKIP_LIMIT = 16 };

static bool stays_in_place(const X86Function *function, X86Operand to, X86Operand from) {
    X86Register physical = function->registers.items[to.base].physical;
    return to.base == from.base ||
           (physical != X86_NO_REGISTER && physical == function->registers.items[from.base].physical);
}

static bool only_jumps(const X86Function *function, const X86Block *block) {
    const X86Instruction *instruction = block->instructions.items;
    for (; instruction->form == X86_COPY; instruction++)
        for (uint32_t n = 0; n < instruction->input_count; n++)
            if (!stays_in_place(function, instruction->results[n], instruction->inputs[n]))
                return false;
    return instruction->form == X86_JUMP;
}

static void skip_empty_blocks(const X86Function *function) {
    bool *is_empty = ARENA_ARRAY(function->arena, bool, function->blocks.count);
    for (uint32_t b = 0; b < function->blocks.count; b++)
        is_empty[b] = only_jumps(function, function->blocks.items[b]);
    for (uint32_t b = function->blocks.count; b-- > 0;) {
        const X86BlockList *successors = &function->blocks.items[b]->successors;
        for (uint32_t n = 0; n < successors->count; n++)
            for (int hops = 0; hops < SKIP_LIMIT && is_empty[successors->items[n]->index]; hops++)
                successors->items[n] = successors->items[n]->successors.items[0];
    }
}

static X86Block *likeliest_unplaced(const X86Block *block, const bool *is_placed) {
    X86Block *best = NULL;
    for (uint32_t n = 0; n < block->successors.count; n++) {
        X86Block *successor = block->successors.items[n];
        if (!is_placed[successor->index] && (!best || successor->frequency > best->frequency))
            best = successor;
    }
    return best;
}

X86BlockList x86_lay_out(const X86Function *function) {
    skip_empty_blocks(function);
    bool *is_placed = ARENA_ARRAY(function->arena, bool, function->blocks.count);
    X86BlockList layout = {0};
    X86BlockList pending = {0};
    VECTOR_PUSH(function->arena, pending, function->blocks.items[0]);
    while (pending.count > 0) {
        X86Block *block = pending.items[--pending.count];
        for (; block && !is_placed[block->index]; block = likeliest_unplaced(block, is_placed)) {
            is_placed[block->index] = true;
            VECTOR_PUSH(function->arena, layout, block);
            for (uint32_t n = block->successors.count; n-- > 0;)
                VECTOR_PUSH(function->arena, pending, block->successors.items[n]);
        }
    }
    return layout;
}
