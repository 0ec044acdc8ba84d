/* Answers an analysis's questions about the program, and keeps the list of them. A later run that gets the
 * same answers may reuse the result. */
#include "ir/link/linked.h"

typedef enum { ASKS_SYMBOL, ASKS_SUMMARY, ASKS_TARGETS, QUESTION_KIND_COUNT } QuestionKind;

struct ProgramView {
    const Program *program;
    const ProgramTask *task;
    const Entity *function;
    GHashTable *asked[QUESTION_KIND_COUNT]; /* Sets of keys or slots, made when first needed. */
    GHashTable *located; /* From a place_key to the anchor that led there; made when first needed. */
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
    g_clear_pointer(&view->located, g_hash_table_unref);
    g_free(view);
}

static void note(ProgramView *view, QuestionKind kind, uint64_t subject) {
    if (!view->asked[kind])
        view->asked[kind] = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    if (!g_hash_table_contains(view->asked[kind], &subject))
        g_hash_table_add(view->asked[kind], g_memdup2(&subject, sizeof subject));
}

/* This needs no note: the task's fingerprint and each symbol's answer cover the keys of all that they
 * name. */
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

static const IrBody *body_of(const Entity *entity) {
    return &entity->unit->bodies[entity->symbol];
}

typedef struct {
    uint64_t file;
    uint32_t line;
} Origin;

/* An anchor is the key of a function, or else of a file. */
static Origin origin_of(const ProgramView *view, uint64_t anchor) {
    const Entity *function = find_entity(view->program, anchor);
    if (!function || !has_body(function))
        return (Origin){anchor, 0};
    const IrBody *body = body_of(function);
    return (Origin){function->unit->file_keys[body->tables[IR_BODY_FILES].items[0]], body->line};
}

static ProgramSpot spot_from(const ProgramView *view, uint64_t anchor, IrSpan span) {
    uint32_t start = origin_of(view, anchor).line;
    return (ProgramSpot){anchor, span.line - start, span.column, span.end_line - start, span.end_column};
}

/* The fingerprint covers the spans in the function's file as distances from its start, and the others as they
 * are. */
static ProgramSpot own_spot(const ProgramView *view, uint64_t file, IrSpan span) {
    bool moves_along = span.line && file == origin_of(view, view->task->key).file;
    return spot_from(view, moves_along ? view->task->key : file, span);
}

ProgramSpot program_spot(ProgramView *view, IrSpan span) {
    return span.line ? own_spot(view, view->function->unit->file_keys[span.file], span) : (ProgramSpot){0};
}

static uint64_t place_key(uint64_t file, IrSpan span) {
    return bytes_mix(file, (uint64_t)span.line << 32 | span.column);
}

const char *program_locate(ProgramView *view, ProgramSpot spot, IrSpan *span) {
    Origin origin = origin_of(view, spot.anchor);
    *span = (IrSpan){0, origin.line + spot.line, spot.column, origin.line + spot.end_line, spot.end_column};
    uint64_t key = place_key(origin.file, *span);
    if (!view->located)
        view->located = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    g_hash_table_insert(view->located, g_memdup2(&key, sizeof key),
                        g_memdup2(&spot.anchor, sizeof spot.anchor));
    return g_hash_table_lookup(view->program->paths_by_key, &origin.file);
}

ProgramSpot program_spot_of_place(const ProgramView *view, const char *path, IrSpan span) {
    uint64_t file = file_key(view->program, path);
    uint64_t key = place_key(file, span);
    const uint64_t *anchor = view->located ? g_hash_table_lookup(view->located, &key) : NULL;
    return anchor ? spot_from(view, *anchor, span) : own_spot(view, file, span);
}

static uint64_t symbol_answer(const Entity *entity) {
    const LinkedSymbol *linked = &entity->linked;
    const bool truths[] = {linked->is_defined,       linked->never_returns, linked->is_presumed_fatal,
                           linked->is_never_written, linked->is_called,     linked->has_known_callers,
                           linked->is_result_used};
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

static uint64_t answer(const ProgramView *view, QuestionKind kind, uint64_t subject) {
    if (kind == ASKS_SUMMARY)
        return visible_summary(view, subject).hash;
    if (kind == ASKS_TARGETS)
        return targets_answer(slot_targets(view->program, subject));
    const Entity *entity = find_entity(view->program, subject);
    return entity ? symbol_answer(entity) : 0;
}

uint64_t program_task_fingerprint(const Program *program, uint32_t task) {
    const Entity *function = find_entity(program, program_task(program, task)->key);
    const Unit *unit = function->unit;
    const IrBody *body = body_of(function);
    uint64_t hash = bytes_mix(unit->contents[function->symbol], unit->code_hashes[function->symbol]);
    for (uint32_t i = 0; i < body->tables[IR_BODY_SYMBOLS].count; i++)
        hash = bytes_mix(hash, unit->contents[body->tables[IR_BODY_SYMBOLS].items[i]]);
    return bytes_mix(hash, program_task(program, task)->is_final);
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

void program_write_trace(const ProgramView *view, GString *out) {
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
