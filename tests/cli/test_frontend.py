"""What the front end takes, from K&R to C23, what an error costs, and its limits."""

import os
import random
import time
import unittest

from support import Finding, ProjectTest

# A defect for the end of a function, which shows that the function was analysed.
DEFECT = "int witness = 1; if (witness == 2) return 7; return 0;"
OTHER_FILE = f"int other(void) {{ {DEFECT} }}\n"
OTHER_FINDING = Finding("other.c", 1, "constant-condition")


class Dialects(ProjectTest):
    def assert_analysed(self, declarations, body, *flags):
        self.write("a.c", f"{declarations}\nint run(int n) {{ {body}\n{DEFECT} }}\n".encode())
        line = declarations.count("\n") + body.count("\n") + 3
        findings = self.findings("--no-cache", "--checks", "constant-condition", "a.c", "--", *flags)
        self.assertEqual(findings, [Finding("a.c", line, "constant-condition")])

    def test_traditional_c(self):
        old = "static count; twice(c, f) char c; float f; { register i = c; return i + f; } none() { return; }"
        self.assert_analysed(old, "undeclared(n, 1.5f); twice(1, 2.0); count = &n; none(1);", "-std=c89")

    def test_forced_macros_do_not_reach_the_questions_about_the_target(self):
        self.write("settings.h", "#define int_size 4\n")
        self.assert_analysed("", "n = int_size;", "-imacros", "settings.h")

    def test_a_pragma_cannot_make_a_warning_an_error(self):
        self.assert_analysed('#pragma GCC diagnostic error "-Wunused-variable"', "int unused;")

    def test_c23(self):
        self.write("data.bin", b"\x01\x02")
        declarations = """
            enum small : unsigned char { ONE = 1 };
            constexpr int limit = 1'000;
            static const unsigned char data[] = {
            #embed "data.bin"
            };
            [[noreturn]] void stop(void);
            [[nodiscard]] static int unnamed(int, ...) { return 0b11; }
            static_assert(limit > 0);
        """
        body = """
            auto copy = n; typeof_unqual(copy) other = {}; bool flag = true; int *none = nullptr;
            unsigned _BitInt(7) small = 3uwb; _BitInt(200) huge = n; huge *= huge; char varying[n] = {};
            unsigned char local[] = {
            #embed "data.bin"
            };
            switch (n) { case ONE: n++; [[fallthrough]]; default: int late = n; end: }
            n = unnamed(data[1], local[0], other, flag, none, small, (int)huge, varying, u8'a', limit);
        """
        self.assert_analysed(declarations, body, "-std=c23")

    def test_embedded_bytes_are_not_taken_for_zeros(self):
        self.write("data.bin", b"\x01\x02\x03")
        array = 'const int NAME[] = {\n#embed "data.bin"\n};\n'
        body = f"{array.replace('NAME', 'local')} return n / local[2] + n / global[2];"
        self.write("a.c", f"static {array.replace('NAME', 'global')} int run(int n) {{ {body} }}")
        self.assertEqual(self.findings("--no-cache", "a.c", "--", "-std=c23"), [])

    def test_a_static_object_may_copy_a_constant(self):
        self.write("a.c", """
            struct unit { const char *name; int scale; };
            static const struct unit metre = {"m", 1};
            static const struct unit units[] = {metre, metre}, usual = metre;
            static const char *const names[] = {metre.name};
            int scaled(int n) { return n / units[1].scale + n / usual.scale + *names[0]; }
            int wrong(int n) { static const struct unit own[] = {metre}; int zero = 0; return own[n].scale / zero; }
            """)
        self.assertEqual(self.findings(), [("a.c", 6, "division-by-zero")])

    def test_gnu_extensions(self):
        declarations = """
            typedef int quad __attribute__((vector_size(16)));
            struct empty {};
            enum later;
            void take(enum later *);
            static const quad ones = {1, 1, 1, 1};
            static __thread int own;
        """
        body = """
            __label__ again; __auto_type sum = ones + n; struct empty nothing; _Complex int gauss = 1 + 2i;
            again: sum = __builtin_shufflevector(sum, ones, 0, 1, 4, 5) > ones;
            __asm__ goto("" : : "r"(n) : : again);
            own = sum[0] + __real__ gauss + (n ?: 1) + sizeof nothing + (long)__builtin_return_address(0);
        """
        self.assert_analysed(declarations, body)

    def test_a_selection_that_cannot_be_made_out_costs_no_function(self):
        body = "int table[_Generic(1, int: 2, default: 3)] = {0}; n = _Generic(n, int: table[0], default: n);"
        self.assert_analysed("", body)

    def test_other_targets(self):
        body = "struct { unsigned a : 3, b : 9; } bits = {1, 2}; long double real = n; n = bits.b + real;"
        for target in ("i686-linux-gnu", "powerpc64-linux-gnu", "arm-none-eabi", "avr", "x86_64-w64-mingw32"):
            with self.subTest(target):
                self.assert_analysed("", body, f"--target={target}")

    def test_many_cases_in_a_row(self):
        cases = "".join(f"case {number}:" for number in range(25_000))
        self.assert_analysed("", f"switch (n) {{ {cases} return 1; }}")


