/* Random functions come back the same from their text and from their bytes, and damaged bytes are refused. */
#include "tests/unit/core/text.h"

#include "ir/core/serializer.h"
#include "ir/core/typing.h"
#include "ir/core/verifier.h"
#include "ir/core/words.h"

enum { SEEDS = 60, BLOCKS = 6, TRIES_PER_BLOCK = 400, MOST_OPERANDS = 3 };

/* Names that the text must quote, or tell from its own words. */
static const char *const names[] = {NULL, "i",  "i",     "i$2", "null", "i32", "var",
                                    "at", "b0", "größe", "a.b", "",     "7",   "\"\n"};

static uint32_t below(GRand *random, uint32_t limit) {
    return (uint32_t)g_rand_int_range(random, 0, (int)limit);
}

static const char *random_name(GRand *random) {
    return names[below(random, G_N_ELEMENTS(names))];
}

static IrSpan random_span(GRand *random) {
    uint32_t line = below(random, 50);
    return line ? (IrSpan){below(random, 2), line, below(random, 99), below(random, 60), below(random, 99)}
                : (IrSpan){0};
}

static IrBits random_immediate(GRand *random, const IrFunc *func, IrOp op, IrType type) {
    IrBits bits = 0;
    switch (ir_op_info[op].immediate) {
    case IR_HAS_BITS:
        for (int part = 0; part < 4; part++)
            bits = bits << 32 | g_rand_int(random);
        return bits >> below(random, 2) * below(random, 128) &
               ir_bit_mask(MAX(ir_type_bits(func->module, type), 1));
    case IR_HAS_NUMBER: return below(random, 3);
    case IR_HAS_VARIABLE:
        return op == IR_UNDEFINED && below(random, 4) == 0 ? IR_NO_INDEX
                                                           : below(random, func->variables.count);
    case IR_HAS_SYMBOL: return below(random, func->module->symbols.count);
    case IR_HAS_FIELD: return below(random, func->module->fields.count);
    case IR_HAS_SIGNATURE: return below(random, func->module->signatures.count);
    case IR_HAS_OP: return IR_XOR;
    default: return 0;
    }
}

/* Makes any value at all from earlier ones, and takes it back unless it is well typed. */
static void try_value(GRand *random, IrFunc *func, IrBlockId block) {
    IrValue shape = {.op = below(random, IR_JUMP), .type = below(random, IR_TYPE_COUNT)};
    if (shape.op == IR_PHI || shape.op == IR_LOCAL)
        return;
    shape.immediate = random_immediate(random, func, shape.op, shape.type);
    shape.flags = below(random, 1 << IR_FLAG_COUNT) * below(random, 2);
    shape.name = below(random, 4) ? NULL : random_name(random);
    shape.span = random_span(random);
    IrValueId operands[MOST_OPERANDS];
    uint32_t count = func->values.count > 1 ? below(random, MOST_OPERANDS + 1) : 0;
    for (uint32_t n = 0; n < count; n++)
        operands[n].index = 1 + below(random, func->values.count - 1);
    if (ir_typing_problem(func, ir_append(func, block, shape, operands, count))) {
        func->values.count--;
        ir_block(func, block)->values.count--;
    }
}

/* A chain of blocks with edges back, so that each dominates those after it. */
static void end_block(GRand *random, IrFunc *func, IrBlockId block) {
    IrValueId test = ir_append(func, block, (IrValue){.op = IR_CONSTANT, .type = IR_BOOL}, NULL, 0);
    bool goes_back = block.index > 0 && g_rand_boolean(random);
    ir_append(func, block, (IrValue){.op = goes_back ? IR_BRANCH : IR_JUMP}, &test, goes_back);
    ir_add_edge(func, block, ir_add_block(func));
    if (goes_back)
        ir_add_edge(func, block, (IrBlockId){1 + below(random, block.index)});
}

static IrModule *random_module(uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    IrModule *module =
        module_of("file \"/a.c\"\nfile \"/b.h\"\nfield s.a size 4\nfield s.a$2 offset 4 size 4\n"
                  "function @f(i32, ptr) [defined]\nfunction @g(...) -> f32\nglobal @\"x y\"");
    IrFunc *func = ir_func_new(module->arena, module, 0);
    func->span = (IrSpan){0, 20, 1, 40, 2};
    for (uint32_t i = 0; i < 8; i++)
        VECTOR_PUSH(func->arena, func->variables,
                    (IrVariable){random_name(random), below(random, IR_TYPE_COUNT),
                                 below(random, 1 << IR_VARIABLE_FLAG_COUNT), below(random, 9),
                                 below(random, 9), random_span(random)});
    for (IrBlockId block = {0}; block.index < BLOCKS; block.index++) {
        for (uint32_t i = 0; i < TRIES_PER_BLOCK; i++)
            try_value(random, func, block);
        end_block(random, func, block);
    }
    ir_append(func, (IrBlockId){BLOCKS}, (IrValue){.op = IR_RETURN}, NULL, 0);
    const char *fault = ir_verify_func(func);
    cr_assert(!fault, "seed %u: %s", seed, fault);
    ir_module_define(module, func);
    return module;
}

Test(round_trip, random_functions_survive_text_and_bytes) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(IrModule) module = random_module(seed);
        assert_round_trips(module);
    }
}

Test(round_trip, a_module_that_is_cut_short_is_refused) {
    g_autoptr(IrModule) module = random_module(1);
    g_autoptr(GString) bytes = g_string_new(NULL);
    ir_module_write(module, "/", bytes);
    for (size_t size = 0; size < bytes->len; size++) {
        g_autofree char *error = NULL;
        cr_assert(!ir_module_read(bytes->str, size, "/", &error) && error, "%zu bytes", size);
    }
}

Test(round_trip, files_under_the_root_move_with_it) {
    g_autoptr(IrModule) module = module_of("file \"/old/a.c\"\nfile \"/older/b.h\"");
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autofree char *error = NULL;
    ir_module_write(module, "/old", bytes);
    g_autoptr(IrModule) moved = ir_module_read(bytes->str, bytes->len, "/new/place", &error);
    cr_assert_str_eq(moved->files.items[0].path, "/new/place/a.c");
    cr_assert_str_eq(moved->files.items[1].path, "/older/b.h");
}
