/* What a call can do to its caller's memory, and what it can return. Unlike a summary or a model, this is
 * sound. */
#pragma once

#include "ir/link/program.h"

enum { IR_EFFECTS_MAX_ARGUMENTS = 32 };

/* It has no pointers and no padding, and starts the bytes of program_summary. All zeros means that nothing is
 * known. Bit n of a mask is about the object that argument n points into; later arguments count as all
 * three. */
typedef struct {
    int64_t result_min, result_max;
    uint32_t reads, writes, escapes;
    uint16_t result_type; /* An IrType; IR_VOID if nothing is known of the result. */
    uint16_t flags;
} IrEffects;

typedef enum {
    IR_EFFECTS_KNOWN = 1 << 0,
    IR_EFFECTS_READS_OTHER = 1 << 1, /* Globals, and any object that has escaped. */
    IR_EFFECTS_WRITES_OTHER = 1 << 2,
    IR_EFFECTS_NONZERO_RESULT = 1 << 3,
} IrEffectsFlag;

/* The effects of a call; the worst ones if its callee is unknown. `view` may be NULL. */
IrEffects ir_call_effects(const IrFunc *func, ProgramView *view, IrValueId call);

/* `view` may be NULL; then only an attribute tells. */
bool ir_call_never_returns(const IrFunc *func, ProgramView *view, IrValueId call);
