/* Each writer here stands before its reader. */
#include "analyzer/schedule/result_codec.h"

#include "checks/registry.h"

static void write_place(Place place, const ProgramView *view, GString *out) {
    IrSpan span = {0, place.line, place.column, place.end_line, place.end_column};
    ProgramSpot spot = program_spot_of_place(view, place.path, span);
    bytes_put_word(out, spot.anchor);
    bytes_put_number(out, spot.line);
    bytes_put_number(out, spot.column);
    bytes_put_number(out, spot.end_line);
    bytes_put_number(out, spot.end_column);
}

static Place read_place(ByteReader *in, ProgramView *view) {
    ProgramSpot spot = {.anchor = bytes_get_word(in)};
    spot.line = bytes_get_32(in);
    spot.column = bytes_get_32(in);
    spot.end_line = bytes_get_32(in);
    spot.end_column = bytes_get_32(in);
    IrSpan span;
    const char *path = program_locate(view, spot, &span);
    if (!path)
        bytes_fail(in);
    return (Place){path, span.line, span.column, span.end_line, span.end_column};
}

static void write_finding(const Finding *finding, const ProgramView *view, GString *out) {
    bytes_put_number(out, (unsigned)registry_find(finding->rule->id));
    write_place(finding->place, view, out);
    bytes_put_string(out, finding->function);
    bytes_put_string(out, finding->message);
    bytes_put_number(out, finding->severity);
    bytes_put_number(out, finding->steps->len);
    for (unsigned i = 0; i < finding->steps->len; i++) {
        const Step *step = &g_array_index(finding->steps, Step, i);
        write_place(step->place, view, out);
        bytes_put_number(out, step->depth);
        bytes_put_string(out, step->message);
    }
}

static Finding *read_finding(ByteReader *in, ProgramView *view) {
    const Rule *rule = registry_rule(bytes_get_below(in, registry_count()));
    Place place = read_place(in, view);
    const char *function = bytes_get_string(in);
    Finding *finding = finding_new(rule, place, function, bytes_get_string(in));
    finding->severity = (Severity)bytes_get_below(in, SEVERITY_ERROR + 1);
    for (uint32_t left = bytes_get_count(in); left > 0 && !in->failed; left--) {
        place = read_place(in, view);
        unsigned depth = bytes_get_32(in);
        finding_add_step(finding, place, depth, bytes_get_string(in));
    }
    return finding;
}

void result_write(const AnalysisResult *result, const ProgramView *view, GString *out) {
    bytes_put_block(out, g_bytes_get_data(result->summary, NULL), g_bytes_get_size(result->summary));
    bytes_put_number(out, result->claims->len);
    for (unsigned i = 0; i < result->claims->len; i++) {
        write_finding(g_array_index(result->claims, Claim, i).finding, view, out);
        bytes_put_word(out, g_array_index(result->claims, Claim, i).topic);
        bytes_put_number(out, g_array_index(result->claims, Claim, i).quorum);
    }
    bytes_put_number(out, result->votes->len);
    for (unsigned i = 0; i < result->votes->len; i++) {
        bytes_put_word(out, g_array_index(result->votes, Vote, i).topic);
        bytes_put_number(out, g_array_index(result->votes, Vote, i).agrees);
    }
    bytes_put_number(out, result->unmodelled->len);
    for (unsigned i = 0; i < result->unmodelled->len; i++)
        bytes_put_word(out, g_array_index(result->unmodelled, SymbolKey, i));
    for (unsigned counter = 0; counter < COUNTER_COUNT; counter++)
        bytes_put_number(out, result->counters[counter]);
}

AnalysisResult *result_read(ByteReader *in, ProgramView *view) {
    AnalysisResult *result = analysis_result_new();
    size_t size;
    const uint8_t *summary = bytes_get_block(in, &size);
    result->summary = g_bytes_new(summary, size);
    for (uint32_t left = bytes_get_count(in); left > 0 && !in->failed; left--) {
        Claim claim = {.finding = read_finding(in, view)};
        claim.topic = bytes_get_word(in);
        claim.quorum = bytes_get_below(in, QUORUM_COUNT);
        g_array_append_val(result->claims, claim);
    }
    for (uint32_t left = bytes_get_count(in); left > 0; left--) {
        Vote vote = {.topic = bytes_get_word(in)};
        vote.agrees = bytes_get_below(in, 2);
        g_array_append_val(result->votes, vote);
    }
    for (uint32_t left = bytes_get_count(in); left > 0; left--) {
        SymbolKey callee = bytes_get_word(in);
        g_array_append_val(result->unmodelled, callee);
    }
    for (unsigned counter = 0; counter < COUNTER_COUNT; counter++)
        result->counters[counter] = bytes_get_32(in);
    if (bytes_finished(in))
        return result;
    analysis_result_free(result);
    return NULL;
}
