/* Writes to memory, and who holds which pointer as a result. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/memory.h"

enum { MAX_CELLS = 40, MAX_CELLS_COPIED = 16, MAX_SOURCES = 32 };

static const int64_t FAR = INT64_C(1) << 60;

/* An index is taken not to be negative, so a write to `s->tail[i]` leaves the fields before `tail` alone. */
static int64_t lowest_offset(Term *offset) {
    if (offset->range.signed_min > -FAR)
        return offset->range.signed_min;
    Linear linear = linear_of(offset);
    for (unsigned n = 0; n < linear.count; n++)
        if (linear.parts[n].factor < 0)
            return INT64_MIN;
    return linear.is_too_complex ? INT64_MIN : linear.constant;
}

static Extent array_of(const Term *pointer) {
    if (pointer->kind != TERM_OFFSET || !term_is_constant(pointer->c) || term_signed(pointer->c) > FAR)
        return (Extent){INT64_MIN, INT64_MAX};
    return (Extent){term_signed(pointer->c), term_signed(pointer->c) + (int64_t)pointer->value};
}

Extent extent_of(const Terms *terms, Term *pointer, const Term *size) {
    Term *offset = term_displacement(terms, pointer);
    Extent extent = {lowest_offset(offset), INT64_MAX};
    if (size && size->range.unsigned_max < (uint64_t)FAR && offset->range.signed_max < FAR)
        extent.high = offset->range.signed_max + (int64_t)size->range.unsigned_max;
    if (term_is_constant(offset) && term_is_constant(size))
        return extent;
    Extent array = array_of(pointer);
    return (Extent){MAX(extent.low, array.low), MIN(extent.high, array.high)};
}

Write write_at(Flow *flow, const Target *target, WriteKind kind, Term *size) {
    return (Write){.kind = kind,
                   .object = target->object->storage,
                   .offset = term_displacement(flow->terms, target->pointer),
                   .size = term_plain(size),
                   .extent = extent_of(flow->terms, target->pointer, size),
                   .reach = array_of(target->pointer)};
}

static bool is_read_only(const Object *object) {
    return object->global &&
           object->global->symbol->flags & (IR_SYMBOL_FUNCTION | IR_SYMBOL_STRING | IR_SYMBOL_CONST);
}

Write *memory_add_write(Flow *flow, Write write, Term *guard) {
    Object *object = write.object;
    write.site = flow->site;
    write.path = flow->state.path;
    write.guard = term_and(flow->terms, flow->guard, guard);
    write.is_varying = flow->is_address_varying;
    Write *stored = arena_copy(flow->arena, &write, sizeof write);
    if (is_read_only(object))
        return stored;
    if (object->kind == OBJECT_SYMBOLIC && !(object->term->traits & TERM_ON_INPUT))
        escape_expose(flow, object);
    object->was_changed |= write_is_change(stored) && write_is_told(stored);
    VECTOR_PUSH(flow->arena, object->writes, stored);
    VECTOR_PUSH(flow->arena, flow->writes, stored);
    if (object->is_exposed && write.kind == WRITE_VALUE)
        VECTOR_PUSH(flow->arena, flow->written, object);
    Term shape = {.kind = TERM_WRITE, .a = flow_slot(&flow->state, object, SLOT_CONTENTS), .write = stored};
    state_update(flow, object, SLOT_CONTENTS, guard, term_node(flow->terms, &shape));
    return stored;
}

static void note_cell(Flow *flow, Object *object, Cell cell) {
    for (uint32_t n = 0; n < object->cells.count; n++)
        if (object->cells.items[n].offset == cell.offset && object->cells.items[n].size == cell.size) {
            cell.is_pointer |= object->cells.items[n].is_pointer;
            object->cells.items[n] = cell;
            return;
        }
    if (object->cells.count < MAX_CELLS)
        VECTOR_PUSH(flow->arena, object->cells, cell);
    else
        object->has_more_cells = true;
}

/* Whether all that happens to the object's contents is seen here, or by a caller through the summary. */
static bool is_followed(const Object *object) {
    if (object->kind == OBJECT_SYMBOLIC)
        return object_is_interface(object);
    return object->kind == OBJECT_GLOBAL || (!object->is_exposed && object->kind != OBJECT_LIBRARY);
}

static void note_holds(Flow *flow, Object *holder, Cell cell, Term *value) {
    bool may_be_handle = value->bits >= 32 && value->traits & TERM_ON_INTERFACE && value->kind != TERM_APPLY;
    if (!may_be_handle && !(value->traits & (TERM_IS_POINTER | TERM_HAS_OBJECT)))
        return;
    Targets targets;
    targets_of(flow, &flow->state, value, &targets);
    for (unsigned n = 0; n < targets.count; n++) {
        Object *held = targets.items[n].object->storage;
        if (held != holder && (held->kind != OBJECT_GLOBAL || held->is_exposed))
            object_add_hold(flow,
                            (Hold){holder, held, cell.offset, cell.size, cell.bits, .site = flow->site});
    }
}

