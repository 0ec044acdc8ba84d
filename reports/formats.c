/* A new format is one file and one row here. */
#include "reports/formats.h"

#include <string.h>

const Format report_formats[] = {
    {"text", "as compilers write it", format_text},
    {"sarif", "SARIF 2.1.0, for GitHub code scanning and editors", format_sarif},
    {"github", "annotations in a GitHub workflow", format_github},
    {"gitlab", "a GitLab Code Quality report", format_gitlab},
    {"html", "one page that draws each path on the source", format_html},
    {NULL, NULL, NULL},
};

const Format *format_find(const char *name) {
    for (const Format *format = report_formats; format->name; format++)
        if (strcmp(format->name, name) == 0)
            return format;
    return NULL;
}
