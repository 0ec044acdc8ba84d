/* Which functions an indirect call may reach: their addresses are followed through copies between slots, with
 * no regard to order or to which object holds a field. */
#include "ir/link/linked.h"

#include <string.h>

/* A slot with more is a table of unrelated functions, and has no useful targets. The bound keeps the work
 * linear. */
enum { MOST_TARGETS = 64 };

typedef enum { SLOT_VARIABLE, SLOT_PARAMETER, SLOT_RESULT } FunctionSlot;

typedef struct {
    uint64_t slot;
    VECTOR(SymbolKey) keys; /* Sorted. */
    bool has_too_many;
} SlotTargets;

/* An address on its way into a slot. Key 0 stands for too many. */
typedef struct {
    uint64_t slot;
    SymbolKey key;
} Arrival;

static uint64_t function_slot(const Entity *function, FunctionSlot kind, IrBits number) {
    return bytes_mix(function->linked.key, (uint64_t)number << 2 | kind);
}

/* An array is one slot. */
static uint64_t slot_at_address(const Entity *function, const IrFunc *func, IrValueId address) {
    while (ir_op_has(ir_value(func, address)->op, IR_IS_COPY) || ir_value(func, address)->op == IR_INDEX)
        address = ir_operand(func, address, 0);
    const IrValue *value = ir_value(func, address);
    switch (value->op) {
    case IR_FIELD: return function->unit->field_hashes[value->immediate];
    case IR_GLOBAL: return function->unit->entities[value->immediate]->linked.key;
    case IR_LOCAL: return function_slot(function, SLOT_VARIABLE, value->immediate);
    default: return 0;
    }
}

/* A function is itself a slot, which holds its own address. */
uint64_t slot_of_value(const Entity *function, const IrFunc *func, IrValueId id) {
    id = ir_skip_copies(func, id);
    const IrValue *value = ir_value(func, id);
    const Entity *other;
    switch (value->op) {
    case IR_LOAD: return slot_at_address(function, func, ir_operand(func, id, 0));
    case IR_PARAMETER: return function_slot(function, SLOT_PARAMETER, value->immediate);
    case IR_PHI: return function_slot(function, SLOT_VARIABLE, value->immediate);
    case IR_GLOBAL:
        other = function->unit->entities[value->immediate];
        return other->linked.symbol->flags & IR_SYMBOL_FUNCTION ? other->linked.key : 0;
    case IR_CALL:
        other = direct_callee(function, func, id);
        return other ? function_slot(other, SLOT_RESULT, 0) : 0;
    default: return 0;
    }
}

static void add_copy(Survey *survey, const Entity *function, const IrFunc *func, IrValueId value,
                     uint64_t to) {
    if (!to || ir_value(func, value)->type != IR_POINTER)
        return;
    SlotCopy copy = {slot_of_value(function, func, value), to};
    if (copy.from && copy.from != to)
        g_array_append_val(survey->copies, copy);
}

static void add_call(Survey *survey, Entity *function, const IrFunc *func, IrValueId call, Arena *arena) {
    const Entity *callee = direct_callee(function, func, call);
    uint64_t slot = callee ? 0 : slot_of_value(function, func, ir_operand(func, call, 0));
    if (slot)
        VECTOR_PUSH(arena, function->call_slots, slot);
    for (uint32_t n = 1; callee && has_body(callee) && n < ir_value(func, call)->operand_count; n++)
        add_copy(survey, function, func, ir_operand(func, call, n),
                 function_slot(callee, SLOT_PARAMETER, n - 1));
}

void add_slot_copies(Survey *survey, Entity *function, const IrFunc *func, Arena *arena) {
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const IrValueList *values = &func->blocks.items[block].values;
        for (uint32_t i = 0; i < values->count; i++) {
            IrValueId id = values->items[i];
            const IrValue *value = ir_value(func, id);
            if (value->op == IR_STORE)
                add_copy(survey, function, func, ir_operand(func, id, 1),
                         slot_at_address(function, func, ir_operand(func, id, 0)));
            else if (value->op == IR_RETURN && value->operand_count > 0)
                add_copy(survey, function, func, ir_operand(func, id, 0),
                         function_slot(function, SLOT_RESULT, 0));
            else if (value->op == IR_CALL)
                add_call(survey, function, func, id, arena);
        }
    }
}

