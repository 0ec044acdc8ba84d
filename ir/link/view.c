/* Answers an analysis's questions about the program, and keeps the list of them. A later run that gets the
 * same answers may reuse the result. */
#include "ir/link/linked.h"

typedef enum {
    ASKS_SYMBOL,
    ASKS_SUMMARY,
    ASKS_TARGETS,
    ASKS_PLACE,
    ASKS_OWN_PLACES,
    QUESTION_KIND_COUNT
} QuestionKind;

struct ProgramView {
    const Program *program;
    const ProgramTask *task;
    const Entity *function;
    GHashTable *asked[QUESTION_KIND_COUNT]; /* Sets of keys or slots, made when first needed. */
    bool saw_absolute_place;
};

ProgramView *program_view_new(const Program *program, uint32_t task) {
    ProgramView *view = g_new0(ProgramView, 1);
    view->program = program;
    view->task = program_task(program, task);
    view->function = find_entity(program, view->task->key);
    return view;
}

void program_view_free(ProgramView *view) {
    for (unsigned kind = 0; kind < QUESTION_KIND_COUNT; kind++)
        if (view->asked[kind])
            g_hash_table_unref(view->asked[kind]);
    g_free(view);
}

static void note(ProgramView *view, QuestionKind kind, uint64_t subject) {
    if (!view->asked[kind])
        view->asked[kind] = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    if (!g_hash_table_contains(view->asked[kind], &subject))
        g_hash_table_add(view->asked[kind], g_memdup2(&subject, sizeof subject));
}

/* This needs no note: the task's fingerprint and each symbol's answer cover the keys of all that they name.
 */
SymbolKey program_key(ProgramView *view, const IrModule *module, uint32_t symbol) {
    const Unit *unit = module == view->task->module ? view->function->unit : find_unit(view->program, module);
    return unit->entities[symbol]->linked.key;
}

const LinkedSymbol *program_symbol(ProgramView *view, SymbolKey key) {
    note(view, ASKS_SYMBOL, key);
    return program_find(view->program, key);
}

SymbolKeys program_call_targets(ProgramView *view, const IrFunc *func, IrValueId call) {
    uint64_t slot = slot_of_value(view->function, func, ir_operand(func, call, 0));
    note(view, ASKS_TARGETS, slot);
    return slot_targets(view->program, slot);
}

/* Only an input of the task counts. Another function may be done or not, as the threads happen to run. */
static TaskSummary visible_summary(const ProgramView *view, SymbolKey key) {
    uint32_t low = 0;
    uint32_t high = view->task->inputs.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        uint32_t input = view->task->inputs.items[middle];
        SymbolKey found = program_task(view->program, input)->key;
        if (found == key)
            return view->program->summaries[input];
        if (found < key)
            low = middle + 1;
        else
            high = middle;
    }
    return (TaskSummary){0};
}

GBytes *program_summary(ProgramView *view, SymbolKey key) {
    note(view, ASKS_SUMMARY, key);
    return visible_summary(view, key).bytes;
}

ProgramSpot program_spot(ProgramView *view, const IrFunc *func, IrSpan span) {
    if (span.line == 0)
        return (ProgramSpot){0};
    uint32_t start = func->span.line;
    if (span.file == func->span.file && span.line >= start && span.line <= func->span.end_line)
        return (ProgramSpot){view->task->key, span.line - start, span.column, span.end_line - start,
                             span.end_column};
    view->saw_absolute_place = true;
    return (ProgramSpot){view->function->unit->file_keys[span.file], span.line, span.column, span.end_line,
                         span.end_column};
}

static const IrBody *body_of(const Entity *entity) {
    return &entity->unit->bodies[entity->symbol];
}

const char *program_locate(ProgramView *view, ProgramSpot spot, IrSpan *span) {
    const Entity *function = find_entity(view->program, spot.anchor);
    uint64_t file = spot.anchor;
    uint32_t start = 0;
    if (function && has_body(function)) {
        note(view, ASKS_PLACE, spot.anchor);
        file = function->unit->file_keys[body_of(function)->tables[IR_BODY_FILES].items[0]];
        start = body_of(function)->line;
    }
    *span = (IrSpan){0, start + spot.line, spot.column, start + spot.end_line, spot.end_column};
    return g_hash_table_lookup(view->program->paths_by_key, &file);
}

