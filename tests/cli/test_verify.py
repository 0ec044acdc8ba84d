"""The commands `ssalint asm` and `ssalint verify`."""

import os
import re
import signal
import subprocess

from support import SSALINT, ProjectTest
from test_validation import native_only

# cc is given a macro that the front end is not, which stands in for a fault of ssalint's.
DIVERGING_CC = '#!/bin/sh\nPATH=${PATH#*:} exec cc -DONLY_CC=1 "$@"\n'

# Facts hold only on runs without undefined behaviour, so this overflow breaks one.
OVERFLOWING = """
    int main(int argc, char **argv) {
        if (argc < 0)
            return 0;
        int sum = argc + 2147483647;
        return sum > 0;
    }
"""


class VerifyTest(ProjectTest):
    def diverge(self):
        self.write("bin/cc", DIVERGING_CC).chmod(0o755)
        self.environment["PATH"] = f"{self.root / 'bin'}:{os.environ['PATH']}"


@native_only
class Asm(ProjectTest):
    def test_the_output_links_with_no_library_and_takes_flags(self):
        self.write("a.c", "int main(void) { __int128 n = STATUS; return n * n / n; }")
        self.write("a.s", self.ssalint("asm", "a.c", "--", "-DSTATUS=7", status=0).stdout)
        self.run_program("cc", "a.s", status=0)
        self.run_program("./a.out", status=7)

    def test_a_failed_check_names_the_line_and_the_fact(self):
        self.write("a.c", OVERFLOWING)
        self.ssalint("asm", "--check-facts", "a.c", "-o", "a.s", status=0)
        self.run_program("cc", "a.s", status=0)
        result = self.run_program("./a.out", status=-signal.SIGABRT)
        fact = r"'argc \+ 2147483647' is 2147483647"
        self.assertRegex(result.stderr, rf"^/.*/a\.c:4:\d+: ssalint: wrong fact in 'main': {fact}\n$")

    def test_what_cannot_be_emitted_is_refused_by_name_and_place(self):
        self.write("a.c", """
            typedef int four __attribute__((vector_size(16)));
            void wait_a_little(void) { __asm__("pause"); }
            void twice(four *v) { *v += *v; }
            four same(four v) { return v; }
            static void unused(void) { __asm__("hlt"); }
        """)
        errors = self.ssalint("asm", "a.c", "-o", "a.s", status=2).stderr
        self.assertRegex(errors, r"a\.c:2:28: error: .*'wait_a_little'.* inline assembly")
        self.assertRegex(errors, r"a\.c:3:\d+: error: .*'twice'.* vector")
        self.assertRegex(errors, r"a\.c:4:\d+: error: .*'same'.* vector")
        self.assertNotIn("unused", errors)
        self.assertFalse((self.root / "a.s").exists())

    def test_what_the_ir_leaves_out_is_refused_but_does_not_hinder_a_lint(self):
        for source, what in (
            ('__asm__(".text");', "assembly at file scope"),
            ('static int entry __attribute__((used, section("table"))) = 1;', "'section'"),
            ("__attribute__((constructor(200))) static void early(void) {}", "priority"),
            ('static void *pick(void) { return 0; } void f(void) __attribute__((ifunc("pick")));', "'ifunc'"),
            ("__attribute__((ms_abi)) int f(int n) { return n; }", "calling convention"),
            ("int f(int (__attribute__((ms_abi)) *g)(int)) { return g(1); }", "calling convention"),
        ):
            with self.subTest(source):
                self.write("a.c", f";\n{source}\n")
                self.assertRegex(self.ssalint("asm", "a.c", status=2).stderr, rf"^a\.c:2:\d+: error: .*{what}.*\n$")
                self.assertEqual(self.findings("a.c"), [])

    def test_bad_input_is_an_error(self):
        self.write("a.c", "int f(void) { return 1; }")
        self.write("broken.c", "int f(void) { return missing; }")
        self.assertIn("broken.c:1:22: error", self.ssalint("asm", "broken.c", status=2).stderr)
        self.assertIn("absent.c", self.ssalint("asm", "absent.c", status=2).stderr)
        self.assertIn("x86-64 Linux", self.ssalint("asm", "a.c", "--", "--target=aarch64-linux-gnu", status=2).stderr)
        self.assertIn("name one source", self.ssalint("asm", status=2).stderr)

    def test_the_help_says_what_runs(self):
        self.assertIn("runs your code", self.ssalint("asm", "--help", status=0).stdout)
        self.assertIn("RUNS YOUR CODE", self.ssalint("verify", "--help", status=0).stdout)


