/* Memory SSA, in side tables.
 *
 * All of memory first gets one chain of states: each write makes a state, and states merge at the writes'
 * iterated frontier. A location's versions are then found on demand, by walking back from a use and past the
 * writes that cannot reach it. The may-defs that no use sees thus get no version at all; they are the zero
 * version. */
#pragma once

#include "ir/ssa/location.h"
#include "ir/ssa/shape.h"
#include "ir/ssa/table.h"

typedef enum {
    IR_VERSION_ENTRY,
    IR_VERSION_DEFINED, /* By a write that covers the location. */
    IR_VERSION_LIKELY,  /* By a may-def. */
    IR_VERSION_POSSIBLE,
    IR_VERSION_PHI,
    IR_VERSION_UNFOLLOWED, /* Whatever is there at a state where the walk stopped. */
} IrVersionKind;

typedef struct {
    IrValueId writer; /* None for the entry, which is state 0, and for a merge at the start of `block`. */
    IrBlockId block;
    uint32_t previous;
} IrMemoryState;

/* Locations and versions are numbered from 1. */
typedef struct {
    IrVersionKind kind;
    uint32_t location, state;
    uint32_t *operands;   /* Of a phi, by predecessor; 0 for one that nothing reaches. */
    uint32_t replacement; /* Of a phi that turned out to merge one version only. */
} IrVersion;

typedef struct {
    IrLocation place;
    IrType type;
    IrValueId first_access;
    uint32_t latest_state, latest_version; /* The answer to the latest question. */
} IrMemoryVariable;

typedef struct {
    const IrShape *shape;
    const IrAliases *aliases;
    const IrLeaders *leaders;
    VECTOR(IrMemoryState) states;
    uint32_t *state_before;  /* By operation with an IrTouch. */
    uint32_t *state_on_exit; /* By block. */
    VECTOR(IrMemoryVariable) locations;
    VECTOR(IrVersion) versions;
    IrTable location_numbers, version_numbers;
} IrMemory;

IrMemory *ir_memory_new(const IrShape *shape, const IrAliases *aliases, const IrLeaders *leaders);

/* The number of the location of a load or a store. */
uint32_t ir_memory_location(IrMemory *memory, IrValueId access);

/* The version of a location that an operation sees, in a bounded number of steps. The location's base
 * dominates the operation. */
uint32_t ir_memory_version(IrMemory *memory, uint32_t location, IrValueId operation);

/* Follows replacements. */
uint32_t ir_memory_resolve(const IrMemory *memory, uint32_t version);

/* The other view: the nearest version back that is not merely a possible may-def. */
uint32_t ir_memory_likely_version(IrMemory *memory, uint32_t version);
