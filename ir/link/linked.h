/* The linker's own records, and the steps that fill them, in the order in which they run. */
#pragma once

#include "ir/core/body.h"
#include "ir/link/linker.h"

typedef struct Entity Entity;
typedef VECTOR(Entity *) EntityList;
typedef VECTOR(uint64_t) WordList;

/* A module. No hash here depends on the numbering of its tables, or on where the project lies. */
typedef struct {
    const IrModule *module;
    const char *path; /* Of its main file, relative to the root if it can be. */
    uint64_t key;
    bool is_incomplete;
    uint64_t *file_keys, *field_hashes, *signature_hashes;

    /* By symbol */
    uint64_t *declarations; /* A hash of all but its place, its body and the symbols in its initializer. */
    uint64_t *code_hashes;  /* Of its body, but for the first line and the symbols that it names. */
    IrBody *bodies;
    Entity **entities;
    /* A hash of all that can be read from it in this module, once linked, but for a body. */
    uint64_t *contents;
} Unit;

/* A function or a global of the program. */
struct Entity {
    LinkedSymbol linked;
    const Unit *unit;
    uint32_t symbol;
    bool may_be_written;
    bool has_unseen_callers;
    uint32_t last_calls,
        other_calls; /* Those that give a message and end an arm, and those that code follows. */

    /* A function with a body */
    EntityList callees;
    EntityList mentioned; /* The functions and globals whose address it takes for more than a call. */
    WordList call_slots;  /* Where its indirect calls get their callees. */
    uint32_t first_step, node, last_task;
};

/* A function's control flow, cut down to what decides whether it returns. Its first step is its entry. */
typedef struct {
    Entity *callee; /* If not NULL, the successors are reached only once this returns. */
    uint32_t first_successor, successor_count;
    Entity *returns_from; /* The step's function, if the step is a return. */
} FlowStep;

/* A slot is any place that can hold a function's address: a global, a field of any object of one record type,
 * a local variable, a parameter or a result. It is known by a hash. */
typedef struct {
    uint64_t from, to;
} SlotCopy;

/* What one pass over all bodies gathers. It is dropped once the program is linked. */
typedef struct {
    GArray *steps;      /* Of FlowStep. */
    GArray *successors; /* Of uint32_t. */
    GArray *copies;     /* Of SlotCopy. */
} Survey;

typedef struct {
    GBytes *bytes;
    uint64_t hash;
} TaskSummary;

struct Program {
    Arena *arena;
    const char *root;
    VECTOR(Unit *) units; /* By path. */
    EntityList entities;
    GHashTable *units_by_module, *entities_by_key;
    GHashTable *paths_by_key;    /* The interned absolute path of each file. */
    GHashTable *targets_by_slot; /* Of SlotTargets. */
    VECTOR(ProgramTask) tasks;   /* Each one's inputs are sorted by their keys. */
    TaskSummary *summaries;      /* By task. */
};

static inline Entity *find_entity(const Program *program, SymbolKey key) {
    return g_hash_table_lookup(program->entities_by_key, &key);
}

static inline const Unit *find_unit(const Program *program, const IrModule *module) {
    return g_hash_table_lookup(program->units_by_module, module);
}

static inline const IrSymbol *unit_symbol(const Unit *unit, uint32_t symbol) {
    return &unit->module->symbols.items[symbol];
}

static inline bool has_body(const Entity *entity) {
    return entity->linked.is_defined && entity->linked.symbol->body;
}

/* What a call in `function` names, or NULL for a call through a pointer. */
static inline Entity *direct_callee(const Entity *function, const IrFunc *func, IrValueId call) {
    uint32_t symbol = ir_direct_callee(func, call);
    return symbol == IR_NO_INDEX ? NULL : function->unit->entities[symbol];
}

/* hashes.c */
uint64_t file_key(const Program *program, const char *path);
void hash_unit(Program *program, Unit *unit);
void hash_linked_data(Program *program, Unit *unit);
uint64_t span_hash(const Unit *unit, IrSpan span);

/* resolve.c */
void resolve_symbols(Program *program, bool has_incomplete_unit);

/* survey.c */
void survey_program(Program *program, Survey *survey);

/* fatal.c: the call is at that position among a block's values. */
void note_call_ending(Entity *callee, const IrFunc *func, const IrValueList *values, uint32_t position);
bool is_presumed_fatal(const Entity *function);

/* returns.c */
void add_flow_steps(Survey *survey, Entity *function, const IrFunc *func);
void find_functions_that_never_return(Program *program, const Survey *survey, const LinkRequest *request);

/* targets.c */
void add_slot_copies(Survey *survey, Entity *function, const IrFunc *func, Arena *arena);
void add_initializer_copies(Survey *survey, const Entity *global);
void propagate_targets(Program *program, const Survey *survey);

/* The slot that a value of the function comes from, or 0. */
uint64_t slot_of_value(const Entity *function, const IrFunc *func, IrValueId id);
SymbolKeys slot_targets(const Program *program, uint64_t slot);

/* order.c */
void plan_tasks(Program *program);
