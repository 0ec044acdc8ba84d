/* Many files of a project open with the same directives, and most of a parse goes into the headers that those
 * include. libclang can keep such a preamble compiled in memory. */
#pragma once

#include "analyzer/frontend/inputs.h"

typedef struct Preambles Preambles;

Preambles *preambles_new(void);
void preambles_free(Preambles *preambles);

/* Translates the file on top of a preamble. Returns false, and leaves the result as it was, if the file
 * shares none or has any error; it must then be parsed alone. */
bool preambles_translate(Preambles *preambles, Survey *survey, const Parse *parse, FrontendResult *result);

/* Counts a file that had no error and got no definition from its headers that the module
 * must have. Only the openings of such files become preambles, whose declarations the reader does not go
 * through. */
void preambles_note(Preambles *preambles, const Parse *parse);
