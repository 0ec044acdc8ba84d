/* Coalescing: the registers that copies join become one web, unless two of them are live at once. */
#include "ir/x86/liveness.h"

#include <glib.h>
#include <stdlib.h>

typedef struct {
    X86Register to, from;
    double frequency;
} Copy;

typedef struct {
    Arena *arena;
    X86Lifetime *lifetimes;
    X86Register *merged_into;
    GTree **indexes; /* The segments of a web, for search; made on demand. */
} Coalescer;

static int compare_copies(const void *left, const void *right) {
    const Copy *a = left;
    const Copy *b = right;
    if (a->frequency != b->frequency)
        return a->frequency > b->frequency ? -1 : 1;
    return a->to != b->to ? (a->to > b->to) - (a->to < b->to) : (a->from > b->from) - (a->from < b->from);
}

/* Segments that overlap count as equal, so a look-up finds a conflict. */
static int compare_segments(const void *left, const void *right) {
    const X86Segment *a = left;
    const X86Segment *b = right;
    return (a->start >= b->end) - (a->end <= b->start);
}

static X86Register web_of(const Coalescer *coalescer, X86Register number) {
    while (coalescer->merged_into[number] != X86_NO_REGISTER)
        number = coalescer->merged_into[number];
    return number;
}

/* The keys stay valid when a lifetime grows, because an arena keeps the old array. */
static void index_lifetime(GTree *index, const X86Lifetime *lifetime) {
    for (uint32_t n = 0; n < lifetime->count; n++)
        g_tree_insert(index, &lifetime->items[n], &lifetime->items[n]);
}

static void try_merge(Coalescer *coalescer, X86Register large, X86Register small) {
    X86Lifetime *kept = &coalescer->lifetimes[large];
    X86Lifetime *absorbed = &coalescer->lifetimes[small];
    if (!coalescer->indexes[large]) {
        coalescer->indexes[large] = g_tree_new(compare_segments);
        index_lifetime(coalescer->indexes[large], kept);
    }
    for (uint32_t n = 0; n < absorbed->count; n++)
        if (g_tree_lookup(coalescer->indexes[large], &absorbed->items[n]))
            return;
    index_lifetime(coalescer->indexes[large], absorbed);
    for (uint32_t n = 0; n < absorbed->count; n++)
        VECTOR_PUSH(coalescer->arena, *kept, absorbed->items[n]);
    absorbed->count = 0;
    coalescer->merged_into[small] = large;
}

static GArray *list_copies(const X86Liveness *liveness) {
    GArray *copies = g_array_new(FALSE, FALSE, sizeof(Copy));
    for (uint32_t s = 0; s < liveness->steps.count; s++) {
        const X86Step *step = &liveness->steps.items[s];
        const X86Instruction *instruction = step->instruction;
        for (uint32_t n = 0; instruction->form == X86_COPY && n < instruction->input_count; n++) {
            Copy copy = {instruction->results[n].base, instruction->inputs[n].base, step->frequency};
            if (instruction->inputs[n].kind == X86_REGISTER)
                g_array_append_val(copies, copy);
        }
    }
    g_array_sort(copies, compare_copies);
    return copies;
}

static void rename_operands(const Coalescer *coalescer, X86Operand *operands, uint32_t count) {
    for (uint32_t n = 0; n < count; n++) {
        operands[n].base = web_of(coalescer, operands[n].base);
        operands[n].index = web_of(coalescer, operands[n].index);
    }
}

void x86_coalesce(const X86Function *function, X86Liveness *liveness) {
    Coalescer coalescer = {function->arena, liveness->lifetimes,
                           ARENA_ARRAY(function->arena, X86Register, function->registers.count),
                           ARENA_ARRAY(function->arena, GTree *, function->registers.count)};
    g_autoptr(GArray) copies = list_copies(liveness);
    for (guint n = 0; n < copies->len; n++) {
        const Copy *copy = &g_array_index(copies, Copy, n);
        X86Register to = web_of(&coalescer, copy->to);
        X86Register from = web_of(&coalescer, copy->from);
        bool to_is_larger = liveness->lifetimes[to].count >= liveness->lifetimes[from].count;
        if (to != from)
            try_merge(&coalescer, to_is_larger ? to : from, to_is_larger ? from : to);
    }
    for (uint32_t s = 0; s < liveness->steps.count; s++) {
        const X86Instruction *instruction = liveness->steps.items[s].instruction;
        rename_operands(&coalescer, instruction->results, instruction->result_count);
        rename_operands(&coalescer, instruction->inputs, instruction->input_count);
    }
    for (X86Register number = 0; number < function->registers.count; number++)
        if (coalescer.indexes[number])
            g_tree_unref(coalescer.indexes[number]);
}
