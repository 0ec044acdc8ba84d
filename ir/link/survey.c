/* Opens each function once, and notes how it uses the program's functions and globals. */
#include "ir/link/linked.h"

typedef struct {
    Program *program;
    Entity *function;
    const IrFunc *func;
    uint32_t *callee_marks, *mention_marks; /* By symbol of the unit: the mark of the last to list it. */
    uint32_t mark;                          /* Numbers the functions, from 1. */
} Surveyor;

static bool only_reads_through(const IrFunc *func, const IrValue *user, uint32_t n) {
    if (user->op == IR_CALL && n > 0) {
        const IrSignature *signature = &func->module->signatures.items[user->immediate];
        return n <= signature->parameter_count && signature->parameters[n - 1].is_aggregate;
    }
    return user->op == IR_LOAD || (user->op == IR_COPY_BYTES && n == 1) || ir_op_has(user->op, IR_COMPARES);
}

static void note_symbol_use(Surveyor *surveyor, const IrValue *user, uint32_t n, uint32_t symbol) {
    Entity *function = surveyor->function;
    Entity *used = function->unit->entities[symbol];
    bool is_call = user->op == IR_CALL && n == 0;
    used->linked.is_called |= used != function;
    used->has_unseen_callers |= !is_call;
    used->may_be_written |= !only_reads_through(surveyor->func, user, n);
    uint32_t *mark = is_call ? &surveyor->callee_marks[symbol] : &surveyor->mention_marks[symbol];
    if (*mark != surveyor->mark && (has_body(used) || (!is_call && used->linked.symbol->data.count > 0))) {
        EntityList *list = is_call ? &function->callees : &function->mentioned;
        VECTOR_PUSH(surveyor->program->arena, *list, used);
    }
    *mark = surveyor->mark;
}

static void note_result_use(const Surveyor *surveyor, IrValueId call) {
    Entity *callee = direct_callee(surveyor->function, surveyor->func, call);
    if (callee)
        callee->linked.is_result_used = true;
}

static void note_operands(Surveyor *surveyor, IrValueId id) {
    const IrFunc *func = surveyor->func;
    const IrValue *user = ir_value(func, id);
    for (uint32_t n = 0; n < user->operand_count; n++) {
        IrValueId operand = ir_operand(func, id, n);
        if (ir_value(func, operand)->op == IR_CALL)
            note_result_use(surveyor, operand);
        uint32_t symbol = ir_op_derives_address(user->op) ? IR_NO_INDEX : ir_symbol_behind(func, operand);
        if (symbol != IR_NO_INDEX)
            note_symbol_use(surveyor, user, n, symbol);
    }
}

/* An aggregate result is no operand of anything, so any call that does not discard it counts as a use. */
static void note_aggregate_result(const Surveyor *surveyor, IrValueId call) {
    const IrValue *value = ir_value(surveyor->func, call);
    if (!(value->flags & IR_DISCARDED) &&
        surveyor->func->module->signatures.items[value->immediate].result.is_aggregate)
        note_result_use(surveyor, call);
}

static void note_call(const Surveyor *surveyor, const IrValueList *values, uint32_t position) {
    note_aggregate_result(surveyor, values->items[position]);
    Entity *callee = direct_callee(surveyor->function, surveyor->func, values->items[position]);
    if (callee && !callee->linked.is_defined)
        note_call_ending(callee, surveyor->func, values, position);
}

static void survey_function(Surveyor *surveyor, Survey *survey, Entity *function) {
    Arena *arena = arena_new();
    const IrFunc *func = ir_module_open(function->unit->module, function->symbol, arena);
    surveyor->function = function;
    surveyor->func = func;
    surveyor->mark++;
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const IrValueList *values = &func->blocks.items[block].values;
        for (uint32_t i = 0; i < values->count; i++) {
            note_operands(surveyor, values->items[i]);
            if (ir_value(func, values->items[i])->op == IR_CALL)
                note_call(surveyor, values, i);
        }
    }
    add_flow_steps(survey, function, func);
    add_slot_copies(survey, function, func, surveyor->program->arena);
    arena_free(arena);
}

static void survey_initializer(Survey *survey, const Entity *global) {
    const IrSymbol *symbol = global->linked.symbol;
    for (uint32_t i = 0; i < symbol->data.count; i++) {
        if (symbol->data.items[i].bytes)
            continue;
        Entity *used = global->unit->entities[symbol->data.items[i].symbol];
        used->linked.is_called = used->may_be_written = used->has_unseen_callers = true;
    }
    add_initializer_copies(survey, global);
}

static bool is_never_written(const Entity *entity) {
    unsigned flags = entity->linked.symbol->flags;
    if (!entity->linked.is_defined ||
        flags & (IR_SYMBOL_FUNCTION | IR_SYMBOL_VOLATILE | IR_SYMBOL_WEAK | IR_SYMBOL_SKIPPED))
        return false;
    return flags & (IR_SYMBOL_CONST | IR_SYMBOL_STRING) || !entity->may_be_written;
}

void survey_program(Program *program, Survey *survey) {
    uint32_t most_symbols = 0;
    for (uint32_t i = 0; i < program->units.count; i++)
        most_symbols = MAX(most_symbols, program->units.items[i]->module->symbols.count);
    g_autofree uint32_t *callee_marks = g_new0(uint32_t, most_symbols);
    g_autofree uint32_t *mention_marks = g_new0(uint32_t, most_symbols);
    Surveyor surveyor = {.program = program, .callee_marks = callee_marks, .mention_marks = mention_marks};
    for (uint32_t i = 0; i < program->entities.count; i++) {
        Entity *entity = program->entities.items[i];
        if (has_body(entity))
            survey_function(&surveyor, survey, entity);
        else if (entity->linked.is_defined)
            survey_initializer(survey, entity);
    }
    for (uint32_t i = 0; i < program->entities.count; i++) {
        Entity *entity = program->entities.items[i];
        entity->linked.is_never_written = is_never_written(entity);
        entity->linked.is_presumed_fatal = is_presumed_fatal(entity);
    }
}
