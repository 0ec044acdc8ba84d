/* Turns each claim of the facts into IR that tests it, with a message in the source's words. */
#include "ir/core/spelling.h"
#include "ir/ssa/edit.h"
#include "ir/x86/apply.h"
#include "ir/x86/assembly.h"
#include "ir/x86/select.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    IrFunc *func;
    IrBlockId block; /* New values go to its end. */
    IrSpan span;     /* Where the claim holds. */
} Checker;

const char *x86_place_text(Arena *arena, const IrModule *module, IrSpan span) {
    const char *path = span.file < module->files.count ? module->files.items[span.file].path : "";
    return arena_printf(arena, "%s:%u:%u", path, span.line, span.column);
}

static IrValueId constant(const Checker *checker, IrType type, IrBits bits) {
    bits &= ir_bit_mask(ir_type_bits(checker->func->module, type));
    return ir_append(checker->func, checker->block,
                     (IrValue){.op = IR_CONSTANT, .type = type, .immediate = bits}, NULL, 0);
}

static IrValueId unary(const Checker *checker, IrOp op, IrType type, IrValueId operand) {
    return ir_append(checker->func, checker->block, (IrValue){.op = op, .type = type}, &operand, 1);
}

static IrValueId binary(const Checker *checker, IrOp op, IrValueId left, IrValueId right) {
    IrType type = ir_op_has(op, IR_COMPARES) ? IR_BOOL : ir_value(checker->func, left)->type;
    return ir_append(checker->func, checker->block, (IrValue){.op = op, .type = type},
                     (IrValueId[]){left, right}, 2);
}

static IrValueId with_constant(const Checker *checker, IrOp op, IrValueId left, IrBits right) {
    return binary(checker, op, left, constant(checker, ir_value(checker->func, left)->type, right));
}

static void require(const Checker *checker, IrValueId condition, const char *fact) {
    IrFunc *func = checker->func;
    const char *message = arena_printf(func->arena, "%s" X86_WRONG_FACT "%s': %s\n",
                                       x86_place_text(func->arena, func->module, checker->span),
                                       func->module->symbols.items[func->symbol].name, fact);
    ir_append(func, checker->block, (IrValue){.op = IR_OPAQUE, .flags = X86_CHECK_FLAGS, .name = message},
              &condition, 1);
}

static const char *words_for(const IrFunc *func, IrValueId id) {
    const char *spelling = ir_spelling(func, id);
    return spelling
               ? arena_printf(func->arena, "'%s'", spelling)
               : arena_printf(func->arena, "the result of a %s", ir_op_info[ir_value(func, id)->op].text);
}

/* A long double's padding is masked, since it is arbitrary. */
static IrValueId bits_of(const Checker *checker, IrValueId id) {
    static const IrType integers[] = {[IR_POINTER] = IR_I64, [IR_F16] = IR_I16,  [IR_F32] = IR_I32,
                                      [IR_F64] = IR_I64,     [IR_F80] = IR_I128, [IR_F128] = IR_I128};
    IrType type = ir_value(checker->func, id)->type;
    if (ir_type_is_integer(type))
        return id;
    IrValueId bits = unary(checker, IR_REINTERPRET, integers[type], id);
    return type == IR_F80 ? with_constant(checker, IR_AND, bits, ir_bit_mask(80)) : bits;
}

static IrValueId is_between(const Checker *checker, IrValueId bits, uint64_t low, uint64_t high) {
    return with_constant(checker, IR_ULE, low == 0 ? bits : with_constant(checker, IR_SUB, bits, low),
                         high - low);
}

