"""What the tests of the command share: a scratch project, and ways to run ssalint in it."""

import json
import os
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

REPOSITORY = Path(__file__).resolve().parents[2]
TESTS = REPOSITORY / "tests"
SSALINT = str(Path(os.environ.get("SSALINT", REPOSITORY / "build" / "ssalint")).resolve())

# No status of ssalint's own, so that a sanitizer's report never passes for a finding.
SANITIZER_STATUS = 99


class Finding(NamedTuple):
    path: str
    line: int
    check: str


def findings_of(sarif: dict[str, Any]) -> list[Finding]:
    """Returns the results of a SARIF log, in its order."""
    findings = []
    for result in sarif["runs"][0]["results"]:
        place = result["locations"][0]["physicalLocation"]
        path = unquote(place["artifactLocation"]["uri"])
        findings.append(Finding(path, place["region"]["startLine"], result["ruleId"]))
    return findings


class ProjectTest(unittest.TestCase):
    """Gives each test an empty folder `root`, and a home and a cache of its own beside it."""

    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="ssalint-test-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.root = self.scratch / "project"
        self.root.mkdir()
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("GIT_", "GITHUB_", "XDG_")) and name != "NO_COLOR"
        }
        self.environment = inherited | {
            "HOME": str(self.scratch),
            "XDG_CACHE_HOME": str(self.scratch / "cache"),
            "G_DEBUG": "fatal-criticals",
            "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
            "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}:print_stacktrace=1",
        }

    def write(self, name: str, contents: str | bytes) -> Path:
        """Writes a file of the project. Text is dedented and loses a leading line end; bytes stay as they are."""
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, str):
            contents = textwrap.dedent(contents).removeprefix("\n").encode()
        path.write_bytes(contents)
        return path

    def run_program(
        self,
        *command: str | Path,
        status: int | None = None,
        cwd: Path | None = None,
        env: dict[str, str] | None = None,
        stdin: str = "",
        timeout: float = 300,
    ) -> subprocess.CompletedProcess[str]:
        """Runs a command in the project, with `env` added, and checks its exit status if one is given."""
        result = subprocess.run(
            command,
            cwd=cwd or self.root,
            env=self.environment | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=timeout,
            check=False,
        )
        self.assertNotRegex(result.stderr, r"ERROR: \w+Sanitizer|: runtime error: |GLib-CRITICAL")
        if status is not None:
            self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}\n{result.stderr}")
        return result

    def ssalint(self, *arguments: str | Path, **options: Any) -> subprocess.CompletedProcess[str]:
        """Runs ssalint, with the options of run_program."""
        return self.run_program(SSALINT, *arguments, **options)

    def sarif(self, *arguments: str | Path, **options: Any) -> dict[str, Any]:
        """Lints and returns the SARIF log."""
        result = self.ssalint("--format", "sarif", *arguments, **options)
        self.assertTrue(result.stdout, result.stderr)
        log: dict[str, Any] = json.loads(result.stdout)
        return log

    def findings(self, *arguments: str | Path, **options: Any) -> list[Finding]:
        """Lints and returns the findings. Unless a status is given, all code must have been analysed."""
        log = self.sarif(*arguments, **options)
        if "status" not in options:
            invocation = log["runs"][0]["invocations"][0]
            self.assertTrue(invocation["executionSuccessful"], invocation)
        return findings_of(log)

    def git(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        return self.run_program("git", *identity, *arguments, status=status)
