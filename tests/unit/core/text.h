/* Modules from text and back, for the tests of the IR's core and of the linker. */
#pragma once

#include "ir/core/parser.h"
#include "ir/core/printer.h"

#include <criterion/criterion.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrModule, ir_module_free)

/* Fails the test unless the text is a valid module. */
IrModule *module_of(const char *text);
char *text_of_module(const IrModule *module, IrPrintOptions options);

/* The module must come back the same from its exact text and from its bytes. */
void assert_round_trips(const IrModule *module);