static uint64_t symbol_answer(const Entity *entity) {
    const LinkedSymbol *linked = &entity->linked;
    const bool truths[] = {linked->is_defined, linked->never_returns, linked->is_never_written,
                           linked->is_called, linked->is_result_used};
    uint64_t bits = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++)
        bits = bits << 1 | truths[i];
    return bytes_mix(entity->unit->contents[entity->symbol], bits);
}

static uint64_t targets_answer(SymbolKeys targets) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < targets.count; i++)
        hash = bytes_mix(hash, targets.keys[i]);
    return hash;
}

static uint64_t place_answer(const Entity *entity) {
    const IrBody *body = body_of(entity);
    uint64_t hash = bytes_mix(span_hash(entity->unit, entity->linked.symbol->span), body->line);
    return has_body(entity) ? bytes_mix(hash, entity->unit->file_keys[body->tables[IR_BODY_FILES].items[0]])
                            : hash;
}

static uint64_t own_places_answer(const Entity *function) {
    const IrBody *body = body_of(function);
    uint64_t hash = place_answer(function);
    for (uint32_t i = 0; i < body->tables[IR_BODY_SYMBOLS].count; i++)
        hash = bytes_mix(
            hash, span_hash(function->unit,
                            unit_symbol(function->unit, body->tables[IR_BODY_SYMBOLS].items[i])->span));
    return hash;
}

static uint64_t answer(const ProgramView *view, QuestionKind kind, uint64_t subject) {
    if (kind == ASKS_SUMMARY)
        return visible_summary(view, subject).hash;
    if (kind == ASKS_TARGETS)
        return targets_answer(slot_targets(view->program, subject));
    const Entity *entity = find_entity(view->program, subject);
    if (!entity)
        return 0;
    if (kind == ASKS_SYMBOL)
        return symbol_answer(entity);
    return kind == ASKS_PLACE ? place_answer(entity) : own_places_answer(entity);
}

uint64_t program_task_fingerprint(const Program *program, uint32_t task) {
    const Entity *function = find_entity(program, program_task(program, task)->key);
    const Unit *unit = function->unit;
    const IrBody *body = body_of(function);
    uint64_t hash = bytes_mix(unit->contents[function->symbol], unit->code_hashes[function->symbol]);
    for (uint32_t i = 0; i < body->tables[IR_BODY_SYMBOLS].count; i++)
        hash = bytes_mix(hash, unit->contents[body->tables[IR_BODY_SYMBOLS].items[i]]);
    return hash;
}

static void write_answers(const ProgramView *view, QuestionKind kind, GHashTable *subjects, GString *out) {
    if (!subjects)
        return;
    GHashTableIter iterator;
    void *subject;
    g_hash_table_iter_init(&iterator, subjects);
    while (g_hash_table_iter_next(&iterator, &subject, NULL)) {
        bytes_put_number(out, kind);
        bytes_put_word(out, *(uint64_t *)subject);
        bytes_put_word(out, answer(view, kind, *(uint64_t *)subject));
    }
}

void program_write_trace(ProgramView *view, bool with_places, GString *out) {
    if (with_places || view->saw_absolute_place) {
        note(view, ASKS_OWN_PLACES, view->task->key);
        write_answers(view, ASKS_PLACE, view->asked[ASKS_SYMBOL], out);
    }
    for (QuestionKind kind = 0; kind < QUESTION_KIND_COUNT; kind++)
        write_answers(view, kind, view->asked[kind], out);
    bytes_put_number(out, QUESTION_KIND_COUNT);
}

bool program_trace_holds(const ProgramView *view, ByteReader *trace) {
    for (;;) {
        QuestionKind kind = (QuestionKind)bytes_get_below(trace, QUESTION_KIND_COUNT + 1);
        if (kind == QUESTION_KIND_COUNT)
            return true;
        uint64_t subject = bytes_get_word(trace);
        if (bytes_get_word(trace) != answer(view, kind, subject) || trace->failed)
            return false;
    }
}
