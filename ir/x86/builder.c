/* Appends machine instructions to the current block, with their operands in forms that the processor has. */
#include "ir/x86/selector.h"

X86Block *x86_new_block(X86Selector *s, double frequency) {
    X86Block *block = ARENA_NEW(s->arena, X86Block);
    block->frequency = frequency;
    return block;
}

void x86_start_block(X86Selector *s, X86Block *block) {
    block->index = s->function->blocks.count;
    VECTOR_PUSH(s->arena, s->function->blocks, block);
    s->block = block;
}

X86Instruction *x86_add(X86Selector *s, X86Form form, const char *text, const X86Operand *results,
                        uint32_t result_count, const X86Operand *inputs, uint32_t input_count) {
    X86Instruction instruction = {
        .form = form,
        .text = text,
        .is_pure = form == X86_UNARY || form == X86_BINARY || form == X86_TEST,
        .results = result_count ? arena_copy(s->arena, results, result_count * sizeof *results) : NULL,
        .inputs = input_count ? arena_copy(s->arena, inputs, input_count * sizeof *inputs) : NULL,
        .result_count = result_count,
        .input_count = input_count,
    };
    VECTOR_PUSH(s->arena, s->block->instructions, instruction);
    return &s->block->instructions.items[s->block->instructions.count - 1];
}

X86Operand x86_in_register(X86Selector *s, X86Operand operand) {
    if (operand.kind != X86_IMMEDIATE)
        return operand;
    X86Operand result = x86_new_register(s->function, 8);
    x86_add(s, X86_COPY, NULL, X86_LIST(result), X86_LIST(operand))->is_pure = true;
    return x86_sized(result, operand.size);
}

/* As a source of `size` bytes: an immediate loses its other bits, and goes to a register if it is still
 * long. */
static X86Operand encodable(X86Selector *s, X86Operand operand, unsigned size) {
    operand = x86_sized(operand, size);
    if (operand.kind == X86_IMMEDIATE)
        operand.number = (int64_t)ir_sign_extend((uint64_t)operand.number, 8 * size);
    return x86_fits_immediate(operand.number) ? operand : x86_in_register(s, operand);
}

X86Operand x86_unary(X86Selector *s, const char *text, unsigned size, X86Operand input) {
    X86Operand source = x86_in_register(s, input);
    X86Operand result = x86_new_register(s->function, size);
    x86_add(s, X86_UNARY, text, X86_LIST(result), X86_LIST(source));
    return result;
}

X86Operand x86_binary(X86Selector *s, const char *text, unsigned size, X86Operand first, X86Operand second) {
    X86Operand source = encodable(s, second, size);
    X86Operand result = x86_new_register(s->function, size);
    x86_add(s, X86_BINARY, text, X86_LIST(result), X86_LIST(x86_sized(first, size), source));
    return result;
}

X86Operand x86_commuting(X86Selector *s, const char *text, unsigned size, X86Operand first,
                         X86Operand second) {
    bool swaps = first.kind == X86_IMMEDIATE && second.kind == X86_REGISTER;
    X86Operand result = x86_binary(s, text, size, swaps ? second : first, swaps ? first : second);
    s->block->instructions.items[s->block->instructions.count - 1].commutes = true;
    return result;
}

void x86_add_store(X86Selector *s, const char *text, X86Operand address, X86Operand value) {
    X86Operand source = encodable(s, value, value.size);
    x86_add(s, X86_STORE, text, X86_NONE, X86_LIST(address, source));
}

void x86_add_pinned(X86Selector *s, const char *text, X86RegisterSet clobbers, const X86Operand *results,
                    uint32_t result_count, const X86Operand *inputs, uint32_t input_count) {
    for (uint32_t n = 0; n < result_count; n++)
        clobbers |= X86_SET(results[n].pin);
    for (uint32_t n = 0; n < input_count; n++)
        clobbers |= X86_SET(inputs[n].pin);
    x86_add(s, X86_PINNED, text, results, result_count, inputs, input_count)->clobbers = clobbers;
    s->function->used |= clobbers;
}

X86Operand x86_new_pinned(X86Selector *s, X86Register pin) {
    return x86_pinned(x86_new_register(s->function, pin >= X86_XMM0 ? X86_VECTOR_SIZE : 8), pin);
}

X86Test x86_compare(X86Selector *s, unsigned size, X86Operand left, X86Condition condition,
                    X86Operand right) {
    static const char *const texts[] = {[1] = "cmpb", [2] = "cmpw", [4] = "cmpl", [8] = "cmpq"};
    left = x86_sized(x86_in_register(s, left), size);
    return (X86Test){texts[size], left, encodable(s, right, size), condition};
}

X86Test x86_test_nonzero(X86Selector *s, X86Operand boolean) {
    return x86_compare(s, 4, boolean, X86_UNEQUAL, x86_immediate(0));
}

static X86Instruction *add_comparing(X86Selector *s, X86Form form, X86Test test, const X86Operand *result) {
    X86Instruction *instruction =
        x86_add(s, form, test.text, result, result != NULL, X86_LIST(test.left, test.right));
    instruction->condition = test.condition;
    return instruction;
}

X86Operand x86_test_result(X86Selector *s, X86Test test) {
    X86Operand result = x86_new_register(s->function, 4);
    add_comparing(s, X86_TEST, test, &result);
    return result;
}

void x86_add_check(X86Selector *s, X86Test test, const char *message) {
    add_comparing(s, X86_CHECK, test, NULL)->message = message;
}

void x86_branch(X86Selector *s, X86Test test, X86Block *if_true, X86Block *if_false) {
    add_comparing(s, X86_BRANCH, test, NULL);
    VECTOR_PUSH(s->arena, s->block->successors, if_true);
    VECTOR_PUSH(s->arena, s->block->successors, if_false);
}

void x86_jump(X86Selector *s, X86Block *target) {
    x86_add(s, X86_JUMP, NULL, X86_NONE, X86_NONE);
    VECTOR_PUSH(s->arena, s->block->successors, target);
}
