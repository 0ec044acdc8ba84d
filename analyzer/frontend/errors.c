/* Clang's diagnostics carry no number that is stable, so causes are told apart by their wording. */
#include "analyzer/frontend/errors.h"

#include "analyzer/frontend/input_limits.h"

#include <stdlib.h>
#include <string.h>

static const char too_many_brackets[] =
    "brackets nest deeper than the limit of " G_STRINGIFY(LIMIT_BRACKET_DEPTH);

static bool is_error(CXDiagnostic diagnostic) {
    return clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
}

/* clang_getDiagnostic takes time in proportion to their number when there are notes, so go through the
 * set. */
uint32_t errors_count(CXTranslationUnit unit) {
    CXDiagnosticSet set = clang_getDiagnosticSetFromTU(unit);
    uint32_t count = 0;
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(set); i++)
        count += is_error(clang_getDiagnosticInSet(set, i));
    return count;
}

static void classify_missing_header(const Parse *parse, CXDiagnostic diagnostic, Arena *arena,
                                    FrontendError *error) {
    CXFile file = NULL;
    unsigned offset = 0;
    size_t size = 0;
    clang_getSpellingLocation(clang_getDiagnosticLocation(diagnostic), &file, NULL, NULL, &offset);
    const char *text = file ? clang_getFileContents(parse->unit, file, &size) : NULL;
    const char *end = strstr(error->message, "' file not found");
    error->cause = FRONTEND_MISSING_HEADER;
    error->header = arena_printf(arena, "%.*s", (int)(end - error->message - 1), error->message + 1);
    error->is_angled = text && offset < size && text[offset] == '<';
}

static void classify(const Parse *parse, CXDiagnostic diagnostic, Arena *arena, FrontendError *error) {
    const char *message = error->message;
    if (*message == '\'' && strstr(message, "' file not found")) {
        classify_missing_header(parse, diagnostic, arena, error);
    } else if (strstr(message, "byte order mark detected")) {
        error->cause = FRONTEND_ENCODING;
    } else if (g_str_has_prefix(message, "bracket nesting level exceeded")) {
        error->cause = FRONTEND_LIMIT;
        error->message = too_many_brackets;
    } else if (g_str_has_prefix(message, "#include nested too deeply")) {
        error->cause = FRONTEND_LIMIT;
        error->message = "#include nests deeper than the limit of 200; does a file include itself?";
    } else if (g_str_has_prefix(message, "array is too large") ||
               strstr(message, "translation unit is too large")) {
        error->cause = FRONTEND_LIMIT;
    } else if (error->line == 0) {
        error->cause = FRONTEND_BAD_FLAGS;
    }
}

static int compare_sites(const void *a, const void *b) {
    const ErrorSite *left = a;
    const ErrorSite *right = b;
    int order = strcmp(left->path, right->path);
    return order ? order : (left->offset > right->offset) - (left->offset < right->offset);
}

ErrorSiteList errors_collect(const Parse *parse, FrontendResult *result) {
    CXDiagnosticSet set = clang_getDiagnosticSetFromTU(parse->unit);
    ErrorSiteList sites = {0};
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(set); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(set, i);
        if (!is_error(diagnostic))
            continue;
        CXFile file = NULL;
        ErrorSite site = {.error = result->errors.count};
        FrontendError error = {.cause = FRONTEND_COMPILE_ERROR,
                               .message =
                                   take_string(result->arena, clang_getDiagnosticSpelling(diagnostic))};
        clang_getFileLocation(clang_getDiagnosticLocation(diagnostic), &file, &error.line, &error.column,
                              &site.offset);
        site.path = error.path = file ? parse_file_path(parse, file, result->arena) : parse->path;
        if (!file || parse_is_own_file(error.path))
            error = (FrontendError){.cause = error.cause, .message = error.message, .path = parse->path};
        classify(parse, diagnostic, result->arena, &error);
        /* Past the limit on brackets, clang gives up on the file and misses each closing one. */
        if (result->errors.count > 0 &&
            result->errors.items[result->errors.count - 1].message == too_many_brackets)
            break;
        VECTOR_PUSH(result->arena, result->errors, error);
        if (error.line)
            VECTOR_PUSH(result->arena, sites, site);
    }
    if (sites.count > 0)
        qsort(sites.items, sites.count, sizeof(ErrorSite), compare_sites);
    return sites;
}

static uint32_t count_before(ErrorSiteList sites, ErrorSite bound) {
    uint32_t low = 0;
    uint32_t high = sites.count;
    while (low < high) {
        uint32_t middle = low + ((high - low) / 2);
        if (compare_sites(&sites.items[middle], &bound) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ErrorSiteList errors_within(ErrorSiteList sites, const char *path, uint32_t begin, uint32_t end) {
    uint32_t first = count_before(sites, (ErrorSite){.path = path, .offset = begin});
    uint32_t last = count_before(sites, (ErrorSite){.path = path, .offset = end});
    return first < last ? (ErrorSiteList){.items = sites.items + first, .count = last - first}
                        : (ErrorSiteList){0};
}