/* Each view is tested unless those before it imply it. */
static void check_range(const Checker *checker, const IrClaim *claim) {
    Arena *arena = checker->func->arena;
    const IrRange *range = &claim->range;
    const char *subject = words_for(checker->func, claim->value);
    if (range->is_empty) {
        require(checker, constant(checker, IR_BOOL, 0), arena_printf(arena, "%s is never computed", subject));
        return;
    }
    IrValueId bits = bits_of(checker, claim->value);
    if (ir_range_is_constant(range)) {
        require(checker, with_constant(checker, IR_EQ, bits, range->unsigned_min),
                arena_printf(arena, "%s is %" PRId64, subject,
                             range->bits == 1 ? (int64_t)range->unsigned_min : range->signed_min));
        return;
    }
    IrRange shown = ir_range_signed(range->bits, range->signed_min, range->signed_max);
    if (!ir_range_is_full(&shown))
        require(checker, is_between(checker, bits, (uint64_t)range->signed_min, (uint64_t)range->signed_max),
                arena_printf(arena, "%s is in %" PRId64 "..%" PRId64, subject, range->signed_min,
                             range->signed_max));
    if (range->unsigned_min > shown.unsigned_min || range->unsigned_max < shown.unsigned_max) {
        unsigned width = ir_type_bits(checker->func->module, ir_value(checker->func, bits)->type);
        bool is_nonzero = range->unsigned_min == 1 && range->unsigned_max == ir_bit_mask(width);
        require(checker, is_between(checker, bits, range->unsigned_min, range->unsigned_max),
                is_nonzero ? arena_printf(arena, "%s is not %s", subject,
                                          bits.index == claim->value.index ? "0" : "null")
                           : arena_printf(arena, "%s is in %" PRIu64 "..%" PRIu64 ", unsigned", subject,
                                          range->unsigned_min, range->unsigned_max));
    }
    if ((range->zeros & ~shown.zeros) || (range->ones & ~shown.ones))
        require(checker,
                with_constant(checker, IR_EQ,
                              with_constant(checker, IR_AND, bits, range->zeros | range->ones), range->ones),
                arena_printf(arena, "%s has the bits %#" PRIx64 " clear and %#" PRIx64 " set", subject,
                             range->zeros, range->ones));
}

static void check_equality(const Checker *checker, const IrClaim *claim) {
    const IrFunc *func = checker->func;
    const char *fact = arena_printf(func->arena, "%s %s %s", words_for(func, claim->value),
                                    ir_value(func, claim->value)->op == IR_LOAD ? "still holds" : "equals",
                                    words_for(func, claim->other));
    IrValueId left = bits_of(checker, claim->value);
    require(checker, binary(checker, IR_EQ, left, bits_of(checker, claim->other)), fact);
}

static void check_relation(const Checker *checker, const IrClaim *claim) {
    static const char *const signs[] = {
        [IR_EQ] = "==",  [IR_NE] = "!=", [IR_SLT] = "<",  [IR_SLE] = "<=", [IR_SGT] = ">",
        [IR_SGE] = ">=", [IR_ULT] = "<", [IR_ULE] = "<=", [IR_UGT] = ">",  [IR_UGE] = ">="};
    const IrFunc *func = checker->func;
    require(checker, binary(checker, claim->comparison, claim->value, claim->other),
            arena_printf(func->arena, "%s %s %s", words_for(func, claim->value), signs[claim->comparison],
                         words_for(func, claim->other)));
}

/* Counts the back edges in a new phi. */
static void check_trips(const Checker *checker, const IrCfg *cfg, const IrClaim *claim) {
    IrFunc *func = checker->func;
    IrValueId phi = ir_add_blank_phi(func, claim->block,
                                     (IrValue){.op = IR_PHI, .type = IR_I64, .immediate = IR_NO_INDEX});
    IrValueList *values = &ir_block(func, claim->block)->values;
    VECTOR_PUSH(func->arena, *values, phi);
    memmove(values->items + 1, values->items, (values->count - 1) * sizeof phi);
    values->items[0] = phi;
    IrValueId zero = constant(checker, IR_I64, 0);
    IrValueId next = with_constant(checker, IR_ADD, phi, 1);
    const IrBlockList *predecessors = &ir_block(func, claim->block)->predecessors;
    for (uint32_t n = 0; n < predecessors->count; n++)
        func->operands.items[ir_value(func, phi)->first_operand + n] =
            ir_loop_holds(cfg, cfg->nodes[claim->block.index].loop, predecessors->items[n]) ? next : zero;
    require(checker, with_constant(checker, IR_ULE, phi, claim->number),
            arena_printf(func->arena, "the loop repeats at most %" PRIu64 " times", claim->number));
}

