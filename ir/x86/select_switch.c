/* Switches: a binary search down to runs of cases that are dense enough for a jump table. */
#include "ir/x86/selector.h"

#include <stdlib.h>

enum { FEWEST_TABLE_CASES = 4, MOST_ENTRIES_FOR_EACH_CASE = 10 };

/* Cases are ordered by key: the value with its sign bit flipped if it is signed, which makes the order
 * unsigned. */
typedef struct {
    X86Value subject; /* Extended to 64 bits at least. */
    IrBits sign_bit;
    X86Block **targets;
    bool always_matches; /* The default is never taken. */
} Switch;

static int compare_cases(const void *left, const void *right) {
    const IrCase *a = left;
    const IrCase *b = right;
    return (a->low > b->low) - (a->low < b->low);
}

static X86Value constant_of(X86Selector *s, const Switch *choice, IrBits key) {
    return x86_constant(s, choice->subject.type, key ^ choice->sign_bit);
}

static X86Value distance_from(X86Selector *s, const Switch *choice, IrBits key) {
    X86Value start = constant_of(s, choice, key);
    if (key == choice->sign_bit)
        return choice->subject;
    if (start.type == IR_I128)
        return x86_wide_arithmetic(s, IR_SUB, choice->subject, start);
    return x86_scalar(IR_I64, x86_commuting(s, "add", 8, choice->subject.low,
                                            x86_immediate((int64_t)-(uint64_t)start.low.number)));
}

static void branch_within(X86Selector *s, X86Value distance, IrBits last, X86Block *inside,
                          X86Block *outside) {
    x86_branch(s, x86_compare_integers(s, IR_ULE, distance, x86_constant(s, distance.type, last)), inside,
               outside);
}

static void select_table(X86Selector *s, const Switch *choice, const IrCase *cases, uint32_t count) {
    IrBits first = cases[0].low;
    IrBits last = cases[count - 1].high;
    X86Value index = distance_from(s, choice, first);
    if (!choice->always_matches) {
        X86Block *inside = x86_new_block(s, s->block->frequency);
        branch_within(s, index, last - first, inside, choice->targets[0]);
        x86_start_block(s, inside);
    }
    X86Operand entry = x86_sized(x86_in_register(s, index.low), 8);
    x86_add(s, X86_TABLE, NULL, X86_NONE, X86_LIST(entry));
    for (IrBits n = 0; n <= last - first; n++) {
        cases += first + n > cases->high;
        VECTOR_PUSH(s->arena, s->block->successors,
                    choice->targets[first + n >= cases->low ? cases->successor : 0]);
    }
}

static void select_chain(X86Selector *s, const Switch *choice, const IrCase *cases, uint32_t count) {
    for (uint32_t n = 0; n < count; n++) {
        X86Block *target = choice->targets[cases[n].successor];
        if (n + 1 == count && choice->always_matches) {
            x86_jump(s, target);
            return;
        }
        X86Block *next = x86_new_block(s, s->block->frequency);
        if (cases[n].low == cases[n].high)
            x86_branch(s,
                       x86_compare_integers(s, IR_EQ, choice->subject, constant_of(s, choice, cases[n].low)),
                       target, next);
        else
            branch_within(s, distance_from(s, choice, cases[n].low), cases[n].high - cases[n].low, target,
                          next);
        x86_start_block(s, next);
    }
    x86_jump(s, choice->targets[0]);
}

static void select_cases(X86Selector *s, const Switch *choice, const IrCase *cases, uint32_t count) {
    if (count < FEWEST_TABLE_CASES) {
        select_chain(s, choice, cases, count);
    } else if (cases[count - 1].high - cases[0].low < (IrBits)count * MOST_ENTRIES_FOR_EACH_CASE) {
        select_table(s, choice, cases, count);
    } else {
        uint32_t half = count / 2;
        X86Block *lower = x86_new_block(s, s->block->frequency / 2);
        X86Block *upper = x86_new_block(s, s->block->frequency / 2);
        X86Value middle = constant_of(s, choice, cases[half].low);
        x86_branch(s, x86_compare_integers(s, choice->sign_bit ? IR_SLT : IR_ULT, choice->subject, middle),
                   lower, upper);
        x86_start_block(s, lower);
        select_cases(s, choice, cases, half);
        x86_start_block(s, upper);
        select_cases(s, choice, cases + half, count - half);
    }
}

static IrBits key_of(const X86Selector *s, const Switch *choice, IrType type, IrBits bits) {
    if (choice->sign_bit)
        bits = (IrBits)ir_sign_extend(bits, ir_type_bits(s->func->module, type));
    return (bits & ir_bit_mask(8 * x86_type_size(choice->subject.type))) ^ choice->sign_bit;
}

void x86_select_switch(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    const IrSwitch *table = &s->func->switches.items[(uint32_t)value->immediate];
    const IrBlockList *successors = &ir_block(s->func, value->block)->successors;
    X86Value subject = x86_operand_value(s, id, 0);
    IrType wide = subject.type == IR_I128 ? IR_I128 : IR_I64;
    bool is_signed = value->flags & IR_SIGNED;
    Switch choice = {.subject = x86_resize_integer(s, subject, wide, is_signed),
                     .sign_bit = (IrBits)is_signed << (8 * x86_type_size(wide) - 1),
                     .targets = ARENA_ARRAY(s->arena, X86Block *, successors->count),
                     .always_matches = x86_is_never_reached(s, successors->items[0])};
    for (uint32_t n = 0; n < successors->count; n++)
        choice.targets[n] = x86_begin_edge(s, successors->items[n]);
    IrCase *cases = ARENA_ARRAY(s->arena, IrCase, table->cases.count + 1);
    uint32_t count = 0;
    for (const IrCase *item = table->cases.items; item < table->cases.items + table->cases.count; item++) {
        cases[count] = (IrCase){key_of(s, &choice, subject.type, item->low),
                                key_of(s, &choice, subject.type, item->high), item->successor};
        count += cases[count].low <= cases[count].high;
    }
    qsort(cases, count, sizeof *cases, compare_cases);
    select_cases(s, &choice, cases, count);
    for (uint32_t n = 0; n < successors->count; n++)
        x86_finish_edge(s, choice.targets[n], successors->items[n]);
}
