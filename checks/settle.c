/* Decides, once every function is analysed, the claims that rest on what other callers do.
 *
 * A function that returns null for an empty list is no evidence against a caller that knows its list. But
 * where most callers test the result, the one that does not is probably wrong. */
#include "checks/analysis.h"
#include "ir/flow/flow.h"

enum { MIN_TESTING = 2, TESTING_PER_TRUSTING = 19 };

typedef struct {
    unsigned testing, trusting;
} Tally;

static void cast_vote(const Use *use, const Term *leaf, Table *votes, AnalysisResult *result) {
    const Site *site = term_equals(leaf, 0) ? leaf->site : NULL;
    if (!site || !site->summary || site->summary->is_model ||
        table_get(votes, (TableKey){.third = site->value.index}))
        return;
    table_put(votes, (TableKey){.third = site->value.index}, result);
    Vote vote = {site->callee->key, use->kind == USE_NULL_TEST};
    g_array_append_val(result->votes, vote);
}

void analysis_cast_votes(Flow *flow, AnalysisResult *result) {
    Table votes = {.arena = flow->arena};
    for (uint32_t n = 0; n < flow->uses.count; n++) {
        const Use *use = &flow->uses.items[n];
        if ((use->kind != USE_NULL_TEST && use->kind != USE_ACCESS) ||
            !(use->pointer->traits & TERM_HAS_CONSTANT))
            continue;
        Cases cases;
        path_cases(flow->terms, use->state.path, use->pointer, &cases);
        for (unsigned c = 0; c < cases.count; c++)
            cast_vote(use, term_base(cases.items[c].leaf), &votes, result);
    }
}

static void count_votes(GHashTable *tallies, const AnalysisResult *result) {
    for (guint n = 0; n < result->votes->len; n++) {
        Vote *vote = &g_array_index(result->votes, Vote, n);
        Tally *tally = g_hash_table_lookup(tallies, &vote->callee);
        if (!tally) {
            tally = g_new0(Tally, 1);
            g_hash_table_insert(tallies, &vote->callee, tally);
        }
        ++*(vote->tests ? &tally->testing : &tally->trusting);
    }
}

/* The claim's own call is among the trusting ones. */
static bool stands(GHashTable *tallies, const Claim *claim) {
    if (!claim->premise)
        return true;
    const Tally *tally = g_hash_table_lookup(tallies, &claim->premise);
    return tally && tally->testing >= MIN_TESTING + TESTING_PER_TRUSTING * (MAX(tally->trusting, 1) - 1);
}

GPtrArray *analysis_settle(GPtrArray *results) {
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    for (guint n = 0; n < results->len; n++)
        count_votes(tallies, results->pdata[n]);

    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    for (guint n = 0; n < results->len; n++) {
        GArray *claims = ((AnalysisResult *)results->pdata[n])->claims;
        for (guint c = 0; c < claims->len; c++) {
            const Claim *claim = &g_array_index(claims, Claim, c);
            if (stands(tallies, claim))
                g_ptr_array_add(findings, claim->finding);
            else
                finding_free(claim->finding);
        }
        g_array_set_size(claims, 0);
    }
    return findings;
}
