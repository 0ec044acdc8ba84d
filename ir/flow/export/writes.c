/* What the function leaves in one object: its writes of ranges in order, and then the final value of each
 * cell.
 *
 * Callers pay for every effect at every call, so a cell gets one of its own only if it tells them something.
 */
#include "ir/flow/export/exporter.h"

enum {
    MAX_RANGES = 4,
    MAX_CELLS = 24,
    MAX_PLAIN_CELLS = 8,
    MAX_DEEP_PLAIN_CELLS = 2,
    MAX_OPERAND_NODES = 12,
    MAX_HOPS = 2
};

typedef struct {
    unsigned ranges;     /* The writes that are not of one cell. */
    const Write *change; /* By unknown code. */
    Extent extent;
} WriteSurvey;

static const Extent nowhere = {INT64_MAX, INT64_MIN};

static bool is_range(const Write *write) {
    return write_is_told(write) && (write->kind != WRITE_VALUE || !term_is_constant(write->offset));
}

bool export_has_writes(const Object *object) {
    for (uint32_t n = 0; n < object->writes.count; n++)
        if (!object->writes.items[n]->is_implied)
            return true;
    return false;
}

static Extent extent_join(Extent left, Extent right) {
    return (Extent){MIN(left.low, right.low), MAX(left.high, right.high)};
}

static void export_blur(Exporter *exporter, const Object *object, Extent extent, Term *guard) {
    Terms *terms = exporter->flow->terms;
    bool has_start = extent.low != INT64_MIN;
    if (extent.low < extent.high)
        export_effect(exporter, (SummaryEffect){.kind = EFFECT_WRITE, .detail = WRITE_UNKNOWN}, guard,
                      term_offset(terms, object->term, term_number(terms, has_start ? extent.low : 0)),
                      has_start && extent.high != INT64_MAX ? term_number(terms, extent.high - extent.low)
                                                            : NULL,
                      NULL);
}

static bool is_exact(Exporter *exporter, Term *term) {
    return !term || (!(term->traits & TERM_ON_COUNTER) && export_fits(exporter, term, MAX_OPERAND_NODES));
}

static bool is_source_as_at_start(Exporter *exporter, const Write *write) {
    const Object *source = flow_object(exporter->flow, write->source);
    return !write->source_contents && object_is_interface(source) && is_exact(exporter, write->source);
}

static Term *pointer_of(Terms *terms, const Write *write) {
    Term *base = write->object->term;
    if (write->reach.high == INT64_MAX)
        return term_offset(terms, base, write->offset);
    Term *start = term_number(terms, write->reach.low);
    Term *array = term_confine(terms, term_offset(terms, base, start), write->reach.high - write->reach.low);
    return term_offset(terms, array, term_apply(terms, IR_SUB, write->offset, start));
}

/* Only memory that was never written needs to know when a write happens; elsewhere, that it may is enough. */
static Term *guard_of(Exporter *exporter, const Write *write, const Path *path) {
    Terms *terms = exporter->flow->terms;
    bool is_known =
        write->kind != WRITE_CHANGED && write->kind != WRITE_BLURRED && write->kind != WRITE_UNKNOWN;
    if (!is_known && (write->object->term->kind != TERM_INPUT || site_hops(write->site) > MAX_HOPS))
        return terms->yes;
    return export_write_condition(exporter, path,
                                  term_and(terms, path_relative(terms, write->path, path), write->guard));
}

