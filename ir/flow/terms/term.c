/* The table of terms, and the terms that have no operation. */
#include "ir/flow/terms/term.h"

#include <glib.h>

enum { FIRST_SLOTS = 128, MAX_WEIGHT = 10000 };

static const uint64_t LOWEST_ADDRESS = 4096, HIGHEST_ADDRESS = UINT64_C(1) << 46;
static const int64_t LOWEST_DESCRIPTOR = 3, HIGHEST_DESCRIPTOR = 1 << 20, LONGEST_STRING = 1 << 30;

static uint64_t hash_of(const Term *term) {
    uint64_t hash = hash_mix(term->kind | term->op << 8 | term->bits << 16, term->value);
    hash = hash_mix(hash, (uintptr_t)term->a ^ (uintptr_t)term->site << 7);
    return hash_mix(hash, (uintptr_t)term->b ^ (uintptr_t)term->c << 7);
}

static bool has_shape(const Term *term, const Term *shape) {
    return term->kind == shape->kind && term->value == shape->value && term->a == shape->a &&
           term->b == shape->b && term->c == shape->c && term->op == shape->op && term->bits == shape->bits &&
           term->site == shape->site;
}

/* The slot that has the term, or else the free one where it belongs. Only a term with the same hash is read.
 */
static TermSlot *find_slot(const Terms *terms, uint64_t hash, const Term *shape) {
    for (uint64_t index = hash;; index++) {
        TermSlot *slot = &terms->slots[index & (terms->slot_count - 1)];
        if (!slot->term || (slot->hash == hash && shape && has_shape(slot->term, shape)))
            return slot;
    }
}

static void grow_slots(Terms *terms) {
    const TermSlot *old = terms->slots;
    uint32_t old_count = terms->slot_count;
    terms->slot_count = old_count ? 4 * old_count : FIRST_SLOTS;
    terms->slots = ARENA_ARRAY(terms->arena, TermSlot, terms->slot_count);
    for (uint32_t n = 0; n < old_count; n++)
        if (old[n].term)
            *find_slot(terms, old[n].hash, NULL) = old[n];
}

static IrRange range_of_offset(const Term *term) {
    if (term->a->kind == TERM_OBJECT)
        return ir_range_unsigned(term->bits, 1, 2 * HIGHEST_ADDRESS);
    return ir_range_full(term->bits);
}

/* That a size which nothing constrains could wrap is no evidence, so it is taken not to. */
static bool is_size_plus_constant(const Term *term) {
    return term->op == IR_ADD && term->bits == 64 && term_is_constant(term->b) && term_signed(term->b) > 0 &&
           ir_range_is_full(&term->a->range) && term->a->kind != TERM_CHOICE;
}

static IrRange range_of(const Term *term) {
    if (term->bits == 0)
        return (IrRange){0};
    switch (term->kind) {
    case TERM_CONSTANT: return term->a ? term->a->range : ir_range_constant(term->bits, term->value);
    case TERM_LENGTH: return ir_range_signed(term->bits, 0, LONGEST_STRING);
    case TERM_OFFSET: return range_of_offset(term);
    case TERM_CHOICE: return ir_range_join(&term->b->range, &term->c->range);
    case TERM_OBJECT:
        return term->bits == TERM_POINTER_BITS
                   ? ir_range_unsigned(term->bits, LOWEST_ADDRESS, HIGHEST_ADDRESS)
                   : ir_range_signed(term->bits, LOWEST_DESCRIPTOR, HIGHEST_DESCRIPTOR);
    case TERM_APPLY:
        if (term->b && is_size_plus_constant(term))
            return ir_range_unsigned(term->bits, term->b->value, UINT64_MAX);
        if (term->bits > 1)
            return ir_range_apply(term->op, false, term->bits, &term->a->range,
                                  term->b ? &term->b->range : &term->a->range);
        break;
    default: break;
    }
    return term->bits == 1 ? (IrRange){.signed_min = -1, .unsigned_max = 1, .bits = 1}
                           : ir_range_full(term->bits);
}

static unsigned traits_of(const Term *operand) {
    return operand ? operand->traits : 0;
}

static unsigned leaf_traits(const Term *term) {
    const unsigned inherited = ~(unsigned)TERM_DEPENDENCIES;
    switch (term->kind) {
    case TERM_CONSTANT: return TERM_HAS_CONSTANT;
    case TERM_INPUT: return TERM_HAS_VARIABLE | TERM_ON_INPUT;
    case TERM_ENTRY:
    case TERM_LENGTH: return TERM_HAS_VARIABLE | TERM_ON_ENTRY;
    case TERM_STALE: return TERM_HAS_VARIABLE | TERM_ON_STALE | (traits_of(term->a) & TERM_IS_POINTER);
    case TERM_UNDEFINED: return TERM_HAS_UNDEFINED | TERM_HAS_VARIABLE | TERM_ON_UNKNOWN;
    case TERM_OBJECT: return TERM_HAS_OBJECT | (term->bits == TERM_POINTER_BITS ? TERM_IS_POINTER : 0);
    case TERM_OFFSET: return TERM_IS_POINTER | (traits_of(term->a) & inherited & ~TERM_HAS_UNDEFINED);
    case TERM_CHOICE: return term->bits ? (traits_of(term->b) | traits_of(term->c)) & inherited : 0;
    default: return TERM_HAS_VARIABLE | (term_is_extension(term) ? traits_of(term->a) & TERM_HAS_OBJECT : 0);
    }
}