class Layouts(ProjectTest):
    """The front end works out the offsets of a plain record itself, and asks Clang if it has an attribute."""

    WIDTHS = {"_Bool": 1, "char": 8, "short": 16, "int": 16, "long": 32, "long long": 64}
    FLAGS = [
        "--target=x86_64-linux-gnu", "--target=i386-linux-gnu", "--target=arm-none-eabi", "--target=powerpc-linux-gnu",
        "--target=x86_64-windows-gnu", "--target=armv7-apple-ios", "--target=avr", "--target=msp430",
        "-fpack-struct=2", "-fpack-struct=8", "-mms-bitfields",
    ]

    def record(self, chance, name):
        members, values = ["char first;"], ["1"]
        for index in range(chance.randint(1, 7)):
            kind, widest = chance.choice(list(self.WIDTHS.items()))
            width = chance.randint(1, widest)
            member = chance.choice([f"m{index}", f":{width}", ":0", *3 * [f"m{index}:{width}"]])
            members.append(f"unsigned {kind} {member};".replace("unsigned _Bool", "_Bool"))
            values += ["1"] * member.startswith("m")
        return f"struct MARK {name} {{ {' '.join(members)} }} {name} = {{{', '.join(values)}}};\n"

    def module(self, *flags):
        """Returns the compiled module, which holds the bytes of each initializer."""
        self.ssalint("compile", "a.c", "-o", "a.ssa", "--", *flags, status=0)
        return (self.root / "a.ssa").read_bytes()

    def test_bit_fields_lie_where_clang_puts_them(self):
        chance = random.Random(1)
        self.write("a.c", "".join(self.record(chance, f"r{index}") for index in range(300)))
        for flag in self.FLAGS:
            self.assertEqual(self.module(flag, "-DMARK="), self.module(flag, "-DMARK=__attribute__((unused))"), flag)


class Errors(ProjectTest):
    def test_an_error_costs_only_the_functions_that_it_touches(self):
        broken = {
            "statement": "int broken(void) { unknown = 1; return 0; }",
            "field": "struct s { unknown_t field; int other; };\nint broken(struct s *p) { return p->other; }",
            "enumeration": "int broken(enum unknown kind) { return kind; }",
        }
        for name, text in broken.items():
            with self.subTest(name):
                self.write("other.c", OTHER_FILE + text)
                self.assertIn("(not analysed: broken)", self.ssalint("--no-cache", status=2).stderr)
                self.assertEqual(self.findings("--no-cache", status=2), [OTHER_FINDING])

    def test_a_macro_from_a_missing_header_is_not_taken_for_a_function(self):
        code = "int sized(void) { int size = 0; ADD_SIZE(size, 4); return 8 / size; }\n"
        self.write("other.c", f'{OTHER_FILE}#include "missing.h"\n{code}')
        self.assertIn("(not analysed: sized)", self.ssalint("--no-cache", status=2).stderr)
        self.assertEqual(self.findings("--no-cache", status=2), [OTHER_FINDING])

    def test_an_error_in_a_system_function_counts_only_if_it_is_used(self):
        self.write("sdk/chip.h", 'static inline void reset(void) { __asm__("" : : "no such constraint"(1)); }\n')
        for body, status in (("", 0), ("reset();", 2)):
            self.write("a.c", f"#include <chip.h>\nvoid run(void) {{ {body} }}\n")
            self.ssalint("--no-cache", "a.c", "--", "-isystem", "sdk", status=status)


