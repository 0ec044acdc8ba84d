"""What a finding says about its cause, and the build settings that must not change it."""

from support import ProjectTest


class Witnesses(ProjectTest):
    def witness(self, check):
        """Returns the only finding's message, and its steps as (file, line, text)."""
        (result,) = self.sarif()["runs"][0]["results"]
        self.assertEqual(result["ruleId"], check)
        steps = []
        for step in result["codeFlows"][0]["threadFlows"][0]["locations"]:
            place, text = step["location"]["physicalLocation"], step["location"]["message"]["text"]
            steps.append((place["artifactLocation"]["uri"], place["region"]["startLine"], text))
        return result["message"]["text"], steps

    def assert_steps(self, steps, *expected):
        """Each expected (file, line, pattern) matches a step, in this order; other steps may lie between."""
        pattern = "(?:.*\n)*".join(f"^{name}:{line}: .*{text}.*\n" for name, line, text in expected)
        self.assertRegex("".join(f"{name}:{line}: {text}\n" for name, line, text in steps), f"(?m){pattern}")

    def test_steps_follow_a_release_into_another_file(self):
        self.write("drop.c", """
            #include <stdlib.h>
            static void destroy(int *item) { free(item); }
            void drop(int *item) {
                destroy(item);
            }
            """)
        self.write("use.c", """
            void drop(int *item);
            int take(int *item) {
                drop(item);
                return *item;
            }
            """)
        message, steps = self.witness("use-after-free")
        self.assertIn("'item'", message)
        self.assert_steps(steps, ("use.c", 3, "'drop'"), ("drop.c", 4, "'destroy'"), ("drop.c", 2, "freed"))

    def test_steps_lead_from_the_source_in_one_file_to_the_use_in_another(self):
        self.write("source.c", "int parts(int kind) {\n    if (kind == 1)\n        return 2;\n    return 0;\n}\n")
        self.write("sink.c", "int share(int all, int parts) {\n    return all / parts;\n}\n")
        self.write("middle.c", """
            int parts(int kind), share(int all, int parts);
            int run(int all) {
                int count = parts(7);
                return share(all, count);
            }
            """)
        _, steps = self.witness("division-by-zero")
        self.assert_steps(steps, ("middle.c", 3, "'parts'"), ("source.c", 4, ""), ("sink.c", 2, ""))

    def test_the_value_is_the_one_that_the_guard_lets_through(self):
        self.write("a.c", """
            static char line[64];
            void end_line(unsigned len) {
                if (len > 64)
                    return;
                line[len] = 0;
            }
            """)
        message, steps = self.witness("out-of-bounds")
        self.assertRegex(message, r"'line\[len\]' can .*64")
        self.assert_steps(steps, ("a.c", 3, "when 'len' is 64"))
        self.assertIn("when 'len' is 64", self.ssalint(status=1).stdout)

    def test_a_negative_value_from_a_library_has_its_sign_and_its_source(self):
        self.write("a.c", """
            #include <unistd.h>
            void receive(int fd, char *text) {
                char bytes[8];
                ssize_t size = read(fd, bytes, 7);
                if (size == 0)
                    return;
                text[0] = bytes[size] = 0;
            }
            """)
        _, steps = self.witness("out-of-bounds")
        self.assert_steps(steps, ("a.c", 4, "'read'"), ("a.c", 5, "'size' is -1"))

    def test_a_branch_that_does_not_matter_is_no_step(self):
        self.write("a.c", """
            void trace(void);
            int pick(int *given, int wanted, int verbose) {
                int *chosen = 0;
                if (verbose)
                    trace();
                if (wanted)
                    chosen = given;
                return *chosen;
            }
            """)
        message, steps = self.witness("null-dereference")
        self.assertIn("'chosen' can be null", message)
        self.assert_steps(steps, ("a.c", 3, "null"), ("a.c", 6, "'wanted' is (false|0)"))
        self.assertNotIn(4, [line for _, line, _ in steps])

    def test_a_defect_on_every_path_is_stated_as_a_fact(self):
        self.write("a.c", "int get(void) {\n    int *nothing = 0;\n    return *nothing;\n}\n")
        message, steps = self.witness("null-dereference")
        self.assertIn("'nothing' is null", message)
        self.assert_steps(steps, ("a.c", 2, "null"))


class Fortification(ProjectTest):
    SOURCE = """
        #include <stdio.h>
        #include <string.h>
        #include <unistd.h>
        char name[8];
        void copy(const char *from) { memcpy(name, from, 8); memcpy(name, from, 9); }
        void format(void) { sprintf(name, "%s", "too long a name"); }
        long receive(int fd) { return read(fd, name, 9); }
        void fits(int number) { snprintf(name, sizeof name, "%d", number); }
        """

    def test_findings_are_the_same_with_and_without_it(self):
        self.write("a.c", self.SOURCE)
        self.assertEqual(self.findings(), [("a.c", line, "out-of-bounds") for line in (5, 6, 7)])
        plain = self.ssalint(status=1).stdout
        for flag in ("-D_FORTIFY_SOURCE=2", "-D_FORTIFY_SOURCE=3", "-Wp,-D_FORTIFY_SOURCE=2"):
            with self.subTest(flag):
                self.assertEqual(self.ssalint("a.c", "--", "-O2", flag, status=1).stdout, plain)

    def test_a_file_that_turns_it_on_itself(self):
        self.write("a.c", "\n        #define _FORTIFY_SOURCE 2" + self.SOURCE)
        self.assertEqual(self.findings("a.c", "--", "-O2"), [("a.c", line, "out-of-bounds") for line in (6, 7, 8)])
