/* Turns an allocated function into assembly text. */
#pragma once

#include "ir/x86/machine.h"

#include <glib.h>

/* Appends the code that follows the function's label. Its own labels start with `prefix`. */
void x86_emit(const X86Function *function, const char *prefix, GString *out);

/* Appends the routine that failed checks jump to. A file needs it once. */
void x86_emit_check_routine(GString *out);
