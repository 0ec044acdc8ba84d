/* Any bytes are either refused with a message, or a sound module. They are read as what a ".ssa" file holds
 * inside its seal, since no fuzzer gets past a checksum. */
#include "analyzer/schedule/seal.h"
#include "analyzer/schedule/translation.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/modules.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ByteReader contents;
    seal_open(data, size, &contents);
    Arena *arena = arena_new();
    UnitOutcome outcome;
    IrModule *module;
    g_autofree char *error = translation_read(bytes_reader(data, size), "/", arena, &outcome, &module);
    g_assert(error ? !module : module || outcome.failures.count > 0);
    if (module)
        exercise_module(module);
    ir_module_free(module);
    arena_free(arena);
    return 0;
}
