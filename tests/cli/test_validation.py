"""The IR and its facts against native runs: programs built by the back end behave as cc's do."""

import os
import platform
import unittest
from pathlib import Path

from support import TESTS, ProjectTest

PROGRAMS = TESTS / "programs"
CSMITH_HEADERS = "/usr/include/csmith"

# Csmith does not promise that a program ends, or does much. These programs do both, as of version 2.3.0.
CSMITH_SEEDS = (1, 3, 6, 7, 8, 9, 15, 16, 19, 23, 24, 25, 26, 27, 28, 29, 30, 31, 35, 36, 37, 39, 41, 42, 43, 44)

native_only = unittest.skipUnless(
    (platform.system(), platform.machine()) == ("Linux", "x86_64"), "the back end is for x86-64 Linux"
)


@native_only
class Validation(ProjectTest):
    def programs(self, folder):
        paths = sorted((PROGRAMS / folder).glob("*.c"))
        self.assertTrue(paths)
        return paths

    def agree(self, *arguments):
        result = self.ssalint("verify", *arguments, status=0)
        self.assertRegex(result.stdout, "^The builds agree: .* exited with status 0")

    def assemble(self, source, *options):
        output = f"{Path(source).stem}.s"
        self.ssalint("asm", *options, source, "-o", output, status=0)
        return output

    def output_of(self, *inputs):
        self.run_program("cc", "-w", *inputs, "-o", "program", status=0)
        return self.run_program("./program", status=0).stdout

    def test_the_hard_corners_of_lowering_check_themselves(self):
        for path in self.programs("lowering"):
            with self.subTest(path.name):
                self.output_of(self.assemble(path, "--check-facts"))

    def test_the_back_end_with_and_without_checks(self):
        for path in self.programs("backend"):
            with self.subTest(path.name):
                expected = self.output_of(path, "-lm", "-latomic")
                for options in ([], ["--check-facts"]):
                    self.assertEqual(self.output_of(self.assemble(path, *options), "-lm"), expected)

    def test_former_disagreements(self):
        for path in self.programs("reduced"):
            with self.subTest(path.name):
                self.agree(path)

    def test_code_calls_and_is_called_by_that_of_cc(self):
        caller, callee = PROGRAMS / "abi" / "caller.c", PROGRAMS / "abi" / "callee.c"
        expected = self.output_of(caller, callee, "-lm")
        our_caller, our_callee = self.assemble(caller, "--check-facts"), self.assemble(callee)
        self.assertEqual(self.output_of(our_caller, callee, "-O1", "-lm"), expected)
        self.assertEqual(self.output_of(caller, our_callee, "-O1", "-lm"), expected)
        self.run_program("cc", "-shared", our_callee, "-o", "libcallee.so", "-lm", status=0)
        self.assertEqual(self.output_of(our_caller, self.root / "libcallee.so"), expected)

    def test_stb_libraries(self):
        self.agree(PROGRAMS / "libraries" / "stb.c")

    def test_csmith_programs(self):
        self.assertTrue(os.path.isdir(CSMITH_HEADERS), "install libcsmith-dev")
        for seed in CSMITH_SEEDS:
            with self.subTest(seed=seed):
                self.run_program("csmith", "--seed", str(seed), "--max-funcs", "3", "-o", "random.c", status=0)
                self.agree("random.c", "--", f"-I{CSMITH_HEADERS}")
