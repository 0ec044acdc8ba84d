/* The type rules of single values, for the verifier and the text parser. */
#pragma once

#include "ir/core/function.h"

/* The letter that the opcode table gives operand `n`, or 0 if the operation has no such operand. */
char ir_operand_letter(IrOp op, uint32_t n);

/* The type that a letter of the opcode table fixes by itself, or IR_TYPE_COUNT if it admits several. */
IrType ir_letter_type(const IrModule *module, char letter);

/* Returns NULL, or the end of a sentence about the value. All that the value names must exist. */
const char *ir_typing_problem(const IrFunc *func, IrValueId id);
