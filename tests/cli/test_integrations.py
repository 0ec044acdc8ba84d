"""The hooks, the CI recipes and the build systems' databases, each with its real tool where there is one."""

import json
import os
import shutil
from pathlib import Path

import yaml
from support import REPOSITORY, SSALINT, Finding, ProjectTest

DIVISION = "int f(int n) {\n    int d = 0;\n    return n / d;\n}\n"


class Integration(ProjectTest):
    def release(self):
        """Returns a tagged repository with the project's packaging. Its build only copies the program."""
        release = self.scratch / "release"
        for folder in ("packaging", "scripts"):
            shutil.copytree(REPOSITORY / folder, release / folder)
        for name in (".pre-commit-hooks.yaml", "pyproject.toml"):
            shutil.copy(REPOSITORY / name, release)
        (release / "scripts" / "packages").write_text("#!/bin/sh\n# A test installs nothing.\n")
        (release / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.20)\n"
            "project(ssalint VERSION 0.1.0 LANGUAGES NONE)\n"
            f'add_custom_target(copy ALL cmake -E copy "{SSALINT}" ssalint VERBATIM)\n'
            "install(PROGRAMS ${PROJECT_BINARY_DIR}/ssalint TYPE BIN)\n"
        )
        for command in (["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "v0.1.0"]):
            self.git("-C", release, *command)
        return release


class PreCommit(Integration):
    def check_hook(self, hook):
        config = {"repos": [{"repo": self.release().as_uri(), "rev": "v0.1.0", "hooks": [{"id": hook}]}]}
        self.write(".pre-commit-config.yaml", json.dumps(config))
        self.write("parts.h", "enum { PARTS = 2 };\nint parts(void);\n")
        self.write("parts.c", '#include "parts.h"\nint parts(void) { return PARTS; }\n')
        self.write("share.c", '#include "parts.h"\nint share(int n) { return n / parts(); }\n')
        self.git("init")
        self.run_program("pre-commit", "install", status=0)
        self.git("add", ".")
        self.git("commit", "-m", "Start")

        self.write("parts.h", "enum { PARTS = 0 };\nint parts(void);\n")
        stopped = self.git("commit", "-am", "Change only a header", status=1)
        self.assertRegex(stopped.stderr, r"share\.c:2:.*\[division-by-zero\]")

    def test_the_building_hook_stops_a_defect(self):
        self.check_hook("ssalint")

    def test_the_system_hook_stops_a_defect(self):
        self.environment["PATH"] = f"{Path(SSALINT).parent}{os.pathsep}{self.environment['PATH']}"
        self.check_hook("ssalint-system")


class Recipes(Integration):
    def run_script(self, script, status, **variables):
        return self.run_program("bash", "-eo", "pipefail", "-c", script, status=status, env=variables)

    def test_the_action_annotates_and_writes_sarif(self):
        action = yaml.safe_load((REPOSITORY / "action.yml").read_text())
        scripts = {step["id"]: step["run"] for step in action["runs"]["steps"] if "run" in step}
        runner = {"RUNNER_TEMP": str(self.scratch), "SARIF_FILE": "out.sarif"}
        self.write("my $(src)/a.c", DIVISION)
        self.write("other/b.c", "int clean;\n")
        self.run_script(scripts["build"], 0, GITHUB_ACTION_PATH=str(self.release()), **runner)
        self.run_script(scripts["lint"], 0, ARGUMENTS="other -- -DX", **runner)
        for arguments in ("", "'my $(src)'"):
            result = self.run_script(scripts["lint"], 1, ARGUMENTS=arguments, **runner)
            self.assertRegex(result.stdout, r"^::\w+ title=division-by-zero,file=my \$\(src\)/a\.c,")
            self.assertEqual(len(json.loads((self.root / "out.sarif").read_text())["runs"][0]["results"]), 1)

    def test_the_gitlab_job_writes_its_report_and_keeps_its_cache(self):
        job = yaml.safe_load((REPOSITORY / "examples/ci/gitlab.yml").read_text())["ssalint"]
        variables = job["variables"] | {"SSALINT_REPOSITORY": self.release().as_uri(), "TMPDIR": str(self.scratch)}
        self.write("a.c", DIVISION)
        self.run_script("\n".join(job["script"]), 1, BUILD="build", **variables)
        issues = json.loads((self.root / job["artifacts"]["reports"]["codequality"]).read_text())
        self.assertEqual([issue["check_name"] for issue in issues], ["division-by-zero"])
        self.assertTrue(any((self.root / job["cache"]["paths"][0] / "analysis").iterdir()))


class Databases(ProjectTest):
    """The commands are those of docs/adopting.md. Only the build's own flags make the file compile."""

    def check_database(self, *command):
        self.write("a.c", "int f(int n) {\n    int d = sizeof NAME - 4;\n    return n / d;\n}\n")
        self.run_program(*command, status=0)
        self.assertEqual(self.findings(), [Finding("a.c", 3, "division-by-zero")])

    def test_cmake(self):
        self.write(
            "CMakeLists.txt",
            """
            cmake_minimum_required(VERSION 3.20)
            project(a C)
            add_library(a a.c)
            target_compile_definitions(a PRIVATE NAME="a b")
            """,
        )
        self.check_database("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")

    def test_meson(self):
        self.write("meson.build", "project('a', 'c')\nlibrary('a', 'a.c', c_args: '-DNAME=\"a b\"')\n")
        self.check_database("meson", "setup", "build")

    def test_make(self):
        self.write("Makefile", "CFLAGS = '-DNAME=\"a b\"'\na.o:\n")
        self.check_database("bear", "--", "make", "-B")
