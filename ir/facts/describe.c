/* What is known of the value at a place in the source. */
#include "ir/facts/describe.h"

#include "ir/core/spelling.h"
#include "ir/facts/claims.h"
#include "ir/facts/source.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_RELATIONS = 3 };

typedef struct {
    const IrAnalysis *analysis;
    const IrFunc *func;
    IrValueId value, leader;
    IrBlockId block;
    GPtrArray *parts; /* Of strings in the arena. */
} Description;

/* Of values with one span the first is the one as written, except that a variable's new value beats what it
 * had. */
static bool is_closer(const IrValue *value, const IrValue *best) {
    if (!ir_span_holds(best->span, value->span))
        return false;
    if (!ir_span_holds(value->span, best->span))
        return true;
    return value->op == IR_ASSIGN || value->op == IR_LOAD || (value->op == IR_READ && best->op != IR_READ);
}

static IrValueId find_value(const IrFunc *func, uint32_t file, uint64_t position) {
    IrValueId best = IR_NO_VALUE;
    for (IrValueId id = {1}; id.index < func->values.count; id.index++) {
        const IrValue *value = ir_value(func, id);
        bool is_unnamed = ir_op_info[value->op].immediate == IR_HAS_VARIABLE && !ir_named_variable(func, id);
        if (value->type == IR_VOID || value->op == IR_LOCAL || is_unnamed || value->span.file != file ||
            position < ir_span_start(value->span) || position >= ir_span_end(value->span))
            continue;
        if (!best.index || is_closer(value, ir_value(func, best)))
            best = id;
    }
    return best;
}

static void add_part(Description *description, const char *part) {
    if (part)
        g_ptr_array_add(description->parts, (char *)part);
}

static void describe_relations(Description *description) {
    const IrFunc *func = description->func;
    IrClaims claims = ir_list_claims(description->analysis->facts);
    unsigned count = 0;
    for (uint32_t i = 0; i < claims.count && count < MAX_RELATIONS; i++) {
        const IrClaim *claim = &claims.items[i];
        bool is_left = claim->value.index == description->leader.index;
        if (claim->kind != IR_CLAIM_RELATION ||
            (!is_left && claim->other.index != description->leader.index) ||
            !ir_cfg_dominates(description->analysis->cfg, claim->block, description->block))
            continue;
        IrValueId other = is_left ? claim->other : claim->value;
        IrRange range = ir_range_at(description->analysis->facts, other, description->block);
        const char *name = ir_spelling(func, other);
        if (!name || ir_range_is_constant(&range))
            continue;
        IrOp comparison = is_left ? claim->comparison : ir_comparison_swapped(claim->comparison);
        add_part(description, arena_printf(func->arena, "%s %s", ir_comparison_sign(comparison), name));
        count++;
    }
}

static void describe_induction(Description *description) {
    const IrInduction *induction = ir_induction(description->analysis->facts, description->leader);
    if (induction)
        add_part(
            description,
            arena_printf(description->func->arena, "steps by %" PRId64 "%s", induction->step,
                         ir_value(description->func, induction->phi)->type == IR_POINTER ? " bytes" : ""));
}

static const char *allocation_size(const Description *description, IrValueId call, const IrSymbol *callee) {
    const IrFunc *func = description->func;
    IrRange size = ir_range_constant(func->module->target.pointer_bits, 1);
    for (unsigned i = 0; i < G_N_ELEMENTS(callee->attributes.alloc_size); i++) {
        unsigned argument = callee->attributes.alloc_size[i];
        if (argument == 0 && i > 0)
            break;
        if (argument == 0 || argument >= ir_value(func, call)->operand_count)
            return "memory";
        IrRange factor = ir_range_at(description->analysis->facts, ir_operand(func, call, argument),
                                     ir_value(func, call)->block);
        if (factor.bits != size.bits)
            return "memory";
        size = ir_range_apply(IR_MUL, false, size.bits, &size, &factor);
    }
    if (ir_range_is_constant(&size))
        return arena_printf(func->arena, "%" PRIu64 " bytes", size.unsigned_min);
    return size.unsigned_max > INT32_MAX ? "memory"
                                         : arena_printf(func->arena, "%" PRIu64 "..%" PRIu64 " bytes",
                                                        size.unsigned_min, size.unsigned_max);
}

static const char *describe_object(const Description *description, IrValueId origin) {
    const IrFunc *func = description->func;
    const IrValue *value = ir_value(func, origin);
    if (value->op == IR_CALL) {
        const IrSymbol *callee = &func->module->symbols.items[ir_direct_callee(func, origin)];
        return arena_printf(func->arena, "%s from %s at line %u",
                            allocation_size(description, origin, callee), callee->name, value->span.line);
    }
    if (value->op != IR_LOCAL && value->op != IR_GLOBAL)
        return NULL;
    uint64_t size = value->op == IR_LOCAL ? func->variables.items[value->immediate].size
                                          : func->module->symbols.items[value->immediate].size;
    const char *name = ir_object_spelling(func, origin);
    return size && name ? arena_printf(func->arena, "the %" PRIu64 " bytes of %s", size, name) : NULL;
}

static void describe_target(Description *description) {
    IrValueId origin = ir_origin(description->analysis->aliases, description->leader);
    const char *object = ir_object_is_known(origin) ? describe_object(description, origin) : NULL;
    bool is_start = origin.index == description->leader.index ||
                    ir_value(description->func, description->leader)->op == IR_GLOBAL;
    add_part(description,
             object && !is_start ? arena_printf(description->func->arena, "within %s", object) : object);
}

static void describe_value(Description *description) {
    const IrFacts *facts = description->analysis->facts;
    if (!ir_block_is_live(facts, description->block)) {
        add_part(description, "never reached");
        return;
    }
    if (ir_value(description->func, description->leader)->op == IR_UNDEFINED)
        add_part(description, "not initialized");
    IrRange range = ir_range_at(facts, description->value, description->block);
    add_part(description, ir_describe_range(description->func, description->value, &range));
    if (ir_range_is_constant(&range))
        return;
    describe_relations(description);
    describe_induction(description);
    describe_target(description);
}

IrDescription ir_describe_position(const IrAnalysis *analysis, uint32_t file, uint32_t line,
                                   uint32_t column) {
    const IrFunc *func = analysis->func;
    IrValueId value = find_value(func, file, ir_key_pair(line, column));
    const char *name = value.index ? ir_spelling(func, value) : NULL;
    if (!name)
        return (IrDescription){0};
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    describe_value(&(Description){analysis, func, value, ir_leader(analysis->facts, value),
                                  ir_value(func, value)->block, parts});
    g_ptr_array_add(parts, NULL);
    g_autofree char *known = g_strjoinv(", ", (char **)parts->pdata);
    return (IrDescription){arena_printf(func->arena, "%s: %s", name, known[0] ? known : "any value"),
                           ir_value(func, value)->span};
}
