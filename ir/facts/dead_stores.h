/* Writes whose value nothing can read. */
#pragma once

#include "ir/facts/facts.h"
#include "ir/facts/source.h"

typedef struct {
    IrValueId write;       /* An IR_ASSIGN or an IR_STORE. */
    IrValueId overwriting; /* A write that replaces the value; none if it is only dropped. */
} IrDeadStore;

typedef VECTOR(IrDeadStore) IrDeadStores;

/* It leaves out macros' writes, and the idioms. */
IrDeadStores ir_find_dead_stores(const IrAnalysis *analysis);

/* Whether it is a defensive initial value, a reset, or a cursor's last step. `is_used` is by value. */
bool ir_store_is_idiom(const IrAnalysis *analysis, const IrUsage *usages, const bool *is_used,
                       IrDeadStore store);
