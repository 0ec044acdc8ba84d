"""The HTML report, in a real browser."""

import tempfile
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser
from support import ProjectTest

MARKUP = "</script><img src=x onerror=document.title=1>"


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class Page(ProjectTest):
    @classmethod
    def setUpClass(cls):
        profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(profile.cleanup)
        cls.browser = Browser(Path(profile.name))
        cls.addClassCleanup(cls.browser.close)

    def open_report(self, status=1):
        self.ssalint("--format", "html", "-o", "report.html", status=status)
        self.browser.open(self.root / "report.html")
        self.addCleanup(lambda: self.assertEqual(self.browser.errors, []))
        return self.browser

    def write_project(self):
        self.write("drop.c", "#include <stdlib.h>\nvoid drop(int *p) {\n    free(p);\n}\n")
        self.write("use.c", f"void drop(int *);\nint use(int *p) {{\n    drop(p); // {MARKUP}\n    return *p;\n}}\n")
        self.write("zero.c", "int zero(int n) {\n    int d = 0;\n    return n / d;\n}\n")

    def test_draws_a_path_across_files_on_the_source(self):
        self.write_project()
        page = self.open_report()
        self.assertIn("2 findings in 2 files", page.texts("#summary")[0])
        self.assertIn("drop.c", page.texts(".panel h3"))
        self.assertIn("    free(p);", page.texts(".has-step .code"))
        self.assertEqual(page.texts(".has-step .code")[-1], "    return *p;")
        self.assertTrue(page.texts(".step")[-1].endswith(page.texts("h2")[0]))

    def test_source_stays_text_and_nothing_is_loaded(self):
        self.write_project()
        page = self.open_report()
        self.assertIn(f"    drop(p); // {MARKUP}", page.texts(".code"))
        self.assertEqual(page.texts("img"), [])
        self.assertEqual(page.requests, [(self.root / "report.html").as_uri()])

    def test_works_by_keyboard(self):
        self.write_project()
        page = self.open_report()
        page.press("ArrowDown")
        self.assertEqual(page.texts(".panel h3"), ["zero.c"])
        page.press("k", "n", "n")
        self.assertEqual(page.texts(".step:focus b"), ["2"])
        page.press("/", *"zero.c")
        self.assertEqual(page.texts("#count"), ["1 of 2 findings"])
        page.press("x")
        self.assertEqual(page.texts("#detail"), ["No finding matches these filters."])

    def test_filters_by_check_and_by_file(self):
        self.write_project()
        page = self.open_report()
        choose = "byId('{0}').value = '{1}'; byId('{0}').dispatchEvent(new Event('change'))"
        page.evaluate(choose.format("check", "division-by-zero"))
        self.assertEqual(page.texts("[role=option] .check"), ["division-by-zero"])
        page.evaluate(choose.format("file", "use.c"))
        self.assertEqual(page.texts("[role=option]"), [])

    def test_follows_the_preferred_colour_scheme(self):
        self.write_project()
        page = self.open_report()
        background = "getComputedStyle(document.body).backgroundColor"
        page.prefer("dark")
        dark = page.evaluate(background)
        page.prefer("light")
        self.assertNotEqual(page.evaluate(background), dark)
        page.evaluate("byId('theme').click()")
        self.assertEqual(page.evaluate(background), dark)

    def test_draws_a_long_list_only_as_far_as_it_is_read(self):
        self.write("many.c", "".join(f"int f{i}(int n) {{ int d = 0; return n / d; }}\n" for i in range(1000)))
        page = self.open_report()
        self.assertLess(len(page.texts("[role=option]")), 200)
        page.press("End")
        self.assertIn("many.c:1000", page.texts("[aria-selected]")[0])
        self.assertLess(len(page.texts("[role=option]")), 200)
        scroll_up = "list.scrollTop = 0; list.dispatchEvent(new Event('scroll'));"
        page.evaluate(scroll_up * 20)
        lines = [int(text.rpartition(":")[2]) for text in page.texts("[role=option]")]
        self.assertEqual(lines, list(range(1, 1001)))

    def test_unanalysed_code_does_not_look_clean(self):
        self.write("broken.c", '#include "absent.h"\n')
        page = self.open_report(status=2)
        self.assertIn("absent.h", page.evaluate("document.body.innerText"))
        self.assertEqual(page.texts("#detail"), ["No findings in the code that was analysed."])
