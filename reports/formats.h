/* The table of output formats. */
#pragma once

#include "reports/report.h"

/* Stands for the check in formats that can only show a notification as a finding. */
#define FORMAT_NOT_ANALYSED "not-analysed"

typedef struct {
    const char *directory; /* Text gives the paths below this folder from there; NULL for the root. */
    bool colour;           /* For text. */
} FormatOptions;

/* Appends a finished report to `out`. Text leaves the notifications to the caller, for standard error. */
typedef void FormatWriter(GString *out, const Report *report, const FormatOptions *options);

typedef struct {
    const char *name;
    FormatWriter *write;
} Format;

/* Ends with an entry whose name is NULL. The first is the default. */
extern const Format report_formats[];

FormatWriter format_text, format_sarif, format_github, format_gitlab, format_html;
