/* A new format is one file and one row here. */
#include "reports/formats.h"

const Format report_formats[] = {
    {"text", format_text},     {"sarif", format_sarif}, {"github", format_github},
    {"gitlab", format_gitlab}, {"html", format_html},   {NULL, NULL},
};