static void export_range(Exporter *exporter, const Write *write, const Path *path) {
    Terms *terms = exporter->flow->terms;
    Term *guard = write->kind == WRITE_UNDEFINED ? terms->yes : guard_of(exporter, write, path);
    SummaryEffect effect = {.kind = EFFECT_WRITE, .detail = write->kind};
    effect.site = export_site(exporter, write->site, NULL);
    if (write->kind == WRITE_UNDEFINED) {
        export_effect(exporter, effect, guard, write->object->term, NULL, NULL);
    } else if (!write->offset || !is_exact(exporter, write->offset) || !is_exact(exporter, write->size)) {
        export_blur(exporter, write->object, write->extent, guard);
    } else if (write->kind == WRITE_CHANGED) {
        export_effect(exporter, (SummaryEffect){.kind = EFFECT_CHANGE}, guard, pointer_of(terms, write), NULL,
                      NULL);
    } else if (write->kind == WRITE_COPY && is_source_as_at_start(exporter, write)) {
        effect = (SummaryEffect){EFFECT_COPY, write->value != NULL, .site = effect.site};
        export_effect(exporter, effect, guard, pointer_of(terms, write), write->size, write->source);
    } else {
        bool is_known = write->kind != WRITE_COPY &&
                        (write->kind != WRITE_VALUE || term_is_constant(write->value)) &&
                        is_exact(exporter, write->value);
        effect.detail = is_known ? write->kind : WRITE_UNKNOWN;
        export_effect(exporter, effect, guard, pointer_of(terms, write), write->size,
                      is_known ? write->value : NULL);
    }
}

static void export_ranges(Exporter *exporter, const Object *object, const Path *path, WriteSurvey survey) {
    if (survey.change) {
        Term *guard = survey.ranges == 1 && object->cells.count == 0 ? guard_of(exporter, survey.change, path)
                                                                     : exporter->flow->terms->yes;
        export_effect(
            exporter,
            (SummaryEffect){EFFECT_CHANGE, .site = guard == exporter->flow->terms->yes
                                                       ? 0
                                                       : export_site(exporter, survey.change->site, NULL)},
            guard, object->term, NULL, NULL);
    } else if (survey.ranges > MAX_RANGES || object->has_more_cells) {
        export_blur(exporter, object, survey.extent, exporter->flow->terms->yes);
    } else {
        for (uint32_t n = 0; n < object->writes.count; n++)
            if (is_range(object->writes.items[n]))
                export_range(exporter, object->writes.items[n], path);
    }
}

static WriteSurvey survey_writes(const Object *object) {
    WriteSurvey survey = {.extent = nowhere};
    for (uint32_t n = 0; n < object->writes.count; n++) {
        const Write *write = object->writes.items[n];
        survey.ranges += is_range(write);
        if (is_range(write) && write_is_change(write))
            survey.change = write;
        else if (write->kind != WRITE_UNDEFINED && !write_is_change(write))
            survey.extent = extent_join(survey.extent, write->extent);
    }
    return survey;
}

typedef enum {
    WORTH_NOTHING, /* It is as it was. */
    WORTH_LITTLE,  /* It has been written. */
    WORTH_SOME,    /* It may hold a known number, or null. */
    WORTH_MUCH,    /* It may hold an object that someone has to release. */
} Worth;

static Worth worth_of(Term *value, const Term *address) {
    if (value->kind == TERM_CHOICE) {
        Worth then = worth_of(value->b, address);
        Worth otherwise = worth_of(value->c, address);
        return MAX(then, otherwise);
    }
    const Term *probable = term_probable(value);
    if (probable->kind == TERM_ENTRY && probable->a == address)
        return WORTH_NOTHING;
    const Term *base = term_base(value);
    if ((base->kind == TERM_OBJECT && base->op == OBJECT_FRESH) ||
        (base->kind == TERM_INPUT && base->traits & TERM_IS_POINTER))
        return WORTH_MUCH;
    return value->traits & (TERM_ON_STALE | TERM_ON_UNKNOWN) && value->kind != TERM_UNDEFINED ? WORTH_LITTLE
                                                                                              : WORTH_SOME;
}

/* What a function that frees a field leaves in it decides whether the next one frees it again. */
static bool held_released(const Flow *flow, const Object *object, Cell cell) {
    for (uint32_t n = 0; flow->has_releases && n < object->holds.count; n++)
        if (object->holds.items[n].offset == cell.offset &&
            flow_slot(&flow->exit, object->holds.items[n].held, SLOT_LIFE))
            return true;
    return false;
}

