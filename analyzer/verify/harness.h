/* The C text that connects one function to the driver in analyzer/verify/driver. */
#pragma once

#include "analyzer/frontend/interface.h"

#include <glib.h>

/* Follows each record that the driver prints. */
#define END_OF_RECORD "\036end of record\036\n"

/* Code that calls the function and finds the globals, to be compiled after the function's own file. */
GString *harness_caller(const Interface *interface, const char *function);

/* The driver with the tables of this function's types. */
GString *harness_driver(const Interface *interface);
