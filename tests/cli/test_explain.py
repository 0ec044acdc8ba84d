"""The descriptions of the checks."""

from samples import DIVISION
from support import REPOSITORY, ProjectTest


class Explain(ProjectTest):
    def test_the_list_has_every_rule_of_the_reports(self):
        self.write("a.c", "")
        rules = [rule["id"] for rule in self.sarif()["runs"][0]["tool"]["driver"]["rules"]]
        listed = self.ssalint("explain", status=0).stdout
        self.assertEqual([line.split()[0] for line in listed.splitlines()], rules)
        self.assertEqual(self.ssalint("--list-checks", status=0).stdout, listed)

    def test_a_page_has_the_cwe_and_both_examples(self):
        page = self.ssalint("explain", DIVISION, status=0).stdout
        self.assertRegex(page, rf"(?s)^{DIVISION} \(\w+, CWE-369\)\n.*Reported:\n\n    \S.*Mended:\n\n    \S")

    def test_a_mistyped_name_gets_the_nearest(self):
        self.assertIn(f"did you mean '{DIVISION}'", self.ssalint("explain", "division", status=2).stderr)

    def test_the_manual_is_current(self):
        manual = self.ssalint("explain", "--markdown", status=0).stdout
        is_current = manual == (REPOSITORY / "docs/checks.md").read_text()
        self.assertTrue(is_current, "run: build/ssalint explain --markdown > docs/checks.md")
