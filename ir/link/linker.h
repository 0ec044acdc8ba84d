/* Links modules into a program, and plans its analysis as tasks: each function after its callees.
 * Whoever runs the tasks includes this; the analysis itself needs only program.h. */
#pragma once

#include "ir/core/bytes.h"
#include "ir/link/program.h"

typedef struct Program Program;

typedef struct {
    const IrModule *module; /* NULL for a file that could not be read at all. */
    bool is_incomplete; /* Some of its code was not lowered, and may write any variable that it can name. */
} LinkInput;

typedef struct {
    const LinkInput *inputs; /* In any order. The modules must outlive the program. */
    uint32_t input_count;
    const char *root; /* Keys name the files under it by relative path. */
    bool (*is_modelled_no_return)(const void *context, const char *link_name); /* May be NULL. */
    const void *context;
} LinkRequest;

Program *program_link(const LinkRequest *request);
void program_free(Program *program);

/* One analysis of one function. A function in a small cycle of calls has two, and only the second is
 * final. */
typedef struct {
    SymbolKey key;
    const IrModule *module;
    uint32_t symbol;
    uint64_t module_key; /* Names the module alike in every run. */
    bool is_final;
    VECTOR(uint32_t) inputs; /* The tasks whose summaries it may see. All come before it. */
} ProgramTask;

uint32_t program_task_count(const Program *program);
const ProgramTask *program_task(const Program *program, uint32_t task);

/* The final task of the function that a symbol of a linked module stands for, or IR_NO_INDEX if it has no
 * body. */
uint32_t program_final_task(const Program *program, const IrModule *module, uint32_t symbol);

/* Returns NULL for a key that is not the program's. */
const LinkedSymbol *program_find(const Program *program, SymbolKey key);

/* The summaries of the task's inputs must be set by now. Threads may work on different tasks at once. */
ProgramView *program_view_new(const Program *program, uint32_t task);
void program_view_free(ProgramView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramView, program_view_free)

/* Keeps a reference to `summary`. */
void program_set_summary(Program *program, uint32_t task, GBytes *summary);

/* A task's result depends on nothing but its fingerprint and the answers that its view gave. The fingerprint
 * covers the function's code and all that the code names in its module, but not the line on which the
 * function starts. */
uint64_t program_task_fingerprint(const Program *program, uint32_t task);

/* Appends the questions that the view was asked, with a hash of each answer. */
void program_write_trace(const ProgramView *view, GString *out);

/* Reads a trace, and tells whether this view gives the same answers. */
bool program_trace_holds(const ProgramView *view, ByteReader *trace);

/* The spot for a place in one of the task's findings. Ignores `span.file`. */
ProgramSpot program_spot_of_place(const ProgramView *view, const char *path, IrSpan span);
