/* What a result depends on: the files that were read, and the places where a new one would be read
 * instead. */
#pragma once

#include "analyzer/frontend/parse.h"

/* What is known of the headers and folders that one set of flags leads to. */
typedef struct Survey Survey;

Survey *survey_new(void);
void survey_free(Survey *survey);

/* Fills the result's inputs and, if the request wants them, its absent paths. */
void inputs_list(Survey *survey, const Parse *parse, FrontendResult *result);

/* The same for a unit with a preamble, which has those of `shared` too. */
void inputs_list_after(Survey *survey, const Parse *parse, const FrontendResult *shared,
                       FrontendResult *result);
