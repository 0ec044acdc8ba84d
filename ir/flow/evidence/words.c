/* Finds the names that messages use for values, objects and callees. */
#include "ir/flow/evidence/words.h"

#include "ir/core/spelling.h"

static const char *callee_subject(const Site *site) {
    return site->index ? summary_text(site->summary, summary_site(site->summary, site->index)->subject)
                       : NULL;
}

const char *use_subject(const Flow *flow, const Use *use) {
    IrValueId value = use->subject;
    if (!value.index)
        return callee_subject(use->site);
    bool is_address = use->kind == USE_ACCESS && (ir_value(flow->func, use->site->value)->op != IR_CALL ||
                                                  ir_value(flow->func, value)->op == IR_FIELD);
    for (IrOp op; is_address && (op = ir_value(flow->func, value)->op) >= IR_FIELD && op <= IR_CAST;)
        value = ir_operand(flow->func, value, 0);
    return ir_spelling(flow->func, value);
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
