/* lock-misuse: locking and unlocking do not alternate. */
#include "checks/check.h"

static void visit_lock(CheckContext *cx, const Use *use) {
    bool locks = use->kind == USE_LOCK;
    const char *state = locks ? "locked" : "unlocked";
    Evidence again = evidence_of_lock_status(cx->flow, use, locks ? STATUS_LOCKED : STATUS_UNLOCKED);
    if (again.use)
        check_report(cx, &again, check_text(cx, "it is first %s here", state), "%s %s %s a second time%s",
                     check_subject(cx, use, "the lock"), check_is(&again), state, check_inside(cx, use));
}

static void visit_exit(CheckContext *cx, const Use *use) {
    Evidence held = evidence_of_held_lock(cx->flow, use);
    if (held.use)
        check_report(cx, &held, "it is locked here",
                     "the function returns with %s held, which it gives up on other paths",
                     check_quote(cx, site_subject(cx->flow, held.cause, USE_LOCK, NULL), "a lock"));
}

const Check check_lock_misuse = {
    .rule =
        {
            .id = "lock-misuse",
            .cwe = {667, 764, 765},
            .severity = SEVERITY_ERROR,
            .summary = "A mutex is locked twice, unlocked twice, or left locked on one exit while other "
                       "exits unlock it.",
            .rationale = "The next attempt to take it waits for ever. Recursive mutexes, and functions that "
                         "return with a lock held on success and released on failure, are not reported.",
            .bad = "#include <pthread.h>\n"
                   "\n"
                   "pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;\n"
                   "int free_slots;\n"
                   "\n"
                   "int take_slot(void) {\n"
                   "    pthread_mutex_lock(&lock);\n"
                   "    if (free_slots == 0)\n"
                   "        return -1;\n"
                   "    int slot = --free_slots;\n"
                   "    pthread_mutex_unlock(&lock);\n"
                   "    return slot;\n"
                   "}\n",
            .good = "#include <pthread.h>\n"
                    "\n"
                    "pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;\n"
                    "int free_slots;\n"
                    "\n"
                    "int take_slot(void) {\n"
                    "    pthread_mutex_lock(&lock);\n"
                    "    int slot = free_slots > 0 ? --free_slots : -1;\n"
                    "    pthread_mutex_unlock(&lock);\n"
                    "    return slot;\n"
                    "}\n",
        },
    .visit_use = {[USE_LOCK] = visit_lock, [USE_UNLOCK] = visit_lock, [USE_EXIT] = visit_exit},
};
