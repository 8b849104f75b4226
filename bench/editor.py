"""As much of a language client as timing a server needs."""

import json
import os
import queue
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import generate
from measure import Clock, Command, Failure

Message = dict[str, Any]
# Whether published diagnostics are those of the latest edit.
Judge = Callable[["Editor", Message], bool]

PATIENCE_SECONDS = 300


def has_version(editor: "Editor", published: Message) -> bool:
    return published.get("version") == editor.version


def has_fault(editor: "Editor", published: Message) -> bool:
    """warplint may publish old findings at new places first, so the version does not tell."""
    return any(str(editor.threads) in each["message"] for each in published["diagnostics"])


class Editor:
    """One open file, at whose end each edit puts a launch with another block that is too large."""

    def __init__(self, server: "subprocess.Popen[bytes]", path: Path, judge: Judge) -> None:
        assert server.stdin and server.stdout
        self.pid, self.to_server, self.from_server = server.pid, server.stdin, server.stdout
        self.judge, self.version = judge, 0
        self.document = {"uri": path.as_uri()}
        self.original = path.read_text(errors="replace")
        self.inbox: queue.Queue[Message | None] = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()

    @property
    def threads(self) -> int:
        return 70000 + self.version

    @property
    def text(self) -> str:
        return self.original + generate.edit(0, self.threads)

    def listen(self) -> None:
        while header := self.from_server.readline():
            if header.lower().startswith(b"content-length:"):
                length = int(header.split(b":")[1])
            elif not header.strip():
                self.inbox.put(json.loads(self.from_server.read(length)))
        self.inbox.put(None)

    def send(self, method: str, parameters: Message, **more: int) -> None:
        message: Message = {"jsonrpc": "2.0", "method": method, "params": parameters}
        body = json.dumps(message | more).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.to_server.flush()

    def wait_for(self, wanted: Callable[[Message], bool]) -> Message:
        try:
            while message := self.inbox.get(timeout=PATIENCE_SECONDS):
                if wanted(message):
                    return message
        except queue.Empty:
            raise Failure("the language server did not answer") from None
        raise Failure("the language server ended")

    def request(self, method: str, parameters: Message) -> Any:
        self.send(method, parameters, id=1)
        return self.wait_for(lambda message: "method" not in message).get("result")

    def wait_for_diagnostics(self) -> None:
        self.wait_for(
            lambda message: message.get("method") == "textDocument/publishDiagnostics"
            and self.judge(self, message["params"])
        )

    def open(self, root: Path) -> None:
        # Like VS Code, it offers to watch files.
        offers = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
        self.request(
            "initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": offers}
        )
        self.send("initialized", {})
        document = {**self.document, "languageId": "cuda-cpp", "version": 0, "text": self.text}
        self.send("textDocument/didOpen", {"textDocument": document})
        self.wait_for_diagnostics()

    def edit(self) -> float:
        """The seconds to the edit's diagnostics."""
        self.version += 1
        change = {
            "textDocument": self.document | {"version": self.version},
            "contentChanges": [{"text": self.text}],
            "wantDiagnostics": True,  # spares clangd its wait for more typing
        }
        start = Clock.now([self.pid, *children(self.pid)])
        self.send("textDocument/didChange", change)
        self.wait_for_diagnostics()
        return Clock.now([self.pid, *children(self.pid)]) - start

    def hover(self) -> float:
        """The seconds to the answer, on the edit's launch."""
        lines = self.text.split("\n")
        position = {"line": len(lines) - 2, "character": lines[-2].index("<<<") - 1}
        start = time.perf_counter()
        if not self.request(
            "textDocument/hover", {"textDocument": self.document, "position": position}
        ):
            raise Failure("hover had no answer")
        return time.perf_counter() - start


def resident_megabytes(pid: int) -> float:
    return (
        int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20
    )


def children(pid: int) -> list[int]:
    listing = subprocess.run(["pgrep", "-P", str(pid)], stdout=subprocess.PIPE, check=False)
    return [int(word) for word in listing.stdout.split()]


@contextmanager
def editing(
    command: Command, root: Path, path: Path, judge: Judge, **variables: str
) -> Iterator[Editor]:
    with subprocess.Popen(
        command,
        cwd=root,
        env=os.environ | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as server:
        editor = Editor(server, path, judge)
        try:
            editor.open(root)
            yield editor
        finally:
            server.terminate()
            # clangd can miss the signal, and then ends only when its input does.
            editor.to_server.close()
