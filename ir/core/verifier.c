/* The invariants of one function. Each may rely on those before it in `invariants`. */
#include "ir/core/verifier.h"

#include "ir/core/cfg.h"
#include "ir/core/typing.h"
#include "ir/core/uses.h"

#include <glib.h>

typedef struct {
    const IrFunc *func;
    uint32_t *positions; /* Of each value in its block, from 1; 0 if it is in none. */
    const char *fault;
} Verifier;

static bool refuse_block(Verifier *verifier, uint32_t block, const char *problem) {
    verifier->fault = arena_printf(verifier->func->arena, "block b%u %s", block, problem);
    return false;
}

static bool refuse_value(Verifier *verifier, IrValueId id, const char *problem) {
    const IrValue *value = ir_value(verifier->func, id);
    verifier->fault =
        arena_printf(verifier->func->arena, "'%s' (value %u, block b%u, line %u) %s",
                     ir_op_info[value->op].text, id.index, value->block.index, value->span.line, problem);
    return false;
}

static bool immediate_is_in_range(const IrFunc *func, const IrValue *value) {
    switch (ir_op_info[value->op].immediate) {
    case IR_HAS_VARIABLE:
        return value->immediate < func->variables.count ||
               (value->immediate == IR_NO_INDEX && (value->op == IR_PHI || value->op == IR_UNDEFINED));
    case IR_HAS_SYMBOL: return value->immediate < func->module->symbols.count;
    case IR_HAS_FIELD: return value->immediate < func->module->fields.count;
    case IR_HAS_SIGNATURE: return value->immediate < func->module->signatures.count;
    case IR_HAS_CASES: return value->immediate < func->switches.count;
    case IR_HAS_OP: return value->immediate < IR_OP_COUNT;
    case IR_HAS_NUMBER: return value->immediate <= UINT64_MAX;
    default: return true;
    }
}

static bool references_exist(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    for (IrValueId id = {1}; id.index < func->values.count; id.index++) {
        const IrValue *value = ir_value(func, id);
        if (!immediate_is_in_range(func, value))
            return refuse_value(verifier, id, "has an immediate that is out of range");
        if (value->span.line && value->span.file >= func->module->files.count)
            return refuse_value(verifier, id, "lies in a file that does not exist");
        for (uint32_t n = 0; n < value->operand_count; n++)
            if (ir_operand(func, id, n).index >= func->values.count)
                return refuse_value(verifier, id, "has an operand that does not exist");
    }
    return true;
}

static bool values_are_placed_once(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    if (func->blocks.count == 0)
        return refuse_block(verifier, 0, "is missing");
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const IrValueList *values = &func->blocks.items[block].values;
        for (uint32_t i = 0; i < values->count; i++) {
            IrValueId id = values->items[i];
            if (id.index == 0 || id.index >= func->values.count)
                return refuse_block(verifier, block, "lists a value that does not exist");
            if (verifier->positions[id.index] || ir_value(func, id)->block.index != block)
                return refuse_value(verifier, id, "is listed twice, or in another block than its own");
            verifier->positions[id.index] = i + 1;
        }
    }
    return true;
}

static bool phis_lead_and_a_terminator_ends(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const IrValueList *values = &func->blocks.items[block].values;
        if (values->count == 0)
            return refuse_block(verifier, block, "is empty");
        for (uint32_t i = 0; i < values->count; i++) {
            IrOp op = ir_value(func, values->items[i])->op;
            if (ir_op_has(op, IR_TERMINATES) != (i + 1 == values->count))
                return refuse_block(verifier, block, "must have one terminator, at its end");
            if (op == IR_PHI && i > 0 && ir_value(func, values->items[i - 1])->op != IR_PHI)
                return refuse_value(verifier, values->items[i], "follows a value that is not a phi");
            if (op == IR_PHI && block == 0)
                return refuse_value(verifier, values->items[i], "is in the entry, which no edge leads to");
        }
    }
    return true;
}

static bool edges_are_single(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    uint32_t *last_source = ARENA_ARRAY(func->arena, uint32_t, func->blocks.count);
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const IrBlockList *successors = &func->blocks.items[block].successors;
        for (uint32_t i = 0; i < successors->count; i++) {
            uint32_t target = successors->items[i].index;
            if (target == 0 || target >= func->blocks.count)
                return refuse_block(verifier, block, "leads to the entry, or to a block that does not exist");
            if (last_source[target] == block + 1)
                return refuse_block(verifier, block, "has two edges to one block");
            last_source[target] = block + 1;
        }
    }
    return true;
}

static bool predecessors_mirror_successors(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    IrBlockList *sources = ARENA_ARRAY(func->arena, IrBlockList, func->blocks.count);
    uint32_t *awaited_by = ARENA_ARRAY(func->arena, uint32_t, func->blocks.count);
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++)
        for (uint32_t i = 0; i < ir_block(func, block)->successors.count; i++)
            VECTOR_PUSH(func->arena, sources[ir_block(func, block)->successors.items[i].index], block);
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const IrBlockList *listed = &func->blocks.items[block].predecessors;
        bool agrees = listed->count == sources[block].count;
        for (uint32_t i = 0; i < sources[block].count; i++)
            awaited_by[sources[block].items[i].index] = block + 1;
        for (uint32_t i = 0; agrees && i < listed->count; i++) {
            uint32_t source = listed->items[i].index;
            agrees = source < func->blocks.count && awaited_by[source] == block + 1;
            if (agrees)
                awaited_by[source] = 0;
        }
        if (!agrees)
            return refuse_block(verifier, block, "lists other predecessors than the blocks that lead to it");
    }
    return true;
}

