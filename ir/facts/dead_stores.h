/* Writes whose value nothing can read. */
#pragma once

#include "ir/facts/facts.h"

typedef struct {
    IrValueId write;       /* An IR_ASSIGN or an IR_STORE. */
    IrValueId overwriting; /* A write that replaces the value; none if it is only dropped. */
} IrDeadStore;

typedef VECTOR(IrDeadStore) IrDeadStores;

/* It leaves out macros' writes, and the idioms: defensive initial values and resets, and a cursor's last
 * step. */
IrDeadStores ir_find_dead_stores(const IrAnalysis *analysis);
