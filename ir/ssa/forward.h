/* Forwarding of stores, and of earlier loads, to loads. */
#pragma once

#include "ir/ssa/memory.h"

typedef struct IrForwarder IrForwarder;

IrForwarder *ir_forwarder_new(IrFunc *func, IrMemory *memory, IrLeaders *leaders);

/* Returns a leader for the load, perhaps itself. The loads come in the order of IrShape.preorder. This may
 * add phis and zero constants, which wait for ir_prepend_new_values. */
IrValueId ir_forward_load(IrForwarder *forwarder, IrValueId load);

/* The value that a store of the location's own type gave to the version, or no value. */
IrValueId ir_stored_value(const IrMemory *memory, uint32_t version);
