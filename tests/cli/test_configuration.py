""".ssalint.yaml."""

import re

from samples import CLEAN, DIVISION, defect, requires
from support import REPOSITORY, ProjectTest


class Configuration(ProjectTest):
    def levels(self, **options):
        results = self.sarif(**options)["runs"][0]["results"]
        return {r["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]: r["level"] for r in results}

    def test_later_overrides_win_by_path(self):
        for number, name in enumerate(["src/a.c", "tests/a.c", "tests/strict/a.c", "vendor/a.c"]):
            self.write(name, defect(f"f{number}"))
        self.write(".ssalint.yaml", f"""
            overrides:
              - paths: tests/
                checks: {{{DIVISION}: off}}
              - paths: [tests/strict]
                checks: {{{DIVISION}: error}}
            checks:
              {DIVISION}: note
            exclude:
              - vendor/
            """)
        self.assertEqual(self.levels(cwd=self.root / "src"), {"src/a.c": "note", "tests/strict/a.c": "error"})

    def test_an_override_turns_a_check_on(self):
        self.write("a.c", defect("a"))
        self.write("b.c", defect("b"))
        self.write(".ssalint.yaml", f"""
            checks: {{{DIVISION}: off}}
            overrides: [{{paths: b.c, checks: {{{DIVISION}: warning}}}}]
            """)
        self.assertEqual(self.levels(), {"b.c": "warning"})

    def test_flags_start_from_the_root(self):
        self.write("win32/one.h", "#define ONE 1\n")
        self.write("src/a.c", requires("ONE + TWO == 3", "<one.h>"))
        self.write("src/b.c", requires("TWO == 22"))
        self.write(".ssalint.yaml", """
            flags: [-I, win32, -DTWO=2]
            overrides:
              - paths: b.c
                flags: -UTWO -D TWO=22
            """)
        self.ssalint(cwd=self.root / "src", status=0)

    def test_fail_on_baseline_and_build_folder(self):
        self.write("a.c", requires("ONE") + defect())
        self.write("out/arm/compile_flags.txt", "-DONE\n")
        self.write(".ssalint.yaml", f"{{build-folder: out/arm, fail-on: error, checks: {{{DIVISION}: warning}}}}")
        self.assertIn(DIVISION, self.ssalint(status=0).stdout)
        self.ssalint("--fail-on", "warning", status=1)
        self.write(".ssalint.yaml", "{build-folder: out/arm, baseline: known}")
        self.ssalint("--write-baseline", "known", status=0)
        self.ssalint(cwd=self.root / "out", status=0)
        self.ssalint("--no-baseline", status=1)

    def test_models_teach_the_projects_functions(self):
        self.write("a.c", "int pool_size(void);\nint share(int total) { return total / pool_size(); }\n")
        self.assertEqual(self.findings(), [])
        self.write(".ssalint.yaml", 'models: ["pool_size(): returns 0"]')
        self.assertEqual(self.findings(), [("a.c", 2, DIVISION)])

    def test_files_as_people_save_them(self):
        self.write("a.c", defect())
        for text in [b"", b"# Nothing yet.\n", b"---\n", b"checks:\n  # dead-store: off\nexclude:\n"]:
            self.write(".ssalint.yaml", text)
            self.ssalint(status=1)
        self.write(".ssalint.yaml", f"\ufeff# café\r\nchecks:\r\n  {DIVISION}: 'off'\r\n".encode())
        self.ssalint(status=0)

    def test_mistakes_have_a_line_and_a_hint(self):
        self.write("a.c", CLEAN)
        for text, message in [
            (b"\nexclud: x\n", ":2: unknown key 'exclud'; did you mean 'exclude'"),
            (b"checks:\n  divide-by-zero: off\n", f":2: unknown check 'divide-by-zero'; did you mean '{DIVISION}'"),
            (b"checks:\n  division-by-zero: no\n", ":2: unknown level 'no'"),
            (b"checks: [division-by-zero]\n", ":1: 'checks' maps each check to a level"),
            (b"exclude: a\nexclude: b\n", ":2: 'exclude' is given twice"),
            (b"exclude:\n  - *.c\n", ":2: not valid YAML: .*put quotes around a pattern"),
            (b"checks:\n\tdead-store: off\n", ":2: not valid YAML: .*not tabs"),
            (b"\n# caf\xe9\n", ":2: not valid YAML: .*save the file as UTF-8"),
            ("exclude: a".encode("utf-16"), ": the file is UTF-16"),
            (b"overrides:\n  - flags: -DX\n", ":2: an override needs 'paths'"),
            (b"overrides:\n  - path: x\n", ":2: .*did you mean 'paths'"),
            (b"model-sets: [glibb]\n", ":1: unknown model set 'glibb'; did you mean 'glib'"),
            (b"models:\n  - 'f(): exits'\n  - 'g(): exists'\n", ":3: .*exists"),
            (b"models:\n  - f(): exits\n", ":2: .*put quotes around"),
            (b"exclude: a\n---\nexclude: b\n", ":2: a second document"),
            (b"exclude: " + b"[" * 100_000, ":1: nested more than"),
        ]:
            with self.subTest(text[:50]):
                self.write(".ssalint.yaml", text)
                self.assertRegex(self.ssalint(status=2).stderr, r"\.ssalint\.yaml" + message)

    def test_the_other_spelling_is_not_ignored(self):
        self.write(".ssalint.yml", "")
        self.assertIn("rename it", self.ssalint(status=2).stderr)

    def test_the_manuals_example_is_accepted(self):
        example = re.search(r"```yaml\n(.*?)```", (REPOSITORY / "docs/configuration.md").read_text(), re.DOTALL)
        self.write(".ssalint.yaml", example[1])
        self.write("a.c", CLEAN)
        self.ssalint("--no-baseline", status=0)
