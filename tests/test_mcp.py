"""tickwork mcp, spoken to line by line: the protocol's edges, two clients, crashes and git."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from devtool.paths import ROOT
from devtool.shell import Command, attempt, quietly

BIN = Path(os.environ["TICKWORK_BINARY_DIR"]) / "bin"
SCENE = "scenes/main.scene.json"
VERSION = "io.modelcontextprotocol/protocolVersion"
Json = dict[str, Any]


class Agent:
    def __init__(self, project: Path | str, name: str, program: Command = ()) -> None:
        self.meta = {
            VERSION: "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": {},
            "io.modelcontextprotocol/clientInfo": {"name": name, "version": "1"},
        }
        self.server = subprocess.Popen(
            [*(program or [BIN / "tickwork"]), "mcp", project],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.last_id = 0

    def send_line(self, line: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(line + b"\n")
        self.server.stdin.flush()

    def receive(self) -> Json:
        """Fails on a line that is not strict UTF-8 and JSON-RPC."""
        assert self.server.stdout
        message: Json = json.loads(self.server.stdout.readline().decode())
        assert message["jsonrpc"] == "2.0"
        return message

    def send(self, method: str, **params: object) -> int:
        self.last_id += 1
        params.setdefault("_meta", self.meta)
        request = {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}
        self.send_line(json.dumps(request).encode())
        return self.last_id

    def ask(self, method: str, **params: object) -> Json:
        asked = self.send(method, **params)
        answer = self.receive()
        assert answer["id"] == asked, answer
        return answer

    def tool(self, tool: str, **arguments: object) -> Json:
        return dict(
            self.ask("tools/call", name=tool, arguments=arguments)["result"]["structuredContent"]
        )

    def finish(self, result: Json) -> Json:
        while result.get("state") == "running":
            result = self.tool("job", job=result["job"])
        return result

    def add(self, entity: str, **arguments: object) -> Json:
        operation = {"op": "add_entity", "document": SCENE, "value": {"id": entity}}
        return self.tool("edit", operations=[operation], **arguments)

    def ids(self) -> list[str]:
        return [row["entity"] for row in self.tool("entities", document=SCENE)["entities"]]

    def kill(self) -> None:
        self.server.kill()
        self.server.communicate()


class Mcp(unittest.TestCase):
    def setUp(self) -> None:
        # Longer than a socket's address can be.
        folder = self.enterContext(tempfile.TemporaryDirectory(prefix="it's 100% " + "é" * 60))
        self.project = Path(folder)
        (self.project / "scenes").mkdir()
        (self.project / SCENE).write_text('{"entities": [{"id": "first"}]}\n')

    def agent(self, name: str = "agent") -> Agent:
        agent = Agent(self.project, name)
        self.addCleanup(agent.kill)
        return agent

    def test_a_bad_message_is_a_protocol_error_and_the_server_goes_on(self) -> None:
        agent = self.agent()
        for line, code in (
            (b"{", -32700),
            (b'"\xff"', -32700),
            (b'"' + b"x" * (33 << 20) + b'"', -32700),
            (b"[]", -32600),
            (b'{"jsonrpc": "2.0", "id": null, "method": "ping"}', -32600),
            (b'{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}', -32602),
        ):
            agent.send_line(line)
            self.assertEqual(agent.receive()["error"]["code"], code, line[:60])
        self.assertEqual(agent.ask("prompts/list")["error"]["code"], -32601)
        self.assertIn("'edit'", agent.ask("tools/call", name="edti")["error"]["message"])
        self.assertEqual(
            agent.ask("resources/read", uri="tickwork://manual/../LICENSE")["error"]["code"], -32602
        )
        too_new = agent.ask("tools/list", _meta={**agent.meta, VERSION: "2099-01-01"})["error"]
        self.assertEqual((too_new["code"], too_new["data"]["supported"][0]), (-32022, "2026-07-28"))
        self.assertEqual(agent.ask("server/discover")["result"]["resultType"], "complete")
        self.assertFalse((self.project / ".tickwork").exists(), "a probe must take no lock")

        wrong = agent.ask("tools/call", name="entities", arguments={"documnt": SCENE})["result"]
        self.assertTrue(wrong["isError"])
        self.assertIn("Did you mean 'document'?", wrong["content"][0]["text"])

    def test_each_handshake_version_is_served(self) -> None:
        for asked, given in (
            ("2025-06-18",) * 2,
            ("2025-11-25",) * 2,
            ("2024-11-05", "2025-11-25"),
        ):
            agent = self.agent()
            hello = agent.ask("initialize", protocolVersion=asked, capabilities={}, _meta={})
            self.assertEqual(hello["result"]["protocolVersion"], given)
            self.assertEqual(list(agent.ask("tools/list", _meta={})["result"]), ["tools"])

    def test_two_clients_share_one_history_and_a_crash_loses_nothing(self) -> None:
        owner, guest = self.agent("owner"), self.agent("guest")
        owner.add("a")
        self.assertEqual(guest.add("b", request_id="b"), guest.add("b", request_id="b"))
        self.assertEqual(
            guest.add("c", request_id="b")["diagnostics"][0]["code"], "authoring.request_reused"
        )
        self.assertEqual(
            [step["author"] for step in owner.tool("history")["steps"]], ["mcp:guest", "mcp:owner"]
        )
        self.assertEqual(
            owner.tool("logs", source="changes", first=1)["entries"][0]["documents"][0]["entities"],
            ["b"],
        )
        owner.tool("undo")
        self.assertEqual(guest.ids(), ["first", "a"])
        guest.tool("undo", redo=True)
        self.assertEqual((self.project / ".tickwork/authoring").stat().st_mode & 0o777, 0o700)

        owner.kill()
        self.assertIn("interrupted", guest.add("b", request_id="b")["diagnostics"][0]["message"])
        self.assertEqual(guest.tool("project")["recoveries"][0]["document"], SCENE)
        guest.tool("resolve", document=SCENE, choice="recover")
        self.assertTrue(guest.add("b", request_id="b")["ok"])
        self.assertEqual(guest.ids(), ["first", "a", "b"])

    def test_two_branches_that_each_add_an_entity_merge_in_git(self) -> None:
        def git(*words: str) -> None:
            quietly(
                ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", *words],
                cwd=self.project,
            )

        agent = self.agent()
        git("init", "-b", "base")
        git("add", ".")
        git("commit", "-m", "base")
        for branch in ("left", "right"):
            git("switch", "-c", branch, "base")
            agent.add(branch)
            agent.tool("save", documents=[SCENE])
            git("commit", "-am", branch)
        git("merge", "left", "-m", "both")
        self.assertEqual(agent.ids(), ["first", "right", "left"])

    def test_a_build_is_answered_around_cancelled_and_not_repeated_after_a_crash(self) -> None:
        (self.project / "project.json").write_text("{}")
        (self.project / "src").mkdir()
        # The compiler waits for this header for as long as the test likes.
        gate = Path(self.enterContext(tempfile.TemporaryDirectory())) / "gate.hpp"
        os.mkfifo(gate)
        (self.project / "src/game.cpp").write_text(f'#include "{gate}"\n')
        agent = self.agent()
        started = agent.tool("build", config="dev", wait_seconds=0)
        self.assertEqual(agent.tool("job", job=started["job"], wait_seconds=1)["state"], "running")
        self.assertEqual(
            agent.finish(agent.tool("job", job=started["job"], cancel=True))["state"], "cancelled"
        )

        waiting = agent.send(
            "tools/call", name="build", arguments={"config": "dev", "request_id": "r"}
        )
        self.assertEqual(agent.ids(), ["first"])
        job = agent.tool("build", config="dev", request_id="r", wait_seconds=1)["job"]
        self.assertGreater(agent.last_id, waiting)
        agent.kill()
        agent = self.agent()
        again = agent.finish(agent.tool("build", config="dev", request_id="r"))
        self.assertEqual((again["job"], again["state"]), (job, "interrupted"))

        (self.project / "src/game.cpp").write_bytes(b'#error "\x1b[31mred \xff\xfe"\n')
        failed = agent.finish(agent.tool("build", config="dev"))
        self.assertEqual((failed["state"], failed["diagnostics"][0]["line"]), ("failed", 1))
        _, printed = attempt([BIN / "tickwork", "build", self.project, "--config=dev", "--json"])
        self.assertEqual(json.loads(printed)["diagnostics"], failed["diagnostics"])
        self.assertIn("red", " ".join(agent.tool("logs", source="build")["entries"]))

    def test_play_starts_and_stops_and_golden_tests_run(self) -> None:
        skipped = shutil.ignore_patterns(".tickwork")
        shutil.copytree(ROOT / "samples/hello", self.project, dirs_exist_ok=True, ignore=skipped)
        agent = self.agent()
        tested = agent.finish(agent.tool("test"))
        self.assertEqual(tested["state"], "succeeded", tested)
        playing = agent.tool(
            "play", action="start", headless=True, random_input=True, ticks=1 << 40
        )
        self.assertEqual(playing["state"], "running", playing)
        self.assertTrue(agent.tool("project")["playing"])
        self.assertTrue(agent.finish(agent.tool("play", action="stop"))["ok"])
        self.assertFalse(agent.tool("project")["playing"])

    def test_no_player_or_schema_exporter_contains_it(self) -> None:
        for program, contains in (
            ("tickwork", True),
            ("hello", False),
            ("hello_headless", False),
            ("hello_schema", False),
        ):
            code = (BIN / program).read_bytes()
            self.assertEqual(b"tools/call" in code or b"authoring." in code, contains, program)


if __name__ == "__main__":
    unittest.main()
