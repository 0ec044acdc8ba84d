/* The way of one request: read the file, look it over, parse it, and translate it. */
#include "analyzer/frontend/frontend.h"

#include "analyzer/frontend/dialect.h"
#include "analyzer/frontend/errors.h"
#include "analyzer/frontend/inputs.h"
#include "analyzer/frontend/interface.h"
#include "analyzer/frontend/preamble.h"
#include "analyzer/frontend/screen.h"
#include "analyzer/frontend/translate.h"

#include <pthread.h>

/* Clang, the reader and lowering all recurse, to LIMIT_TREE_DEPTH. Only the pages that they touch cost
 * memory. */
enum { STACK_BYTES = 256 << 20 };

struct Frontend {
    CXIndex index;
    GHashTable *dialects;
    Survey *survey;
    Preambles *preambles;
};

typedef struct {
    Frontend *frontend;
    Parse parse;
    FrontendResult *result;
} Job;

Frontend *frontend_new(void) {
    /* Otherwise libclang parses on a thread of its own, whose stack is too small. */
    if (!g_getenv("LIBCLANG_NOTHREADS"))
        g_setenv("LIBCLANG_NOTHREADS", "1", false);
    Frontend *frontend = g_new0(Frontend, 1);
    frontend->dialects = dialect_table_new();
    frontend->survey = survey_new();
    frontend->preambles = preambles_new();
    return frontend;
}

void frontend_free(Frontend *frontend) {
    if (!frontend)
        return;
    preambles_free(frontend->preambles);
    clang_disposeIndex(frontend->index);
    g_hash_table_unref(frontend->dialects);
    survey_free(frontend->survey);
    g_free(frontend);
}

static void refuse(Job *job, FrontendCause cause, const char *message) {
    VECTOR_PUSH(job->result->arena, job->result->errors,
                (FrontendError){.cause = cause, .message = message, .path = job->parse.path});
}

/* An assertion may name what only a debug build declares. Then the file is taken as its flags have it. */
static void retry_with_ndebug(Parse *parse) {
    uint32_t error_count = errors_count(parse->unit);
    if (error_count == 0 || !parse_overrode_ndebug(parse))
        return;
    Parse plain = *parse;
    enum CXErrorCode error = CXError_Success;
    plain.forces_assertions = false;
    plain.unit = parse_text(&plain, plain.text, &error);
    bool is_better = plain.unit && errors_count(plain.unit) < error_count;
    clang_disposeTranslationUnit(is_better ? parse->unit : plain.unit);
    if (is_better)
        *parse = plain;
}

static void *run_job(void *data) {
    Job *job = data;
    Parse *parse = &job->parse;
    enum CXErrorCode error = CXError_InvalidArguments;
    Frontend *frontend = job->frontend;
    bool has_dialect = dialect_find(frontend->dialects, parse);
    if (has_dialect && preambles_translate(frontend->preambles, frontend->survey, parse, job->result))
        return NULL;
    if (has_dialect)
        parse->unit = parse_text(parse, parse->text, &error);
    if (!parse->unit) {
        if (error == CXError_Crashed)
            refuse(job, FRONTEND_CRASH, "libclang crashed on this file");
        else
            refuse(job, FRONTEND_BAD_FLAGS,
                   "clang rejects the compiler flags; look at -std, -march and the target");
        return NULL;
    }
    retry_with_ndebug(parse);
    bool is_self_contained = translate_unit(parse, job->result);
    if (is_self_contained && parse->forces_assertions && errors_count(parse->unit) == 0)
        preambles_note(frontend->preambles, parse);
    inputs_list(frontend->survey, parse, job->result);
    if (parse->request->described_function)
        job->result->interface = interface_read(parse, job->result->arena);
    clang_disposeTranslationUnit(parse->unit);
    return NULL;
}

static void run_on_large_stack(Job *job) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread, &attributes, run_job, job) == 0)
        pthread_join(thread, NULL);
    else
        refuse(job, FRONTEND_LIMIT, "there is too little memory for the parser's stack");
    pthread_attr_destroy(&attributes);
}

FrontendResult *frontend_translate(Frontend *frontend, const FrontendRequest *request) {
    Arena *arena = arena_new();
    FrontendResult *result = ARENA_NEW(arena, FrontendResult);
    result->arena = arena;
    if (!frontend->index)
        frontend->index = clang_createIndexWithOptions(&(CXIndexOptions){.Size = sizeof(CXIndexOptions),
                                                                         .ExcludeDeclarationsFromPCH = true,
                                                                         .StorePreamblesInMemory = true});
    g_autofree char *directory = g_canonicalize_filename(request->directory ? request->directory : ".", NULL);
    g_autofree char *path = g_canonicalize_filename(request->path, directory);
    Job job = {frontend,
               {.index = frontend->index,
                .request = request,
                .directory = directory,
                .path = arena_string(arena, path),
                .forces_assertions = request->mode == FRONTEND_LINT},
               result};
    VECTOR_PUSH(arena, result->inputs, (FrontendInput){.path = job.parse.path});
    g_autoptr(GBytes) source = screen_source(request, job.parse.path, result);
    if (source) {
        size_t size = 0;
        const char *text = g_bytes_get_data(source, &size);
        job.parse.text = size ? (Text){text, text + size} : (Text){path, path};
        run_on_large_stack(&job);
    }
    return result;
}

void frontend_result_free(FrontendResult *result) {
    if (!result)
        return;
    ir_module_free(result->module);
    arena_free(result->arena);
}

char *frontend_version(void) {
    CXString version = clang_getClangVersion();
    char *text = g_strdup(clang_getCString(version));
    clang_disposeString(version);
    return text;
}

const char *frontend_builtin_headers(void) {
    return LIBCLANG_RESOURCE_FOLDER "/include";
}
