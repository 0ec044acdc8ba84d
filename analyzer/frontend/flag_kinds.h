/* What a filtered compiler flag is for. */
#pragma once

#include <stdbool.h>

/* Returns the folder that the flag adds to the search for headers, or NULL. */
const char *flag_include_folder(const char *flag);

/* Whether the flag only names a macro, a header or a folder of headers. */
bool flag_is_for_preprocessor(const char *flag);
