/* A new format is one file and one row here. */
#include "reports/formats.h"

#include <string.h>

const Format report_formats[] = {
    {"text", format_text},     {"sarif", format_sarif}, {"github", format_github},
    {"gitlab", format_gitlab}, {"html", format_html},   {NULL, NULL},
};

const Format *format_find(const char *name) {
    for (const Format *format = report_formats; format->name; format++)
        if (strcmp(format->name, name) == 0)
            return format;
    return NULL;
}
