/* Reads and lowers one definition at a time: first those that the file provides, then whatever they use. */
#include "analyzer/frontend/translate.h"

#include "analyzer/frontend/errors.h"
#include "analyzer/frontend/lower/lower.h"
#include "analyzer/frontend/read/reader.h"

typedef struct {
    const Parse *parse;
    FrontendResult *result;
    Arena *arena;
    Reader *reader;
    Lowerer *lowerer;
    ErrorSiteList sites;
    uint32_t clang_error_count;
    AstSymbolList postponed;
} Translation;

static const char *path_of(const Translation *translation, AstPlace place) {
    const FrontendResult *result = translation->result;
    return arena_string(result->arena, result->module->files.items[place.file ? place.file->index : 0].path);
}

/* Returns the error's index. What an error of clang's has broken needs no second one. */
static uint32_t add_failure(Translation *translation, ReadFailure failure) {
    FrontendResult *result = translation->result;
    bool is_consequence = failure.cause == FRONTEND_COMPILE_ERROR;
    if (is_consequence && translation->clang_error_count > 0)
        return 0;
    IrSpan span = ast_place_span(failure.place, translation->arena);
    FrontendError error = {.cause = is_consequence ? FRONTEND_UNSUPPORTED : failure.cause,
                           .message = is_consequence ? "libclang does not show this construct"
                                                     : arena_string(result->arena, failure.message),
                           .path = path_of(translation, failure.place),
                           .line = span.line,
                           .column = span.column};
    VECTOR_PUSH(result->arena, result->errors, error);
    return result->errors.count - 1;
}

static void skip(Translation *translation, const AstSymbol *symbol, uint32_t error) {
    FrontendResult *result = translation->result;
    IrSymbol *entry = &result->module->symbols.items[symbol->ir_index];
    entry->flags |= IR_SYMBOL_SKIPPED;
    FrontendSkip skipped = {arena_string(result->arena, symbol->name), path_of(translation, symbol->place),
                            entry->span.line, error};
    if (symbol->flags & IR_SYMBOL_FUNCTION)
        VECTOR_PUSH(result->arena, result->skipped, skipped);
}

/* The tree cannot show that a statement is missing, so any error in a definition's text rules it out. */
static uint32_t find_error_inside(const Translation *translation, const AstSymbol *symbol) {
    if (translation->sites.count == 0)
        return IR_NO_INDEX;
    AstPlace place = reader_definition_place(translation->reader, symbol);
    ErrorSiteList inside =
        errors_within(translation->sites, path_of(translation, place), place.begin, place.end + 1);
    return inside.count > 0 ? inside.items[0].error : IR_NO_INDEX;
}

static void translate_definition(Translation *translation, AstSymbol *symbol) {
    uint32_t error = find_error_inside(translation, symbol);
    if (error != IR_NO_INDEX) {
        skip(translation, symbol, error);
        return;
    }
    Arena *arena = arena_new();
    AstDefinition definition;
    ReadFailure failure;
    ReadOutcome outcome = reader_read(translation->reader, symbol, arena, &definition, &failure);
    if (outcome == READ_DONE && !lower_definition(translation->lowerer, &definition, arena)) {
        outcome = READ_FAILED;
        failure = (ReadFailure){FRONTEND_UNSUPPORTED,
                                "libclang does not show the value of a static initializer", symbol->place};
    }
    if (outcome == READ_FAILED)
        skip(translation, symbol, add_failure(translation, failure));
    else if (outcome == READ_POSTPONED)
        VECTOR_PUSH(translation->arena, translation->postponed, symbol);
    arena_free(arena);
}

static void translate_pending(Translation *translation) {
    for (;;) {
        for (AstSymbol *symbol; (symbol = lowerer_take_pending(translation->lowerer));)
            translate_definition(translation, symbol);
        AstSymbolList postponed = translation->postponed;
        if (postponed.count == 0)
            return;
        translation->postponed = (AstSymbolList){0};
        reader_run_probes(translation->reader);
        for (uint32_t i = 0; i < postponed.count; i++)
            translate_definition(translation, postponed.items[i]);
    }
}

static bool lacks_header(const FrontendResult *result) {
    for (uint32_t i = 0; i < result->errors.count; i++)
        if (result->errors.items[i].cause == FRONTEND_MISSING_HEADER)
            return true;
    return false;
}

/* A vendor's header may hold inline functions that only its own compiler takes. Unused, they cost nothing. */
static bool are_errors_harmless(const Translation *translation) {
    const FrontendResult *result = translation->result;
    if (result->errors.count == 0 || result->skipped.count > 0 ||
        translation->sites.count != result->errors.count)
        return false;
    AstPlaceList unused = reader_find_unused_functions(translation->reader);
    uint32_t count = 0;
    for (uint32_t i = 0; i < unused.count; i++)
        count += errors_within(translation->sites, path_of(translation, unused.items[i]),
                               unused.items[i].begin, unused.items[i].end)
                     .count;
    return count == result->errors.count;
}

bool translate_unit(const Parse *parse, FrontendResult *result) {
    IrModule *module = result->module = ir_module_new();
    module->target = parse->dialect.target;
    module->target.triple = arena_string(module->arena, module->target.triple);
    Translation translation = {
        .parse = parse, .result = result, .arena = arena_new(), .sites = errors_collect(parse, result)};
    translation.clang_error_count = result->errors.count;
    translation.reader = reader_new(translation.arena, parse, module, lacks_header(result));
    translation.lowerer =
        lowerer_new(translation.arena, module, reader_basic_types(translation.reader), parse->dialect.wraps);
    AstSymbolList roots = reader_find_roots(translation.reader);
    for (uint32_t i = 0; i < roots.count; i++)
        lowerer_use(translation.lowerer, roots.items[i]);
    translate_pending(&translation);
    if (are_errors_harmless(&translation))
        result->errors.count = 0;
    ReadFailureList omissions = reader_omissions(translation.reader);
    for (uint32_t i = 0; i < omissions.count; i++)
        add_failure(&translation, omissions.items[i]);
    result->has_implicit_declarations = reader_saw_implicit_declaration(translation.reader);
    bool is_self_contained = !reader_saw_header_definition(translation.reader);
    lowerer_free(translation.lowerer);
    reader_free(translation.reader);
    arena_free(translation.arena);
    return is_self_contained;
}
