"""The language server, driven as an editor drives it."""

import json
import queue
import subprocess
import threading

from samples import CALLEE, CALLER, CLEAN, DIVISION, defect
from support import SSALINT, ProjectTest


class ServerTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.server = subprocess.Popen(
            [SSALINT, "lsp"], cwd=self.scratch, env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.addCleanup(self.server.kill)
        self.messages = queue.Queue()
        self.reader = threading.Thread(target=self.read_messages, daemon=True)
        self.reader.start()
        self.version = 0

    def tearDown(self):
        self.server.stdin.close()
        status = self.server.wait(60)
        self.reader.join()
        self.server.stdout.close()
        self.assertIn(status, (0, 1))

    def read_messages(self):
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            self.messages.put(json.loads(self.server.stdout.read(int(header.removeprefix(b"Content-Length: ")))))

    def send_bytes(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send(self, method, parameters=None, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **more}).encode()
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def wait_for(self, is_wanted):
        while not is_wanted(message := self.messages.get(timeout=60)):
            pass
        return message

    def request(self, method, parameters=None):
        self.send(method, parameters, id=method)
        return self.wait_for(lambda message: message.get("id") == method)

    def initialize(self):
        return self.request("initialize", {"rootUri": self.root.as_uri(), "capabilities": {}})["result"]

    def document(self, name, **more):
        return {"textDocument": {"uri": (self.root / name).as_uri(), **more}}

    def open(self, name, text):
        self.version += 1
        self.send("textDocument/didOpen", self.document(name, version=self.version, languageId="c", text=text))

    def change(self, name, text):
        self.version += 1
        changes = {"contentChanges": [{"text": text}]}
        self.send("textDocument/didChange", self.document(name, version=self.version) | changes)

    def diagnostics(self, name, until=lambda diagnostics: True, version=None):
        """Waits for diagnostics of the latest version. A slow machine sees the file's own before the project's."""
        wanted = self.document(name, version=version or self.version)["textDocument"]

        def is_wanted(message):
            parameters = message.get("params", {})
            return wanted.items() <= parameters.items() and until(parameters["diagnostics"])

        return self.wait_for(is_wanted)["params"]["diagnostics"]


class Protocol(ServerTest):
    def test_life_cycle(self):
        self.assertEqual(self.request("shutdown")["error"]["code"], -32002)
        self.assertTrue(self.initialize()["capabilities"]["hoverProvider"])
        self.assertEqual(self.request("textDocument/rename")["error"]["code"], -32601)
        self.assertIsNone(self.request("shutdown")["result"])
        self.assertEqual(self.request("textDocument/hover")["error"]["code"], -32600)
        self.send("exit")
        self.assertEqual(self.server.wait(60), 0)

    def test_exit_without_shutdown_is_status_1(self):
        self.send("exit")
        self.assertEqual(self.server.wait(60), 1)

    def test_damaged_messages_do_not_end_the_session(self):
        self.initialize()
        self.send_bytes(b"Content-Length: 3\r\n\r\n{x}noise\r\nContent-Length: many\r\n\r\n")
        self.assertEqual(self.messages.get(timeout=60)["error"]["code"], -32700)
        self.send("textDocument/didOpen", {"textDocument": 7})
        self.send("textDocument/didOpen", {"textDocument": {"uri": "untitled:1", "text": CLEAN}})
        self.change("never-opened.c", CLEAN)
        self.assertIsNone(self.request("textDocument/hover", [])["result"])


class Editing(ServerTest):
    def setUp(self):
        super().setUp()
        self.initialize()

    def test_diagnostics_follow_the_unsaved_text(self):
        self.write("é a.c", CLEAN)
        self.open("é a.c", defect().replace("return", "/* 𝄞é */ return"))
        [diagnostic] = self.diagnostics("é a.c")
        self.assertEqual((diagnostic["code"], diagnostic["source"]), (DIVISION, "ssalint"))
        end = {"line": 2, "character": len("    /* ... */ return total / parts")}
        self.assertEqual(diagnostic["range"]["end"], end)
        cause = diagnostic["relatedInformation"][0]["location"]
        self.assertEqual((cause["uri"], cause["range"]["start"]["line"]), ((self.root / "é a.c").as_uri(), 1))
        self.change("é a.c", CLEAN)
        self.assertEqual(self.diagnostics("é a.c"), [])

    def test_closing_clears_the_diagnostics(self):
        self.open("not-on-disk.c", defect())
        self.assertEqual(self.diagnostics("not-on-disk.c")[0]["code"], DIVISION)
        self.send("textDocument/didClose", self.document("not-on-disk.c"))
        self.diagnostics("not-on-disk.c", until=lambda diagnostics: not diagnostics)

    def test_the_rest_of_the_project_counts_saved_or_not(self):
        self.write("lib/callee.c", CALLEE)
        self.open("app/caller.c", self.write("app/caller.c", CALLER).read_text())
        self.assertEqual(self.diagnostics("app/caller.c", until=bool)[0]["code"], DIVISION)
        self.open("lib/callee.c", CALLEE.replace("0", "2"))
        self.diagnostics("app/caller.c", until=lambda diagnostics: not diagnostics, version=1)

    def test_a_header_is_linted_where_it_is_included(self):
        self.write("a.c", 'typedef int count;\n#include "a.h"\nint f(int n) { return share(n); }\n')
        self.write("a.h", "")
        self.open("a.h", "static inline " + defect().replace("int ", "count "))
        self.assertEqual([diagnostic["code"] for diagnostic in self.diagnostics("a.h")], [DIVISION])

    def test_half_typed_code_is_marked_and_the_rest_is_linted(self):
        text = defect() + 'int next(int n) { for (int i = 0; i < n; i++) { if (puts("x\n'
        self.open("a.c", "")
        for length in range(0, len(text), 5):
            self.change("a.c", text[:length])
            self.request("textDocument/hover", self.document("a.c") | {"position": {"line": 2, "character": 20}})
        self.change("a.c", text)
        diagnostics = self.diagnostics("a.c")
        self.assertEqual(diagnostics[0]["code"], DIVISION)
        self.assertIn("not fully analysed", diagnostics[1]["message"])

    def test_the_quick_fix_silences_the_finding(self):
        self.open("a.c", defect())
        diagnostics = self.diagnostics("a.c")
        where = {"range": diagnostics[0]["range"], "context": {"diagnostics": diagnostics}}
        [action] = self.request("textDocument/codeAction", self.document("a.c") | where)["result"]
        [edit] = action["edit"]["changes"][(self.root / "a.c").as_uri()]
        lines = defect().splitlines(keepends=True)
        lines.insert(edit["range"]["start"]["line"], edit["newText"])
        self.change("a.c", "".join(lines))
        self.assertEqual(self.diagnostics("a.c"), [])

    def test_hover_tells_what_is_known(self):
        line = "    return /* 𝄞 */ n;"
        self.open("a.c", f"{CLEAN}int f(int n) {{\n    if (n < 1 || n > 63) return 0;\n{line}\n}}\n")
        at = {"position": {"line": 3, "character": len(line) - 1}}
        hover = self.request("textDocument/hover", self.document("a.c") | at)["result"]
        self.assertEqual(hover["contents"]["value"], "n: 1..63")
        self.assertEqual(hover["range"]["start"], at["position"])

    def test_hover_knows_the_size_of_an_allocation(self):
        self.open("a.c", "")
        for call, size in [("malloc(64)", 64), ("calloc(4, 8)", 32)]:
            body = f"char *p = {call};\nif (p) return\np; abort();"
            self.change("a.c", f"#include <stdlib.h>\nvoid *f(void) {{\n{body} }}")
            at = {"position": {"line": 4, "character": 0}}
            hover = self.request("textDocument/hover", self.document("a.c") | at)["result"]
            self.assertEqual(hover["contents"]["value"], f"p: not null, {size} bytes from {call[:6]} at line 3")

    def test_the_configuration_and_its_baseline_apply(self):
        self.write("a.c", defect())
        self.write(".ssalint.yaml", "baselin: known")
        self.open("a.c", defect())
        self.assertIn("did you mean 'baseline'", self.diagnostics("a.c")[0]["message"])
        self.write(".ssalint.yaml", "baseline: known")
        self.ssalint("--write-baseline", "known", status=0)
        self.change("a.c", defect() + defect("fresh"))
        self.assertEqual([diagnostic["range"]["start"]["line"] for diagnostic in self.diagnostics("a.c")], [6])
