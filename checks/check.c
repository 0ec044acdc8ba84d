/* Turns what a check says into findings. */
#include "checks/check.h"

static Place place_of(const IrFunc *func, IrSpan span) {
    const char *path = g_ref_string_new_intern(func->module->files.items[span.file].path);
    return (Place){path, span.line, span.column, span.end_line, span.end_column};
}

Finding *check_report_at(CheckContext *cx, IrSpan span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *function = cx->func->module->symbols.items[cx->func->symbol].name;
    Claim claim = {.finding = finding_new(&cx->check->rule, place_of(cx->func, span), function, message)};
    g_array_append_val(cx->result->claims, claim);
    return claim.finding;
}

void check_note_at(const CheckContext *cx, Finding *finding, IrSpan span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    finding_add_step(finding, place_of(cx->func, span), 0, message);
}
