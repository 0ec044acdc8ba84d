/* Puts the modules in an order of their own, and runs the steps of linking. */
#include "ir/link/linked.h"

#include "ir/core/paths.h"
#include "ir/core/serializer.h"

#include <stdlib.h>
#include <string.h>

static uint64_t module_hash(const Program *program, const IrModule *module) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    ir_module_write(module, program->root, bytes);
    return bytes_hash(bytes->str, bytes->len);
}

static int compare_units(const void *left, const void *right) {
    const Unit *a = *(Unit *const *)left;
    const Unit *b = *(Unit *const *)right;
    int order = strcmp(a->path, b->path);
    return order ? order : (a->key > b->key) - (a->key < b->key);
}

/* By path, and the variants of one file by their contents, which `key` holds meanwhile. */
static void sort_units(Program *program) {
    Unit **units = program->units.items;
    uint32_t count = program->units.count;
    if (count < 2)
        return;
    qsort((void *)units, count, sizeof(Unit *), compare_units);
    for (uint32_t i = 0; i < count; i++)
        if ((i > 0 && strcmp(units[i - 1]->path, units[i]->path) == 0) ||
            (i + 1 < count && strcmp(units[i + 1]->path, units[i]->path) == 0))
            units[i]->key = module_hash(program, units[i]->module);
    qsort((void *)units, count, sizeof(Unit *), compare_units);
}

/* A file that was compiled twice to the same module counts once. */
static void merge_equal_units(Program *program) {
    Unit **units = program->units.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < program->units.count; i++) {
        const Unit *unit = units[i];
        if (kept == 0 || compare_units((const void *)&units[kept - 1], (const void *)&units[i]) != 0)
            units[kept++] = units[i];
        units[kept - 1]->is_incomplete |= unit->is_incomplete;
        g_hash_table_insert(program->units_by_module, (void *)unit->module, units[kept - 1]);
    }
    program->units.count = kept;
}

static void add_units(Program *program, const LinkRequest *request) {
    for (uint32_t i = 0; i < request->input_count; i++) {
        const LinkInput *input = &request->inputs[i];
        if (!input->module)
            continue;
        Unit *unit = ARENA_NEW(program->arena, Unit);
        *unit = (Unit){.module = input->module,
                       .path = path_within(program->root, input->module->files.items[0].path),
                       .is_incomplete = input->is_incomplete};
        VECTOR_PUSH(program->arena, program->units, unit);
    }
    sort_units(program);
    merge_equal_units(program);
    for (uint32_t i = 0, variant = 0; i < program->units.count; i++) {
        Unit *unit = program->units.items[i];
        variant = i > 0 && strcmp(program->units.items[i - 1]->path, unit->path) == 0 ? variant + 1 : 0;
        unit->key = bytes_mix(bytes_hash_string(unit->path), variant);
        hash_unit(program, unit);
    }
}

static bool has_incomplete_input(const LinkRequest *request) {
    for (uint32_t i = 0; i < request->input_count; i++)
        if (!request->inputs[i].module || request->inputs[i].is_incomplete)
            return true;
    return false;
}

static void study_bodies(Program *program, const LinkRequest *request) {
    g_autoptr(GArray) steps = g_array_new(FALSE, TRUE, sizeof(FlowStep));
    g_autoptr(GArray) successors = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(SlotCopy));
    Survey survey = {steps, successors, copies};
    survey_program(program, &survey);
    find_functions_that_never_return(program, &survey, request);
    propagate_targets(program, &survey);
}

Program *program_link(const LinkRequest *request) {
    Arena *arena = arena_new();
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){.arena = arena,
                         .root = arena_string(arena, request->root),
                         .units_by_module = g_hash_table_new(NULL, NULL),
                         .entities_by_key = g_hash_table_new(g_int64_hash, g_int64_equal),
                         .paths_by_key = g_hash_table_new(g_int64_hash, g_int64_equal),
                         .targets_by_slot = g_hash_table_new(g_int64_hash, g_int64_equal)};
    add_units(program, request);
    resolve_symbols(program, has_incomplete_input(request));
    for (uint32_t i = 0; i < program->units.count; i++)
        hash_linked_data(program, program->units.items[i]);
    study_bodies(program, request);
    plan_tasks(program);
    program->summaries = ARENA_ARRAY(arena, TaskSummary, program->tasks.count);
    return program;
}

void program_free(Program *program) {
    for (uint32_t task = 0; task < program->tasks.count; task++)
        g_bytes_unref(program->summaries[task].bytes);
    g_hash_table_unref(program->units_by_module);
    g_hash_table_unref(program->entities_by_key);
    g_hash_table_unref(program->paths_by_key);
    g_hash_table_unref(program->targets_by_slot);
    arena_free(program->arena);
}

uint32_t program_task_count(const Program *program) {
    return program->tasks.count;
}

const ProgramTask *program_task(const Program *program, uint32_t task) {
    return &program->tasks.items[task];
}

uint32_t program_final_task(const Program *program, const IrModule *module, uint32_t symbol) {
    const Entity *entity = find_unit(program, module)->entities[symbol];
    return has_body(entity) ? entity->last_task : IR_NO_INDEX;
}

const LinkedSymbol *program_find(const Program *program, SymbolKey key) {
    const Entity *entity = find_entity(program, key);
    return entity ? &entity->linked : NULL;
}

void program_set_summary(Program *program, uint32_t task, GBytes *summary) {
    size_t size;
    const void *bytes = g_bytes_get_data(summary, &size);
    g_bytes_unref(program->summaries[task].bytes);
    program->summaries[task] = (TaskSummary){g_bytes_ref(summary), bytes_hash(bytes, size)};
}
