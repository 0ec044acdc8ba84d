/* The headers that a C library or a compiler supplies, which a project's stand-ins for them must not hide. */
#pragma once

#include <stdbool.h>

/* `spelling` is what stands between the brackets of an #include. */
bool is_system_header(const char *spelling);

/* Whether a search of the folder before the system's would hide one of them. */
bool folder_hides_system_header(const char *folder);