/* The linker itself refuses a null address, unless the symbol is weak. A function that is only ever inlined
 * has no address to test. */
static bool is_left_to_linker(const IrFunc *func, const IrClaim *claim) {
    const IrValue *value = ir_value(func, claim->value);
    if (value->op != IR_GLOBAL)
        return false;
    unsigned flags = func->module->symbols.items[(uint32_t)value->immediate].flags;
    bool says_only_not_null = claim->kind == IR_CLAIM_RANGE && claim->range.unsigned_min == 1 &&
                              claim->range.unsigned_max == UINT64_MAX;
    return (flags & IR_SYMBOL_INLINE_ONLY) || (says_only_not_null && !(flags & IR_SYMBOL_WEAK));
}

static void check_claim(const Checker *checker, const IrCfg *cfg, const IrClaim *claim) {
    if (is_left_to_linker(checker->func, claim))
        return;
    switch (claim->kind) {
    case IR_CLAIM_RANGE: check_range(checker, claim); break;
    case IR_CLAIM_EQUAL: check_equality(checker, claim); break;
    case IR_CLAIM_RELATION: check_relation(checker, claim); break;
    case IR_CLAIM_TRIPS: check_trips(checker, cfg, claim); break;
    case IR_CLAIM_DEAD_EDGE: break;
    }
}

static IrSpan first_span(const IrFunc *func, const IrValueList *values) {
    for (uint32_t n = 0; n < values->count; n++)
        if (ir_value(func, values->items[n])->span.line != 0)
            return ir_value(func, values->items[n])->span;
    return func->span;
}

/* Rebuilds the block of the claim `next` with its checks in place, and returns the first claim of another. */
static const IrClaim *check_block(const IrAnalysis *analysis, const IrClaim *next, const IrClaim *end) {
    IrFunc *func = analysis->func;
    IrBlockId block = next->block;
    IrValueList old = ir_block(func, block)->values;
    Checker checker = {func, block, first_span(func, &old)};
    ir_block(func, block)->values = (IrValueList){0};
    uint32_t copied = 0;
    for (; copied < old.count && ir_value(func, old.items[copied])->op == IR_PHI; copied++)
        VECTOR_PUSH(func->arena, ir_block(func, block)->values, old.items[copied]);
    for (IrValueId latest = IR_NO_VALUE; next < end && next->block.index == block.index; next++) {
        if (next->kind == IR_CLAIM_DEAD_EDGE)
            continue;
        while (copied < old.count && next->after.index != 0 && ir_value(func, next->after)->op != IR_PHI &&
               latest.index != next->after.index) {
            latest = old.items[copied++];
            VECTOR_PUSH(func->arena, ir_block(func, block)->values, latest);
            if (ir_value(func, latest)->span.line != 0)
                checker.span = ir_value(func, latest)->span;
        }
        check_claim(&checker, analysis->cfg, next);
    }
    for (; copied < old.count; copied++)
        VECTOR_PUSH(func->arena, ir_block(func, block)->values, old.items[copied]);
    return next;
}

void x86_add_fact_checks(const IrAnalysis *analysis, const IrClaims *claims) {
    for (uint32_t n = 0; n < claims->count;)
        n = (uint32_t)(check_block(analysis, &claims->items[n], claims->items + claims->count) -
                       claims->items);
}

void x86_add_dead_edge_check(IrFunc *func, IrBlockId trap, IrBlockId from, IrBlockId to) {
    IrSpan span = ir_value(func, ir_terminator(func, from))->span;
    Checker checker = {func, trap, span.line != 0 ? span : func->span};
    uint32_t line = first_span(func, &ir_block(func, to)->values).line;
    require(&checker, constant(&checker, IR_BOOL, 0),
            arena_printf(func->arena, "control never goes from here to line %u", line));
}
