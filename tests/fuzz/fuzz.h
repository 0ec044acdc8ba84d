/* A fuzz target is tests/fuzz/NAME.c. The files in tests/fuzz/NAME/ are its seeds and its regression tests.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns 0, or aborts if the input breaks a rule. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