static bool successors_suit(const IrFunc *func, const IrValue *terminator, uint32_t count) {
    if (terminator->op != IR_SWITCH)
        return count == (terminator->op == IR_BRANCH ? 2 : terminator->op == IR_JUMP);
    const IrSwitch *table = &func->switches.items[terminator->immediate];
    for (uint32_t i = 0; i < table->cases.count; i++)
        if (table->cases.items[i].successor >= count)
            return false;
    return count > 0;
}

static bool terminators_have_their_successors(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++) {
        IrValueId terminator = ir_terminator(func, block);
        if (!successors_suit(func, ir_value(func, terminator), ir_block(func, block)->successors.count))
            return refuse_value(verifier, terminator, "has the wrong number of successors");
    }
    return true;
}

static bool operands_are_placed(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    for (IrValueId id = {1}; id.index < func->values.count; id.index++)
        for (uint32_t n = 0; verifier->positions[id.index] && n < ir_value(func, id)->operand_count; n++)
            if (!verifier->positions[ir_operand(func, id, n).index])
                return refuse_value(verifier, id, "has an operand that is in no block");
    return true;
}

static bool values_are_well_typed(Verifier *verifier) {
    for (IrValueId id = {1}; id.index < verifier->func->values.count; id.index++) {
        const char *problem = verifier->positions[id.index] ? ir_typing_problem(verifier->func, id) : NULL;
        if (problem)
            return refuse_value(verifier, id, problem);
    }
    return true;
}

static bool locals_are_single_and_in_the_entry(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    bool *has_slot = ARENA_ARRAY(func->arena, bool, func->variables.count);
    for (IrValueId id = {1}; id.index < func->values.count; id.index++) {
        const IrValue *value = ir_value(func, id);
        if (value->op != IR_LOCAL || !verifier->positions[id.index])
            continue;
        if (value->block.index != 0 || has_slot[value->immediate])
            return refuse_value(verifier, id, "is outside the entry, or is its variable's second");
        has_slot[value->immediate] = true;
    }
    return true;
}

/* A phi uses its operand at the end of the matching predecessor. */
static bool operand_is_available(const Verifier *verifier, const IrCfg *cfg, IrValueId user, uint32_t n) {
    const IrFunc *func = verifier->func;
    const IrValue *value = ir_value(func, user);
    IrValueId operand = ir_operand(func, user, n);
    IrBlockId source = ir_value(func, operand)->block;
    IrBlockId place =
        value->op == IR_PHI ? ir_block(func, value->block)->predecessors.items[n] : value->block;
    if (source.index == place.index)
        return value->op == IR_PHI || verifier->positions[operand.index] < verifier->positions[user.index];
    return !ir_cfg_reaches(cfg, place) ||
           (ir_cfg_reaches(cfg, source) && ir_cfg_dominates(cfg, source, place));
}

static bool definitions_dominate_uses(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    const IrCfg *cfg = ir_cfg_build(func);
    for (IrValueId id = {1}; id.index < func->values.count; id.index++)
        for (uint32_t n = 0; verifier->positions[id.index] && n < ir_value(func, id)->operand_count; n++)
            if (!operand_is_available(verifier, cfg, id, n))
                return refuse_value(verifier, id, "has an operand whose definition does not dominate it");
    return true;
}

static bool has_forward_reference(const IrFunc *func) {
    for (IrValueId id = {1}; id.index < func->values.count; id.index++)
        for (uint32_t n = 0; ir_value(func, id)->op != IR_PHI && n < ir_value(func, id)->operand_count; n++)
            if (ir_operand(func, id, n).index >= id.index)
                return true;
    return false;
}

/* Dominance says nothing of unreachable blocks, and a walk along operands must end there too. */
static bool only_phis_close_cycles(Verifier *verifier) {
    const IrFunc *func = verifier->func;
    if (!has_forward_reference(func))
        return true;
    const IrUses *uses = ir_uses_build(func);
    uint32_t *defined_operands = ARENA_ARRAY(func->arena, uint32_t, func->values.count);
    IrValueList ready = {0};
    for (IrValueId id = {1}; id.index < func->values.count; id.index++)
        if (ir_value(func, id)->op == IR_PHI || ir_value(func, id)->operand_count == 0)
            VECTOR_PUSH(func->arena, ready, id);
    for (uint32_t next = 0; next < ready.count; next++) {
        IrUseList list = ir_uses_of(uses, ready.items[next]);
        for (uint32_t i = 0; i < list.count; i++) {
            const IrValue *user = ir_value(func, list.items[i].user);
            if (++defined_operands[list.items[i].user.index] == user->operand_count && user->op != IR_PHI)
                VECTOR_PUSH(func->arena, ready, list.items[i].user);
        }
    }
    for (IrValueId id = {1}; id.index < func->values.count; id.index++)
        if (verifier->positions[id.index] && defined_operands[id.index] < ir_value(func, id)->operand_count)
            return refuse_value(verifier, id, "depends on itself");
    return true;
}

const char *ir_verify_func(const IrFunc *func) {
    static bool (*const invariants[])(Verifier *) = {
        references_exist,          values_are_placed_once,         phis_lead_and_a_terminator_ends,
        edges_are_single,          predecessors_mirror_successors, terminators_have_their_successors,
        operands_are_placed,       values_are_well_typed,          locals_are_single_and_in_the_entry,
        definitions_dominate_uses, only_phis_close_cycles,
    };
    Verifier verifier = {.func = func, .positions = ARENA_ARRAY(func->arena, uint32_t, func->values.count)};
    for (size_t i = 0; i < G_N_ELEMENTS(invariants); i++)
        if (!invariants[i](&verifier))
            break;
    return verifier.fault;
}