/* One of the 64 bits of the Bloom filter, chosen by the top six of a hash. */
static uint64_t symbol_bit(const Term *symbol) {
    return UINT64_C(1) << (hash_mix(1, symbol->id) >> (64 - 6));
}

/* Fills in what follows from the term's kind and operands. */
static void describe(Term *term) {
    const Term *operands[] = {term->kind == TERM_CONSTANT ? NULL : term->a, term->b, term->c};
    unsigned weight = 1;
    unsigned depth = 0;
    for (unsigned n = 0; n < G_N_ELEMENTS(operands); n++)
        if (operands[n]) {
            weight += operands[n]->weight;
            depth = MAX(depth, operands[n]->depth + (term->kind == TERM_WRITE ? 0U : 1U));
            term->traits |= operands[n]->traits & TERM_DEPENDENCIES;
            term->symbols |= operands[n]->symbols;
        }
    if (!term_is_computed(term) && term->kind != TERM_STALE && term->kind != TERM_CONSTANT)
        term->symbols = symbol_bit(term);
    term->weight = MIN(weight, MAX_WEIGHT);
    term->depth = depth;
    term->traits |= leaf_traits(term);
    term->leaves = 1;
    if (term->kind == TERM_CHOICE)
        term->leaves = MIN((term->b ? term->b->leaves : 1) + (term->c ? term->c->leaves : 1), MAX_WEIGHT);
    term->range = range_of(term);
}

static Term *add_term(Terms *terms, const Term *shape) {
    Term *term = arena_copy(terms->arena, shape, sizeof *shape);
    term->id = terms->count++;
    describe(term);
    return term;
}

Term *term_node(Terms *terms, const Term *shape) {
    if (shape->kind == TERM_UNKNOWN || shape->kind == TERM_WRITE)
        return add_term(terms, shape);
    uint64_t hash = hash_of(shape);
    TermSlot *slot = find_slot(terms, hash, shape);
    if (slot->term)
        return slot->term;
    Term *term = add_term(terms, shape);
    *slot = (TermSlot){hash, term};
    if (++terms->used_slots > terms->slot_count / 4 * 3)
        grow_slots(terms);
    return term;
}

void terms_init(Terms *terms, Arena *arena) {
    *terms = (Terms){.arena = arena, .memo.arena = arena};
    grow_slots(terms);
    terms->no = term_constant(terms, 1, 0);
    terms->yes = term_constant(terms, 1, 1);
    terms->no->negation = terms->yes;
    terms->yes->negation = terms->no;
    terms->zero = term_number(terms, 0);
}

Term *term_constant(Terms *terms, unsigned bits, uint64_t value) {
    return term_node(terms, &(Term){.kind = TERM_CONSTANT, .bits = bits, .value = value & ir_bit_mask(bits)});
}

Term *term_number(Terms *terms, int64_t value) {
    return term_constant(terms, TERM_POINTER_BITS, value);
}

Term *term_sited(Terms *terms, Term *constant, const Site *site) {
    if (!site || constant->bits == 1)
        return constant;
    Term shape = {.kind = TERM_CONSTANT, .bits = constant->bits, .value = constant->value, .site = site};
    shape.a = term_plain(constant);
    return term_node(terms, &shape);
}

Term *term_input(Terms *terms, uint32_t index, unsigned bits, bool is_pointer) {
    return term_node(terms, &(Term){.kind = TERM_INPUT,
                                    .bits = bits,
                                    .traits = is_pointer ? TERM_IS_POINTER : 0,
                                    .value = index});
}

Term *term_undefined(Terms *terms, unsigned bits, const Site *site) {
    return term_node(terms, &(Term){.kind = TERM_UNDEFINED, .bits = bits, .site = site});
}

Term *term_unknown(Terms *terms, unsigned bits, unsigned traits, const Site *site) {
    bool has_origin = traits & TERM_DEPENDENCIES & ~(unsigned)TERM_ON_LOSS;
    traits |= has_origin ? 0 : TERM_ON_UNKNOWN;
    return term_node(terms, &(Term){.kind = TERM_UNKNOWN, .bits = bits, .traits = traits, .site = site});
}