class Headers(ProjectTest):
    def finds(self, status):
        time.sleep(0.02)  # A file that has only just changed is not cached.
        return self.findings("a.c", "--", "-Ifirst", "-Isecond", status=status)

    def test_the_cache_sees_a_header_appear_where_one_was_looked_for(self):
        self.write("a.c", '#include "lib/zero.h"\nint run(unsigned n) { return n < ZERO; }\n')
        self.assertEqual(self.finds(2), [])
        asks = "#if __has_include(<more.h>)\n#include <more.h>\n#endif\nenum { ZERO = sizeof(int) };\n"
        self.write("second/lib/zero.h", asks)
        self.assertEqual(self.finds(0), [])
        self.write("first/more.h", "#error\n")
        self.assertEqual(self.finds(2), [])
        self.write("first/lib/zero.h", "enum { ZERO };\n")
        self.assertEqual(self.finds(1), [Finding("a.c", 2, "constant-condition")])


class SharedOpenings(ProjectTest):
    """From the third file on, directives that files open with are compiled once."""

    NAMES = [f"part{number}.c" for number in range(5)]

    def write_parts(self, header, code, opening='/* About it. */\n#define STEP 2\n#include "shared.h"'):
        self.write("shared.h", header)
        for number, name in enumerate(self.NAMES):
            self.write(name, f"{opening}\n{code.replace('NUMBER', str(number))}\n")

    def assert_each_has(self, line, check, *arguments):
        expected = [Finding(name, line, check) for name in self.NAMES]
        self.assertEqual(self.findings("-j", "1", *arguments), expected)

    def test_macros_types_and_inline_functions_reach_each_file(self):
        header = "#undef STEP\n#define STEP 0\nstruct s { int n; };\nstatic inline int zero(void) { return STEP; }\n"
        self.write_parts(header, "int runNUMBER(struct s *p) { return p->n / (zero() + STEP); }")
        self.assert_each_has(4, "division-by-zero")

    def test_assertions_stay_live(self):
        code = "int runNUMBER(int n) { int d = n > 0; assert(n > 0); int e = 0; return 1 / d\n+ 1 / e; }"
        self.write_parts("#include <assert.h>\n", code, '#define NDEBUG\n#include "shared.h"')
        self.assert_each_has(4, "division-by-zero")

    def test_a_cleanup_function_in_the_header(self):
        header = "#include <stdlib.h>\nstatic inline void drop(char **p) { free(*p); }\n"
        code = "void runNUMBER(void) { char *p __attribute__((cleanup(drop))) = malloc(1); free(p); }"
        self.write_parts(header, code)
        self.assert_each_has(4, "double-free")

    def test_a_definition_in_the_header_belongs_to_each_file(self):
        header = "static int own(void);\n__attribute__((used)) static int unnamed(int n) { return n / own(); }\n"
        self.write_parts(header, "static int own(void) { return 4 - NUMBER; }")
        self.assertEqual(self.findings("-j", "1"), [Finding("shared.h", 2, "division-by-zero")])

    def test_an_error_costs_its_own_file_and_is_placed_there(self):
        self.write_parts("enum { ZERO };\n", "int runNUMBER(int n) { return n / ZERO; }")
        self.write("part3.c", '#define STEP 2\n#include "shared.h"\nint broken(void) { return unknown; }\n')
        self.assertIn("part3.c:3:27: use of undeclared", self.ssalint("-j", "1", status=2).stderr)
        self.assertEqual(len(self.findings("-j", "1", "--no-cache", status=2)), 4)

    def test_the_cache_follows_shared_and_own_headers(self):
        self.write_parts("", 'extern int x;\n#include "own.h"\nint runNUMBER(int n) { return n / (FIRST * SECOND); }')
        for first, second in ((1, 1), (0, 1), (1, 1), (1, 0)):
            self.write("shared.h", f"enum {{ FIRST = {first} }};\n")
            self.write("own.h", f"enum {{ SECOND = {second} }};\n")
            time.sleep(0.02)
            self.assertEqual(len(self.findings("-j", "1")), 0 if first and second else 5)