static void note_value(Flow *flow, const Write *write) {
    Term *outer_guard = flow->guard;
    flow->guard = write->guard;
    if (term_is_constant(write->offset) && term_signed(write->offset) < FAR) {
        Cell cell = {term_signed(write->offset), write->size->value, write->value->bits,
                     (write->value->traits & TERM_IS_POINTER) != 0, flow->site};
        note_cell(flow, write->object, cell);
        note_holds(flow, write->object, cell, write->value);
    }
    if (!term_is_constant(write->offset) || !is_followed(write->object))
        escape_keep(flow, write->value);
    flow->guard = outer_guard;
}

void memory_write(Flow *flow, Term *pointer, WriteKind kind, Term *size, Term *value) {
    Targets targets;
    targets_of(flow, &flow->state, pointer, &targets);
    if (targets.count == 0 && kind == WRITE_VALUE)
        escape_keep(flow, value);
    for (unsigned n = 0; n < targets.count; n++) {
        const Target *target = &targets.items[n];
        if (target->object->kind == OBJECT_ERRNO) {
            flow->clears_errno |= term_equals(value, 0);
            flow->error_number = NULL;
            continue;
        }
        Write write = write_at(flow, target, kind, size);
        write.value = value;
        const Write *stored =
            memory_add_write(flow, write, targets.count == 1 ? flow->terms->yes : target->guard);
        if (kind == WRITE_VALUE)
            note_value(flow, stored);
    }
}

/* Stores the source's known cells once more, so that pointers in them get their new holder. Returns whether
 * it has followed them all. */
static bool copy_cells(Flow *flow, const State *before, Term *to, const Target *from, const Term *size) {
    Terms *terms = flow->terms;
    Object *source = from->object->storage;
    Term *start = term_displacement(terms, from->pointer);
    if (!term_is_constant(start) || !term_is_constant(size) || source->has_more_cells)
        return false;
    bool are_known = true;
    for (uint32_t n = 0, count = source->cells.count, copied = 0; n < count; n++) {
        Cell cell = source->cells.items[n];
        uint64_t distance = (uint64_t)cell.offset - start->value;
        if (distance >= size->value || distance + cell.size > size->value ||
            (cell.size == 1 && count > MAX_CELLS_COPIED))
            continue;
        if (++copied > MAX_CELLS_COPIED)
            return false;
        Term *value = flow_read_cell(flow, before, source, cell);
        are_known &= !cell.is_pointer || !(value->traits & TERM_ON_LOSS);
        memory_write(flow, term_offset(terms, to, term_constant(terms, TERM_POINTER_BITS, distance)),
                     WRITE_VALUE, term_number(terms, cell.size), value);
    }
    return are_known;
}

/* What a copy's taker gets, it gets from the source too. */
static void note_source(Flow *flow, Object *copy, Object *source) {
    if (copy->copied_from.count < MAX_SOURCES)
        VECTOR_PUSH(flow->arena, copy->copied_from, source);
    else
        object_lose_contents(flow, source);
}

static void copy_from_target(Flow *flow, const State *before, Term *to, const Target *from, Write shape) {
    Targets targets;
    targets_of(flow, &flow->state, to, &targets);
    bool are_all_followed = true;
    for (unsigned n = 0; n < targets.count; n++) {
        Write write = write_at(flow, &targets.items[n], WRITE_COPY, shape.size);
        write.source = from->pointer;
        write.source_contents = flow_slot(before, from->object, SLOT_CONTENTS);
        write.value = shape.value;
        memory_add_write(flow, write, targets.count == 1 ? flow->terms->yes : targets.items[n].guard);
        if (from->object->kind == OBJECT_SYMBOLIC)
            note_source(flow, write.object, from->object->storage);
        are_all_followed &= is_followed(write.object);
    }
    if (!copy_cells(flow, before, to, from, shape.size) || !are_all_followed ||
        from->object->storage->copied_from.count > 0)
        escape_keep_contents(flow, from->object);
}

void memory_copy(Flow *flow, const State *before, Term *to, Term *from, Term *size, bool is_struct) {
    Targets sources;
    targets_of(flow, before, from, &sources);
    if (sources.count == 1) {
        copy_from_target(flow, before, to, &sources.items[0],
                         (Write){.size = size, .value = is_struct ? size : NULL});
        return;
    }
    for (unsigned n = 0; n < sources.count; n++)
        escape_keep_contents(flow, sources.items[n].object);
    int64_t extra;
    Term *length = string_length_or_unknown(flow, before, from, 1);
    bool is_text = linear_distance(size, length, &extra) && extra == 1;
    memory_write(flow, to, is_text ? WRITE_TEXT : WRITE_UNKNOWN, size, is_text ? length : NULL);
}
