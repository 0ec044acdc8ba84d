/* Reads the IR's text form; docs/ir.md has the grammar. What can be inferred may be left out:
 *
 *     field node.next offset 8 size 8 of 16
 *     function @use(ptr) -> void
 *     function @f(p: ptr, n: i32) -> i32 {
 *         var y: i32
 *     entry:
 *         store &y, %n                       ; `&y` is a `local`, and `%n` a `parameter`.
 *         %next = field node.next, %p        ; The immediate comes first.
 *         %big = sgt %n, 3                   ; A constant takes its type from its place, or says it: `i64 3`.
 *         branch %big, more, done
 *     more:
 *         y.1 = assign %n                    ; The name gives the variable.
 *         call @use, null
 *         jump done
 *     done:
 *         y.2 = phi 0, y.1                   ; Predecessors are in the order of the text, or `done: from a,
 * b`. return y.2
 *
 * } */
#pragma once

#include "ir/core/function.h"

/* Returns a verified module. Else returns NULL and sets `error`, which the caller frees. */
IrModule *ir_parse_module(const char *text, char **error);

/* The symbol with this link name, or IR_NO_INDEX. It takes linear time. */
uint32_t ir_find_symbol(const IrModule *module, const char *link_name);
