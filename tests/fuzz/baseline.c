/* Any bytes are either refused with a message, or a baseline whose file reads back as the same baseline. */
#include "reports/baseline.h"
#include "tests/fuzz/fuzz.h"

static GString *reprint(Text text) {
    g_autoptr(GError) error = NULL;
    Baseline *baseline = baseline_parse(text, &error);
    g_assert(!baseline != !error);
    if (!baseline)
        return NULL;
    GString *printed = g_string_new(NULL);
    baseline_print(printed, baseline);
    baseline_free(baseline);
    return printed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) first = reprint((Text){(const char *)data, size});
    if (!first)
        return 0;
    g_autoptr(GString) second = reprint(text_of(first->str));
    g_assert(second && g_string_equal(first, second));
    return 0;
}
