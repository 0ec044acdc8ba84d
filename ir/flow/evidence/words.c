/* Finds the names that messages use for values, objects and callees. */
#include "ir/flow/evidence/words.h"

#include "ir/core/spelling.h"
#include "ir/facts/source.h"

static const char *callee_subject(const Site *site) {
    return site->index ? summary_text(site->summary, summary_site(site->summary, site->index)->subject)
                       : NULL;
}

/* The pointer that an address is computed from. */
static IrValueId base_of(const IrFunc *func, IrValueId address) {
    while (ir_value(func, address)->op >= IR_FIELD && ir_value(func, address)->op <= IR_CAST)
        address = ir_operand(func, address, 0);
    return address;
}

const char *use_subject(const Flow *flow, const Use *use) {
    IrValueId value = use->subject;
    if (!value.index)
        return callee_subject(use->site);
    bool is_address = use->kind == USE_ACCESS && (ir_value(flow->func, use->site->value)->op != IR_CALL ||
                                                  ir_value(flow->func, value)->op == IR_FIELD);
    return ir_spelling(flow->func, is_address ? base_of(flow->func, value) : value);
}

const char *use_base(const Flow *flow, const Use *use) {
    return use->subject.index ? ir_spelling(flow->func, base_of(flow->func, use->subject))
                              : callee_subject(use->site);
}

const char *site_subject(const Flow *flow, const Site *site, UseKind kind, const Object *object) {
    for (uint32_t n = 0; site && n < flow->uses.count; n++) {
        const Use *use = &flow->uses.items[n];
        if (use->kind == kind && use->site->value.index == site->value.index && use->subject.index &&
            (!object || term_base(use->pointer) == object->term))
            return use_subject(flow, use);
    }
    return NULL;
}

const Object *use_variable(const Flow *flow, const Use *use) {
    const IrFunc *func = flow->func;
    if (!use->subject.index)
        return NULL;
    IrValueId value = ir_skip_conversions(func, use->subject);
    value = base_of(func, ir_value(func, value)->op == IR_LOAD ? ir_operand(func, value, 0) : value);
    const IrVariable *variable = ir_named_variable(func, value);
    for (uint32_t n = 0; variable && n < flow->objects.count; n++)
        if (flow->objects.items[n]->variable == variable)
            return flow->objects.items[n];
    return NULL;
}

/* `cmd.args` if the call got `&cmd.args`. */
static const char *part_passed(const IrFunc *func, IrValueId call, const IrVariable *variable) {
    const char *part = NULL;
    for (uint32_t n = 1; n < ir_value(func, call)->operand_count; n++) {
        IrValueId argument = ir_skip_copies(func, ir_operand(func, call, n));
        if (ir_named_variable(func, base_of(func, argument)) != variable)
            continue;
        if (part)
            return variable->name;
        part = ir_object_spelling(func, argument);
    }
    return part ? part : variable->name;
}

const char *object_holder_name(const Flow *flow, const Object *object) {
    for (uint32_t n = 0; n < object->holders.count; n++) {
        const IrVariable *variable = object->holders.items[n].holder->variable;
        if (variable && variable->name && !(variable->flags & IR_VARIABLE_FROM_MACRO))
            return part_passed(flow->func, object->site->value, variable);
    }
    return NULL;
}

const char *use_object(const Flow *flow, const Use *use) {
    return use->subject.index ? ir_object_spelling(flow->func, use->subject) : NULL;
}

const char *object_name(const Flow *flow, const Object *object) {
    if (object->variable || object->global)
        return object->variable ? object->variable->name : object->global->symbol->name;
    bool is_stored_by_call = object->site && object->holders.count > 0 && object->holders.items[0].site &&
                             object->holders.items[0].site->value.index == object->site->value.index;
    if (!object->site || is_stored_by_call)
        return NULL;
    const IrFunc *func = flow->func;
    const IrValueList *values = &ir_block(func, ir_value(func, object->site->value)->block)->values;
    for (uint32_t n = 0; n < values->count; n++) {
        const IrValue *value = ir_value(func, values->items[n]);
        bool is_write = value->op == IR_ASSIGN || value->op == IR_STORE;
        if (!is_write ||
            ir_skip_copies(func, ir_operand(func, values->items[n], value->op == IR_STORE)).index !=
                object->site->value.index)
            continue;
        return value->op == IR_STORE ? ir_object_spelling(func, ir_operand(func, values->items[n], 0))
                                     : func->variables.items[value->immediate].name;
    }
    return NULL;
}

const char *site_function(const Site *site) {
    if (!site->index)
        return site->callee ? site->callee->symbol->name : NULL;
    const SummarySite *place = summary_site(site->summary, site->index);
    while (place->inner)
        place = summary_site(site->summary, place->inner);
    return summary_text(site->summary, place->callee);
}
