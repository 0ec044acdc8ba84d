/* Gives each symbol of each unit its entity.
 *
 * Definitions with the same meaning share one: the same code at the same place, naming things that again mean
 * the same. That makes one function of a header's many copies, and of a file that is compiled twice. A
 * reference that could mean different entities gets one with no definition, as does a name that nothing
 * defines. */
#include "ir/link/names.h"

enum { MOST_ALIAS_STEPS = 16, MOST_MEANING_DEPTH = 64 };

typedef struct {
    uint64_t meaning; /* 0 until it is known. */
    bool is_in_progress;
} Meaning;

typedef struct {
    Program *program;
    Names *names;
    Arena *scratch;
    Meaning **meanings; /* By unit and symbol. */
    GHashTable *by_meaning, *undefined_by_name;
} Resolver;

static Unit *unit_at(const Resolver *resolver, SymbolPlace place) {
    return resolver->program->units.items[place.unit];
}

static const IrSymbol *symbol_at(const Resolver *resolver, SymbolPlace place) {
    return unit_symbol(unit_at(resolver, place), place.symbol);
}

static bool is_definition(const IrSymbol *symbol) {
    return symbol->flags & (IR_SYMBOL_DEFINED | IR_SYMBOL_INTERNAL | IR_SYMBOL_STRING) &&
           symbol->alias_of == IR_NO_INDEX;
}

/* Whether no other unit has a say in what the symbol is. */
static bool binds_locally(const IrSymbol *symbol) {
    return is_definition(symbol) && !(symbol->flags & IR_SYMBOL_WEAK);
}

static uint64_t own_key(const Resolver *resolver, SymbolPlace place) {
    return bytes_mix(unit_at(resolver, place)->key, bytes_hash_string(symbol_at(resolver, place)->link_name));
}

static uint64_t meaning_of(Resolver *resolver, SymbolPlace place, unsigned depth);

static uint64_t reference_meaning(Resolver *resolver, SymbolPlace place, unsigned depth) {
    const IrSymbol *symbol = symbol_at(resolver, place);
    if (symbol->alias_of != IR_NO_INDEX)
        return own_key(resolver, place);
    if (binds_locally(symbol))
        return meaning_of(resolver, place, depth + 1);
    uint64_t hash = unit_at(resolver, place)->declarations[place.symbol];
    Candidates candidates = names_candidates(resolver->names, place);
    for (uint32_t i = 0; i < candidates.count; i++)
        hash = bytes_mix(hash, unit_at(resolver, candidates.items[i])->key);
    return hash;
}

static uint64_t with_reference(Resolver *resolver, uint64_t hash, SymbolPlace user, uint32_t symbol,
                               unsigned depth) {
    SymbolPlace used = {user.unit, symbol};
    return bytes_mix(hash, symbol == user.symbol ? 0 : reference_meaning(resolver, used, depth));
}

static uint64_t compute_meaning(Resolver *resolver, SymbolPlace place, unsigned depth) {
    const Unit *unit = unit_at(resolver, place);
    const IrSymbol *symbol = symbol_at(resolver, place);
    uint64_t hash = unit->declarations[place.symbol];
    if (symbol->flags & IR_SYMBOL_STRING)
        return hash;
    if (is_exported(symbol) && names_definition_count(resolver->names, symbol->link_name) == 1)
        return own_key(resolver, place);
    /* Each file has its own copy of a variable. */
    if (!(symbol->flags & (IR_SYMBOL_FUNCTION | IR_SYMBOL_CONST)))
        hash = bytes_mix(bytes_mix(hash, unit->file_keys[0]), bytes_hash_string(symbol->link_name));
    const IrBody *body = &unit->bodies[place.symbol];
    hash = bytes_mix(bytes_mix(hash, span_hash(unit, symbol->span)),
                     bytes_mix(unit->code_hashes[place.symbol], body->line));
    for (uint32_t i = 0; i < body->tables[IR_BODY_SYMBOLS].count; i++)
        hash = with_reference(resolver, hash, place, body->tables[IR_BODY_SYMBOLS].items[i], depth);
    for (uint32_t i = 0; i < symbol->data.count; i++)
        if (!symbol->data.items[i].bytes)
            hash = with_reference(resolver, hash, place, symbol->data.items[i].symbol, depth);
    return hash;
}

/* In a cycle, or too deep, a definition is like no other; that only costs a second analysis. */
static uint64_t meaning_of(Resolver *resolver, SymbolPlace place, unsigned depth) {
    Meaning *known = &resolver->meanings[place.unit][place.symbol];
    if (known->meaning)
        return known->meaning;
    if (known->is_in_progress || depth > MOST_MEANING_DEPTH)
        return own_key(resolver, place);
    known->is_in_progress = true;
    return known->meaning = compute_meaning(resolver, place, depth);
}

static void place_entity(const Resolver *resolver, Entity *entity, SymbolPlace place) {
    entity->unit = unit_at(resolver, place);
    entity->symbol = place.symbol;
    entity->linked.module = entity->unit->module;
    entity->linked.symbol = symbol_at(resolver, place);
}

static Entity *add_entity(Resolver *resolver, SymbolPlace place, SymbolKey key, bool is_defined) {
    Program *program = resolver->program;
    Entity *entity = ARENA_NEW(program->arena, Entity);
    entity->linked = (LinkedSymbol){.key = key | 1, .is_defined = is_defined};
    place_entity(resolver, entity, place);
    VECTOR_PUSH(program->arena, program->entities, entity);
    g_hash_table_insert(program->entities_by_key, &entity->linked.key, entity);
    return entity;
}

