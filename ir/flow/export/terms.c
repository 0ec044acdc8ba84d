/* Copies terms and sites into the summary. */
#include "ir/flow/export/exporter.h"

enum {
    MAX_OPERATION_WEIGHT = 16,
    MAX_INTERFACE_WEIGHT = 40,
    MAX_BOUNDS_WEIGHT = 12,
    MAX_FRESH = 8,
    MAX_SITE_DEPTH = 4,
    MAX_SITES = 200
};

static SummaryIndex index_of(const Exporter *exporter, TableKey key) {
    return GPOINTER_TO_UINT(table_get(&exporter->indices, key));
}

static SummaryIndex remember(Exporter *exporter, TableKey key, SummaryIndex index) {
    table_put(&exporter->indices, key, GUINT_TO_POINTER(index));
    return index;
}

static unsigned chain_length(const Summary *summary, SummaryIndex index) {
    unsigned length = 0;
    for (; index; index = summary_site(summary, index)->inner)
        length++;
    return length;
}

unsigned site_hops(const Site *site) {
    return site ? chain_length(site->summary, site->index) +
                      (site->summary && !site->summary->is_model && !site->index ? MAX_SITE_DEPTH : 0)
                : 0;
}

/* A long chain of calls keeps its innermost places. */
static SummaryIndex copy_chain(Exporter *exporter, const Summary *summary, SummaryIndex index) {
    while (chain_length(summary, index) >= MAX_SITE_DEPTH)
        index = summary_site(summary, index)->inner;
    TableKey key = {summary, NULL, index};
    if (!index || index_of(exporter, key))
        return index ? index_of(exporter, key) : 0;
    SummarySite site = *summary_site(summary, index);
    site.inner = copy_chain(exporter, summary, site.inner);
    site.subject = 0;
    site.callee = summary_add_text(&exporter->builder, summary_text(summary, site.callee));
    return remember(exporter, key, summary_add_site(&exporter->builder, site));
}

SummaryIndex export_site(Exporter *exporter, const Site *site, const char *subject) {
    const Flow *flow = exporter->flow;
    TableKey key = {site, subject, 0};
    if (!site || index_of(exporter, key) || exporter->builder.sites.count >= MAX_SITES)
        return site ? index_of(exporter, key) : 0;
    SummarySite place = {.spot = program_spot(flow->view, ir_value(flow->func, site->value)->span)};
    place.inner = copy_chain(exporter, site->summary, site->index);
    place.subject = summary_add_text(&exporter->builder, subject);
    place.callee = summary_add_text(&exporter->builder, site->callee ? site->callee->symbol->name : NULL);
    return remember(exporter, key, summary_add_site(&exporter->builder, place));
}

static bool is_only_interface(const Term *term) {
    return !(term->traits & TERM_DEPENDENCIES & ~(unsigned)(TERM_ON_INTERFACE | TERM_ON_COUNTER));
}

/* A new object that other code has, and may have changed, is to callers like any other. */
static bool is_given_away(const Flow *flow, const Object *object) {
    return term_status(flow_slot(&flow->exit, object, SLOT_OWNER)) == STATUS_KEPT &&
           object->holders.count > 0 && object->was_changed;
}

/* Whether callers get an unknown in its place. */
static bool is_opaque(const Exporter *exporter, Term *term) {
    switch (term->kind) {
    case TERM_APPLY:
        if (term->bits == 1 && term->symbols & exporter->result_symbols)
            return false;
        return term->weight > (is_only_interface(term) ? MAX_INTERFACE_WEIGHT : MAX_OPERATION_WEIGHT);
    case TERM_ENTRY: return term->weight > MAX_INTERFACE_WEIGHT;
    case TERM_LENGTH:
        return term->weight > MAX_INTERFACE_WEIGHT ||
               !object_is_interface(flow_object(exporter->flow, term->a));
    case TERM_FUNCTION: return !(term->traits & TERM_ON_LIBRARY) || term->weight > MAX_BOUNDS_WEIGHT;
    case TERM_UNKNOWN: return !term->a || term->weight > MAX_BOUNDS_WEIGHT;
    case TERM_OBJECT:
        return term->op == OBJECT_LOCAL ||
               (term->op == OBJECT_FRESH &&
                (exporter->fresh.count >= MAX_FRESH || is_given_away(exporter->flow, term->object)));
    case TERM_STALE: return term->weight > MAX_INTERFACE_WEIGHT;
    default: return false;
    }
}

static bool has_operands(const Term *term) {
    return term->kind != TERM_CONSTANT && term->kind != TERM_UNDEFINED;
}

static bool count_nodes(Exporter *exporter, Term *term, uint32_t visit, unsigned *left) {
    if (!term || term->visit == visit || index_of(exporter, (TableKey){.first = term}))
        return true;
    term->visit = visit;
    if ((*left)-- == 0)
        return false;
    return !has_operands(term) || is_opaque(exporter, term) ||
           (count_nodes(exporter, term->a, visit, left) && count_nodes(exporter, term->b, visit, left) &&
            count_nodes(exporter, term->c, visit, left));
}

bool export_fits(Exporter *exporter, Term *term, unsigned limit) {
    enum { ALWAYS_ROOM = 4 };
    unsigned left = exporter->builder.nodes.count < EXPORT_MAX_NODES ? limit : MIN(limit, ALWAYS_ROOM);
    return count_nodes(exporter, term, terms_new_visit(exporter->flow->terms), &left);
}

