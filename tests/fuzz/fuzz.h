/* A fuzz target is tests/fuzz/NAME.c. The files in tests/fuzz/NAME/ are its seeds and its regression tests.
 */
#pragma once

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

/* Returns 0, or aborts if the input breaks a rule. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* GLib only logs a broken precondition, and goes on. */
__attribute__((constructor)) static void abort_on_misuse_of_glib(void) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
}
