"""--diff REV."""

from samples import CALLEE, CALLER, CLEAN, DIVISION, defect
from support import ProjectTest


class Diff(ProjectTest):
    def commit(self):
        self.git("init", "--quiet")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "A revision")

    def test_old_findings_stay_quiet_when_they_move(self):
        self.write("src/a b.c", defect("old"))
        self.commit()
        self.assertIn("1 already in the revision", self.ssalint("--diff", "HEAD", status=0).stderr)
        self.write("src/a b.c", defect("new") + defect("old").replace("    ", "\t"))
        self.assertEqual(self.findings("--diff", "HEAD"), [("src/a b.c", 3, DIVISION)])
        self.commit()
        self.assertEqual(self.findings("--diff", "HEAD~", "a b.c", cwd=self.root / "src"), [("src/a b.c", 3, DIVISION)])

    def test_a_deleted_line_makes_a_new_finding(self):
        self.write("a.c", defect().replace("    return", "    parts += total;\n    return"))
        self.commit()
        self.write("a.c", defect())
        self.assertEqual(self.findings("--diff", "HEAD"), [("a.c", 3, DIVISION)])

    def test_a_change_elsewhere_makes_a_new_finding(self):
        self.write("caller.c", CALLER)
        self.write("callee.c", '#include "parts.h"\n' + CALLEE.replace("0", "PARTS"))
        self.write("parts.h", "#define PARTS 2\n")
        self.commit()
        self.write("parts.h", "#define PARTS 0\n")
        self.assertEqual(self.findings("--diff", "HEAD"), [("caller.c", 2, DIVISION)])
        self.assertEqual(self.findings("--diff", "HEAD", "--whole-project", "caller.c"), [("caller.c", 2, DIVISION)])

    def test_added_and_untracked_files_are_new(self):
        self.write("a.c", CLEAN)
        self.commit()
        self.write("staged.c", defect("staged"))
        self.git("add", "staged.c")
        self.write("untracked.c", defect("untracked"))
        self.assertEqual([finding.path for finding in self.findings("--diff", "HEAD")], ["staged.c", "untracked.c"])

    def test_renamed_files_keep_their_findings(self):
        self.write("old/a.c", '#include "a.h"\n' + defect())
        self.write("old/a.h", "int share(int total);\n")
        self.commit()
        self.git("mv", "old", "new")
        self.assertEqual(self.findings("--diff", "HEAD"), [])

    def test_a_function_that_moved_out_of_a_deleted_file_is_no_new_cause(self):
        self.write("caller.c", CALLER)
        self.write("callee.c", CALLEE)
        self.commit()
        (self.root / "callee.c").unlink()
        self.write("caller.c", CALLER + CALLEE)
        self.assertEqual(self.findings("--diff", "HEAD"), [])

    def test_generated_headers_serve_the_revision_too(self):
        self.write(".gitignore", "build/\n")
        self.write("build/generated.h", "typedef int count;\n")
        self.write("a.c", '#include "generated.h"\n' + defect().replace("int ", "count "))
        self.commit()
        self.write("a.c", "\n" + (self.root / "a.c").read_text())
        self.assertEqual(self.findings("--diff", "HEAD"), [])

    def test_the_work_tree_and_the_index_are_left_alone(self):
        self.write("a.c", CLEAN)
        self.write("touched.c", "")
        self.commit()
        self.write("a.c", defect())
        self.write("touched.c", "")

        def snapshot():
            return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in self.root.rglob("*")}

        before = snapshot()
        self.ssalint("--diff", "HEAD", status=1)
        self.assertEqual(snapshot(), before)

    def test_a_wrong_revision_is_trouble(self):
        self.write("a.c", CLEAN)
        self.assertIn("needs Git and a work tree", self.ssalint("--diff", "HEAD", status=2).stderr)
        self.commit()
        for revision in ["nowhere", "--output=x"]:
            self.assertIn(f"no revision '{revision}'", self.ssalint(f"--diff={revision}", status=2).stderr)
