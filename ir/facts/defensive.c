/* Tells the tests that are written for safety or clarity from those that show a mistake. */
#include "ir/facts/conditions.h"

/* `x == (T)x` asks whether T is wide enough on this target. */
static bool tests_width(const IrAnalysis *analysis, const IrFixedCondition *condition) {
    const IrFunc *func = analysis->func;
    return ir_value(func, condition->test)->operand_count == 2 && !condition->cause.index &&
           ir_leader(analysis->facts, ir_operand(func, condition->test, 0)).index ==
               ir_leader(analysis->facts, ir_operand(func, condition->test, 1)).index;
}

bool ir_condition_is_deliberate(const IrAnalysis *analysis, const IrFixedCondition *condition) {
    return tests_width(analysis, condition);
}
