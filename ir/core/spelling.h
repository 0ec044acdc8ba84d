/* Turns values back into the source's words. It reads the IR, so it works inside macros and without the
 * source. */
#pragma once

#include "ir/core/function.h"

/* The C expression that gives the value, such as `dev->name`, `i + 1` or `next_token(...)`, in the function's
 * arena. Long expressions are shortened. Returns NULL where the source has no words for the value. */
const char *ir_spelling(const IrFunc *func, IrValueId value);

/* The same for the object that an address points to: `dev->name` where ir_spelling gives `&dev->name`. */
const char *ir_object_spelling(const IrFunc *func, IrValueId address);

/* Whether the name holds one of the words, in any case. The list ends with NULL. */
bool ir_name_has_word(const char *name, const char *const *words);