void add_initializer_copies(Survey *survey, const Entity *global) {
    const IrSymbol *symbol = global->linked.symbol;
    for (uint32_t i = 0; i < symbol->data.count; i++) {
        const IrDatum *datum = &symbol->data.items[i];
        if (datum->bytes || !(unit_symbol(global->unit, datum->symbol)->flags & IR_SYMBOL_FUNCTION))
            continue;
        SlotCopy copy = {global->unit->entities[datum->symbol]->linked.key,
                         datum->field == IR_NO_INDEX ? global->linked.key
                                                     : global->unit->field_hashes[datum->field]};
        g_array_append_val(survey->copies, copy);
    }
}

static SlotTargets *targets_of(Program *program, uint64_t slot) {
    SlotTargets *targets = g_hash_table_lookup(program->targets_by_slot, &slot);
    if (!targets) {
        targets = ARENA_NEW(program->arena, SlotTargets);
        targets->slot = slot;
        g_hash_table_insert(program->targets_by_slot, &targets->slot, targets);
    }
    return targets;
}

/* Returns whether the slot changed. If it overflows, so does the arrival. */
static bool admit(Program *program, Arrival *arrival) {
    SlotTargets *targets = targets_of(program, arrival->slot);
    uint32_t at = 0;
    while (at < targets->keys.count && targets->keys.items[at] < arrival->key)
        at++;
    if (targets->has_too_many || (at < targets->keys.count && targets->keys.items[at] == arrival->key))
        return false;
    if (arrival->key == 0 || targets->keys.count == MOST_TARGETS) {
        targets->has_too_many = true;
        targets->keys.count = 0;
        arrival->key = 0;
        return true;
    }
    VECTOR_PUSH(program->arena, targets->keys, 0);
    memmove(&targets->keys.items[at + 1], &targets->keys.items[at],
            (targets->keys.count - 1 - at) * sizeof(SymbolKey));
    targets->keys.items[at] = arrival->key;
    return true;
}

/* Chains the copies out of each slot: the table gives the first, and `next` the rest, each plus 1. */
static GHashTable *index_copies(const GArray *copies, uint32_t *next) {
    GHashTable *first = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (uint32_t i = 0; i < copies->len; i++) {
        uint64_t *from = &g_array_index(copies, SlotCopy, i).from;
        next[i] = GPOINTER_TO_UINT(g_hash_table_lookup(first, from));
        g_hash_table_insert(first, from, GUINT_TO_POINTER(i + 1));
    }
    return first;
}

void propagate_targets(Program *program, const Survey *survey) {
    g_autofree uint32_t *next = g_new(uint32_t, survey->copies->len);
    g_autoptr(GHashTable) first = index_copies(survey->copies, next);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Arrival));
    for (uint32_t i = 0; i < program->entities.count; i++) {
        const LinkedSymbol *linked = &program->entities.items[i]->linked;
        Arrival own = {linked->key, linked->key};
        if (linked->symbol->flags & IR_SYMBOL_FUNCTION && g_hash_table_contains(first, &own.slot))
            g_array_append_val(pending, own);
    }
    while (pending->len > 0) {
        Arrival arrival = g_array_index(pending, Arrival, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        if (!admit(program, &arrival))
            continue;
        for (uint32_t copy = GPOINTER_TO_UINT(g_hash_table_lookup(first, &arrival.slot)); copy;
             copy = next[copy - 1]) {
            Arrival onward = {g_array_index(survey->copies, SlotCopy, copy - 1).to, arrival.key};
            g_array_append_val(pending, onward);
        }
    }
}

SymbolKeys slot_targets(const Program *program, uint64_t slot) {
    const SlotTargets *targets = g_hash_table_lookup(program->targets_by_slot, &slot);
    return targets ? (SymbolKeys){targets->keys.items, targets->keys.count} : (SymbolKeys){0};
}
