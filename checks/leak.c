/* What memory-leak and resource-leak tell the user. */
#include "checks/check.h"

enum { MAX_EXITS_TOLD = 4 };

static const char *describe(const CheckContext *cx, const Object *object) {
    const char *name = object_name(cx->flow, object);
    const char *what = object->resource->description;
    if (object->kind != OBJECT_FRESH)
        return check_text(cx, "the %s that could not be resized", what);
    if (name)
        return check_text(cx, "the %s in '%s'", what, name);
    const Object *holder = object->holders.count > 0 ? object->holders.items[0].holder : NULL;
    if (holder && holder->variable && holder->variable->name && object->site->callee)
        return check_text(cx, "the %s that '%s' put in '%s'", what, object->site->callee->symbol->name,
                          holder->variable->name);
    return object->site->callee ? check_text(cx, "the %s from '%s'", what, object->site->callee->symbol->name)
                                : check_text(cx, "the %s", what);
}

static const char *describe_cause(const CheckContext *cx, const Object *object, bool is_memory) {
    if (object->kind != OBJECT_FRESH)
        return check_text(
            cx, "%s stays allocated when %s fails",
            check_quote(cx, site_subject(cx->flow, object->site, USE_RELEASE, NULL), "the old block"),
            check_quote(cx, site_function(object->site), "this"));
    const char *holder = object_name(cx->flow, object) ? NULL : object_holder_name(cx->flow, object);
    if (holder && is_memory)
        return check_text(cx, "the memory for '%s' is allocated here", holder);
    return is_memory ? "the memory is allocated here" : "it is opened here";
}

/* Returns whether it is lost by a return. */
static bool report(CheckContext *cx, const Evidence *leak, bool is_memory) {
    static const char *const reasons[] = {
        [LOSS_AT_EXIT] = "the function returns",
        [LOSS_OVERWRITTEN] = "its last reference is overwritten",
        [LOSS_HOLDER_FREED] = "the object that holds it is freed",
        [LOSS_REPLACED] = "the next iteration replaces it",
    };
    Loss loss = evidence_loss(cx->flow, leak);
    const char *cause = loss.kind == LOSS_REPLACED ? NULL : describe_cause(cx, leak->object, is_memory);
    Finding *finding = check_report_site(cx, leak, loss.site, cause,
                                         check_text(cx, "%s is not %s before %s", describe(cx, leak->object),
                                                    is_memory ? "freed" : "closed", reasons[loss.kind]));
    if (loss.repeated_store)
        check_note_at(cx, finding, ir_value(cx->func, loss.repeated_store->value)->span,
                      "a later iteration overwrites its last reference here");
    return loss.kind == LOSS_AT_EXIT;
}

void check_leaks(CheckContext *cx, bool is_memory) {
    for (uint32_t n = 0; n < cx->flow->objects.count; n++) {
        const Object *object = cx->flow->objects.items[n];
        if (!object->resource || (object->resource->kind == RESOURCE_IS_MEMORY) != is_memory)
            continue;
        /* Where some exits release it, each that does not is a slip of its own. */
        Evidence leak = evidence_of_leak(cx->flow, object, NULL);
        for (unsigned told = 1; leak.use && report(cx, &leak, is_memory) &&
                                object_first_event(object, STATUS_RELEASED) && told < MAX_EXITS_TOLD;
             told++)
            leak = evidence_of_leak(cx->flow, object, leak.use);
    }
}
