/* Turns one C file into an IR module. This is all that the rest of the program sees of libclang.
 *
 * libclang can crash, hang or exhaust memory on hostile input, so call this in a process that may be lost. */
#pragma once

#include "ir/core/module.h"

/* What is worth keeping from one file to the next. One thread uses it at a time, while no file changes. */
typedef struct Frontend Frontend;

typedef enum {
    FRONTEND_LINT,    /* Assertions are live even under NDEBUG, and _FORTIFY_SOURCE is off. */
    FRONTEND_COMPILE, /* Exactly the program that the flags describe. */
} FrontendMode;

/* Text that stands in for a file's contents on disk. */
typedef struct {
    const char *path; /* Absolute. */
    const char *text;
    size_t size;
} FrontendBuffer;

typedef struct {
    const char *path; /* Absolute, or relative to `directory`. */
    /* Absolute; relative paths in the flags start here. NULL is the working directory. */
    const char *directory;
    /* Already filtered: one word each, and no compiler name, input or flag that writes a file. */
    const char *const *flags;
    uint32_t flag_count;
    const FrontendBuffer *buffers;
    uint32_t buffer_count;
    FrontendMode mode;
    bool wants_absent_paths;
    const char *described_function; /* Asks for FrontendResult.interface; may be NULL. */
} FrontendRequest;

typedef enum {
    FRONTEND_UNREADABLE,     /* The file is missing, or is not a regular file. */
    FRONTEND_ENCODING,       /* UTF-16, UTF-32 or binary data. */
    FRONTEND_BAD_FLAGS,      /* Clang rejects a flag. */
    FRONTEND_MISSING_HEADER, /* `header` has the spelling, and `path` is the file that includes it. */
    FRONTEND_COMPILE_ERROR,
    FRONTEND_LIMIT,       /* The message names the limit. */
    FRONTEND_UNSUPPORTED, /* Valid C that libclang does not show enough of. */
    FRONTEND_CRASH,       /* libclang crashed and recovered. */
} FrontendCause;

typedef struct {
    FrontendCause cause;
    const char *message;   /* One line, without the place. */
    const char *path;      /* Absolute; the main file if the error has no place. */
    uint32_t line, column; /* From 1; 0 if the error has no place. */
    const char *header;    /* As written between the quotes or brackets; else NULL. */
    bool is_angled;
} FrontendError;

/* A function that is defined but was not lowered. Its symbol has IR_SYMBOL_SKIPPED. */
typedef struct {
    const char *name, *path;
    uint32_t line;
    uint32_t error; /* The reason, as an index into FrontendResult.errors. */
} FrontendSkip;

/* A file that was read. */
typedef struct {
    const char *path; /* Absolute. */
    bool is_system;
} FrontendInput;

typedef struct {
    Arena *arena;     /* Owns all but the module. */
    IrModule *module; /* NULL if nothing could be parsed. To keep it, take it and set this to NULL. */
    VECTOR(FrontendError) errors; /* Empty exactly when the whole file was lowered. */
    VECTOR(FrontendSkip) skipped;
    VECTOR(FrontendInput) inputs; /* The main file comes first. */
    /* Absolute paths that did not exist, and at which a new file would change what an #include or a
     * __has_include finds. The result stays valid while the inputs are unchanged and none of these exists. */
    VECTOR(const char *) absent_paths;
    bool has_implicit_declarations;    /* A function is called that nothing declares. */
    const struct Interface *interface; /* Of the described function, if the file defines it. */
} FrontendResult;

Frontend *frontend_new(void);
void frontend_free(Frontend *frontend);

/* Never returns NULL: what goes wrong is in the result's errors. */
FrontendResult *frontend_translate(Frontend *frontend, const FrontendRequest *request);
void frontend_result_free(FrontendResult *result);

/* libclang's version, such as "Debian clang version 19.1.7". The caller frees it with g_free. */
char *frontend_version(void);

/* The folder of the compiler's own headers, such as stddef.h. */
const char *frontend_builtin_headers(void);