@native_only
class Programs(VerifyTest):
    def test_both_builds_get_the_arguments_and_the_input(self):
        self.write("count.c", "int getchar(void); int count(void) { int n = 0; while (getchar() >= 0) n++; return n; }")
        self.write("main.c", """
            #include <stdio.h>
            int count(void);
            int main(int argc, char **argv) { fprintf(stderr, "%s", argv[0]); puts(argv[argc - 1]); return count(); }
        """)
        self.write("input", "abc")
        command = ("verify", "main.c", "count.c", "--arg", "x", "--arg", "two words")
        expected = "The builds agree: each wrote 17 bytes and exited with status {}.\n"
        self.assertEqual(self.ssalint(*command, "--input", "input", status=0).stdout, expected.format(3))
        self.assertEqual(self.ssalint(*command, stdin="12345", status=0).stdout, expected.format(5))

    def test_a_difference_is_narrowed_to_a_static_function(self):
        self.diverge()
        self.write("main.c", '#include <stdio.h>\nint total(void);\nint main(void) { printf("a\\n%d\\n", total()); }')
        self.write("total.c", """
            static int sum;
            static void first(void) { static int n = 3; sum += n++; }
            static void second(void) {
            #ifdef ONLY_CC
                sum++;
            #endif
            }
            static void third(void) { static int n = 5; sum *= n++; }
            int total(void) { first(), second(), third(); return sum; }
        """)
        report = self.ssalint("verify", "main.c", "total.c", status=1).stdout
        self.assertRegex(report, r"Standard output differs at line 2, byte 1:\n +cc: +20\n +ssalint: +15\n")
        self.assertIn("function 'second' (total.c:3)", report)

    def test_a_difference_in_data_is_told_apart(self):
        self.diverge()
        self.write("a.c", "#ifndef ONLY_CC\n#define ONLY_CC 0\n#endif\nint n = ONLY_CC;\nint main(void) { return n; }")
        report = self.ssalint("verify", "a.c", status=1).stdout
        self.assertIn("cc's build exited with status 1, and ssalint's exited with status 0", report)
        self.assertIn("initializers", report)

    def test_a_wrong_fact_is_a_difference(self):
        self.write("a.c", OVERFLOWING)
        self.assertRegex(self.ssalint("verify", "a.c", status=1).stdout, r"a\.c:4:\d+: ssalint: wrong fact in 'main'")

    def test_it_cannot_tell(self):
        for body, reason in (
            ("for (;;) {}", "did not end within 2 s"),
            ("return *(volatile int *)0;", "signal 11"),
            ('printf("%d", getpid());', "differ from each other"),
            ("int absent(void); return absent();", "absent"),
        ):
            with self.subTest(body):
                self.write("a.c", f"#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ {body} }}")
                result = self.ssalint("verify", "--timeout", "2", "a.c", status=2)
                self.assertIn(reason, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_a_failure_of_cc_is_told_once(self):
        self.diverge()
        self.write("main.c", "int main(void) { return 0; }")
        sources = [self.write(f"{n}.c", "#ifdef ONLY_CC\n#error broken\n#endif\n") for n in range(5)]
        errors = self.ssalint("verify", "main.c", *sources, status=2).stderr
        self.assertIn("0.c:2:2: error", errors)
        self.assertEqual(errors.count("cc exited with status 1"), 1)

    def test_wrong_usage(self):
        self.write("a.c", "int f(void) { return 1; }")
        self.assertIn("--function", self.ssalint("verify", "a.c", status=2).stderr)
        self.assertIn("--timeout", self.ssalint("verify", "--timeout", "0", "a.c", status=2).stderr)
        self.assertIn("absent", self.ssalint("verify", "--input", "absent", "a.c", status=2).stderr)
        self.assertIn("no file defines", self.ssalint("verify", "--function", "g", "a.c", status=2).stderr)

    def test_an_interrupt_leaves_no_process_and_no_file(self):
        self.write("a.c", """
            #include <stdio.h>
            #include <unistd.h>
            int main(void) { FILE *f = fopen("started", "w"); fprintf(f, "%d", getpid()); fclose(f); pause(); }
        """)
        os.mkfifo(self.root / "started")
        temporary = self.scratch / "tmp"
        temporary.mkdir()
        environment = self.environment | {"TMPDIR": str(temporary)}
        command = [SSALINT, "verify", "a.c"]
        with subprocess.Popen(command, cwd=self.root, env=environment, stdin=subprocess.DEVNULL) as run:
            program = int((self.root / "started").read_text())
            run.terminate()
            self.assertEqual(run.wait(), -signal.SIGTERM)
        self.assertRaises(ProcessLookupError, os.kill, program, 0)
        self.assertEqual(list(temporary.iterdir()), [])


@native_only
class Functions(VerifyTest):
    def verify(self, source, status):
        self.write("a.c", source)
        return self.ssalint("verify", "--function", "f", "--inputs", "60", "a.c", status=status)

    def counts(self, source):
        match = re.search(r"agree: (\d+) inputs? compared, (\d+) left out", self.verify(source, 0).stdout)
        return int(match[1]), int(match[2])

    def test_scalars_and_structs_by_value(self):
        compared, left_out = self.counts("""
            typedef struct { unsigned char tag; double weight; unsigned bits : 3; } item;
            int elsewhere(void);
            int main(void) { return elsewhere(); }
            static inline item f(item a, _Bool flag, float scale, unsigned long n) {
                return (item){a.tag + flag, a.weight * scale, n % 7 + a.bits};
            }
        """)
        self.assertEqual((compared, left_out), (60, 0))

    def test_strings_lists_and_memory_that_changes_hands(self):
        compared, _ = self.counts("""
            #include <stdlib.h>
            #include <string.h>
            struct node { struct node *next; char *name; };
            static size_t longest;
            char *f(struct node *list, char *spare) {
                for (; list; list = list->next)
                    if (list->name && strlen(list->name) > longest)
                        longest = strlen(list->name);
                char *copy = strdup(spare);
                free(spare);
                return copy;
            }
        """)
        self.assertGreater(compared, 30)

    def test_a_file_with_enums_and_with_functions_that_nothing_defines(self):
        compared, left_out = self.counts("""
            enum mode { QUIET, LOUD };
            int elsewhere(void);
            __attribute__((visibility("hidden"))) int hidden(void);
            int g(void) { return hidden(); }
            int (*hook)(void);
            int f(unsigned long n) { hook = elsewhere; return n % 2 == LOUD; }
        """)
        self.assertGreater(compared, 10)
        self.assertEqual(left_out, 0)

    def test_inputs_with_undefined_behaviour_are_left_out(self):
        for source in (
            "int f(int a, int b) { return a * b + 100 / b; }",
            "int f(const int *p, unsigned char n) { return p[n]; }",
            "int f(int a) { int unset; if (a > 3) unset = a; return unset; }",
        ):
            with self.subTest(source):
                compared, left_out = self.counts(source)
                self.assertGreater(compared, 0)
                self.assertGreater(left_out, 0)

    def test_the_code_may_use_the_names_of_the_driver(self):
        self.verify("int subject; int fill(int n) { return n / 2; } int f(int n) { return subject = fill(n); }", 0)

    def test_none_compared_is_no_pass(self):
        self.assertIn("0 inputs compared", self.verify("int f(int a) { return a / (a - a); }", 2).stderr)

    def test_differences_in_results_and_in_written_memory(self):
        self.diverge()
        prelude = "#ifndef ONLY_CC\n#define ONLY_CC 0\n#endif\n"
        for source, place in (
            ("int f(int n) { return ONLY_CC && n < -2147483647; }", "given n = -2147483648\n.*\n +cc: +result = 1"),
            ("void f(short *out) { out[1] ^= ONLY_CC; }", "cc: +buffer1 = "),
            ("static int calls; void f(void) { calls += ONLY_CC; }", "cc: +calls = 1\n +ssalint: +calls = 0"),
        ):
            with self.subTest(source):
                self.assertRegex(self.verify(prelude + source, 1).stdout, place)
