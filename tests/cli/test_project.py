"""How a file gets its flags: guesses, compilation databases, and real build commands."""

import json
import os
import shutil
import unittest

from samples import CALLEE, CALLER, CLEAN, DIVISION, defect, requires
from support import ProjectTest


class Guesses(ProjectTest):
    def test_headers_are_found_through_other_headers(self):
        self.write("include/proj/api.h", '#include "detail.h"\n')
        self.write("lib/private/detail.h", "#define VALUE 1\n")
        self.write("src/a.c", requires("VALUE == 1", "<proj/api.h>"))
        self.ssalint("src/a.c", status=0)
        self.ssalint("src/a.c", "--", "-DOTHER", "-Isrc", status=0)

    def test_the_nearest_header_wins(self):
        for value, name in enumerate(["client", "server"]):
            self.write(f"{name}/include/side.h", f"#define SIDE {value}\n")
            self.write(f"{name}/src/main.c", requires(f"SIDE == {value}", '"side.h"'))
        self.ssalint(status=0)

    def test_the_project_wins_over_an_installed_copy(self):
        self.write("include/yaml.h", "#define OURS 1\n")
        self.write("src/a.c", requires("OURS", "<yaml.h>"))
        self.ssalint(status=0)

    def test_stand_ins_do_not_hide_the_c_library(self):
        self.write("compat/string.h", "#error a stand-in\n")
        self.write("compat/shim.h", "#define SHIM 1\n")
        self.write("a.c", requires("SHIM", "<shim.h>", "<string.h>"))
        self.ssalint(status=0)

    def test_other_platforms_and_tests_are_passed_over(self):
        self.write("win32/port.h", "#error Windows\n")
        self.write("tests/mocks/port.h", "#define PORT 2\n")
        self.write("ports/posix/port.h", "#define PORT 1\n")
        self.write("src/a.c", requires("PORT == 1", '"port.h"'))
        self.write("tests/mocks/unit/a.c", requires("PORT == 2", '"port.h"'))
        self.ssalint(status=0)

    def test_the_main_line_wins_over_contributions(self):
        self.write("contrib/kernel/mem.h", "#error a port\n")
        self.write("lib/common/mem.h", "#define MEM 1\n")
        self.write("tools/a.c", requires("MEM", '"mem.h"'))
        self.ssalint(status=0)

    def test_a_folder_of_the_project_in_the_environment_is_not_overruled(self):
        self.write("near/number.h", "#error a guess\n")
        chosen = self.write("lib/chosen/number.h", "#define NUMBER 1\n")
        self.write("a.c", requires("NUMBER", "<number.h>"))
        for variable in ["CPATH", "C_INCLUDE_PATH"]:
            self.ssalint(env={variable: str(chosen.parent)}, status=0)

    def test_an_adapter_does_not_include_itself(self):
        self.write("adapters/loop.h", "#pragma once\n#include <loop.h>\n")
        self.write("deps/loop/include/loop.h", "#define LOOP 1\n")
        self.write("a.c", requires("LOOP", '"adapters/loop.h"'))
        self.ssalint(status=0)

    def test_config_h_is_used_if_it_exists(self):
        guarded = "#ifdef HAVE_CONFIG_H\n#include <config.h>\n#else\n#define SIZE 1\n#endif\n"
        self.write("src/a.c", guarded + requires("SIZE == 1"))
        self.ssalint(status=0)
        self.write("build/config.h", "#define SIZE 2\n")
        self.write("src/a.c", guarded + requires("SIZE == 2"))
        self.assertIn("-DHAVE_CONFIG_H", self.ssalint("--stats", status=0).stderr)

    def test_the_configuration_header_may_have_another_name(self):
        guarded = '#ifdef HAVE_CONFIG_H\n#include "private_config.h"\n#endif\n#include "public_config.h"\n'
        self.write("public_config.h", "")
        self.write("a.c", guarded)
        self.ssalint(status=0)
        self.write("private_config.h", "#define SIZE 2\n")
        self.write("a.c", guarded + requires("SIZE == 2"))
        self.ssalint(status=0)

    def test_have_config_h_may_be_an_include_guard(self):
        self.write("config.h", "#ifndef HAVE_CONFIG_H\n#define HAVE_CONFIG_H\n#define SIZE 2\n#endif\n")
        self.write("a.c", requires("SIZE == 2", '"config.h"'))
        self.assertNotIn("HAVE_CONFIG_H", self.ssalint("--stats", status=0).stderr)

    def test_a_configuration_header_that_breaks_a_file_is_given_up(self):
        guarded = '#ifdef HAVE_CONFIG_H\n#include "config.h"\n#endif\n'
        self.write("plain.c", guarded + defect())
        self.write("gnu.c", guarded + requires("sizeof(Dl_info)", "<dlfcn.h>"))
        for config in ("#error This is for another platform.\n", "#include <another_platform.h>\n"):
            self.write("config.h", config)
            self.assertIn(" 2  -UHAVE_CONFIG_H", self.ssalint("--stats", status=1).stderr)
        self.write("config.h", "")
        self.assertNotIn("-UHAVE_CONFIG_H", self.ssalint("--stats", status=1).stderr)

    def test_gnu_source_is_only_a_second_try(self):
        self.write("gnu.c", requires("sizeof(Dl_info)", "<dlfcn.h>"))
        self.write("posix.c", requires("sizeof strerror_r(0, 0, 0) == sizeof(int)", "<string.h>"))
        self.assertIn(" 1  -D_GNU_SOURCE", self.ssalint("--stats", status=0).stderr)

    def test_the_root_is_found_from_below(self):
        (self.root / ".git").mkdir()
        self.write("include/a.h", "")
        self.write("top.c", defect("top"))
        self.write(".hidden/b.c", defect("hidden"))
        self.write("build/CMakeFiles/probe.c", defect("probe"))
        self.write("src/a.c", '#include "a.h"\n' + defect())
        self.assertEqual(self.findings(cwd=self.root / "src"), [("src/a.c", 4, DIVISION), ("top.c", 3, DIVISION)])
        self.assertEqual(self.findings(".", cwd=self.root / "src"), [("src/a.c", 4, DIVISION)])

    def test_a_project_outside_the_root_finds_its_headers(self):
        self.write("include/a.h", "")
        self.write("src/a.c", '#include "a.h"\n')
        (self.scratch / "elsewhere").mkdir()
        self.ssalint(self.root, cwd=self.scratch / "elsewhere", status=0)


