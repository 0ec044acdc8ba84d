"""What a finding says about its cause, and the build settings that must not change it."""

from support import ProjectTest


class WitnessTest(ProjectTest):
    def witness(self, check):
        """Returns the only finding's message, and its steps as (file, line, text)."""
        (result,) = self.sarif()["runs"][0]["results"]
        self.assertEqual(result["ruleId"], check)
        steps = []
        for step in result["codeFlows"][0]["threadFlows"][0]["locations"]:
            place, text = step["location"]["physicalLocation"], step["location"]["message"]["text"]
            steps.append((place["artifactLocation"]["uri"], place["region"]["startLine"], text))
        return result["message"]["text"], steps


class Witnesses(WitnessTest):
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


class Wording(WitnessTest):
    def tell(self, check, source):
        """Returns the message, and all steps before the defect as "line: text". The source starts at line 2."""
        self.write("prelude.h", "".join(
            f"#include <{name}.h>\n"
            for name in ("ctype", "errno", "fcntl", "pthread", "stdio", "stdlib", "string", "sys/mman", "unistd")
        ) + "int step(int);\n")
        self.write("a.c", '\n            #include "prelude.h"' + source)
        message, steps = self.witness(check)
        return message, [f"{line}: {text}" for _, line, text in steps if text != message]

    def test_guards_that_the_run_gets_past_are_no_steps(self):
        _, steps = self.tell("resource-leak", """
            int load(const char *path, int size) {
                if (size < 0) return -1;
                int fd = open(path, O_RDONLY);
                if (fd < 0) return -1;
                if (size > 99) { close(fd); return -1; }
                if (step(size) && errno != EBUSY) return -1;
                return close(fd);
            }
            """)
        self.assertEqual(
            steps, ["4: it is opened here", "7: when 'step(...)' is not 0", "7: when 'errno != EBUSY' is true"]
        )

    def test_the_operand_that_decides_a_disjunction_is_a_step(self):
        _, steps = self.tell("memory-leak", """
            int pair(char **out) {
                char *first = malloc(1);
                char *second = malloc(1);
                if (!first || !second) { free(first); return -1; }
                out[0] = first, out[1] = second;
                return 0;
            }
            """)
        self.assertEqual(steps, ["4: the memory is allocated here", "5: when 'first' is null"])

    def test_the_jump_to_a_shared_exit_is_a_step(self):
        _, steps = self.tell("memory-leak", """
            int parse(const char *text) {
                char *copy = strdup(text);
                if (text[0] == '\\n') goto bad;
                free(copy);
                if (!step(1)) return 0;
            bad:
                return -1;
            }
            """)
        self.assertEqual(steps, ["3: the memory is allocated here", "4: when 'text[0] == '\\n'' is true"])

    def test_an_allocation_is_told_by_its_member_and_its_first_callee(self):
        _, steps = self.tell("memory-leak", """
            struct list { char *items; };
            struct command { int mode; struct list args; };
            static char *get(void) { return malloc(8); }
            static char *must_get(void) { char *block = get(); if (!block) abort(); return block; }
            static void start(struct list *list) { list->items = must_get(); }
            void run(void) {
                struct command command;
                start(&command.args);
            }
            """)
        self.assertEqual(
            steps, ["9: 'start' is called here", "6: the memory for 'command.args' is allocated here, in 'must_get'"]
        )

    def test_a_failed_resize_names_the_block_and_the_function(self):
        _, steps = self.tell("memory-leak", """
            struct text { char *bytes; };
            void grow(struct text *text, size_t size) { text->bytes = realloc(text->bytes, size + 1); }
            """)
        self.assertEqual(steps, ["3: 'text->bytes' stays allocated when 'realloc' fails"])

    def test_a_store_that_a_loop_repeats_is_where_the_reference_goes(self):
        _, steps = self.tell("resource-leak", """
            void options(int *input) {
                while (step(0))
                    *input = open("in", O_RDONLY);
            }
            """)
        self.assertEqual(steps[-1], "4: a later iteration overwrites its last reference here")

    def test_what_follows_the_loss_is_no_step(self):
        _, steps = self.tell("memory-leak", """
            char *name(int more) {
                char *text = malloc(8);
                if (!text) return 0;
                text = getenv("NAME");
                if (more) return text;
                return 0;
            }
            """)
        self.assertEqual(steps, ["3: the memory is allocated here"])

    def test_a_step_in_another_iteration_says_so(self):
        _, steps = self.tell("use-after-free", """
            void drain(char *item, const int *kinds, int count) {
                for (int n = 0; n < count; n++) {
                    if (kinds[n] == 1) item[0] = 0;
                    if (kinds[n] == 2 && n == 0) free(item);
                }
            }
            """)
        self.assertEqual(steps[-2:], ["5: the memory is freed here", "4: in a later iteration, the run gets here"])

    def test_a_call_that_leaves_its_output_alone_is_a_step(self):
        _, steps = self.tell("uninitialized-read", """
            static int today(int *day) { if (step(0)) return -1; *day = 1; return 0; }
            int tomorrow(void) {
                int day;
                today(&day);
                return day + 1;
            }
            """)
        self.assertEqual(steps, ["4: it is declared here without a value", "5: when 'today' does not set 'day'"])

    def test_a_case_is_told_by_its_place(self):
        source = """
            enum mode { READ = 68, WRITE };
            int status(enum mode mode) {
                int result;
                switch (mode) {
                case READ: result = 0; break;
                case WRITE: step(0); break;
                default: result = 1;
                }
                return result;
            }
            """
        _, steps = self.tell("uninitialized-read", source)
        self.assertEqual(steps[1:], ["5: when 'mode' is 69, which leads to line 7"])
        _, steps = self.tell("uninitialized-read", source.replace("step(0)", "result = 2").replace("result = 1", ""))
        self.assertEqual(steps[1:], ["5: when 'mode' matches no case"])

    def test_a_lock_has_its_name_and_a_macro_its_test(self):
        source = """
            #define CHECK(n) if (n < 0) return -1
            static pthread_mutex_t guard;
            int pop(int index) {
                pthread_mutex_lock(&guard);
                CHECK(index);
                pthread_mutex_unlock(&guard);
                return 0;
            }
            """
        message, steps = self.tell("lock-misuse", source)
        self.assertIn("returns with '&guard' held", message)
        self.assertEqual(steps, ["5: it is locked here", "6: when 'index < 0' is true in this macro"])
        _, steps = self.tell("lock-misuse", source.replace("n < 0", "n & 1 << 20"))
        self.assertEqual(steps[1:], ["6: when a test in this macro is true"])

    def test_a_late_test_shows_the_other_name_of_its_pointer(self):
        _, steps = self.tell("null-check-after-dereference", """
            int sign(char *start, int wanted) {
                char *cursor = start;
                *cursor = 0;
                if (wanted && start) return 1;
                return 0;
            }
            """)
        self.assertEqual(steps, ["4: 'start' is dereferenced here, through 'cursor'"])

    def test_the_bad_pointer_is_named_without_its_offset(self):
        message, _ = self.tell("unchecked-null-result", """
            struct user { int id; char name[8]; };
            void *make(void) { struct user *user = malloc(sizeof *user); strcpy(user->name, "a"); return user; }
            """)
        self.assertRegex(message, "^'user' is null")
        message, steps = self.tell("invalid-handle", """
            void *clear(int fd) {
                char *map = mmap(0, 64, PROT_WRITE, MAP_SHARED, fd, 0);
                memset(map + 8, 0, 8);
                return map;
            }
            """)
        self.assertRegex(message, "^'map' can be -1")
        self.assertEqual(steps, ["3: 'mmap' fails here"])

    def test_a_literal_zero_is_a_null_pointer(self):
        message, _ = self.tell("null-dereference", """
            static void mark(int *flag) { *flag = 1; }
            void fail(void) { mark(0); }
            """)
        self.assertEqual(message, "a null pointer is passed to 'mark'")

    def test_an_empty_line_is_told_by_its_length(self):
        _, steps = self.tell("out-of-bounds", """
            int last(FILE *file) {
                char line[80];
                if (!fgets(line, sizeof line, file)) return 0;
                return line[strlen(line) - 1];
            }
            """)
        self.assertEqual(steps, ["4: 'fgets' can give a string of length 0"])

    def test_a_left_address_names_its_holder(self):
        message, _ = self.tell("dangling-stack-address", """
            struct state { int *tag; };
            void tag(struct state *state) { int id = 1; state->tag = &id; }
            """)
        self.assertEqual(message, "the address of 'id' is left in 'state->tag', which outlives it")

    def test_a_failure_far_below_the_error_codes_is_called_negative(self):
        message, _ = self.tell("lossy-conversion", """
            void skip(int fd, char *to, char *from) {
                memcpy(to, from, read(fd, from, 9000) - 8192);
            }
            """)
        self.assertIn("can be negative, which changes", message)

    def test_a_negated_number_is_not_called_true(self):
        message, _ = self.tell("constant-condition", """
            int side(int number) {
                if (number >= 0) return 1;
                if (!number) return step(0);
                return -1;
            }
            """)
        self.assertEqual(message, "'number' is always non-zero")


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
