#include "shared.h"

/* Substring to printer elsewhere. */
void log_text(const char *text);

void print_scheme(const char *url) {
    const char *colon = strchr(url, ':');
    if (!colon)
        return;
    size_t n = (size_t)(colon - url);
    char *scheme = malloc(n + 1);
    if (!scheme)
        return;
    memcpy(scheme, url, n);
    log_text(scheme); // expect: unterminated-string
    free(scheme);
}

void print_scheme_mended(const char *url) {
    const char *colon = strchr(url, ':');
    if (!colon)
        return;
    size_t n = (size_t)(colon - url);
    char *scheme = malloc(n + 1);
    if (!scheme)
        return;
    memcpy(scheme, url, n);
    scheme[n] = '\0';
    log_text(scheme);
    free(scheme);
}