class Limits(ProjectTest):
    def assert_refused(self, reason):
        self.write("other.c", OTHER_FILE)
        result = self.ssalint("--no-cache", "bad.c", "other.c", status=2)
        self.assertRegex(result.stderr, rf"bad\.c.*{reason}")
        self.assertIn("other.c:1:", result.stdout)

    def refuse(self, text, reason):
        with self.subTest(text[:40]):
            self.write("bad.c", text.encode())
            self.assert_refused(reason)

    def test_nested_operators(self):
        count = 200_000
        for operators in ("!" * count, "(int)" * count, "a + " * count, "a ? a : " * count, "sizeof " * count):
            self.refuse(f"int f(int a) {{ return {operators} a; }}", "limit of 30000 characters")
        self.refuse(f"int f(int a) {{ return {'a, ' * 25_000} a; }}", "nest deeper than the limit of 20000")

    def test_nested_statements(self):
        count = 50_000
        self.refuse(f"void f(void) {'{' * count}{'}' * count}", "brackets nest deeper than the limit of 1024")
        for statements in ("if (a) " * count, "while (a) " * count, "if (a) { a--; } else " * count):
            self.refuse(f"void f(int a) {{ {statements} a++; }}", "nest deeper than the limit of 20000")

    def test_long_flat_code_is_within_the_limits(self):
        statements = "if (n > 0) { n -= 2; } else n += 3;\n" * 21_000
        definitions = "".join(f"#define N{i} (1 << 2 | -{i})\n" for i in range(10_000))
        self.write("a.c", f"{definitions}int t[] = {{{'-1, ' * 40_000}}};\nint f(int n) {{{statements}return n;}}")
        self.ssalint("--no-cache", "--checks", "unreachable-code", status=0)

    def test_a_file_that_includes_itself(self):
        self.refuse('#include "bad.c"\n', "limit of 200; does a file include itself")

    def test_a_macro_that_doubles(self):
        macros = "#define M0 1\n" + "".join(f"#define M{i + 1} M{i} + M{i}\n" for i in range(40))
        self.refuse(f"{macros}int sum = M40;\n", "'M40' expands to more than the limit")
        self.write("bad.c", f"{macros}int sum = M4;\n")
        self.ssalint("--no-cache", "bad.c", status=0)

    def test_a_terabyte_array(self):
        self.refuse("char huge[1ULL << 40];\n", "'huge' is larger than the limit of 64 GiB")
        self.refuse("int f(void) { char huge[1ULL << 40] = {1}; return huge[5]; }\n", "limit of 64 GiB")

    def test_a_file_that_is_too_large(self):
        os.truncate(self.write("bad.c", ""), 129 << 20)
        self.assert_refused("larger than the limit of 128 MiB")

    def test_a_binary_file(self):
        self.write("bad.c", bytes(range(256)) * 8 + bytes(100))
        self.assert_refused("binary data")

    def test_a_named_pipe(self):
        os.mkfifo(self.root / "bad.c")
        self.assert_refused("not a regular file")

    def test_a_loop_of_symbolic_links(self):
        (self.root / "bad.c").symlink_to("bad.c")
        self.assert_refused("symbolic links")


if __name__ == "__main__":
    unittest.main()
