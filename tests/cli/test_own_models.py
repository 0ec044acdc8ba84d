"""A project's own models: the manual's example, and each part of the language."""

import json
import re

from support import REPOSITORY, ProjectTest
from test_checks import expected_findings


class OwnModels(ProjectTest):
    def check(self, source, models=()):
        """The findings are those that the source expects, in the form of the fixtures."""
        if models:
            self.write(".ssalint.yaml", f"models: {json.dumps(models)}")
        expected = expected_findings({"a.c": self.write("a.c", source).read_text()})
        self.assertEqual(sorted(self.findings()), sorted(expected.elements()))

    def test_the_manuals_example(self):
        manual = (REPOSITORY / "docs" / "models.md").read_text()
        self.write(".ssalint.yaml", re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[0])
        self.check("""
            void *pool_get(void *pool, unsigned long size), pool_put(void *pool, void *block);
            void panic(const char *format, ...), db_close(void *cursor);
            int db_open(void *db, void **out);
            void unchecked(void *pool) {
                char *block = pool_get(pool, 4);
                block[0] = 0; // expect: unchecked-null-result
                pool_put(pool, block);
            }
            void checked(void *pool) {
                char *block = pool_get(pool, 4);
                if (!block)
                    panic("no memory");
                block[4] = 0; // expect: out-of-bounds
                pool_put(pool, block);
            }
            int query(void *db, int early) {
                void *cursor;
                if (db_open(db, &cursor) != 0)
                    return -1;
                if (early)
                    return 1; // expect: resource-leak
                db_close(cursor);
                return 0;
            }
            """)
        self.assertIn("the database cursor", self.ssalint(status=1).stdout)

    def test_a_model_wins_over_a_body_and_a_built_in_model(self):
        self.check("""
            #include <stdlib.h>
            static int parts(void) { return 2; }
            int share(int all) { return all / parts(); } // expect: division-by-zero
            char *make(void) { char *block = malloc(1); *block = 0; return block; }
            """, ["parts(): returns 0", "malloc(size): returns new(memory, size)"])

    def test_a_part_is_released_as_what_it_is(self):
        self.check("""
            #include <stdlib.h>
            void *box(void *item);
            void unpack(void) {
                char *item = malloc(1);
                if (!item)
                    return;
                free(box(item));
                free(item); // expect: double-free
            }
            """, ["box(item): let outer = new(memory, 8); holds(outer, item); returns outer"])

    def test_resources(self):
        self.check("""
            int tap_open(void), tap_send(int tap);
            void tap_close(int tap), *get(int size), *grow(void *old, int size), put(void *block);
            void adopt(void *block), look(void *block), *wrap(int tap), unwrap(void *port), free(void *block);
            void unchecked(void) { int tap = tap_open(); tap_send(tap); tap_close(tap); } // expect: invalid-handle
            void kept(void) { adopt(get(1)); }
            void not_kept(void) { look(get(1)); } // expect: memory-leak
            void wrong_releaser(void) { free(get(1)); } // expect: invalid-free
            void moved(void *old) { void *grown = grow(old, 2); free(grown ? grown : old); }
            void stale(void *old) { free(grow(old, 2)); free(old); } // expect: double-free
            void held(void) {
                int tap = tap_open();
                if (tap < 0)
                    return;
                unwrap(wrap(tap));
                tap_close(tap); // expect: invalid-handle
            }
            """, [
            'resource tap: descriptor "tap"',
            'resource port: handle "port"',
            'resource slab: memory "slab"',
            "tap_open(): returns failed ? -1 : new(tap)",
            "tap_send(tap): uses(tap)",
            "tap_close(tap): uses(tap) if tap != -1; releases(tap, tap)",
            "wrap(tap): let port = new(port); holds(port, tap); returns port",
            "unwrap(port): releases(port, port)",
            "get(size): returns new(slab, size)",
            "grow(old, size): let block = new(memory, size); resizes(old, block); returns failed ? 0 : block",
            "put(block): releases(block, slab)",
            "adopt(block): keeps(block)",
            "look(block): uses(block)",
        ])

    def test_memory_and_text(self):
        self.check("""
            void peek(char *p, int n), say(char *p), poke(char *p, int n), raw(char *p, int n), text(char *p, int n);
            void clear(int *p), set(int *p, int value), copy(char *to, char *from), move(char *to, char *from);
            int get(int *p), size(const char *p);
            void unset(void) { char b[4]; peek(b, 4); } // expect: uninitialized-read
            void written(void) { char b[4]; poke(b, 4); peek(b, 4); }
            void too_many(void) { char b[4]; poke(b, 5); } // expect: out-of-bounds
            void unterminated(void) { char b[4]; raw(b, 4); say(b); } // expect: unterminated-string
            void terminated(void) { char b[4]; text(b, 4); say(b); }
            int filled(void) { int n = 1; clear(&n); return 1 / n; } // expect: division-by-zero
            int stored(void) { int n; set(&n, 7); return 1 / (get(&n) - 7); } // expect: division-by-zero
            int measured(void) { return 1 / (size("abc") - 3); } // expect: division-by-zero
            void copied(char *p) { copy(p, p + 1); } // expect: overlapping-copy
            void shifted(char *p) { move(p, p + 1); }
            """, [
            "peek(p, n): reads(p, n)",
            "say(p): reads_string(p)",
            "poke(p, n): writes(p, n)",
            "raw(p, n): writes_raw(p, n)",
            "text(p, n): writes_string(p, n)",
            "clear(p): fills(p, 4, 0)",
            "set(p, value): stores(p, value, 4)",
            "get(p): returns load(p, 4)",
            "size(p): returns length(p)",
            "copy(to, from): copies(to, from, 4)",
            "move(to, from): moves(to, from, 4)",
        ])

    def test_only_some_values_are_evidence(self):
        self.check("""
            int bounded(void), loose(void), unknown(void), *search(void), *lookup(int key);
            int a(void) { return 1 / bounded(); } // expect: division-by-zero
            int b(void) { return 1 / loose(); }
            int c(void) { return 1 / unknown(); }
            int d(void) { return *search(); }
            int e(void) { return lookup(1) ? *lookup(1) : 0; }
            int f(void) { return lookup(1) ? *lookup(2) : 0; } // expect: unchecked-null-result
            """, [
            "bounded(): returns any(0, 9)",
            "loose(): returns within(0, 9)",
            "unknown(): returns any()",
            "search(): returns maybe() ? 0 : pointer()",
            "lookup(key): returns failed_for(key) ? 0 : static()",
        ])

    def test_locks_and_conditional_exits(self):
        self.check("""
            void enter(int *lock), leave(int *lock), require(int holds);
            void twice(int *lock) { enter(lock); enter(lock); } // expect: lock-misuse
            void in_turn(int *lock) { enter(lock); leave(lock); enter(lock); leave(lock); }
            int required(int *given, int flag) { int *p = flag ? given : 0; require(flag); return *p; }
            """, ["enter(lock): locks(lock)", "leave(lock): unlocks(lock)", "require(holds): exits if !holds"])

    def test_expressions_have_the_values_that_they_have_in_c(self):
        values = {
            "1 + 2 * 3 - 8 / 4": 5,
            "10 - 3 - 2": 5,
            "-x / 2": -3,
            "0x10 | 010 & 12": 24,
            "x < 0 || x > 5 && x != 7 ? 1 : 2": 2,
            "x == 1 ? 10 : x == 7 ? 20 : 30": 20,
            "(x >= 7) + (x <= 7) + !x": 2,
            "min(-1, x)": 7,
            "1 if x < 0; returns 2 if x > 0; returns 3": 2,
        }
        source = "".join(
            f"int f{n}(int x); int g{n}(void) {{ return 1 / (f{n}(7) - {value}); }} // expect: division-by-zero\n"
            for n, value in enumerate(values.values())
        )
        self.check(source, [f"f{n}(x): returns {text}" for n, text in enumerate(values)])
