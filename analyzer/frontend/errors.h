/* Turns clang's diagnostics into the result's errors. */
#pragma once

#include "analyzer/frontend/parse.h"

/* Where an error lies: for code from a macro, at its use. */
typedef struct {
    const char *path;
    uint32_t offset;
    uint32_t error; /* An index into FrontendResult.errors. */
} ErrorSite;

typedef VECTOR(ErrorSite) ErrorSiteList;

uint32_t errors_count(CXTranslationUnit unit);

/* Appends clang's errors to the result, and returns their sites in order of path and offset. */
ErrorSiteList errors_collect(const Parse *parse, FrontendResult *result);

/* The sites in that range of the file. */
ErrorSiteList errors_within(ErrorSiteList sites, const char *path, uint32_t begin, uint32_t end);