class Exclusions(ProjectTest):
    def test_excluded_files_inform_and_fail_nothing(self):
        self.write("a.c", CALLER)
        self.write("vendor/sdk/parts.c", CALLEE + defect("vendored"))
        self.write("vendor/broken.c", "#include <absent.h>\n")
        self.assertEqual(self.findings("--exclude", "vendor"), [("a.c", 2, DIVISION)])

    def test_patterns_are_those_of_gitignore(self):
        files = ["gen.c", "src/gen.c", "src/deep/gen.c", "src/deep/own.c"]
        for number, name in enumerate(files):
            self.write(name, defect(f"f{number}"))
        for pattern, excluded in [
            ("gen.c", files[:3]),
            ("/gen.c", files[:1]),
            ("./src/*.c", files[1:2]),
            ("src/*", files[1:]),
            ("src/**/g?n.[ch]", files[1:3]),
            ("deep/", files[2:]),
            ("*/deep/*", files[2:]),
            (f"{self.root}/src/deep", files[2:]),
            ("de", []),
        ]:
            with self.subTest(pattern):
                reported = {finding.path for finding in self.findings("--exclude", pattern)}
                self.assertEqual(set(files) - reported, set(excluded))


class DatabaseTest(ProjectTest):
    def database(self, *entries, folder="build"):
        """Writes a database of (file, command) pairs; a command is a string or a list."""
        commands = [
            {"directory": str(self.root / folder), "file": str(self.root / name)}
            | {"command" if isinstance(command, str) else "arguments": command}
            for name, command in entries
        ]
        return self.write(f"{folder}/compile_commands.json", json.dumps(commands))


