"""The cache saves work and never changes a result."""

import os
import random
import re
import shutil
import subprocess
import time
from pathlib import Path

from support import SSALINT, ProjectTest

DIVIDES = '#include "number.h"\nint f(int a) { return a / NUMBER; }\n'


class CacheTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.cache = self.scratch / "cache" / "ssalint"

    def work(self, *arguments, program=SSALINT, **options):
        """Returns the report, the number of files parsed and the number of functions analysed."""
        time.sleep(0.02)  # A file that is younger than a tick of the clock is not stored.
        result = self.run_program(program, "--stats", *arguments, **options)
        counts = re.findall(r"(\d+) +(?:files parsed|functions analysed)", result.stderr)
        return result.stdout, *map(int, counts)

    def assert_finds(self, is_expected, *arguments, **options):
        report = self.work(*arguments, **options)[0]
        self.assertEqual("[division-by-zero]" in report, is_expected, report)

    def entries(self):
        return sorted(path for path in self.cache.rglob("*") if path.is_file())


class Reuse(CacheTest):
    def setUp(self):
        super().setUp()
        self.write("low.c", "int low(int a) { return a + 1; }\nint other(int a) { return a * 2; }\n")
        self.write("high.c", "int low(int);\nint high(int a) { return low(a); }\nint bad(int a) { return a / 0; }\n")
        self.report = self.work()[0]
        self.assertIn("[division-by-zero]", self.report)

    def test_a_second_run_does_no_work(self):
        self.assertEqual(self.work(), (self.report, 0, 0))

    def test_a_function_that_only_moves_is_not_analysed(self):
        self.write("low.c", "int fresh(void) { return 1; }\n\n" + (self.root / "low.c").read_text())
        self.assertEqual(self.work(), (self.report, 1, 1))

    def test_a_finding_moves_with_its_function(self):
        self.write("high.c", "/* one */\n" + (self.root / "high.c").read_text())
        report = self.work("--no-cache")[0]
        self.assertIn("high.c:4:", report)
        self.assertEqual(self.work(), (report, 1, 0))

    def test_each_step_moves_with_the_function_that_it_lies_in(self):
        callee, caller = "int get(int *p) {\n    return *p;\n}\n", "int use(void) {\n    return get(0);\n}\n"
        self.write("both.c", callee + caller)
        self.work()
        self.write("both.c", "//\n" + callee + "\n\n" + caller)
        report = self.work("--no-cache")[0]
        self.assertRegex(report, r"(?s)both.c:8:.*both.c:3:")
        self.assertEqual(self.work(), (report, 1, 0))

    def test_an_edit_reaches_the_callers_and_no_further(self):
        self.write("low.c", "int low(int a) { return a & 1; }\nint other(int a) { return a * 2; }\n")
        self.assertEqual(self.work(), (self.report, 1, 2))

    def test_it_hits_beside_a_fresh_checkout(self):
        self.write("include/number.h", "#define NUMBER 0\n")
        self.write("named.c", DIVIDES + "const char *name(void) { return __FILE__; }\n")
        report = self.work("--", f"-I{self.root}/include")[0]
        checkout = shutil.copytree(self.root, self.scratch / "elsewhere" / "checkout", copy_function=shutil.copy)
        shutil.rmtree(self.root)
        self.assertEqual(self.work("--", f"-I{checkout}/include", cwd=checkout), (report, 0, 0))

    def test_no_cache_neither_reads_nor_writes(self):
        self.assertEqual(self.work("--no-cache"), (self.report, 2, 4))
        shutil.rmtree(self.cache)
        self.work("--no-cache")
        self.assertFalse(self.cache.exists())

    def test_damaged_entries_are_replaced(self):
        damages = [
            lambda data, other: data[: len(data) // 2],
            lambda data, other: data[:-20] + bytes([data[-20] ^ 1]) + data[-19:],
            lambda data, other: b"",
            lambda data, other: other,
        ]
        for damage in damages:
            contents = [path.read_bytes() for path in self.entries()]
            for index, path in enumerate(self.entries()):
                path.write_bytes(damage(contents[index], contents[index - 1]))
            self.assertEqual(self.work(), (self.report, 2, 4))
        self.assertEqual(self.work(), (self.report, 0, 0))

    def test_a_folder_that_cannot_be_written_costs_only_time(self):
        blocked = self.write("a-file", "") / "cache"
        self.assertEqual(self.work("--cache-dir", blocked, status=1), (self.report, 2, 4))

    def test_a_full_disk_leaves_no_partial_entry(self):
        shutil.rmtree(self.cache)
        result = self.run_program("sh", "-c", 'ulimit -f 0; exec "$0"', SSALINT, status=1)
        self.assertEqual(result.stdout, self.report)
        self.assertEqual(self.entries(), [])

    def test_what_a_killed_run_leaves_is_harmless(self):
        for path in self.entries()[::2]:
            path.rename(f"{path}.a1B2c3").write_bytes(b"half")
        self.assertEqual(self.work()[0], self.report)
        self.assertEqual(self.work(), (self.report, 0, 0))

    def test_another_build_of_ssalint_uses_nothing(self):
        identity = re.search(rb"[0-9a-f]{16}", self.entries()[0].read_bytes())[0]
        other = Path(shutil.copy(SSALINT, self.scratch))
        other.write_bytes(other.read_bytes().replace(identity, b"0" * 16))
        self.assertEqual(self.work(program=other), (self.report, 2, 4))

    def test_runs_may_share_the_folder(self):
        shutil.rmtree(self.cache)
        options = dict(cwd=self.root, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        runs = [subprocess.Popen([SSALINT], **options) for _ in range(4)]
        self.assertEqual([run.communicate()[0] for run in runs], [self.report] * 4)
        self.assertEqual(self.work(), (self.report, 0, 0))


class Changes(CacheTest):
    def setUp(self):
        super().setUp()
        self.write("src/a.c", DIVIDES)
        self.header = self.write("second/number.h", "#ifndef NUMBER\n#define NUMBER 1\n#endif\n")
        self.flags = ("--", "-Ifirst", "-Isecond")
        self.assert_finds(False, *self.flags)
        self.assertEqual(self.work(*self.flags)[1], 0)

    def test_a_header_that_keeps_its_size_and_time(self):
        before = self.header.stat()
        self.header.write_text(self.header.read_text().replace("1", "0"))
        os.utime(self.header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assert_finds(True, *self.flags)

    def test_a_header_that_shadows_another(self):
        for folder in ("first", "src"):
            shadow = self.write(f"{folder}/number.h", "#define NUMBER 0\n")
            self.assert_finds(True, *self.flags)
            shadow.unlink()
            self.assert_finds(False, *self.flags)

    def test_a_header_that_is_only_asked_about(self):
        self.header.write_text("#if __has_include(<zero.h>)\n#define NUMBER 0\n#else\n#define NUMBER 1\n#endif\n")
        self.assert_finds(False, *self.flags)
        self.write("first/zero.h", "")
        self.assert_finds(True, *self.flags)

    def test_a_missing_header_that_appears(self):
        self.header.unlink()
        self.work(*self.flags, status=2)
        self.work(*self.flags, status=2)
        self.header.write_text("#define NUMBER 0\n")
        self.assert_finds(True, *self.flags, status=1)

    def test_flags(self):
        self.assert_finds(True, *self.flags, "-DNUMBER=0")

    def test_the_configuration(self):
        zero = "flags: [-DNUMBER=0]\n"
        for text, is_found in ((zero + "checks: {division-by-zero: off}\n", False), (zero, True), ("", False)):
            self.write(".ssalint.yaml", text)
            self.assert_finds(is_found, *self.flags)

    def test_models(self):
        self.write("src/a.c", "int parts(void);\nint f(int a) { return a / parts(); }\n")
        for result in (1, 0, 1):
            self.write(".ssalint.yaml", f'models: ["parts(): returns {result}"]\n')
            self.assert_finds(result == 0)

    def test_the_search_path_in_the_environment(self):
        self.header.unlink()
        for number in (1, 0):
            header = self.write(f"../outside{number}/number.h", f"#define NUMBER {number}\n")
            self.assert_finds(number == 0, env={"CPATH": str(header.parent.resolve())})

    def test_a_write_to_a_global_in_another_file(self):
        self.write("src/a.c", "int divisor;\nint main(int a, char **b) { return a / divisor; }\n")
        self.write("src/b.c", "extern int divisor;\nint get(void) { return divisor; }\n")
        self.assertEqual(self.work()[0], self.work("--no-cache")[0])
        self.write("src/b.c", "extern int divisor;\nvoid set(int a) { divisor = a; }\n")
        self.assert_finds(False)


class RandomProject:
    """Functions that call each other across files, most of which have a defect for some choice of their callee."""

    FILES, FUNCTIONS = 4, 24
    # The first third of the functions are causes, the second pass them on, and the last suffer them.
    BODIES = [
        [
            "return {number};",
            "return LIMIT;",
            "return shared;",
            "return *p;",
            "free(p);\nreturn {number};",
            "if (*p)\n    abort();\nreturn helper(p);",
        ],
        [
            "return {cause}(p);",
            "return {cause}(p) * {number};",
            "return p ? {cause}(p) : {any}(p);",
            "return hook(p);",
            "hook = {cause};\nreturn {cause}(p);",
            "shared = {number};\nreturn {cause}(p);",
        ],
        [
            "return 10 / {callee}(p);",
            "return {callee}(0);",
            "{callee}(p);\nreturn *p;",
            "if ({callee}(p) == {number})\n    return 1;\nreturn 0;",
        ],
    ]

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.limit = 0
        self.padding = [0] * self.FUNCTIONS
        self.homes = [self.random.randrange(self.FILES) for _ in self.padding]
        self.bodies = [self.body(index) for index in range(self.FUNCTIONS)]

    def body(self, index):
        third = self.FUNCTIONS // 3
        limits = {"cause": third, "callee": 2 * third, "any": self.FUNCTIONS}
        callees = {role: f"f{self.random.randrange(limit)}" for role, limit in limits.items()}
        return self.random.choice(self.BODIES[index // third]).format(number=self.random.randrange(2), **callees)

    def edit(self):
        index, kind = self.random.randrange(self.FUNCTIONS), self.random.randrange(8)
        if kind == 0:
            self.limit ^= 1
        elif kind == 1:
            self.homes[index] = self.random.randrange(self.FILES)
        elif kind <= 3:
            self.padding[index] = self.random.randrange(4)
        else:
            self.bodies[index] = self.body(index)

    def files(self):
        header = f"#define LIMIT {self.limit}\nvoid free(void *), abort(void);\nextern int shared, (*hook)(int *);\n"
        header += "".join(f"int f{index}(int *p);\n" for index in range(self.FUNCTIONS))
        files = {"all.h": header + "static inline int helper(int *p) { return *p / (LIMIT + 1); }\n"}
        files |= {f"{home}.c": '#include "all.h"\n' for home in range(self.FILES)}
        files["0.c"] += "int shared, (*hook)(int *);\n"
        for index, body in enumerate(self.bodies):
            files[f"{self.homes[index]}.c"] += "\n" * self.padding[index] + f"int f{index}(int *p) {{\n{body}\n}}\n"
        return files


class RandomEdits(CacheTest):
    def test_each_report_is_that_of_a_run_without_the_cache(self):
        reports, parsed = set(), 0
        for seed in range(int(os.environ.get("SSALINT_SEEDS", 2))):
            project = RandomProject(seed)
            for step in range(15):
                for name, text in project.files().items():
                    self.write(name, text)
                report, files, _ = self.work()
                self.assertEqual(report, self.ssalint("--no-cache", "-j", "1").stdout, f"seed {seed}, step {step}")
                reports.add(report)
                parsed += files
                project.edit()
        self.assertGreater(len(reports), 10)
        self.assertLess(parsed, (seed + 1) * 15 * RandomProject.FILES / 2)
