#include "shared.h"

/* Substring to printer elsewhere. */
void log_text(const char *text) { puts(text); }