class Databases(DatabaseTest):
    def test_only_its_c_entries_are_linted(self):
        self.write("a.c", defect())
        self.write("unbuilt.c", defect("unbuilt"))
        self.database(("a.c", "cc -c ../a.c"), ("b.cpp", "c++ -c ../b.cpp"), ("c.S", "cc -c ../c.S"))
        self.assertEqual(self.findings(), [("a.c", 3, DIVISION)])

    def test_quoting_and_relative_paths(self):
        self.write("my include/one.h", "#define ONE 1\n")
        self.write("a.c", requires("ONE && sizeof A == 4 && sizeof B == 3 && C", "<one.h>"))
        path = self.database(("a.c", r"""cc -I "../my include" '-DA="1 0"' -DB=\"ab\" -Wp,-DC=1 -c ../a.c -o a.o"""))
        self.ssalint(status=0)
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes() + b"\r\n")
        self.ssalint("a.c", status=0)

    def test_the_named_build_folder_wins(self):
        self.write("a.c", requires("MODE == 2"))
        self.database(("a.c", "cc -DMODE=1"))
        path = self.database(("a.c", "cc -DMODE=2"), folder="out/release")
        self.ssalint(status=2)
        self.ssalint("-p", "out/release", status=0)
        self.ssalint("-p", path, status=0)
        self.ssalint("--", "-DMODE=2", status=0)

    def test_each_way_of_compiling_a_file_is_linted(self):
        self.write("a.c", f"#if FIRST\n{defect('first')}#else\n{defect('second')}#endif\n")
        self.database(("a.c", "cc -DFIRST"), ("a.c", "cc -O2"), ("a.c", "cc -fPIC"))
        self.assertEqual(self.findings(), [("a.c", 4, DIVISION), ("a.c", 9, DIVISION)])
        self.assertIn(" 2  files parsed", self.ssalint("--stats", "--no-cache").stderr)

    def test_a_new_file_borrows_the_flags_of_its_neighbour(self):
        self.write("lib/new.c", requires("PART == 2"))
        self.database(("app/main.c", "cc -DPART=1"), ("lib/old.c", "cc -DPART=2"))
        self.assertIn("the flags of ./lib/old.c", self.ssalint("--stats", "lib/new.c", status=0).stderr)

    def test_compile_flags_txt(self):
        self.write("a b/one.h", "#define ONE 1\n")
        self.write("src/a.c", requires("ONE + TWO + THREE == 6", "<one.h>"))
        self.write("compile_flags.txt", b"\xef\xbb\xbf-I\r\na b\r\n\r\n-DTWO=1 + 1 \r\n-D THREE=3")
        self.ssalint(status=0)

    def test_a_damaged_database_is_named(self):
        self.write("a.c", CLEAN)
        for text, message in [
            (b'[\n{"file": ', "compile_commands.json:2: not valid JSON"),
            (b"{}", "a JSON array"),
            (b'[{"file": "a.c", "directory": ".", "arguments": [1]}]', "entry 1 needs"),
            ("[]".encode("utf-16"), "UTF-16"),
        ]:
            self.write("compile_commands.json", text)
            self.assertIn(message, self.ssalint(status=2).stderr)


