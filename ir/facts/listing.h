/* A function with what its passes have found, as `ssalint ir` shows it. */
#pragma once

#include "ir/facts/stages.h"

typedef enum {
    IR_LISTING_TEXT,
    IR_LISTING_EXACT, /* With every read, flag and span. */
    IR_LISTING_DOT,   /* One Graphviz graph. */
} IrListingForm;

void ir_list_function(const IrAnalysis *analysis, IrListingForm form, GString *out);