/* A string's key comes from its text, since its link name changes with the strings before it. */
static Entity *defined_entity(Resolver *resolver, SymbolPlace place) {
    const IrSymbol *symbol = symbol_at(resolver, place);
    uint64_t meaning = meaning_of(resolver, place, 0);
    if (symbol->flags & IR_SYMBOL_STRING)
        meaning = bytes_mix(unit_at(resolver, place)->key, meaning);
    Entity *entity = g_hash_table_lookup(resolver->by_meaning, &meaning);
    if (!entity) {
        SymbolKey key = symbol->flags & IR_SYMBOL_STRING ? meaning : own_key(resolver, place);
        entity = add_entity(resolver, place, key, symbol->flags & (IR_SYMBOL_DEFINED | IR_SYMBOL_STRING));
        g_hash_table_insert(resolver->by_meaning, arena_copy(resolver->scratch, &meaning, sizeof meaning),
                            entity);
    }
    return entity;
}

static Entity *undefined_entity(Resolver *resolver, SymbolPlace place) {
    const IrSymbol *symbol = symbol_at(resolver, place);
    uint64_t key = bytes_mix(bytes_hash_string(symbol->link_name), symbol->flags & IR_SYMBOL_FUNCTION) | 1;
    Entity *entity = find_entity(resolver->program, key);
    if (!entity) {
        entity = add_entity(resolver, place, key, false);
        entity->linked.never_returns = true;
        g_hash_table_add(resolver->undefined_by_name, (void *)symbol->link_name);
    }
    /* Declarations that differ in size are of different programs. The largest puts no access out of bounds.
     */
    if (symbol->size > entity->linked.symbol->size && entity->linked.symbol->size > 0)
        place_entity(resolver, entity, place);
    /* If every declaration says so. */
    entity->linked.never_returns &= (symbol->flags & IR_SYMBOL_NO_RETURN) != 0;
    return entity;
}

/* Follows aliases. Returns NULL where they lead to no definition, or one that the linker may replace. */
static Entity *entity_behind(Resolver *resolver, SymbolPlace place) {
    for (unsigned step = 0; step < MOST_ALIAS_STEPS; step++) {
        const IrSymbol *symbol = symbol_at(resolver, place);
        if (symbol->alias_of == IR_NO_INDEX)
            return is_definition(symbol) ? defined_entity(resolver, place) : NULL;
        if (symbol->flags & IR_SYMBOL_WEAK)
            return NULL;
        place.symbol = symbol->alias_of;
    }
    return NULL;
}

static Entity *resolve(Resolver *resolver, SymbolPlace place) {
    const IrSymbol *symbol = symbol_at(resolver, place);
    Entity *entity = entity_behind(resolver, place);
    if (entity && !(symbol->flags & IR_SYMBOL_WEAK))
        return entity;
    Candidates candidates = names_candidates(resolver->names, place);
    for (uint32_t i = 0; i < candidates.count; i++) {
        Entity *candidate = entity_behind(resolver, candidates.items[i]);
        entity = i == 0 || candidate == entity ? candidate : NULL;
    }
    return entity ? entity : undefined_entity(resolver, place);
}

/* Whether code that is not linked to the variable may still write it. Several definitions may be common
 * symbols. */
static bool has_unseen_users(const Resolver *resolver, const IrSymbol *symbol, bool has_incomplete_unit) {
    return is_exported(symbol) &&
           (has_incomplete_unit || names_definition_count(resolver->names, symbol->link_name) > 1 ||
            g_hash_table_contains(resolver->undefined_by_name, symbol->link_name));
}

static void mark_unseen_uses(const Resolver *resolver, bool has_incomplete_unit) {
    bool is_library = names_definition_count(resolver->names, "main") == 0;
    for (SymbolPlace place = {0}; place.unit < resolver->program->units.count; place.unit++) {
        const Unit *unit = unit_at(resolver, place);
        for (place.symbol = 0; place.symbol < unit->module->symbols.count; place.symbol++) {
            const IrSymbol *symbol = symbol_at(resolver, place);
            Entity *entity = unit->entities[place.symbol];
            bool is_open = unit->is_incomplete || has_unseen_users(resolver, symbol, has_incomplete_unit);
            if (symbol->flags & IR_SYMBOL_FUNCTION)
                entity->has_unseen_callers |= is_open || (is_library && is_exported(symbol));
            else
                entity->may_be_written |= is_open;
        }
    }
}

static void resolve_all(Resolver *resolver) {
    Program *program = resolver->program;
    for (SymbolPlace place = {0}; place.unit < program->units.count; place.unit++) {
        uint32_t count = unit_at(resolver, place)->module->symbols.count;
        resolver->meanings[place.unit] = ARENA_ARRAY(resolver->scratch, Meaning, count);
        for (place.symbol = 0; place.symbol < count; place.symbol++)
            if (is_definition(symbol_at(resolver, place)))
                defined_entity(resolver, place);
    }
    for (SymbolPlace place = {0}; place.unit < program->units.count; place.unit++) {
        Unit *unit = unit_at(resolver, place);
        unit->entities = ARENA_ARRAY(program->arena, Entity *, unit->module->symbols.count);
        for (place.symbol = 0; place.symbol < unit->module->symbols.count; place.symbol++)
            unit->entities[place.symbol] = resolve(resolver, place);
    }
}

void resolve_symbols(Program *program, bool has_incomplete_unit) {
    g_autoptr(GHashTable) by_meaning = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) undefined_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    Arena *scratch = arena_new();
    Resolver resolver = {.program = program,
                         .names = names_new(program),
                         .scratch = scratch,
                         .meanings = ARENA_ARRAY(scratch, Meaning *, program->units.count),
                         .by_meaning = by_meaning,
                         .undefined_by_name = undefined_by_name};
    resolve_all(&resolver);
    mark_unseen_uses(&resolver, has_incomplete_unit);
    names_free(resolver.names);
    arena_free(scratch);
}
