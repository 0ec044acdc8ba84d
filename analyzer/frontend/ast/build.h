/* Makes expressions, and folds the integer constant ones (C17 6.6) as it goes. An operation that overflows,
 * divides by zero or shifts too far, and an implicit conversion that changes the value, stay for the checks
 * to see. */
#pragma once

#include "analyzer/frontend/ast/ast.h"

AstExpr *ast_new(Arena *arena, AstExprKind kind, const AstType *type, AstOrigin origin);
AstExpr *ast_constant(Arena *arena, const AstType *type, IrBits bits, AstOrigin origin);

/* Makes any node that has a left and perhaps a right operand. Fill in the rest, then call ast_fold. */
AstExpr *ast_operator(Arena *arena, AstExprKind kind, const AstType *type, AstOrigin origin, AstExpr *left,
                      AstExpr *right);

/* Turns `expr` into a constant if it is one, and returns it. */
AstExpr *ast_fold(AstExpr *expr);

AstExpr *ast_binary(Arena *arena, IrOp op, const AstType *type, AstOrigin origin, AstExpr *left,
                    AstExpr *right);

/* The conversion that C makes without a cast, or `expr` itself if there is nothing to do. */
AstExpr *ast_convert(Arena *arena, AstExpr *expr, const AstType *type);

/* A value of an integer or pointer type as a number of 128 bits. */
IrBits ast_extend(IrBits bits, const AstType *type);

/* What converting that number to the integer or pointer type gives (C17 6.3.1.2, 6.3.1.3). */
IrBits ast_wrap(IrBits number, const AstType *type);

/* The bits that stand for `real` in a floating type, rounded to the nearest. */
IrBits ast_encode_real(long double real, IrType type);
