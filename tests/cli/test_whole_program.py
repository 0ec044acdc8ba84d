"""Trees of files: what crosses from one to another, what must not, and what happens to the workers."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

from support import SSALINT, Finding, ProjectTest

ZERO = "int parts(void) { return 0; }\n"
TWO = "int parts(void) { return 2; }\n"
SHARE = "int parts(void);\nint share(int all) { return all / parts(); }\n"
MAIN = "int main(void) { return 0; }\n"


def division(path, line=2):
    return Finding(path, line, "division-by-zero")


class Linking(ProjectTest):
    def test_a_result_crosses_many_files_in_any_order(self):
        names = [self.write("0.c", "int f0(void) { return 0; }\n")]
        for n in range(1, 20):
            names.append(self.write(f"{n}.c", f"int f{n - 1}(void);\nint f{n}(void) {{ return f{n - 1}(); }}\n"))
        names.append(self.write("share.c", SHARE.replace("parts", "f19")))
        self.assertEqual(self.findings(*names), [division("share.c")])
        first = self.ssalint("--no-cache", "-j", "1", *names).stdout
        self.assertEqual(self.ssalint("--no-cache", "-j", "5", *reversed(names)).stdout, first)

    def test_each_program_gets_its_own_definition(self):
        for folder, parts in (("one", ZERO), ("two", TWO)):
            self.write(f"{folder}/parts.c", parts)
            self.write(f"{folder}/main.c", SHARE + MAIN)
        self.write("library.c", SHARE.replace("share", "split"))
        self.assertEqual(self.findings(), [division("one/main.c")])

    def test_two_programs_declare_one_name_with_different_sizes(self):
        for name, size in (("a", 2), ("b", 9), ("c", 4)):
            self.write(f"{name}.c", f"extern int settings[{size}]; int {name}(void) {{ return settings[{size - 1}]; }}")
        self.assertEqual(self.findings(), [])

    def test_a_static_function_lends_nothing(self):
        self.write("a.c", "static " + ZERO + "int use(void) { return parts(); }\n")
        self.write("share.c", SHARE)
        self.assertEqual(self.findings(), [])

    def test_a_weak_default_lends_nothing(self):
        self.write("share.c", SHARE + "__attribute__((weak)) " + ZERO)
        self.assertEqual(self.findings(), [])
        self.write("parts.c", ZERO)
        self.assertEqual(self.findings(), [division("share.c")])

    def test_a_file_that_is_compiled_twice(self):
        self.write("parts.c", "int parts(void) { return N; }\nint always(int a) { return a / 0; }\n")
        self.write("share.c", SHARE)
        commands = [("parts.c", "-DN=0"), ("parts.c", "-DN=2"), ("share.c", "-DN=0")]
        entries = [dict(directory=str(self.root), file=name, command=f"cc {flag} {name}") for name, flag in commands]
        self.write("compile_commands.json", json.dumps(entries))
        self.assertEqual(self.findings(), [division("parts.c")])

    def test_a_defect_in_a_header_is_reported_once_and_none_in_the_systems(self):
        self.write("own.h", "static int calls;\nstatic inline int own(int a) { calls++; return a / 0; }\n")
        self.write("system/other.h", "static inline int other(int a) { return a / 0; }\n")
        for name in "ab":
            uses = f"int {name}(int x) {{ return own(x) + other(x); }}\n"
            self.write(f"{name}.c", '#include "own.h"\n#include <other.h>\n' + uses)
        self.assertEqual(self.findings("--", "-isystem", "system"), [division("own.h")])

    def test_whole_project_reports_what_concerns_the_named_files(self):
        self.write("parts.c", ZERO)
        self.write("parts.h", "int parts(void);\n")
        self.write("share.c", SHARE.replace("int parts(void);", '#include "parts.h"'))
        self.write("unrelated.c", "int f(int a) { return a / 0; }\n")
        self.write("clean.c", "int g(int a) { return a; }\n")
        self.assertEqual(self.findings("--whole-project", "share.c"), [division("share.c")])
        self.assertEqual(self.findings("--whole-project", "parts.h"), [division("share.c")])
        self.assertEqual(self.findings("--whole-project", "clean.c"), [])

    def test_whole_project_reports_the_caller_that_a_named_file_breaks(self):
        self.write("drop.c", "void free(void *);\nvoid drop(int *p) { free(p); }\n")
        self.write("use.c", "void drop(int *);\nint use(int *p) { drop(p); return *p; }\n")
        self.assertEqual(self.findings("--whole-project", "drop.c"), [Finding("use.c", 2, "use-after-free")])


class Pointers(ProjectTest):
    """Each test calls `parts` of another file through a pointer, on line 2 of share.c."""

    def check(self, declarations, call, definitions, is_found=True):
        self.write("parts.c", f"{declarations}\n{ZERO}{TWO.replace('parts', 'two')}{definitions}\n")
        self.write("share.c", f"{declarations}\nint share(int all) {{ return all / {call}; }}\n")
        self.assertEqual(self.findings(), [division("share.c")] * is_found)

    def test_a_constant_table(self):
        table = "struct kind { int (*count)(void); }; extern const struct kind kinds[];"
        self.check(table, "kinds[all & 1].count()", "const struct kind kinds[] = {{parts}, {parts}};")

    def test_a_hook_with_a_public_setter(self):
        hook = "struct hooks { int (*count)(void); }; extern struct hooks hooks;"
        setter = "struct hooks hooks; void set(int (*given)(void)) { hooks.count = given ? given : parts; }"
        self.check(hook, "hooks.count()", setter)

    def test_a_callback_that_is_kept_for_later(self):
        keeper = "int (*kept)(void); static void keep(int (*f)(void)) { kept = f; } void start(void) { keep(parts); }"
        self.check("extern int (*kept)(void);", "kept()", keeper)

    def test_targets_that_disagree_are_no_evidence(self):
        chooser = "int (*chosen)(void) = two; void choose(void) { chosen = parts; }"
        self.check("extern int (*chosen)(void);", "chosen()", chooser, is_found=False)

    def test_a_struct_that_only_shares_its_tag_lends_nothing(self):
        self.write("parts.c", ZERO + "struct ops { int (*count)(void); } ops = {parts};\n")
        self.write("share.c", "struct ops { int all, (*count)(void); };\n"
                              "int share(struct ops *o) { return o->all / o->count(); }\n")
        self.assertEqual(self.findings(), [])


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (answer := condition()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return answer


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Workers(ProjectTest):
    """The larger file is parsed first, and keeps the worker busy for long."""

    def setUp(self):
        super().setUp()
        for level in range(30):
            self.write(f"{level}.h", f'#include "{level + 1}.h"\n' * 2)
        self.write("30.h", "")
        self.write("slow.c", '#include "0.h"\n' + "\n" * 100)
        self.write("bad.c", "\nint f(int a) { return a / 0; }\n")
        self.parent = subprocess.Popen(
            [SSALINT, "-j", "1", "--report", "sarif=report.sarif", "slow.c", "bad.c", "--", "-I."],
            cwd=self.root, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
            start_new_session=True,
            # A shell starts its background jobs with SIGINT ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.addCleanup(self.parent.communicate)
        self.addCleanup(self.parent.kill)
        children = Path(f"/proc/{self.parent.pid}/task/{self.parent.pid}/children")
        self.worker = int(wait_for(children.read_text))

    def test_a_killed_worker_costs_one_file(self):
        os.kill(self.worker, signal.SIGKILL)
        report, errors = self.parent.communicate()
        self.assertEqual(self.parent.returncode, 2)
        self.assertIn("[division-by-zero]", report)
        self.assertRegex(errors, "slow.c: .*signal 9")

    def test_no_worker_outlives_a_killed_run(self):
        self.parent.kill()
        self.assertTrue(wait_for(lambda: not is_running(self.worker)))

    def test_ctrl_c_leaves_no_process_and_no_file(self):
        before = set(self.scratch.rglob("*"))
        os.killpg(self.parent.pid, signal.SIGINT)
        self.assertEqual(self.parent.communicate(), ("", ""))
        self.assertEqual(self.parent.returncode, -signal.SIGINT)
        self.assertTrue(wait_for(lambda: not is_running(self.worker)))
        self.assertEqual(set(self.scratch.rglob("*")), before)
