/* libclang reuses a preamble only for new contents of one main file. So the main file is a stand-in that
 * includes the shared directives and then the real file, in which they are blanked out. */
#include "analyzer/frontend/preamble.h"

#include "analyzer/frontend/errors.h"
#include "analyzer/frontend/translate.h"

#include <string.h>

enum {
    MOST_INCLUDES = 8,
    MOST_COMPILED = 8,
    /* Compiling costs about as much as three uses save. */
    FILES_BEFORE_COMPILING = 2,
    FILES_BEFORE_EXTENDING = 12,
    TOLERATED_FAILURES = 2,
};

typedef struct {
    char *directives;
    unsigned files, failures;
    CXTranslationUnit unit; /* NULL until it is compiled. */
    FrontendResult headers; /* Its inputs and absent paths. */
    GHashTable *texts;      /* See Parse.shared_texts. */
} Preamble;

struct Preambles {
    GHashTable *known; /* By flags, folder and directives. */
    GQueue compiled;   /* The most recently used comes first. */
};

/* A file's first directives, up to one of its includes. */
typedef struct {
    Preamble *preamble;
    size_t size;
} Opening;

static void release_text(void *text) {
    if (text)
        g_bytes_unref(text);
}

static void release_unit(Preamble *preamble) {
    if (!preamble->unit)
        return;
    clang_disposeTranslationUnit(g_steal_pointer(&preamble->unit));
    arena_free(preamble->headers.arena);
    g_hash_table_unref(preamble->texts);
}

static void preamble_free(void *data) {
    Preamble *preamble = data;
    release_unit(preamble);
    g_free(preamble->directives);
    g_free(preamble);
}

Preambles *preambles_new(void) {
    Preambles *preambles = g_new0(Preambles, 1);
    preambles->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, preamble_free);
    return preambles;
}

void preambles_free(Preambles *preambles) {
    g_queue_clear(&preambles->compiled);
    g_hash_table_unref(preambles->known);
    g_free(preambles);
}

/* A comment may go on past the line, and a lone carriage return may end it early. */
static bool is_whole_line(Text line) {
    const char *comment = g_strrstr_len(line.begin, (gssize)text_length(line), "/*");
    const char *carriage = memchr(line.begin, '\r', text_length(line));
    return (!comment || g_strstr_len(comment + 2, line.end - comment - 2, "*/")) &&
           (!carriage || carriage + 1 == line.end);
}

/* Moves the directives up to the next #include from `rest` to `out`. False if anything but a macro comes
 * first. */
static bool take_include(Text *rest, GString *out) {
    for (Text token; token = text_take_token(rest), text_is(token, "#");) {
        rest->begin = token.begin;
        Text line = text_take_directive(rest);
        if (!is_whole_line(line))
            return false;
        g_string_append_printf(out, "#%.*s\n", (int)text_length(line), line.begin);
        Text keyword = text_take_token(&line);
        if (!text_is(keyword, "define") && !text_is(keyword, "undef"))
            return text_is(keyword, "include");
    }
    return false;
}

/* Returns their number. They come from the shortest to the longest. */
static unsigned list_openings(Preambles *preambles, const Parse *parse, Opening *openings) {
    const FrontendRequest *request = parse->request;
    if (request->mode != FRONTEND_LINT || request->buffer_count > 0 || request->described_function ||
        strpbrk(parse->path, "\"\\\r\n"))
        return 0;
    g_autofree char *flags = parse_flags_key(parse);
    g_autofree char *folder = g_path_get_dirname(parse->path);
    g_autoptr(GString) directives = g_string_new(NULL);
    unsigned count = 0;
    for (Text rest = parse->text; count < MOST_INCLUDES && take_include(&rest, directives); count++) {
        g_autofree char *key = g_strjoin("\n", flags, folder, directives->str, NULL);
        Preamble *preamble = g_hash_table_lookup(preambles->known, key);
        if (!preamble) {
            preamble = g_new0(Preamble, 1);
            preamble->directives = g_strdup(directives->str);
            g_hash_table_insert(preambles->known, g_steal_pointer(&key), preamble);
        }
        openings[count] = (Opening){preamble, (size_t)(rest.begin - parse->text.begin)};
    }
    return count;
}

void preambles_note(Preambles *preambles, const Parse *parse) {
    Opening openings[MOST_INCLUDES];
    for (unsigned count = list_openings(preambles, parse, openings); count > 0; count--)
        openings[count - 1].preamble->files++;
}

