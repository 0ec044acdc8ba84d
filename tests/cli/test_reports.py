"""The formats, suppressions and baselines, through the command. tests/unit/reports has the corner cases."""

import json

import jsonschema
from support import REPOSITORY, TESTS, Finding, ProjectTest, findings_of

DIVISION = "int f(int n) {\n    int d = 0;\n    return n / d;\n}\n"
SILENCED = DIVISION.replace("/ d;", "/ d; // ssalint-ignore division-by-zero: a test")
USE_AFTER_FREE = "#include <stdlib.h>\nint g(int *p) {\n    free(p);\n    return *p;\n}\n"


class Sarif(ProjectTest):
    def test_is_valid_and_has_what_code_scanning_requires(self):
        self.write("é 100%/a.c", USE_AFTER_FREE.replace("return", "/* \U0001f600 */ return"))
        self.write("broken.c", '#include "absent.h"\n')
        log = self.sarif(status=2)
        jsonschema.validate(log, json.loads((TESTS / "cli" / "sarif-schema-2.1.0.json").read_text()))
        run = log["runs"][0]
        self.assertEqual(findings_of(log), [Finding("é 100%/a.c", 4, "use-after-free")])
        self.assertFalse(run["invocations"][0]["executionSuccessful"])
        self.assertIn("absent.h", run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"])

        result = run["results"][0]
        self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], "use-after-free")
        region = result["locations"][0]["physicalLocation"]["region"]
        self.assertEqual((region["startColumn"], region["endColumn"]), (21, 23))
        steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
        self.assertEqual([step["location"]["physicalLocation"]["region"]["startLine"] for step in steps], [3, 4])
        for rule in run["tool"]["driver"]["rules"]:
            for key in ("shortDescription", "fullDescription", "help"):
                self.assertIn(len(rule[key]["text"]), range(1, 1025), rule["id"])

    def test_fingerprints_survive_moved_lines_and_another_checkout(self):
        self.write("one/a.c", DIVISION)
        self.write("two/a.c", USE_AFTER_FREE.replace("free(p);", "") + DIVISION.replace("    ", "\t"))
        logs = [self.sarif(cwd=self.root / folder) for folder in ("one", "two")]
        before, after = ([result["partialFingerprints"] for result in log["runs"][0]["results"]] for log in logs)
        self.assertEqual(len(before), 1)
        self.assertEqual(before, after)


class Formats(ProjectTest):
    def test_paths_count_from_the_root_for_machines_and_from_here_for_people(self):
        self.write(".ssalint.yaml", "")
        self.write("src/a.c", DIVISION)
        reports = ("--report", "github=annotations", "--report", "gitlab=quality.json")
        text = self.ssalint(*reports, cwd=self.root / "src", status=1).stdout
        self.assertRegex(text, r"^a\.c:3:\d+: \w+: .* \[division-by-zero\]\n    3 \|     return n / d;\n")
        self.assertIn("title=division-by-zero,file=src/a.c,line=3,", (self.root / "src/annotations").read_text())
        (issue,) = json.loads((self.root / "src/quality.json").read_text())
        self.assertEqual(issue["location"], {"path": "src/a.c", "lines": {"begin": 3}})

    def test_code_hosts_get_paths_from_the_repository_and_baselines_from_the_root(self):
        (self.root / ".git").mkdir()
        self.write("firmware/.ssalint.yaml", "")
        self.write("firmware/a.c", DIVISION)
        project = self.root / "firmware"
        for name in ("sarif", "github", "gitlab"):
            self.assertRegex(self.ssalint("--format", name, cwd=project).stdout, '["=]firmware/a.c[",]')
        self.ssalint("--write-baseline", "known.json", cwd=project, status=0)
        self.assertIn('"path":"a.c"', (project / "known.json").read_text())

    def test_a_file_with_links_has_its_findings_once_under_its_own_name(self):
        self.write("real/a.h", "static inline " + DIVISION)
        self.write("real/a.c", '#include "a.h"\nint one(int n) { return f(n); }\n')
        self.write("b.c", '#include "a.h"\nint two(int n) { return f(n); }\n')
        (self.root / "a.h").symlink_to("real/a.h")
        self.assertEqual(self.findings(), [Finding("real/a.h", 3, "division-by-zero")])
        self.write("real/a.h", "static inline " + SILENCED)
        self.assertEqual(self.findings(), [])

    def test_no_format_passes_on_a_terminal_escape(self):
        self.write("a\x1b[2J.c", DIVISION.replace("/ d;", "/ d; // \x1b]0;title\x07 \u202e"))
        for name in ("text", "sarif", "github", "gitlab", "html"):
            with self.subTest(name):
                result = self.ssalint("--format", name, status=1)
                self.assertNotRegex(result.stdout + result.stderr, "[\x1b\x07\u202e]")

    def test_the_example_project_shows_its_four_defects(self):
        found = self.findings(cwd=REPOSITORY / "examples" / "settings")
        self.assertEqual(
            [finding.check for finding in found],
            ["unchecked-null-result", "use-after-free", "out-of-bounds", "memory-leak"],
        )


class Suppressions(ProjectTest):
    def test_silence_a_finding_until_it_is_mended(self):
        self.write("a.c", SILENCED)
        self.assertIn("1 suppressed", self.ssalint(status=0).stderr)
        self.write("a.c", SILENCED.replace("d = 0", "d = 2"))
        self.assertEqual(self.findings(), [Finding("a.c", 3, "unused-suppression")])
        self.assertEqual(self.findings("--checks", "-division-by-zero"), [])

    def test_in_a_header_are_not_unused_because_one_file_skips_the_function(self):
        self.write("a.h", "static inline " + SILENCED)
        self.write("calls.c", '#include "a.h"\nint calls(int n) { return f(n); }\n')
        self.write("skips.c", '#include "a.h"\nint skips(int n) { return n; }\n')
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.findings("skips.c"), [])


class Baselines(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", DIVISION)
        self.write("b.c", USE_AFTER_FREE)
        self.ssalint("--write-baseline", "known.json", status=0)

    def test_leave_only_what_is_new(self):
        self.write("a.c", DIVISION.replace("int f", "int copy") + DIVISION.replace("    ", "\t"))
        self.assertEqual(self.findings("--baseline", "known.json"), [Finding("a.c", 3, "division-by-zero")])

    def test_keep_the_entries_of_other_files(self):
        self.write("a.c", "int mended;\n")
        self.ssalint("--write-baseline", "known.json", "a.c", status=0)
        entries = json.loads((self.root / "known.json").read_text())["findings"]
        self.assertEqual([entry["path"] for entry in entries], ["b.c"])

    def test_keep_the_entries_of_a_file_that_no_longer_compiles(self):
        before = (self.root / "known.json").read_text()
        self.write("a.c", '#include "absent.h"\n' + DIVISION)
        self.ssalint("--write-baseline", "known.json", status=2)
        self.assertEqual((self.root / "known.json").read_text(), before)

    def test_do_not_replace_a_file_that_is_no_baseline(self):
        self.assertIn("b.c", self.ssalint("--write-baseline", "b.c", status=2).stderr)
        self.assertEqual((self.root / "b.c").read_text(), USE_AFTER_FREE)
