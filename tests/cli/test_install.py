"""What `cmake --install` and the Debian package give a user."""

import gzip
import re
from pathlib import Path

from support import REPOSITORY, SSALINT, ProjectTest

BUILD = Path(SSALINT).parent


class Install(ProjectTest):
    def install(self):
        self.run_program("cmake", "--install", BUILD, "--prefix", self.scratch / "prefix", status=0)
        return self.scratch / "prefix"

    def check_lints(self, program):
        self.write("a.c", "#include <stddef.h>\n#include <stdlib.h>\nvoid f(int *p) { free(p); free(p); }\n")
        self.assertIn("[double-free]", self.run_program(program, status=1).stdout)

    def test_the_installed_program_lints(self):
        self.check_lints(self.install() / "bin/ssalint")

    def test_the_package_lints_and_names_its_dependencies(self):
        self.run_program("cpack", "-G", "DEB", "-B", self.scratch, cwd=BUILD, status=0)
        (package,) = self.scratch.glob("ssalint_*.deb")
        depends = self.run_program("dpkg-deb", "--field", package, "Depends", status=0).stdout
        version = re.search(r"libclang1-(\d+)", depends)[1]
        for name in (f"libclang-common-{version}-dev", "libc6-dev", "libcjson1", "libglib2.0-0", "libyaml-0-2"):
            self.assertIn(name, depends)
        self.run_program("dpkg-deb", "--extract", package, self.scratch / "system", status=0)
        self.check_lints(self.scratch / "system/usr/bin/ssalint")

    def test_the_manual_page_has_every_option_and_command(self):
        page = gzip.decompress((self.install() / "share/man/man1/ssalint.1.gz").read_bytes()).decode()
        tags = re.findall(r"^\.TP\n(.*)", page.replace("\\-", "-"), re.MULTILINE)
        usage = self.ssalint("--help", status=0).stdout
        names = re.findall(r"^  (?:-\w, )?(--[a-z-]+)", usage, re.MULTILINE)
        commands = re.findall(r"^  ssalint ([a-z]+)  ", usage, re.MULTILINE)
        self.assertTrue(names and commands)
        self.assertEqual(set(names + commands) - set(" ".join(tags).split()), set())


class Completion(ProjectTest):
    def complete(self, *words):
        script = """
            source "$1"; shift
            COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _ssalint "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            echo "${COMPREPLY[@]}"
        """
        completions = REPOSITORY / "packaging/completions/ssalint.bash"
        return self.run_program("bash", "-c", script, "bash", completions, SSALINT, *words, status=0).stdout.split()

    def test_bash_completes_commands_options_and_checks(self):
        self.assertEqual(self.complete("expl"), ["explain"])
        self.assertEqual(self.complete("a.c", "--write"), ["--write-baseline"])
        self.assertEqual(self.complete("compile", "--"), ["--help", "--output"])
        self.assertEqual(self.complete("explain", "double"), ["double-free"])
        self.assertEqual(self.complete("--checks", "dead-store,-double"), ["dead-store,-double-free"])

    def test_every_completed_format_exists(self):
        self.write("a.c", "int clean;\n")
        names = self.complete("--format", "=", "")
        self.assertIn("sarif", names)
        for name in names:
            self.ssalint("--format", name, status=0)
