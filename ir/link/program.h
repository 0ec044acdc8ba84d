/* The linked program, as the analysis of one function sees it.
 *
 * Everything that an analysis learns about other code comes through a ProgramView, which notes what was
 * asked. That is how the cache knows what a result depends on. Answers never depend on the number of jobs,
 * the order of the files or the state of the cache. */
#pragma once

#include "ir/core/function.h"

#include <glib.h>

/* Names a linked function or global alike in every run, so summaries may hold it. Never 0. */
typedef uint64_t SymbolKey;

typedef struct {
    SymbolKey key;
    const IrModule *module; /* The one definition; else a declaration, and `is_defined` is false. */
    const IrSymbol *symbol;
    bool is_defined;
    bool never_returns;     /* By an attribute, a model, or its body and its callees. */
    bool is_presumed_fatal; /* It has no body, and its name and its calls suggest that it never returns. */
    bool is_never_written;  /* Data that no linked function stores to and whose address does not escape. */
    bool is_called;         /* Another function, or an initializer, calls it or takes its address. */
    bool
        has_known_callers; /* Only direct calls that see its summary lead to it; see docs/whole-program.md. */
    bool is_result_used;   /* A linked function uses what it returns. */
} LinkedSymbol;

/* Whether the name says that the function ends the run, or jumps away. */
bool is_named_fatal(const IrSymbol *function);

typedef struct {
    const SymbolKey *keys;
    uint32_t count;
} SymbolKeys;

typedef struct ProgramView ProgramView;

/* What a symbol of `module` links to. */
SymbolKey program_key(ProgramView *view, const IrModule *module, uint32_t symbol);
const LinkedSymbol *program_symbol(ProgramView *view, SymbolKey key);

/* The named functions that the program stores where the indirect `call` loads its callee from: a global, or a
 * field of any object of one record type. A setter may store others, so this serves evidence and never
 * facts. */
SymbolKeys program_call_targets(ProgramView *view, const IrFunc *func, IrValueId call);

/* What the analysis of a function left for its callers, or NULL: it has no body, or recursion puts it
 * later. */
GBytes *program_summary(ProgramView *view, SymbolKey key);

/* A place in the source that stays the same when its function moves within its file, or the project to
 * another folder. Summaries hold these, and never a path or a line. It has no padding; zeroed, it is
 * nowhere. */
typedef struct {
    uint64_t anchor;
    uint32_t line, column, end_line, end_column;
} ProgramSpot;

/* `span` is one of the function that is being analysed. */
ProgramSpot program_spot(ProgramView *view, IrSpan span);

/* Returns the absolute, interned path of the spot's file, or NULL for nowhere, and fills all of `span` but
 * its file. The cache moves a finding along with the code, so each of its places must come from here or from
 * a span of the function, and its messages must name no line. */
const char *program_locate(ProgramView *view, ProgramSpot spot, IrSpan *span);