class BuildCommands(DatabaseTest):
    def test_gcc_only_flags_and_launchers_are_passed_over(self):
        self.write("a.c", requires("(char)-1 > 0") + "void f(void) { int unused; }\n")
        flags = "-Wall -Werror -Wlogical-op -fconserve-stack -mindirect-branch=thunk -specs=x -funsigned-char"
        self.database(("a.c", f"env CCACHE_DIR=x /usr/bin/ccache gcc {flags} -c ../a.c"))
        self.ssalint(status=0)

    def test_a_processor_that_clang_lacks_is_dropped(self):
        self.write("a.c", defect())
        self.database(("a.c", "gcc -march=nano-1000"))
        self.assertIn("no -march=nano-1000", self.ssalint("--stats", status=1).stderr)

    def test_response_files(self):
        self.write("a.c", requires("A + B == 3"))
        self.write("b.c", defect())
        self.write("build/outer.rsp", b'-D"A=1"\r\n@inner.rsp\r\n')
        self.write("build/inner.rsp", "-DB=2")
        self.database(("a.c", "cc @outer.rsp"), ("b.c", "cc"))
        self.ssalint("a.c", status=0)
        self.write("build/inner.rsp", "@outer.rsp @outer.rsp")
        self.assertIn("does one name itself", self.ssalint(status=2).stderr)
        (self.root / "build/inner.rsp").unlink()
        result = self.ssalint(status=2)
        self.assertIn("response file @inner.rsp", result.stderr)
        self.assertIn(DIVISION, result.stdout)

    def test_no_flag_writes_a_file_or_runs_a_program(self):
        self.write("a.c", requires("KEPT", "<stddef.h>"))
        compiler = self.write("bin/arm-none-eabi-gcc", f"#!/bin/sh\ntouch {self.root}/ran\n")
        compiler.chmod(0o755)
        self.write("more.cfg", f"-MD -MF {self.root}/config.d")
        flags = (
            "-MD -MF @/a.d -M -Wp,-MD,@/b.d -MJ @/c.json -gen-cdb-fragment-path @/d -save-temps -fmodules "
            "-fmodules-cache-path=@/e -Xclang -dependency-file -Xclang @/f.d -Xclang -MT -Xclang x "
            "-Xclang -header-include-file -Xclang @/g --config=@/more.cfg -Xpreprocessor -MD -Xpreprocessor @/h.d "
            "-wrapper @/bin/arm-none-eabi-gcc -B@/bin -o @/a.o -DKEPT -I"
        ).replace("@", str(self.root)).split()
        self.database(("a.c", [str(compiler), *flags]))
        before = sorted(self.root.rglob("*"))
        self.assertEqual(self.ssalint("--", *flags, status=0).stdout, "")
        self.assertEqual(sorted(self.root.rglob("*")), before)

    def test_cmake_precompiled_headers_are_included_as_text(self):
        header = self.write("build/cmake_pch.h", "#define ONE 1\n")
        self.write("a.c", requires("ONE"))
        flags = f"-Xclang -include-pch -Xclang {header}.pch -Xclang -include -Xclang {header}"
        self.database(("a.c", f"clang {flags}"))
        self.ssalint(status=0)

    @unittest.skipUnless(shutil.which("arm-none-eabi-gcc"), "needs gcc-arm-none-eabi and libnewlib-dev")
    def test_a_cross_compiler_sets_the_target_and_the_library(self):
        condition = "sizeof(long) == 4 && __NEWLIB__ && sizeof(enum {A}) == 1 && __ARM_ARCH_7EM__"
        same_type = "uint32_t ticks(void);\nunsigned long ticks(void) { return UINT32_C(1); }\n"
        self.write("a.c", requires(condition, "<stdio.h>", "<stdint.h>", "<inttypes.h>", "<limits.h>") + same_type)
        for compiler in ["ccache arm-none-eabi-gcc", "/not/here/arm-none-eabi-gcc"]:
            self.database(("a.c", f"{compiler} -mcpu=cortex-m4 -mthumb --specs=nano.specs"))
            self.ssalint(status=0)

    def test_a_cross_compiler_that_is_not_installed_is_named(self):
        self.write("a.c", "#include <stdio.h>\n")
        self.database(("a.c", "/opt/sdk/bin/riscv32-acme-elf-gcc"))
        self.assertIn("The C library of riscv32-acme-elf-gcc was not found", self.ssalint(status=2).stderr)

    def test_a_toolchain_has_its_library_beside_it(self):
        self.write("a.c", requires("VENDOR_LIBC && sizeof(void *) == 4 && __XTENSA__", "<stdio.h>", "<stddef.h>"))
        compiler = self.write("../tools/bin/xtensa-esp32-elf-gcc", "")
        self.write("../tools/xtensa-esp32-elf/include/stdio.h", "#define VENDOR_LIBC 1\n")
        self.database(("a.c", f"{compiler.name} -mlongcalls"))
        path = {"PATH": f"{compiler.parent}{os.pathsep}{os.environ['PATH']}"}
        self.assertIn("which Clang lacks", self.ssalint("--stats", env=path, status=0).stderr)
