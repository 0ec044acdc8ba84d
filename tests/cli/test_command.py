"""Options, exit statuses, outputs and failures of a lint."""

import json
import os
import pty
import re
import stat
import subprocess
import threading

from samples import CALLEE, CALLER, CLEAN, DIVISION, defect, requires
from support import SSALINT, ProjectTest


class Usage(ProjectTest):
    def test_exit_status_tells_clean_from_findings(self):
        self.write("clean.c", CLEAN)
        self.write("bad.c", defect())
        clean = self.ssalint("clean.c", status=0)
        self.assertEqual((clean.stdout, clean.stderr), ("", "ssalint: no findings in 1 file\n"))
        bad = self.ssalint("-j1", "bad.c", "clean.c", "./bad.c", status=1)
        self.assertRegex(bad.stdout, rf"^bad\.c:3:\d+: \w+: .* \[{DIVISION}\]\n")
        self.assertRegex(bad.stderr, r"^ssalint: 1 \w+ in 2 files\n$")

    def test_wrong_usage_says_what_is_wrong(self):
        self.write("a.c", CLEAN)
        (self.root / "empty").mkdir()
        for arguments, message in [
            (["-DX"], "compiler flags go after '--'"),
            (["--format", "serif"], "did you mean 'sarif'"),
            (["-j", "0"], "-j takes a number"),
            (["--checks", "division-by-0"], f"did you mean '{DIVISION}'"),
            (["--checks", ","], "takes names of checks"),
            (["--fail-on", "fatal"], "unknown level 'fatal'"),
            (["--report", "sarif"], "a format and a file"),
            (["--report", "sarif=-"], "two reports would go to standard output"),
            (["-o", "x", "--report", "sarif=./x"], "two reports would go to"),
            (["-p", "empty"], "no compile_commands.json"),
            (["-p", "absent"], "build folder 'absent'"),
            (["-o", ""], "its name is empty"),
            (["empty"], "no .c files in empty"),
            (["a.cpp"], "is not C"),
            (["--baseline", "none"], "make it with --write-baseline"),
        ]:
            with self.subTest(arguments):
                result = self.ssalint(*arguments, status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_a_project_without_sources_is_not_clean(self):
        self.assertIn("no .c files", self.ssalint(status=2).stderr)

    def test_help_and_version(self):
        self.assertRegex(self.ssalint("--version", status=0).stdout, r"^ssalint \d+\.\d+\.\d+\n.*clang")
        self.assertRegex(self.ssalint("--help", status=0).stdout, r"(?s)ssalint lsp.*--whole-project.*Exit status")
        self.assertIn("ssalint explain", self.ssalint("explain", "--help", status=0).stdout)

    def test_checks_are_chosen_removed_and_added(self):
        self.write("a.c", defect())
        found = [("a.c", 3, DIVISION)]
        self.assertEqual(self.findings("--checks", DIVISION), found)
        self.assertEqual(self.findings("--checks", "null-dereference"), [])
        self.assertEqual(self.findings("--checks=-null-dereference"), found)
        self.assertEqual(self.findings("--checks", f"-{DIVISION}"), [])
        self.write(".ssalint.yaml", f"checks: {{{DIVISION}: off}}")
        self.assertEqual(self.findings("--checks", f"+{DIVISION}"), found)

    def test_fail_on_sets_the_least_failing_level(self):
        self.write("a.c", defect())
        self.write(".ssalint.yaml", f"checks: {{{DIVISION}: warning}}")
        for level, status in [("note", 1), ("warning", 1), ("error", 0), ("off", 0)]:
            self.assertIn(DIVISION, self.ssalint("--fail-on", level, status=status).stdout)
        self.ssalint("--fail-on", "off", "missing.c", status=2)

    def test_files_may_follow_the_compiler_flags(self):
        self.write("forced.h", "#define ONE 1\n" + defect("forced").replace("0", "2"))
        self.write("a.c", requires("ONE + TWO == 3") + defect())
        self.write("other.c", defect("other"))
        self.assertEqual(self.findings("--", "-include", "forced.h", "-DTWO=2", "a.c"), [("a.c", 5, DIVISION)])

    def test_odd_names_work_in_any_locale(self):
        name = "sp ace/100% café.c"
        self.write(name, defect())
        for locale in ["C", "C.UTF-8"]:
            self.assertEqual(self.findings(name, env={"LC_ALL": locale}), [(name, 3, DIVISION)])

    def test_statistics_name_guesses_and_unmodelled_functions(self):
        self.write("include/size.h", "#define SIZE 4\nvoid vendor_send(int *);\n")
        self.write("src/a.c", '#include "size.h"\nvoid f(int *p) { vendor_send(p + SIZE); }\n')
        stderr = self.ssalint("--stats", status=0).stderr
        for line in [r"1  -iquote \./include", "1  functions", "0  functions skipped",
                     "solver queries", "1  vendor_send"]:
            self.assertRegex(stderr, line + "\n")

    def test_cache_goes_where_it_is_told(self):
        self.write("a.c", CLEAN)
        self.ssalint("--no-cache", status=0)
        self.assertEqual(os.listdir(self.scratch), ["project"])
        self.ssalint("--cache-dir", "../moved", status=0)
        self.assertEqual(sorted(os.listdir(self.scratch)), ["moved", "project"])
        self.ssalint(status=0)
        self.assertTrue(os.listdir(self.scratch / "cache" / "ssalint"))
        self.assertEqual(os.listdir(self.root), ["a.c"])

    def test_a_compiled_module_stands_for_its_source(self):
        self.write("caller.c", CALLER)
        self.write("callee.c", CALLEE)
        self.ssalint("compile", "callee.c", "-o", "callee.ssa", status=0)
        (self.root / "callee.c").unlink()
        self.assertEqual(self.findings("caller.c", "callee.ssa"), [("caller.c", 2, DIVISION)])
        self.write("broken.c", "int f(void) { return nothing; }\n")
        self.assertIn("nothing", self.ssalint("compile", "broken.c", "-o", "broken.ssa", status=2).stderr)
        self.assertFalse((self.root / "broken.ssa").exists())


class WholeProject(ProjectTest):
    def test_other_files_inform_but_get_no_findings(self):
        self.write("caller.c", CALLER)
        self.write("callee.c", CALLEE + defect("other"))
        self.write("broken.c", "#include <no/such/header.h>\n")
        self.assertEqual(self.findings("caller.c"), [])
        self.assertEqual(self.findings("--whole-project", "caller.c"), [("caller.c", 2, DIVISION)])

    def test_a_header_stands_for_its_includers(self):
        self.write("parts.h", "static inline int parts(void) { return 0; }\n")
        self.write("user.c", '#include "parts.h"\nint share(int total) { return total / parts(); }\n')
        self.write("other.c", defect("other"))
        self.assertEqual(self.findings("--whole-project", "parts.h"), [("user.c", 2, DIVISION)])

    def test_a_header_that_nothing_includes_is_linted_alone(self):
        self.write("new.h", defect())
        self.write("other.c", CLEAN)
        self.assertEqual(self.findings("--whole-project", "new.h"), [("new.h", 3, DIVISION)])
        self.assertIn("typo.h", self.ssalint("--whole-project", "typo.h", status=2).stderr)


class Failures(ProjectTest):
    def test_failures_are_grouped_and_the_rest_is_reported(self):
        self.write("a.c", "#include <acme/sdk.h>\nacme_t a;\n")
        self.write("b.c", "#include <acme/sdk.h>\n")
        self.write("c.c", "int broken(void) { return nothing; }\n" + defect())
        result = self.ssalint("--format", "sarif", "a.c", "b.c", "c.c", "gone.c", status=2)
        self.assertRegex(result.stderr, r"header 'acme/sdk.h' \(2 files\)\n  a.c:1:.*\n  b.c:1:.*\nInstall the package")
        self.assertRegex(result.stderr, r"does not compile \(1 file\)\n  c.c:1:.*nothing.*not analysed: broken")
        self.assertRegex(result.stderr, r"cannot read the source \(1 file\)\n  gone.c: ")
        self.assertIn("in 4 files; 4 files were not fully analysed\n", result.stderr)
        run = json.loads(result.stdout)["runs"][0]
        self.assertEqual([finding["ruleId"] for finding in run["results"]], [DIVISION])
        self.assertFalse(run["invocations"][0]["executionSuccessful"])
        self.assertEqual(len(run["invocations"][0]["toolExecutionNotifications"]), 4)

    def test_a_template_means_that_configure_has_not_run(self):
        self.write("config.h.in", "#undef SIZE\n")
        self.write("a.c", '#include "config.h"\n')
        self.write("b.c", "#ifdef HAVE_CONFIG_H\n#include <config.h>\n#endif\n" + requires("SIZE"))
        for name in ["a.c", "b.c"]:
            self.assertIn("run configure first", self.ssalint(name, status=2).stderr)

    def test_configure_ac_counts_only_if_it_makes_the_header(self):
        self.write("a.c", requires("SIZE"))
        self.write("configure.ac", "AC_INIT\nAC_CONFIG_HEADERS([other_config.h])\n")
        self.assertNotIn("run configure first", self.ssalint(status=2).stderr)
        self.write("configure.ac", "AC_INIT\nAC_CONFIG_HEADERS([config.h])\n")
        self.assertIn("run configure first", self.ssalint(status=2).stderr)

    def test_a_file_is_named_once_for_all_its_missing_headers(self):
        self.write("a.c", '#include <acme/one.h>\n#include <acme/two.h>\n#include "version.h"\n')
        self.assertEqual(re.findall("header '(.*)'", self.ssalint(status=2).stderr), ["acme/one.h"])
        self.write("version.h.in", "")
        self.assertEqual(re.findall("header '(.*)'", self.ssalint(status=2).stderr), ["version.h"])

    def test_the_proposed_exclusions_make_the_run_pass(self):
        for number in range(3):
            self.write(f"src/unix/{number}.c", "")
        self.write("src/win/a.c", "#include <windows.h>\n")
        self.write("src/win/deep/b.c", "HANDLE b;\n")
        self.write("src/unix/aix.c", "#include <procinfo.h>\n")
        proposal = re.search(r"^exclude:\n(  - .*\n)+", self.ssalint(status=2).stderr, re.MULTILINE)[0]
        self.assertEqual(proposal, "exclude:\n  - ./src/unix/aix.c\n  - ./src/win/\n")
        self.write("src/unix/0.c", "#include <absent.h>\n")
        self.assertNotIn("exclude:", self.ssalint(status=2).stderr, "most files fail, so the set-up is at fault")
        self.write("src/unix/0.c", "")
        self.write(".ssalint.yaml", proposal)
        self.assertIn("no findings in 3 files", self.ssalint(status=0).stderr)

    def test_what_is_no_source_is_refused_by_name(self):
        self.write("good.c", defect())
        self.write("binary.c", b"\x7fELF\x02\x01\x01\0\0\0" + bytes(range(256)))
        self.write("wide.c", CLEAN.encode("utf-16"))
        os.mkfifo(self.root / "pipe.c")
        (self.root / "loop.c").symlink_to("loop.c")
        (self.root / "folder").symlink_to(".")
        result = self.ssalint(status=2, timeout=60)
        for pattern in [r"binary\.c.*binary", r"wide\.c.*UTF-16", r"pipe\.c: ", r"loop\.c: ", "in 5 files; 4 files"]:
            self.assertRegex(result.stderr, pattern)
        self.assertEqual(result.stdout.count(DIVISION), 1)

    def test_a_library_in_the_working_folder_is_not_loaded(self):
        self.write("good.c", CLEAN)
        self.write("libc.so.6", "This is no library, so loading it would fail.")
        self.ssalint(status=0)

    def test_a_fragment_is_analysed_where_it_is_included(self):
        self.write("main.c", 'typedef int count;\n#include "part.c"\n')
        self.write("part.c", defect().replace("int", "count"))
        self.assertEqual(self.findings(), [("part.c", 3, DIVISION)])
        self.ssalint("part.c", status=2)

    def test_names_cannot_steer_the_terminal(self):
        self.assertNotIn("\x1b", self.ssalint("\x1b[2Jgone.c", status=2).stderr)


class Outputs(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", defect())

    def lint_into(self, stdout, *arguments, **environment):
        return subprocess.run(
            [SSALINT, *arguments], cwd=self.root, env=self.environment | environment, stdout=stdout,
            stderr=subprocess.PIPE, text=True, timeout=60, check=False,
        )

    def test_one_run_writes_several_formats(self):
        result = self.ssalint("--report", "sarif=a.sarif", "--report", "gitlab=quality.json", status=1)
        self.assertIn(f"[{DIVISION}]", result.stdout)
        self.assertEqual(json.loads((self.root / "a.sarif").read_text())["version"], "2.1.0")
        self.assertEqual(json.loads((self.root / "quality.json").read_text())[0]["check_name"], DIVISION)

    def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(self):
        target = self.write("target.txt", "old")
        target.chmod(0o666)
        (self.root / "link.txt").symlink_to("target.txt")
        self.assertEqual(self.ssalint("-o", "link.txt", status=1).stdout, "")
        self.assertIn(DIVISION, target.read_text())
        self.assertEqual(stat.S_IMODE(target.stat().st_mode), 0o666)
        self.assertEqual(sorted(os.listdir(self.root)), ["a.c", "link.txt", "target.txt"])

    def test_a_named_pipe_is_written_to_and_stays(self):
        pipe, received = self.root / "pipe", []
        os.mkfifo(pipe)
        reader = threading.Thread(target=lambda: received.append(pipe.read_text()), daemon=True)
        reader.start()
        self.ssalint("-o", "pipe", status=1)
        reader.join(60)
        self.assertIn(DIVISION, received[0])
        self.assertTrue(pipe.is_fifo())

    def test_dev_stdout_appends_to_a_redirected_log(self):
        log = self.write("log", "before\n")
        with log.open("a") as stream:
            self.lint_into(stream, "-o", "/dev/stdout")
        self.assertRegex(log.read_text(), r"^before\na\.c:3:")

    def test_a_report_that_cannot_be_written_is_trouble(self):
        for path in ["no/folder/report", ".", "a.c"]:
            self.assertIn(f"cannot write {path}: ", self.ssalint("-o", path, status=2).stderr)
        self.assertEqual((self.root / "a.c").read_text(), defect())
        with self.write("read-only", "").open() as stream:
            result = self.lint_into(stream)
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot write to standard output", result.stderr)

    def test_a_closed_pipe_is_quiet(self):
        reading, writing = os.pipe()
        os.close(reading)
        result = self.lint_into(writing)
        os.close(writing)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"^ssalint: 1 \w+ in 1 file\n$")

    def test_colour_is_for_terminals_that_want_it(self):
        for environment, is_coloured in [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]:
            main, terminal = pty.openpty()
            self.lint_into(terminal, **{"TERM": "xterm"} | environment)
            self.assertEqual(b"\x1b[" in os.read(main, 4096), is_coloured, environment)
            os.close(main)
            os.close(terminal)
