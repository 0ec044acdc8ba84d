/* Root causes, each of which gives one finding. */
#include "ir/flow/evidence/evidence.h"

TableKey cause_of_site(CauseKind kind, const Site *site) {
    static const char causes[CAUSE_KIND_COUNT];
    return (TableKey){&causes[kind], NULL, site ? (uint64_t)site->value.index << 16 | site->index : 0};
}

TableKey cause_of_object(CauseKind kind, const Object *object) {
    TableKey key = cause_of_site(kind, object->kind == OBJECT_SYMBOLIC ? NULL : object->site);
    key.second = key.third ? NULL : object;
    return key;
}

bool cause_is_claimed(const Flow *flow, TableKey cause) {
    return table_get(&flow->memos[MEMO_CAUSES], cause) != NULL;
}

void cause_claim(Flow *flow, TableKey cause) {
    table_put(&flow->memos[MEMO_CAUSES], cause, flow);
}
