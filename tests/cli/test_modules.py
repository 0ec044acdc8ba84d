"""`ssalint compile`, and linting the modules that it writes."""

import os
import re
import shutil
from pathlib import Path

from support import REPOSITORY, SSALINT, ProjectTest


class Modules(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("parts.h", "int parts(void);\n")
        self.write("parts.c", '#include "parts.h"\nint parts(void) { return 0; }\n')
        self.write("share.c", '#include "parts.h"\nint share(int all) { return all / parts(); }\n')
        self.report = self.ssalint("parts.c", "share.c", status=1).stdout
        self.assertIn("[division-by-zero]", self.report)

    def compile_all(self):
        for name in ("parts", "share"):
            self.ssalint("compile", f"{name}.c", "-o", f"{name}.ssa", status=0)

    def test_modules_give_the_findings_of_their_sources(self):
        self.compile_all()
        self.assertEqual(self.ssalint("share.ssa", "parts.ssa", status=1).stdout, self.report)
        self.assertEqual(self.ssalint("share.c", "parts.ssa", status=1).stdout, self.report)

    def test_modules_can_be_linted_in_another_checkout(self):
        self.compile_all()
        checkout = Path(shutil.move(self.root, self.scratch / "checkout"))
        self.assertEqual(self.ssalint("parts.ssa", "share.ssa", cwd=checkout, status=1).stdout, self.report)

    def test_a_bad_module_is_refused_with_the_reason(self):
        self.compile_all()
        good = (self.root / "parts.ssa").read_bytes()
        identity = re.search(rb"[0-9a-f]{16}", good)[0]
        for contents, reason in (
            (b"", "not written by"),
            (good[:20], "cut short"),
            (good[:-1], "checksum"),
            (good[:-9] + bytes([good[-9] ^ 4]) + good[-8:], "checksum"),
            (good.replace(identity, b"0" * 16), "written by another version"),
        ):
            self.write("parts.ssa", contents)
            errors = self.ssalint("parts.ssa", "share.ssa", status=2).stderr
            self.assertRegex(errors, f"parts.ssa: .*{reason}")

    def test_a_file_with_errors_gives_no_module(self):
        self.write("broken.c", "int f(void) { return missing; }\n")
        self.assertIn("missing", self.ssalint("compile", "broken.c", "-o", "broken.ssa", status=2).stderr)
        self.assertFalse((self.root / "broken.ssa").exists())

    def test_the_documented_make_recipe(self):
        manual = (REPOSITORY / "docs" / "whole-program.md").read_text()
        self.write("Makefile", re.search(r"```make\n(.*?)```", manual, re.DOTALL)[1].encode())
        path = {"PATH": f"{Path(SSALINT).parent}{os.pathsep}{os.environ['PATH']}", "MAKEFLAGS": ""}
        self.assertEqual(self.run_program("make", "-s", "-j2", "lint", env=path, status=2).stdout, self.report)
        self.write("parts.c", "int parts(void) { return 2; }\n")
        self.assertEqual(self.run_program("make", "lint", env=path, status=0).stdout.count("ssalint compile"), 1)
