/* Stands in for libFuzzer in other builds: runs a target on the files that it is given. */
#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        g_autofree char *contents = NULL;
        size_t size = 0;
        if (!g_file_get_contents(argv[i], &contents, &size, NULL))
            return 1;
        /* Without GLib's terminator, a read past the end is caught. */
        g_autofree uint8_t *data = g_memdup2(contents, MAX(size, 1));
        LLVMFuzzerTestOneInput(data, size);
    }
    return argc > 1 ? 0 : 1;
}
