/* Decides, once every function is analysed, the claims that rest on what callers do. */
#include "checks/analysis.h"

enum { MIN_AYES = 2, AYES_PER_NAY = 19, FEW_NAYS = 2 };

typedef struct {
    unsigned ayes, nays;
} Tally;

static void count_votes(GHashTable *tallies, const AnalysisResult *result) {
    for (guint n = 0; n < result->votes->len; n++) {
        Vote *vote = &g_array_index(result->votes, Vote, n);
        Tally *tally = g_hash_table_lookup(tallies, &vote->topic);
        if (!tally) {
            tally = g_new0(Tally, 1);
            g_hash_table_insert(tallies, &vote->topic, tally);
        }
        ++*(vote->agrees ? &tally->ayes : &tally->nays);
    }
}

static bool stands(GHashTable *tallies, const Claim *claim) {
    const Tally *tally = g_hash_table_lookup(tallies, &claim->topic);
    switch (claim->quorum) {
    case QUORUM_MOST: /* The claim's own call is among the nays. */
        return tally && tally->ayes >= MIN_AYES + AYES_PER_NAY * (MAX(tally->nays, 1) - 1);
    case QUORUM_ANY: return !tally || tally->ayes > 0;
    case QUORUM_RARE: return !tally || tally->nays <= MAX(FEW_NAYS, tally->ayes);
    default: return true;
    }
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
