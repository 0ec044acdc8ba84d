"""Small sources for the tests that are about the command, not about a check."""

CLEAN = "int twice(int n) { return 2 * n; }\n"
DIVISION = "division-by-zero"


def defect(name: str = "share") -> str:
    """Returns a function that divides by zero on its third line."""
    return f"int {name}(int total) {{\n    int parts = 0;\n    return total / parts;\n}}\n"


def requires(condition: str, *headers: str) -> str:
    """Returns a source that compiles only if the constant expression holds."""
    includes = "".join(f"#include {header}\n" for header in headers)
    return f'{includes}_Static_assert({condition}, "");\n{CLEAN}'


# Neither has a defect alone; together, the caller divides by zero on its second line.
CALLER = "int parts(void);\nint share(int total) { return total / parts(); }\n"
CALLEE = "int parts(void) { return 0; }\n"