static Opening choose_opening(Preambles *preambles, const Parse *parse) {
    Opening openings[MOST_INCLUDES];
    unsigned count = list_openings(preambles, parse, openings);
    unsigned needed = FILES_BEFORE_COMPILING;
    Opening best = {0};
    for (unsigned i = 0; i < count; i++) {
        const Preamble *preamble = openings[i].preamble;
        if (preamble->failures <= TOLERATED_FAILURES && (preamble->unit || preamble->files >= needed))
            best = openings[i];
        needed = preamble->unit ? FILES_BEFORE_EXTENDING : needed;
    }
    return best;
}

/* The stand-in's text. A line marker ends what libclang takes for the preamble. */
static Text write_stand_in(GString *out, const FrontendBuffer *buffers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(out, "#include \"%s\"\n# 1 \"%s\"\n", buffers[i].path, PARSE_STAND_IN);
    return (Text){out->str, out->str + out->len};
}

/* Compiles the preamble if `rest` is NULL, and else parses the rest of the file after it. */
static bool parse_stand_in(Preamble *preamble, const Parse *parse, const char *rest) {
    g_autofree char *folder = g_path_get_dirname(parse->path);
    g_autofree char *header = g_build_filename(folder, PARSE_PREAMBLE_NAME, NULL);
    FrontendBuffer buffers[] = {{header, preamble->directives, strlen(preamble->directives)},
                                {parse->path, rest, text_length(parse->text)}};
    FrontendRequest request = *parse->request;
    request.buffers = buffers;
    request.buffer_count = rest ? 2 : 1;
    Parse stand_in = *parse;
    stand_in.request = &request;
    stand_in.path = PARSE_STAND_IN;
    g_autoptr(GString) text = g_string_new(NULL);
    return parse_with_preamble(&stand_in, write_stand_in(text, buffers, request.buffer_count),
                               &preamble->unit);
}

static void compile(Preamble *preamble, Survey *survey, const Parse *parse) {
    if (!parse_stand_in(preamble, parse, NULL))
        return;
    Parse shared = *parse;
    shared.unit = preamble->unit;
    preamble->headers = (FrontendResult){.arena = arena_new()};
    inputs_list(survey, &shared, &preamble->headers);
    preamble->texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_text);
    for (uint32_t i = 0; i < preamble->headers.inputs.count; i++)
        g_hash_table_insert(preamble->texts, (void *)preamble->headers.inputs.items[i].path, NULL);
}

static void mark_used(Preambles *preambles, Preamble *preamble) {
    g_queue_remove(&preambles->compiled, preamble);
    g_queue_push_head(&preambles->compiled, preamble);
    if (preambles->compiled.length > MOST_COMPILED) {
        Preamble *oldest = g_queue_pop_tail(&preambles->compiled);
        release_unit(oldest);
        oldest->files = 0;
    }
}

/* Lines and offsets stay as they are. */
static char *blank_opening(Text text, size_t size) {
    char *rest = g_memdup2(text.begin, text_length(text));
    for (size_t i = 0; i < size; i++)
        if (rest[i] != '\n' && rest[i] != '\r')
            rest[i] = ' ';
    return rest;
}

static bool translate_rest(Preambles *preambles, Opening opening, Survey *survey, const Parse *parse,
                           FrontendResult *result) {
    Preamble *preamble = opening.preamble;
    g_autofree char *rest = blank_opening(parse->text, opening.size);
    if (!parse_stand_in(preamble, parse, rest)) {
        release_unit(preamble);
        return false;
    }
    if (errors_count(preamble->unit) > 0)
        return false;
    Parse shared = *parse;
    shared.unit = preamble->unit;
    shared.shared_texts = preamble->texts;
    FrontendResult attempt = {.arena = result->arena};
    bool is_self_contained = translate_unit(&shared, &attempt);
    if (attempt.errors.count > 0) {
        ir_module_free(attempt.module);
        return false;
    }
    if (is_self_contained)
        preambles_note(preambles, parse);
    result->module = attempt.module;
    result->has_implicit_declarations = attempt.has_implicit_declarations;
    inputs_list_after(survey, &shared, &preamble->headers, result);
    return true;
}

bool preambles_translate(Preambles *preambles, Survey *survey, const Parse *parse, FrontendResult *result) {
    Opening opening = choose_opening(preambles, parse);
    Preamble *preamble = opening.preamble;
    if (!preamble)
        return false;
    if (!preamble->unit)
        compile(preamble, survey, parse);
    mark_used(preambles, preamble);
    bool is_done = preamble->unit && translate_rest(preambles, opening, survey, parse, result);
    preamble->failures = is_done ? 0 : preamble->failures + 1;
    return is_done;
}