static SummaryNode opaque_node(Exporter *exporter, const Term *term) {
    Terms *terms = exporter->flow->terms;
    SummaryNode node = {.kind = TERM_UNKNOWN, .bits = term->bits, .traits = term->traits & TERM_IS_POINTER};
    if (term->kind == TERM_UNKNOWN || (term->kind == TERM_FUNCTION && term->bits == 1))
        node.traits |= term->traits & (TERM_ON_LIBRARY | TERM_ON_FAILURE | TERM_ON_COUNTER);
    bool is_symbol = term->kind == TERM_UNKNOWN || term->kind == TERM_FUNCTION || term->kind == TERM_OBJECT;
    bool is_result = term->bits > 1 && exporter->result && exporter->result->kind != TERM_CHOICE &&
                     term == exporter->result;
    if (!is_result && (!is_symbol || term->traits & TERM_ON_LOSS))
        node.traits |= TERM_ON_LOSS;
    const IrRange *range = &term->range;
    if (term->kind == TERM_UNKNOWN && (term->op == UNKNOWN_COUNT || term->op == UNKNOWN_SCENARIO)) {
        node.op = term->op;
    } else if (term->traits & TERM_IS_POINTER || term->bits == 1) {
        node.op = range->unsigned_min > 0 ? UNKNOWN_NONZERO : 0;
    } else if (!ir_range_is_full(range) && (term->symbols & exporter->result_symbols ||
                                            term->traits & (TERM_ON_COUNTER | TERM_ON_LIBRARY))) {
        node.operands[0] = export_term(exporter, term_constant(terms, term->bits, range->signed_min));
        node.operands[1] = export_term(exporter, term_constant(terms, term->bits, range->signed_max));
    }
    return node;
}

static SummaryNode object_node(Exporter *exporter, Object *object) {
    SummaryNode node = {.kind = TERM_OBJECT, .op = object->kind, .bits = object->term->bits};
    if (object->kind == OBJECT_GLOBAL) {
        node.value = object->term->value;
    } else if (object->kind != OBJECT_ERRNO) {
        node.site = export_site(exporter, object->site, NULL);
        node.value = object->resource ? object->resource->index : 0;
        if (object->kind == OBJECT_FRESH)
            VECTOR_PUSH(exporter->flow->arena, exporter->fresh, object);
        if (export_fits(exporter, object->size, MAX_OPERATION_WEIGHT))
            node.operands[0] = export_term(exporter, object->size);
    }
    return node;
}

static SummaryNode exact_node(Exporter *exporter, Term *term) {
    if (term->kind == TERM_OBJECT)
        return object_node(exporter, term->object);
    SummaryNode node = {.kind = term->kind, .op = term->op, .bits = term->bits, .value = term->value};
    node.traits = term->traits & (TERM_IS_POINTER | TERM_ON_LIBRARY | TERM_ON_FAILURE | TERM_ON_COUNTER);
    if (!has_operands(term) || term->kind == TERM_UNKNOWN)
        node.site = export_site(exporter, term->site, NULL);
    Term *operands[] = {term->a, term->b, term->c};
    for (unsigned n = 0; n < G_N_ELEMENTS(operands) && has_operands(term); n++)
        node.operands[n] = export_term(exporter, operands[n]);
    return node;
}

static uint8_t marks_of(const Term *term, bool is_exact) {
    /* A function that masks is an accessor of a field, which need not use all of its bits. */
    bool states_range = is_exact && (!term_applies(term, IR_AND) || term->traits & TERM_ON_LIBRARY);
    unsigned marks = term->marks & MARKS_FOR_CALLERS & (states_range ? ~0U : ~(unsigned)MARK_BOUNDED);
    if (term->bits != 1 || term_is_constant(term) || term->kind == TERM_AND || term->kind == TERM_NOT)
        return term->kind == TERM_UNKNOWN || term->kind == TERM_APPLY ? marks : 0;
    marks |= term->traits & (TERM_ON_INTERFACE | TERM_ON_STALE) ? MARK_DEMANDED : 0;
    return marks | (term->negation && term->negation->marks & MARK_GUESS ? MARK_OPPOSITE_IS_GUESS : 0);
}

SummaryIndex export_term(Exporter *exporter, Term *term) {
    TableKey key = {.first = term};
    if (!term || index_of(exporter, key))
        return term ? index_of(exporter, key) : 0;
    if (term->marks & MARK_SPENT && !exporter->keeps_failures)
        return export_term(exporter, exporter->flow->terms->no);
    bool is_exact = !is_opaque(exporter, term);
    SummaryNode node = is_exact ? exact_node(exporter, term) : opaque_node(exporter, term);
    node.marks = marks_of(term, is_exact);
    return remember(exporter, key, summary_add_node(&exporter->builder, node));
}

void export_effect(Exporter *exporter, SummaryEffect effect, Term *guard, Term *first, Term *second,
                   Term *third) {
    const Terms *terms = exporter->flow->terms;
    if (guard == terms->no)
        return;
    effect.guard = guard == terms->yes ? 0 : export_term(exporter, guard);
    effect.operands[0] = export_term(exporter, first);
    effect.operands[1] = export_term(exporter, second);
    effect.operands[2] = export_term(exporter, third);
    summary_add_effect(&exporter->builder, effect);
}
