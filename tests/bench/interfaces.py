#!/usr/bin/env python3
"""Time each way of using ssalint, on a generated project of one small file and on one of many large files."""

import argparse
import http.client
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import IO, Any, cast

from analyzers import SSALINT
from growth import repeat, write
from measure import measure

REPEATS = 3
HEADER = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct item { char *name; unsigned sum; };
"""
FUNCTION = """unsigned FILE_#(const char *text, unsigned limit) {
    struct item item = {malloc(strlen(text) + 1), #};
    if (!item.name)
        return 0;
    strcpy(item.name, text);
    for (unsigned i = 0; item.name[i] && i < limit; i++)
        item.sum = item.sum * 31 + (unsigned char)item.name[i];
    free(item.name);
    return item.sum;
}"""
MAIN = 'int main(void) { printf("%u\\n", part0_0("text", 9)); return 0; }'
EDITS = count(1)


def edited(text: str) -> str:
    """Returns the text with one function changed, differently each time."""
    return text.replace("return 0;", f"return {next(EDITS)};", 1)


def time_command(name: str, command: list[str], folder: Path, prepare: Callable[[], object] = lambda: None) -> None:
    """Prints the quickest of a few runs."""
    runs = []
    for _ in range(REPEATS):
        prepare()
        runs.append(measure(command, folder))
        if runs[-1].status not in (0, 1):
            sys.exit(f"{name}: exit {runs[-1].status}: {runs[-1].stderr}")
    best = min(runs, key=lambda run: run.wall)
    print(f"  {name:28}{best.wall * 1000:8.0f} ms, CPU {best.cpu * 1000:6.0f} ms, {best.peak_mib:4.0f} MiB", flush=True)


def send(stream: IO[bytes], method: str, params: object, **more: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def await_diagnostics(stream: IO[bytes], uri: str) -> None:
    while True:
        headers = http.client.parse_headers(cast(io.BufferedIOBase, stream))
        message: dict[str, Any] = json.loads(stream.read(int(headers["Content-Length"])))
        if message.get("method") == "textDocument/publishDiagnostics" and message["params"]["uri"] == uri:
            return


def time_language_server(file: Path) -> None:
    uri, text, delays = file.as_uri(), file.read_text(), []
    with subprocess.Popen([SSALINT, "lsp"], cwd=file.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        send(server.stdin, "initialize", {"rootUri": file.parent.as_uri(), "capabilities": {}}, id=1)
        send(server.stdin, "initialized", {})
        document = {"uri": uri, "languageId": "c", "version": 0, "text": text}
        send(server.stdin, "textDocument/didOpen", {"textDocument": document})
        await_diagnostics(server.stdout, uri)
        for version in range(1, 10):
            start = time.monotonic()
            change = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": edited(text)}]}
            send(server.stdin, "textDocument/didChange", change)
            await_diagnostics(server.stdout, uri)
            delays.append(time.monotonic() - start)
        send(server.stdin, "shutdown", None, id=2)
        send(server.stdin, "exit", None)
        server.communicate()
    print(f"  {'lsp: edit to diagnostics':28}{statistics.median(delays) * 1000:8.0f} ms (median)", flush=True)


def commit_all(folder: Path) -> None:
    git = ["git", "-C", str(folder), "-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run(git + arguments, check=True)


def time_project(folder: Path, files: int, functions: int) -> None:
    body = '#include "item.h"\n' + repeat(functions, FUNCTION)
    program = {f"part{i}.c": body.replace("FILE", f"part{i}") for i in range(files)}
    program["part0.c"] += MAIN
    write(program | {"item.h": HEADER}, folder)
    commit_all(folder)
    print(f"{files} files of {len(body.splitlines())} lines")

    def edit() -> None:
        (folder / "part0.c").write_text(edited(program["part0.c"]))

    time_command("cold", [SSALINT, "--no-cache"], folder)
    time_command("cold, one job", [SSALINT, "--no-cache", "-j", "1"], folder)
    time_command("warm", [SSALINT], folder)
    time_command("after one edit", [SSALINT], folder, edit)
    time_command("--diff after one edit", [SSALINT, "--diff", "HEAD"], folder, edit)
    time_command("hook: --whole-project, file", [SSALINT, "--whole-project", "part0.c"], folder, edit)
    time_command("hook: --whole-project, header", [SSALINT, "--whole-project", "item.h"], folder)
    time_language_server(folder / "part0.c")
    time_command("compile, one file", [SSALINT, "compile", "part0.c", "-o", "part0.ssa"], folder)
    time_command("asm, one file", [SSALINT, "asm", "part0.c", "-o", "part0.s"], folder)
    time_command("verify, one file", [SSALINT, "verify", "part0.c"], folder)


def time_reports(folder: Path, findings: int) -> None:
    defect = "int FILE_#(int *p) {\n    free(p);\n    return *p;\n}"
    body = "void free(void *);\n" + repeat(100, defect)
    write({f"part{i}.c": body.replace("FILE", f"part{i}") for i in range(findings // 100)}, folder)
    print(f"{findings} findings, warm")
    for name in ("text", "sarif", "github", "gitlab", "html"):
        time_command(name, [SSALINT, "--format", name, "-o", "report"], folder)
    time_command("--write-baseline", [SSALINT, "--write-baseline", "baseline"], folder)
    time_command("--baseline", [SSALINT, "--baseline", "baseline"], folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("small", "large", "reports"))
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        if only in (None, "small"):
            time_project(scratch / "small", files=1, functions=5)
        if only in (None, "large"):
            time_project(scratch / "large", files=50, functions=200)
        if only in (None, "reports"):
            time_reports(scratch / "few", findings=1000)
            time_reports(scratch / "many", findings=10_000)


if __name__ == "__main__":
    main()
