"""Runs the fixtures in tests/checks, and the examples that each check's documentation shows.

A fixture is tests/checks/GROUP/NAME.c, or a folder tests/checks/GROUP/NAME/ whose files are one program. Each line
that gets findings ends in `// expect: CHECK[, CHECK]`, with one name for each; any other finding fails the test.
A line `// flags: FLAGS` gives compiler flags. `python3 tests/cli/test_checks.py -k GROUP` runs one group.
"""

import os
import re
import shlex
import shutil
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import TESTS, Finding, ProjectTest, findings_of

FIXTURES = TESTS / "checks"
EXPECTATION = re.compile(r"(?://|/\*) *expect: *([a-z-]+(?:, *[a-z-]+)*)")
FLAGS = re.compile(r"^// flags: (.*)$", re.MULTILINE)
CODE_BLOCK = re.compile(r"```c\n(.*?)```", re.DOTALL)
SHOWS_LEAKS = {"SSALINT_ANALYSE_IN_PROCESS": "1"}  # LeakSanitizer does not look at workers.


def read_sources(folder):
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".c", ".h"))
    return {str(path.relative_to(folder)): path.read_text(errors="replace") for path in paths}


def expected_findings(sources):
    return Counter(
        Finding(name, number, check.strip())
        for name, text in sources.items()
        for number, line in enumerate(text.split("\n"), start=1)
        if (match := EXPECTATION.search(line))
        for check in match[1].split(",")
    )


class LintsFolders(ProjectTest):
    def lint(self, folder):
        """Lints one folder as a program of its own: linked together, cases would resolve each other's calls."""
        sources = read_sources(folder)
        flags = [flag for text in sources.values() for line in FLAGS.findall(text) for flag in shlex.split(line)]
        files = [name for name in sources if name.endswith(".c")]
        log = self.sarif("--no-cache", "-j", "1", *files, "--", *flags, cwd=folder, env=SHOWS_LEAKS)
        invocation = log["runs"][0]["invocations"][0]
        self.assertTrue(invocation["executionSuccessful"], invocation)
        return log

    def for_each(self, cases, test):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for case, outcome in [(case, pool.submit(test, case)) for case in cases]:
                with self.subTest(case=case.name):
                    outcome.result()


class Fixtures(LintsFolders):
    def check_fixture(self, fixture):
        folder = self.root / fixture.name
        if fixture.is_dir():
            shutil.copytree(fixture, folder)
        else:
            folder.mkdir()
            shutil.copy(fixture, folder)
        log = self.lint(folder)
        found = findings_of(log)
        messages = {finding: result["message"]["text"] for finding, result in zip(found, log["runs"][0]["results"])}
        expected = expected_findings(read_sources(folder))
        base = fixture if fixture.is_dir() else fixture.parent
        problems = [f"{base / path}:{line}: missing [{check}]" for path, line, check in expected - Counter(found)]
        problems += [
            f"{base / finding.path}:{finding.line}: unexpected: {messages[finding]} [{finding.check}]"
            for finding in Counter(found) - expected
        ]
        if problems:
            self.fail("\n" + "\n".join(problems))


def add_group(group: Path) -> None:
    def test(self):
        fixtures = sorted(path for path in group.iterdir() if path.is_dir() or path.suffix == ".c")
        self.assertTrue(fixtures)
        self.for_each(fixtures, self.check_fixture)

    setattr(Fixtures, f"test_{group.name}", test)


for each_group in sorted(FIXTURES.glob("*/")):
    add_group(each_group)


class Examples(LintsFolders):
    def check_example(self, folder):
        check, kind = folder.name.split(".")
        checks = {finding.check for finding in findings_of(self.lint(folder))}
        self.assertEqual(checks, {check} if kind == "bad" else set())

    def test_each_defective_example_is_reported_and_each_mended_one_is_not(self):
        self.write("empty.c", "int nothing;\n")
        folders = []
        for rule in self.sarif("empty.c")["runs"][0]["tool"]["driver"]["rules"]:
            for kind, code in zip(("bad", "good"), CODE_BLOCK.findall(rule["help"]["markdown"]), strict=True):
                folders.append(self.write(f"{rule['id']}.{kind}/example.c", code.encode()).parent)
        self.assertTrue(folders)
        self.for_each(folders, self.check_example)


if __name__ == "__main__":
    unittest.main()
