#!/usr/bin/env python3
"""Measure what ten times the input costs, in each direction that a program can grow in.

Each generated program ends in a use of freed memory, which must be found at both sizes.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import analyzers

Program = dict[str, str]

PRELUDE = "void *malloc(unsigned long);\nvoid free(void *);\nint input(int);\n"
ACQUIRE = "int *p = malloc(sizeof *p);\nif (!p) return 0;\n*p = 1;\n"
DEFECT = "free(p);\nreturn *p + total;\n"


def repeat(count: int, line: str) -> str:
    """Joins `count` copies of a line, with the copy's number for `#` and the next number for `@`."""
    return "".join(line.replace("#", str(i)).replace("@", str(i + 1)) + "\n" for i in range(count))


def in_one_function(body: str, declarations: str = "") -> Program:
    return {"main.c": f"{PRELUDE}{declarations}int run(int *a, int **b) {{\nint total = 0;\n{ACQUIRE}{body}{DEFECT}}}"}


def files(n: int) -> Program:
    part = "int part@(int);\nint part#(int x) { return x > # ? part@(x - 1) : x; }"
    parts = {f"part{i}.c": part.replace("#", str(i)).replace("@", str(i + 1)) for i in range(n)}
    return parts | in_one_function("total = part0(*a);\n", "int part0(int);\n")


def functions(n: int) -> Program:
    return in_one_function("", repeat(n, "int part#(int *x) { return x && *x > # ? input(*x) : 0; }"))


def call_depth(n: int) -> Program:
    chain = "void drop0(int *p) { free(p); }\n" + repeat(n, "void drop@(int *p) { input(#); drop#(p); }")
    return {"main.c": f"{PRELUDE}{chain}int run(void) {{\n{ACQUIRE}drop{n}(p);\nreturn *p;\n}}"}


def branches(n: int) -> Program:
    return in_one_function(repeat(n, "if (input(#)) total ^= @; else total ^= input(total);"))


def stores(n: int) -> Program:
    return in_one_function(repeat(n, "*b[#] = a[@]; total ^= a[#];"))


def calls(n: int) -> Program:
    return in_one_function(repeat(n, "total ^= visit(a, #) ^ *a;"), "int visit(int *, int);\n")


def switch_cases(n: int) -> Program:
    cases = repeat(n, "case #: total ^= input(@); state = input(total); break;")
    return in_one_function(f"for (int state = *a; state >= 0;) switch (state) {{\n{cases}default: state = -1;\n}}\n")


def goto_ladder(n: int) -> Program:
    climb = repeat(n, "void *r# = malloc(8); if (!r#) goto fail#;")
    unwind = "".join(f"free(r{i});\nfail{i}:\n" for i in reversed(range(n)))
    return in_one_function(climb + unwind)


def fields(n: int) -> Program:
    body = "struct wide w;\n" + repeat(n, "w.f# = input(#);") + repeat(n, "total ^= w.f#;")
    return in_one_function(body, f"struct wide {{\n{repeat(n, 'int f#;')}}};\n")


def bit_fields(n: int) -> Program:
    return in_one_function("struct wide w = {0};\ntotal = w.f0;\n", f"struct wide {{\n{repeat(n, 'int f# : 3;')}}};\n")


def initializer(n: int) -> Program:
    return in_one_function(f"int table[] = {{\n{repeat(n, '#, *a,')}}};\ntotal = table[*a];\n")


# Each direction's smaller size, which is large enough to outweigh the cost of starting.
DIRECTIONS: dict[Callable[[int], Program], int] = {
    files: 200,
    functions: 2000,
    call_depth: 2000,
    branches: 2000,
    stores: 2000,
    calls: 2000,
    switch_cases: 2000,
    goto_ladder: 500,
    fields: 2000,
    bit_fields: 4000,
    initializer: 2000,
}


def write(program: Program, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in program.items():
        (folder / name).write_text(text + "\n")


def lint(program: Program, limit_s: int) -> analyzers.Result:
    with tempfile.TemporaryDirectory() as folder:
        write(program, Path(folder))
        result = analyzers.run("ssalint", list(program), [], Path(folder), limit_s=limit_s)
    if not result.failures and not any(finding.rule == "use-after-free" for finding in result.findings):
        result.failures.append("the defect was missed")
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", default="", help="keep the directions whose name holds this text")
    parser.add_argument("--scale", type=float, default=1, help="multiply all sizes by this")
    parser.add_argument("--limit", type=int, default=120, metavar="SECONDS", help="give up on a run after this long")
    parser.add_argument("--write", type=Path, metavar="DIR", help="write the larger programs under DIR instead")
    args = parser.parse_args()
    failed = False
    for generate, usual_size in DIRECTIONS.items():
        name, size = generate.__name__, round(usual_size * args.scale)
        if args.only not in name:
            continue
        if args.write:
            write(generate(10 * size), args.write / name)
            continue
        small, large = lint(generate(size), args.limit), lint(generate(10 * size), args.limit)
        failures = small.failures + large.failures
        failed |= bool(failures)
        print(f"{name:13}{size:5} to {10 * size:6}: CPU {small.cpu:6.2f} to {large.cpu:6.2f} s "
              f"({large.cpu / small.cpu:4.1f}x), memory {small.peak_mib:4.0f} to {large.peak_mib:4.0f} MiB "
              f"({large.peak_mib / small.peak_mib:4.1f}x)", *failures[:1], flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
