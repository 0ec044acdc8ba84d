/* Liveness, one register at a time: walk up from each use until the definitions. */
#include "ir/x86/liveness.h"

typedef VECTOR(uint32_t) Numbers;

typedef struct {
    Numbers predecessors, live_out;
    /* The latest register that is written, live in and live out here. */
    X86Register defines, needs, hands_on;
} BlockState;

typedef struct {
    Numbers writers; /* Blocks that write it. */
    Numbers readers; /* Blocks that read it before they write it. */
} RegisterState;

typedef struct {
    const X86Function *function;
    BlockState *blocks;
    RegisterState *registers;
    X86Liveness result;
} Finder;

static bool ends_with(const Numbers *numbers, uint32_t number) {
    return numbers->count > 0 && numbers->items[numbers->count - 1] == number;
}

static void note_read(Finder *finder, X86Register number, uint32_t block) {
    RegisterState *state = &finder->registers[number];
    if (number >= X86_FIRST_VIRTUAL && !ends_with(&state->writers, block) &&
        !ends_with(&state->readers, block))
        VECTOR_PUSH(finder->function->arena, state->readers, block);
}

static void scan_block(Finder *finder, const X86Block *block) {
    Arena *arena = finder->function->arena;
    for (uint32_t n = 0; n < block->instructions.count; n++) {
        X86Instruction *instruction = &block->instructions.items[n];
        VECTOR_PUSH(arena, finder->result.steps, (X86Step){instruction, block->frequency});
        for (uint32_t k = 0; k < instruction->input_count; k++) {
            note_read(finder, instruction->inputs[k].base, block->index);
            note_read(finder, instruction->inputs[k].index, block->index);
        }
        for (uint32_t k = 0; k < instruction->result_count; k++)
            VECTOR_PUSH(arena, finder->registers[instruction->results[k].base].writers, block->index);
    }
    for (uint32_t n = 0; n < block->successors.count; n++)
        VECTOR_PUSH(arena, finder->blocks[block->successors.items[n]->index].predecessors, block->index);
}

static void spread_upward(Finder *finder, X86Register number, Numbers *pending) {
    Arena *arena = finder->function->arena;
    const RegisterState *state = &finder->registers[number];
    for (uint32_t n = 0; n < state->writers.count; n++)
        finder->blocks[state->writers.items[n]].defines = number;
    for (uint32_t n = 0; n < state->readers.count; n++)
        VECTOR_PUSH(arena, *pending, state->readers.items[n]);
    while (pending->count > 0) {
        BlockState *block = &finder->blocks[pending->items[--pending->count]];
        if (block->needs == number)
            continue;
        block->needs = number;
        for (uint32_t n = 0; n < block->predecessors.count; n++) {
            BlockState *above = &finder->blocks[block->predecessors.items[n]];
            if (above->hands_on == number)
                continue;
            above->hands_on = number;
            VECTOR_PUSH(arena, above->live_out, number);
            if (above->defines != number)
                VECTOR_PUSH(arena, *pending, block->predecessors.items[n]);
        }
    }
}

/* Segments are made last first. One is open, and starts with its block, until a write is found. */
static X86Segment *segment_from(const Finder *finder, X86Register number, uint32_t start) {
    const X86Lifetime *lifetime = &finder->result.lifetimes[number];
    X86Segment *earliest = lifetime->count > 0 ? &lifetime->items[lifetime->count - 1] : NULL;
    return earliest && earliest->start == start ? earliest : NULL;
}

static void live_until(Finder *finder, X86Register number, uint32_t block_start, uint32_t end) {
    if (number < X86_FIRST_VIRTUAL || segment_from(finder, number, block_start))
        return;
    X86Segment *next = end % 2 == 0 ? segment_from(finder, number, end) : NULL;
    if (next)
        next->start = block_start;
    else
        VECTOR_PUSH(finder->function->arena, finder->result.lifetimes[number],
                    (X86Segment){block_start, end});
}

static void live_from(Finder *finder, X86Register number, uint32_t block_start, uint32_t write) {
    X86Segment *open = segment_from(finder, number, block_start);
    if (open)
        open->start = write;
    else
        VECTOR_PUSH(finder->function->arena, finder->result.lifetimes[number],
                    (X86Segment){write, write + 1});
}

static void make_segments(Finder *finder, const X86Block *block, uint32_t first_step) {
    uint32_t start = 2 * first_step;
    const Numbers *live_out = &finder->blocks[block->index].live_out;
    for (uint32_t n = 0; n < live_out->count; n++)
        live_until(finder, live_out->items[n], start, start + 2 * block->instructions.count);
    for (uint32_t n = block->instructions.count; n-- > 0;) {
        const X86Instruction *instruction = &block->instructions.items[n];
        uint32_t write = start + 2 * n + 1;
        for (uint32_t k = 0; k < instruction->result_count; k++)
            live_from(finder, instruction->results[k].base, start, write);
        for (uint32_t k = 0; k < instruction->input_count; k++) {
            live_until(finder, instruction->inputs[k].base, start, write);
            live_until(finder, instruction->inputs[k].index, start, write);
        }
    }
}

X86Liveness x86_find_liveness(const X86Function *function) {
    Finder finder = {
        .function = function,
        .blocks = ARENA_ARRAY(function->arena, BlockState, function->blocks.count),
        .registers = ARENA_ARRAY(function->arena, RegisterState, function->registers.count),
        .result.lifetimes = ARENA_ARRAY(function->arena, X86Lifetime, function->registers.count),
    };
    for (uint32_t b = 0; b < function->blocks.count; b++)
        scan_block(&finder, function->blocks.items[b]);
    Numbers pending = {0};
    for (X86Register number = X86_FIRST_VIRTUAL; number < function->registers.count; number++)
        spread_upward(&finder, number, &pending);
    uint32_t first_step = finder.result.steps.count;
    for (uint32_t b = function->blocks.count; b-- > 0;) {
        first_step -= function->blocks.items[b]->instructions.count;
        make_segments(&finder, function->blocks.items[b], first_step);
    }
    return finder.result;
}