static void export_cell(Exporter *exporter, const Path *path, Cell cell, Term *address, Term *value) {
    Terms *terms = exporter->flow->terms;
    SummaryEffect effect = {.kind = EFFECT_WRITE, .detail = WRITE_VALUE};
    effect.site = export_site(exporter, cell.site, NULL);
    export_effect(exporter, effect, terms->yes, address, term_number(terms, cell.size),
                  export_value(exporter, path, value));
}

static unsigned plain_allowance(const Object *object, WriteSurvey survey) {
    if (object->kind == OBJECT_FRESH)
        return survey.change ? MAX_DEEP_PLAIN_CELLS : MAX_CELLS;
    return object->term->kind == TERM_ENTRY || survey.change ? MAX_DEEP_PLAIN_CELLS : MAX_PLAIN_CELLS;
}

/* What a cell holds at the exit. */
typedef struct {
    Cell cell;
    Term *address, *value; /* No value, where there is no room for it anyway. */
    Worth worth;
} Final;

/* Which cells of one object get an effect of their own. */
typedef struct {
    Object *object;
    const Path *path;
    unsigned allowance; /* For those that are not needed to follow resources. */
    bool is_covered;    /* Other effects already say that the cells have changed. */
    Worth least_worth;  /* After a write of a range, a cell that is as it was has been restored. */
    VECTOR(Final) chosen;
    Extent rest;
} Selection;

static Final final_of(Flow *flow, const Selection *selection, Cell cell, bool has_room) {
    Final final = {cell,
                   term_offset(flow->terms, selection->object->term, term_number(flow->terms, cell.offset)),
                   .worth = WORTH_LITTLE};
    if (has_room || cell.is_pointer || cell.bits == flow->func->module->target.int_bits) {
        State state = {selection->path, flow->exit.slots, flow->exit.reach};
        final.value = flow_read_cell(flow, &state, selection->object, cell);
        final.worth = MAX(worth_of(final.value, final.address), selection->least_worth);
    }
    return final;
}

static void select_cell(Exporter *exporter, Selection *selection, Cell cell) {
    Flow *flow = exporter->flow;
    bool is_near = selection->object->kind == OBJECT_FRESH ||
                   site_hops(cell.site) <= MAX_HOPS + (unsigned)cell.is_pointer;
    bool has_room = selection->allowance > 0 && is_near && export_has_room(exporter);
    Final final = final_of(flow, selection, cell, has_room);
    if (final.worth == WORTH_NOTHING)
        return;
    bool is_needed = final.value && selection->chosen.count < MAX_CELLS &&
                     (final.worth == WORTH_MUCH || held_released(flow, selection->object, cell));
    if (is_needed || (has_room && (final.worth == WORTH_SOME || !selection->is_covered))) {
        VECTOR_PUSH(flow->arena, selection->chosen, final);
        selection->allowance -= !is_needed;
    } else if (!selection->is_covered) {
        selection->rest = extent_join(selection->rest, (Extent){cell.offset, cell.offset + cell.size});
    }
}

void export_writes(Exporter *exporter, Object *object, const Path *path, bool is_root_changed) {
    WriteSurvey survey = survey_writes(object);
    if (!is_root_changed)
        export_ranges(exporter, object, path, survey);
    Selection selection = {object,
                           path,
                           is_root_changed ? 0 : plain_allowance(object, survey),
                           is_root_changed || survey.change || survey.ranges > MAX_RANGES ||
                               object->has_more_cells,
                           survey.ranges > 0 && !survey.change ? WORTH_LITTLE : WORTH_NOTHING,
                           .rest = nowhere};
    for (uint32_t n = 0, count = object->cells.count; n < count; n++)
        select_cell(exporter, &selection, object->cells.items[n]);
    export_blur(exporter, object, selection.rest, exporter->flow->terms->yes);
    for (uint32_t n = 0; n < selection.chosen.count; n++) {
        const Final *final = &selection.chosen.items[n];
        export_cell(exporter, path, final->cell, final->address, final->value);
        table_put(&exporter->handed, (TableKey){object, NULL, final->cell.offset}, object);
    }
}
