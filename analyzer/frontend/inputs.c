/* The files that a parse read. */
#include "analyzer/frontend/inputs.h"

typedef struct {
    const Parse *parse;
    FrontendResult *result;
    GHashTable *seen;
} Listing;

static void add_input(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    Listing *listing = data;
    if (depth == 0 || !g_hash_table_add(listing->seen, file))
        return;
    FrontendResult *result = listing->result;
    FrontendInput input = {
        parse_file_path(listing->parse, file, result->arena),
        clang_Location_isInSystemHeader(clang_getLocationForOffset(listing->parse->unit, file, 0))};
    if (!parse_is_own_file(input.path))
        VECTOR_PUSH(result->arena, result->inputs, input);
}

void inputs_list(const Parse *parse, FrontendResult *result) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    clang_getInclusions(parse->unit, add_input, &(Listing){parse, result, seen});
}
