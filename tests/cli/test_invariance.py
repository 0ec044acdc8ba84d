"""Findings depend on what a program means, and not on its variables' names, its order or its layout.

The programs are the defective twins of tests/bench/cases. `SSALINT_SEEDS=N` tries more rewritings of them.
"""

import os
import random
import re
import sys
from collections import Counter
from pathlib import PurePath
from typing import NamedTuple

from support import TESTS, Finding, ProjectTest

KEYWORDS = "auto break case char const continue default do double else enum extern float for goto if inline int long \
register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while".split()
# Only the group matches a name in code.
NAME = re.compile(r"""^#\s*(?:include.*|\w+)|//.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\b([a-z]\w*)""")
NO_VARIABLE = re.compile(r"(?:\.|->)(\w+)|(\w+)\(")
FUNCTION_HEAD = re.compile(r"\w[^=;{]*\) \{")


class Line(NamedTuple):
    number: int  # In the original; 0 for one that was added.
    text: str


def rename_variables(files, reserved, chance):
    texts = [line.text for lines in files.values() for line in lines]
    kept = reserved | {"".join(groups) for text in texts for groups in NO_VARIABLE.findall(text)}
    kept |= {name for text in texts if "__attribute__" in text for name in NAME.findall(text)}
    names = sorted({name for text in texts for name in NAME.findall(text) if name} - kept)
    new_names = {name: f"v{number}" for name, number in zip(names, chance.sample(range(100_000), len(names)))}
    return {
        path: [Line(number, NAME.sub(lambda match: new_names.get(match[1], match[0]), text)) for number, text in lines]
        for path, lines in files.items()
    }


def reorder_functions(lines, chance):
    """Leaves a prototype in each definition's place, and moves the definitions to the end."""
    if any(line.text.startswith(("#if", "#undef")) for line in lines):
        return lines
    rest, functions, is_inside = [], [], False
    for line in lines:
        if FUNCTION_HEAD.fullmatch(line.text):
            rest.append(Line(0, line.text.removesuffix(" {") + ";"))
            functions.append([])
            is_inside = True
        (functions[-1] if is_inside else rest).append(line)
        is_inside &= line.text != "}"
    chance.shuffle(functions)
    return rest + [line for function in functions for line in function]


def reindent(lines, chance):
    result = []
    for number, text in lines:
        result.append(Line(number, chance.choice(["", " ", "\t", " " * 11]) + text.lstrip()))
        if not text.endswith("\\") and chance.random() < 0.2:
            result.append(Line(0, ""))
    return result


class Invariance(ProjectTest):
    def read_programs(self):
        twins = self.scratch / "twins"
        bench = TESTS / "bench"
        self.run_program(sys.executable, "-B", bench / "twins.py", bench / "cases", "--write", twins, status=0)
        return {
            path.relative_to(twins): [Line(*pair) for pair in enumerate(path.read_text().splitlines(), start=1)]
            for path in sorted(twins.rglob("bug/*.[ch]"))
            if path.name != "driver.c"
        }

    def names_in_system_headers(self, files):
        includes = {line.text for lines in files.values() for line in lines if line.text.startswith("#include <")}
        source = "\n".join(sorted(includes))
        text = self.run_program("cc", "-D_GNU_SOURCE", "-E", "-dD", "-", stdin=source, status=0).stdout
        return set(re.findall(r"\w+", text))

    def findings_in(self, files, folder, chance):
        """Returns the findings by their original places. Sources are read by name, so new names reorder them."""
        originals = {}
        for path, lines in files.items():
            name = f"{chance.randrange(1000)}-{path.name}" if path.suffix == ".c" else path.name
            originals[path.with_name(name)] = path
            self.write(f"{folder}/{path.with_name(name)}", "".join(line.text + "\n" for line in lines).encode())
        jobs = str(chance.randint(1, 4))
        found = Counter()
        for name, line, check in self.findings("--no-cache", "-j", jobs, "--", "-std=gnu17", cwd=self.root / folder):
            path = originals[PurePath(name)]
            found[Finding(str(path), files[path][line - 1].number, check)] += 1
        return found

    def test_renaming_reordering_and_reindenting_change_no_finding(self):
        files = self.read_programs()
        reserved = self.names_in_system_headers(files) | set(KEYWORDS)
        expected = self.findings_in(files, "original", random.Random(-1))
        self.assertTrue(expected)
        for seed in range(int(os.environ.get("SSALINT_SEEDS", 1))):
            chance = random.Random(seed)
            rewritten = {}
            for folder in sorted({path.parent for path in files}):
                program = {path: lines for path, lines in files.items() if path.parent == folder}
                for path, lines in rename_variables(program, reserved, chance).items():
                    rewritten[path] = reindent(reorder_functions(lines, chance), chance)
            found = self.findings_in(rewritten, f"seed{seed}", chance)
            self.assertEqual((expected - found, found - expected), ({}, {}), f"lost and gained with seed {seed}")
