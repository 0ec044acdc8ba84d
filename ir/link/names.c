/* Nothing says which files are linked together, so this rules out what cannot be and then prefers what is
 * near. */
#include "ir/link/names.h"

#include "ir/core/paths.h"

#include <string.h>

typedef VECTOR(SymbolPlace) PlaceList;

typedef struct {
    PlaceList strong, weak;
} Name;

typedef VECTOR(uint32_t) NumberList;

struct Names {
    const Program *program;
    Arena *arena;
    GHashTable *by_text;
    /* By unit: the functions that it and another unit both define, in ascending numbers. */
    NumberList *contested;
    bool *has_main;
    bool has_several_mains;
};

bool is_exported(const IrSymbol *symbol) {
    bool is_defined = symbol->flags & IR_SYMBOL_DEFINED || symbol->alias_of != IR_NO_INDEX;
    return is_defined && !(symbol->flags & (IR_SYMBOL_INTERNAL | IR_SYMBOL_INLINE_ONLY | IR_SYMBOL_STRING));
}

static const Unit *unit_at(const Names *names, SymbolPlace place) {
    return names->program->units.items[place.unit];
}

static const IrSymbol *symbol_at(const Names *names, SymbolPlace place) {
    return unit_symbol(unit_at(names, place), place.symbol);
}

static void add_definition(Names *names, SymbolPlace place) {
    const IrSymbol *symbol = symbol_at(names, place);
    Name *name = g_hash_table_lookup(names->by_text, symbol->link_name);
    if (!name) {
        name = ARENA_NEW(names->arena, Name);
        g_hash_table_insert(names->by_text, (void *)symbol->link_name, name);
    }
    PlaceList *definitions = symbol->flags & IR_SYMBOL_WEAK ? &name->weak : &name->strong;
    VECTOR_PUSH(names->arena, *definitions, place);
}

static void find_contested_names(Names *names) {
    GHashTableIter iterator;
    void *text;
    void *value;
    g_hash_table_iter_init(&iterator, names->by_text);
    for (uint32_t number = 0; g_hash_table_iter_next(&iterator, &text, &value); number++) {
        const PlaceList *definitions = &((const Name *)value)->strong;
        for (uint32_t i = 0; definitions->count > 1 && i < definitions->count; i++) {
            SymbolPlace place = definitions->items[i];
            if (symbol_at(names, place)->flags & IR_SYMBOL_FUNCTION)
                VECTOR_PUSH(names->arena, names->contested[place.unit], number);
            if (strcmp(text, "main") == 0)
                names->has_main[place.unit] = names->has_several_mains = true;
        }
    }
}

Names *names_new(const Program *program) {
    Arena *arena = arena_new();
    Names *names = ARENA_NEW(arena, Names);
    *names = (Names){.program = program,
                     .arena = arena,
                     .by_text = g_hash_table_new(g_str_hash, g_str_equal),
                     .contested = ARENA_ARRAY(arena, NumberList, program->units.count),
                     .has_main = ARENA_ARRAY(arena, bool, program->units.count)};
    for (SymbolPlace place = {0}; place.unit < program->units.count; place.unit++)
        for (place.symbol = 0; place.symbol < unit_at(names, place)->module->symbols.count; place.symbol++)
            if (is_exported(symbol_at(names, place)))
                add_definition(names, place);
    find_contested_names(names);
    return names;
}

void names_free(Names *names) {
    g_hash_table_unref(names->by_text);
    arena_free(names->arena);
}

uint32_t names_definition_count(const Names *names, const char *link_name) {
    const Name *name = g_hash_table_lookup(names->by_text, link_name);
    return name ? name->strong.count + name->weak.count : 0;
}

/* Two units that define one function, such as `main`, are in different programs. */
static bool units_clash(const Names *names, uint32_t one, uint32_t other) {
    const NumberList *left = &names->contested[one];
    const NumberList *right = &names->contested[other];
    for (uint32_t i = 0, k = 0; one != other && i < left->count && k < right->count;) {
        if (left->items[i] == right->items[k])
            return true;
        ++*(left->items[i] < right->items[k] ? &i : &k);
    }
    return false;
}

/* A declaration without a prototype is variadic, and fits any parameters. */
static bool signatures_fit(const IrSignature *declared, const IrSignature *defined) {
    if (declared->is_variadic && declared->parameter_count == 0)
        return true;
    if (declared->parameter_count != defined->parameter_count ||
        declared->result.type != defined->result.type)
        return false;
    for (uint32_t n = 0; n < declared->parameter_count; n++)
        if (declared->parameters[n].type != defined->parameters[n].type)
            return false;
    return true;
}

static bool types_fit(const Names *names, SymbolPlace reference, SymbolPlace definition) {
    const IrModule *user = unit_at(names, reference)->module;
    const IrModule *owner = unit_at(names, definition)->module;
    const IrSymbol *declared = symbol_at(names, reference);
    const IrSymbol *defined = symbol_at(names, definition);
    if (user->target.pointer_bits != owner->target.pointer_bits ||
        (declared->flags ^ defined->flags) & IR_SYMBOL_FUNCTION)
        return false;
    return !(declared->flags & IR_SYMBOL_FUNCTION) ||
           signatures_fit(&user->signatures.items[declared->signature],
                          &owner->signatures.items[defined->signature]);
}

/* One program of several that replaces a function of the C library, as tests do, replaces it for itself
 * alone. */
static bool is_private_replacement(const Names *names, SymbolPlace reference, SymbolPlace definition) {
    return names->has_several_mains && names->has_main[definition.unit] &&
           reference.unit != definition.unit && symbol_at(names, reference)->flags & IR_SYMBOL_SYSTEM;
}

/* In one folder, what a program has beside its `main` is its own, and the rest is shared. */
static uint32_t nearness_of(const Names *names, SymbolPlace reference, SymbolPlace definition) {
    if (definition.unit == reference.unit)
        return UINT32_MAX;
    uint32_t depth = path_shared_depth(unit_at(names, reference)->path, unit_at(names, definition)->path);
    return 2 * depth + !names->has_main[definition.unit];
}

static Candidates nearest_possible(const Names *names, SymbolPlace reference, const PlaceList *definitions) {
    Candidates nearest = {.count = 0};
    uint32_t best = 0;
    for (uint32_t i = 0; i < definitions->count; i++) {
        SymbolPlace place = definitions->items[i];
        if (!types_fit(names, reference, place) || units_clash(names, reference.unit, place.unit) ||
            is_private_replacement(names, reference, place))
            continue;
        uint32_t nearness = nearness_of(names, reference, place);
        if (nearness > best)
            nearest.count = 0;
        if (nearness >= best)
            nearest.items[nearest.count++] = place;
        best = MAX(best, nearness);
    }
    return nearest;
}

Candidates names_candidates(const Names *names, SymbolPlace reference) {
    const Name *name = g_hash_table_lookup(names->by_text, symbol_at(names, reference)->link_name);
    if (!name || name->strong.count > MOST_CANDIDATES || name->weak.count > MOST_CANDIDATES)
        return (Candidates){.count = 0};
    Candidates strong = nearest_possible(names, reference, &name->strong);
    return strong.count ? strong : nearest_possible(names, reference, &name->weak);
}
