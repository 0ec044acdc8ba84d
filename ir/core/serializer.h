/* A module as bytes. Whoever stores them adds a version and a checksum. */
#pragma once

#include "ir/core/module.h"

#include <glib.h>

/* Appends the module. Its files under `root` are named by relative path. */
void ir_module_write(const IrModule *module, const char *root, GString *out);

/* Returns a verified module that owns its memory, with relative paths placed under `root`. Any bytes are
 * safe: for bad ones it returns NULL and sets `error`, which the caller frees. */
IrModule *ir_module_read(const void *bytes, size_t size, const char *root, char **error);

/* The parts, for hashing. */
void ir_write_target(const IrTarget *target, GString *out);
void ir_write_field(const IrField *field, GString *out);
void ir_write_signature(const IrSignature *signature, GString *out);
void ir_write_attributes(const IrAttributes *attributes, GString *out);
