/* What the function leaves in one object: its writes of ranges in order, and then the final value of each
 * cell. */
#include "ir/flow/export/exporter.h"

enum { MAX_RANGES = 6, MAX_CELLS = 24, MAX_OPERAND_NODES = 16 };

static bool is_range(const Write *write) {
    if (write->is_implied && write->object->kind != OBJECT_FRESH)
        return false;
    return write->kind != WRITE_VALUE || !term_is_constant(write->offset);
}

static bool is_change(const Write *write) {
    return (write->kind == WRITE_CHANGED || write->kind == WRITE_BLURRED) && !write->offset;
}

bool export_has_writes(const Object *object) {
    for (uint32_t n = 0; n < object->writes.count; n++)
        if (!object->writes.items[n]->is_implied)
            return true;
    return false;
}

static void export_blur(Exporter *exporter, const Object *object, Extent extent, Term *guard) {
    Terms *terms = exporter->flow->terms;
    bool has_start = extent.low != INT64_MIN, has_end = has_start && extent.high != INT64_MAX;
    export_effect(exporter, (SummaryEffect){.kind = EFFECT_WRITE, .detail = WRITE_UNKNOWN}, guard,
                  term_offset(terms, object->term, term_number(terms, has_start ? extent.low : 0)),
                  has_end ? term_number(terms, extent.high - extent.low) : NULL, NULL);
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

static void export_range(Exporter *exporter, const Write *write, const Path *path) {
    Terms *terms = exporter->flow->terms;
    Term *guard = export_condition(exporter, path,
                                   term_and(terms, path_relative(terms, write->path, path), write->guard));
    SummaryEffect effect = {.kind = EFFECT_WRITE, .detail = write->kind};
    if (write->kind == WRITE_UNDEFINED || write->kind == WRITE_RAW || write->kind == WRITE_FILL ||
        write->kind == WRITE_COPY)
        effect.site = export_site(exporter, write->site, NULL);
    if (write->kind == WRITE_UNDEFINED) {
        export_effect(exporter, effect, terms->yes, write->object->term, NULL, NULL);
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

static bool is_unchanged(const Term *value, const Term *address) {
    value = value->kind == TERM_STALE ? value->a : value;
    return value->kind == TERM_ENTRY && value->a == address;
}

static void export_cell(Exporter *exporter, Object *object, const Path *path, Cell cell) {
    Flow *flow = exporter->flow;
    Term *address = term_offset(flow->terms, object->term, term_number(flow->terms, cell.offset));
    Term *value = flow_read_cell(flow, &(State){path, flow->exit.slots}, object, cell);
    if (is_unchanged(value, address))
        return;
    SummaryEffect effect = {.kind = EFFECT_WRITE, .detail = WRITE_VALUE};
    effect.site = cell.is_pointer ? export_site(exporter, cell.site, NULL) : 0;
    export_effect(exporter, effect, flow->terms->yes, address, term_number(flow->terms, cell.size),
                  export_value(exporter, path, value));
}

/* Returns whether the cells that hold no pointers need no effects of their own. */
static bool export_ranges(Exporter *exporter, const Object *object, const Path *path) {
    Terms *terms = exporter->flow->terms;
    const Write *change = NULL;
    unsigned count = 0;
    Extent extent = {INT64_MAX, INT64_MIN};
    for (uint32_t n = 0; n < object->writes.count; n++) {
        const Write *write = object->writes.items[n];
        count += is_range(write);
        change = is_range(write) && is_change(write) ? write : change;
        if (write->kind != WRITE_UNDEFINED && !is_change(write))
            extent = (Extent){MIN(extent.low, write->extent.low), MAX(extent.high, write->extent.high)};
    }
    bool is_coarse = count > MAX_RANGES || object->cells.count > MAX_CELLS || object->has_more_cells;
    if (change) {
        Term *guard = count == 1 ? term_and(terms, path_relative(terms, change->path, path), change->guard)
                                 : terms->yes;
        bool is_plain =
            !exporter->is_abstract && export_fits(exporter, guard, MAX_OPERAND_NODES) && !is_coarse;
        export_effect(exporter, (SummaryEffect){.kind = EFFECT_CHANGE}, is_plain ? guard : terms->yes,
                      object->term, NULL, NULL);
    } else if (is_coarse) {
        export_blur(exporter, object, extent, terms->yes);
    }
    for (uint32_t n = 0; n < object->writes.count && !change && !is_coarse; n++)
        if (is_range(object->writes.items[n]))
            export_range(exporter, object->writes.items[n], path);
    return is_coarse;
}

void export_writes(Exporter *exporter, Object *object, const Path *path) {
    bool is_coarse = export_ranges(exporter, object, path);
    for (uint32_t n = 0, count = object->cells.count; n < count; n++)
        if (!is_coarse || object->cells.items[n].is_pointer)
            export_cell(exporter, object, path, object->cells.items[n]);
}