Term *term_between(Terms *terms, Term *low, Term *high, unsigned traits, const Site *site) {
    if (low == high)
        return low;
    Term *term = term_unknown(terms, low->bits, traits, site);
    bool is_size = low->range.signed_min >= 0;
    int64_t most = is_size && high->range.signed_min < 0 ? INT64_MAX : high->range.signed_max;
    if (low->range.signed_min > most)
        return term;
    term->a = low;
    term->b = high;
    term->weight = MIN(1 + low->weight + high->weight, MAX_WEIGHT);
    term->depth = 1 + MAX(low->depth, high->depth);
    term->range = ir_range_signed(term->bits, low->range.signed_min, most);

    if (term_is_constant(low) && term_is_constant(high)) {
        term->axiom = terms->yes;
        return term;
    }

    /* Where the bounds cross, the call that they describe cannot have returned the value. */
    IrOp at_most = is_size ? IR_ULE : IR_SLE;
    Term *inside =
        term_and(terms, term_compare(terms, at_most, low, term), term_compare(terms, at_most, term, high));
    term->axiom = term_or(terms, term_not(terms, term_compare(terms, at_most, low, high)), inside);
    return term;
}

void term_lose(Terms *terms, Term *term) {
    if (term->kind == TERM_CHOICE) {
        term_lose(terms, term->b);
        term_lose(terms, term->c);
        return;
    }
    term = term_probable(term_base(term));
    if (!term->lost_at)
        term->lost_at = terms_now(terms);
}

static Term *unknown_of_type(Terms *terms, const Term *term) {
    return term_unknown(terms, term->bits, TERM_ON_LOSS | (term->traits & TERM_IS_POINTER), NULL);
}

Term *term_forget(Terms *terms, Term *term) {
    Term *unknown = unknown_of_type(terms, term);
    unknown->range = term->range;
    unknown->marks = term->bits == 1 ? MARK_VAGUE : 0;
    term_lose(terms, term);
    return unknown;
}

Term *term_limited(Terms *terms, Term *term) {
    return term->depth > TERM_MAX_DEPTH ? term_forget(terms, term) : term;
}

/* Unlike term_forget, it does not keep the range. */
static Term *overwritten(Terms *terms, Term *term) {
    term_lose(terms, term);
    return unknown_of_type(terms, term);
}

static Term *stale_arms(Terms *terms, Term *choice) {
    bool has_released_arm = (choice->b->marks | choice->c->marks) & MARK_RELEASED;
    if (!choice->stale_form || (choice->stale_form == choice && has_released_arm)) {
        choice->stale_form =
            term_choice(terms, choice->a, term_stale(terms, choice->b), term_stale(terms, choice->c));
        if (choice->stale_form->kind == TERM_CHOICE)
            choice->stale_form->stale_form = choice->stale_form;
    }
    return choice->stale_form;
}

Term *term_stale(Terms *terms, Term *term) {
    if (term->kind == TERM_STALE)
        return term->marks & MARK_RELEASED ? overwritten(terms, term) : term;
    if (term->bits == TERM_POINTER_BITS && term_equals(term, 0))
        return term_unknown(terms, term->bits, TERM_ON_LOSS, NULL);
    if (term->traits & TERM_HAS_UNDEFINED || term->depth >= TERM_MAX_DEPTH)
        return overwritten(terms, term);
    if (term->kind == TERM_OFFSET)
        return term_offset(terms, term_stale(terms, term->a), term->b);
    if (term->kind == TERM_CHOICE && term->traits & (TERM_IS_POINTER | TERM_HAS_OBJECT))
        return stale_arms(terms, term);
    /* The node may be an old one that has been released since. */
    return term_stale(
        terms, term_node(terms, &(Term){.kind = TERM_STALE, .bits = term->bits, .a = term_plain(term)}));
}

static Term *rebuild_offset(Terms *terms, const Term *shape, Term *base, Term *bytes, Term *array_start) {
    if (!array_start)
        return term_offset(terms, base, bytes);
    Term *array = term_confine(terms, term_offset(terms, base, array_start), shape->value);
    return term_offset(terms, array, term_apply(terms, IR_SUB, bytes, array_start));
}

Term *term_rebuild(Terms *terms, const Term *shape, Term *a, Term *b, Term *c) {
    switch (shape->kind) {
    case TERM_OFFSET: return rebuild_offset(terms, shape, a, b, c);
    case TERM_CHOICE: return term_choice(terms, a, b, c);
    case TERM_NOT: return term_not(terms, a);
    case TERM_AND: return term_and(terms, a, b);
    default: break;
    }
    if (ir_compares_integers(shape->op))
        return term_compare(terms, shape->op, a, b);
    if (shape->op == IR_SEXT || shape->op == IR_ZEXT || shape->op == IR_TRUNC)
        return term_resize(terms, a, shape->bits, shape->op == IR_SEXT);
    return term_apply(terms, shape->op, a, b);
}
