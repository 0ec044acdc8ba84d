"""The rules of the source tree that a compiler does not enforce."""

import re
import unittest

from support import REPOSITORY

MAY_INCLUDE = {
    "analyzer": {"analyzer", "checks", "ir", "reports"},
    "checks": {"checks", "ir", "reports"},
    "ir": {"ir"},
    "reports": {"reports"},
}
INCLUDE = re.compile(r'^\s*#\s*include\s*(["<])([^">]+)', re.MULTILINE)


def sources():
    for folder in MAY_INCLUDE:
        yield from (REPOSITORY / folder).rglob("*.[ch]")


def includes(bracket):
    for path in sources():
        for opening, name in INCLUDE.findall(path.read_text()):
            if opening == bracket:
                yield path.relative_to(REPOSITORY), name


class Layout(unittest.TestCase):
    def test_includes_start_at_the_root_and_point_one_way(self):
        all_includes = list(includes('"'))
        self.assertTrue(all_includes)
        wrong = [(path, name) for path, name in all_includes if name.split("/")[0] not in MAY_INCLUDE[path.parts[0]]]
        self.assertEqual(wrong, [])

    def test_only_the_front_end_includes_libclang(self):
        folders = {path.parts[:2] for path, name in includes("<") if name.startswith("clang-c/")}
        self.assertEqual(folders, {("analyzer", "frontend")})

    def test_at_most_one_file_includes_z3(self):
        self.assertLessEqual(len({path for path, name in includes("<") if name.startswith("z3")}), 1)

    def test_all_strings_are_interned_in_one_table(self):
        """It is that of g_ref_string_new_intern. GLib's other one gives other pointers, and leaks as it grows."""
        self.assertEqual([path for path in sources() if "g_intern_" in path.read_text()], [])
