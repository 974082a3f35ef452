"""Survey what an installed stickies offers, one fact to a line: commands, JSON keys, routes, tools and the API.

It uses each door as a user does, on a copy of the sample with notes and two commits, so it can survey any release:

    PYTHON-OF-THAT-RELEASE -P tests/support/surface.py > tests/fixtures/released-N/surface.txt

With `--check` it prints how the installed program breaks with those files instead, and exits 1 if it does.
"""

import dataclasses
import inspect
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import anyio
import click
import httpx
from mcp import Client, StdioServerParameters

from stickies import api, settings
from stickies.cli.main import cli

REPOSITORY = Path(__file__).resolve().parents[2]
FIXTURES = REPOSITORY / "tests" / "fixtures"


def survey(folder):
    """Every fact, found by working in an empty folder."""
    user = User(folder)
    facts = {*command_line(cli), *python_api(), *(f"variable {variable.name}" for variable in settings.ALL)}
    facts |= {f"program {name}" for name in ("stickies", "stickies-mcp", "stickies-flowboard") if program(name)}
    for name, answer in [*json_outputs(user), *apple_outputs(user)]:
        facts.update(keys(f"json {name}:", answer))
    return facts | set(dashboard(user)) | anyio.run(mcp_tools, user)


def released():
    """The facts of each release, by the name of its fixture."""
    files = sorted(FIXTURES.glob("released-*/surface.txt"))
    return {file.parent.name: set(file.read_text(encoding="utf-8").splitlines()) for file in files}


def breaks(promised, offered):
    """What would fail for a program written against `promised`: something is gone, or newly required."""
    gone = [f"gone: {fact}" for fact in promised - offered if ": requires " not in fact]
    demanded = [f"new: {fact}" for fact in offered - promised if fact.partition(": requires ")[0] in promised]
    return sorted(gone + demanded)


def program(name):
    return shutil.which(name, path=Path(sys.executable).parent)


def keys(path, value):
    """The path of every key in a JSON value, such as `.phases[].plans[].id`."""
    if isinstance(value, dict):
        for key, inner in value.items():
            separator = " ." if path.endswith(":") else "."
            yield f"{path}{separator}{key}"
            yield from keys(f"{path}{separator}{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from keys(f"{path}[]", inner)


class User:
    """Someone with a home folder of their own, and a project in which every list of every answer has an item."""

    def __init__(self, folder):
        self.home, self.project = folder / "home", folder / "harbour"
        self.home.mkdir()
        shutil.copytree(REPOSITORY / "sample_planning" / ".planning", self.project / ".planning")
        ours = {variable.name for variable in settings.ALL}
        self.env = {name: it for name, it in os.environ.items() if name not in ours and not name.startswith("GIT_")}
        self.env |= {
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "STICKIES_APPLE_DIR": str(shutil.copytree(FIXTURES / "apple-notes", folder / "apple")),
            "STICKIES_BOARD_WRITEBACK": "1",
        }
        if os.name == "posix":  # Apple notes are written only while pgrep finds no Stickies app.
            (self.home / "pgrep").write_text("#!/bin/sh\nexit 1\n")
            (self.home / "pgrep").chmod(0o755)
            self.env["PATH"] = f"{self.home}{os.pathsep}{self.env['PATH']}"
        self._write_history()
        (self.project / "TODO.md").write_text("## Phase 1: Ropes\n\n- [x] Coil\n- [ ] Splice\n")

    def _write_history(self):
        """An early roadmap, a commit with no phase (a gap), and the sample with a parked phase and a problem."""
        roadmap = self.project / ".planning" / "ROADMAP.md"
        sample = roadmap.read_text(encoding="utf-8")
        early = "# Harbour\n\n## v1.0 First\n\n- [ ] Phase 1: Early\n- [ ] Phase 6: Offline charts\n"
        late = f"{sample}\n### Phase 999.1: Someday\n\n### Phase 10: Later\n**Depends on**: Phase 77\n"
        self.git("init", "-q", "-b", "main")
        for text, path in ((early, roadmap), ("# Harbour\n", roadmap), (late, self.project)):
            roadmap.write_text(text, encoding="utf-8")
            self.git("add", path)
            self.git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Plan")

    def git(self, *args):
        subprocess.run(["git", *args], cwd=self.project, env=self.env, check=True, capture_output=True)

    def json(self, *args):
        return json.loads(self.run(*args))

    def run(self, *args):
        """What `stickies ARGS` prints."""
        argv = [program("stickies"), *args]
        done = subprocess.run(argv, cwd=self.project, env=self.env, input="", capture_output=True, encoding="utf-8")
        assert done.stdout, f"stickies {' '.join(args)}: {done.stderr}"
        return done.stdout


def command_line(command, name="stickies"):
    yield f"command {name}"
    context = click.Context(command, **command.context_settings)
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    for param in command.get_params(context):
        if param in arguments:
            spellings, takes = [f"argument {arguments.index(param) + 1}"], "many" if param.nargs < 0 else "one"
        else:
            spellings = [*param.opts, *param.secondary_opts]
            takes = "nothing" if param.is_flag else "many" if param.multiple else "one"
        traits = [f"takes {takes}", *(["takes one"] if takes == "many" else [])]
        traits += [f"accepts {choice}" for choice in getattr(param.type, "choices", ())]
        yield from (f"command {name}: {spelling} {trait}" for spelling in spellings for trait in traits)
        if param.required:
            yield f"command {name}: requires {max(spellings, key=len)}"
    if isinstance(command, click.Group):
        for inner in command.list_commands(context):
            yield from command_line(command.get_command(context, inner), f"{name} {inner}")


def python_api():
    for name in api.__all__:
        thing = getattr(api, name)
        yield f"api {name}"
        if inspect.isfunction(thing):
            for place, param in enumerate(inspect.signature(thing).parameters.values(), 1):
                if param.kind is param.VAR_KEYWORD:  # These are an action's fields, which `board_edit` lists.
                    continue
                yield f"api {name}: takes {param.name}"
                if param.kind is not param.KEYWORD_ONLY:
                    yield f"api {name}: takes {param.name} in place {place}"
                if param.default is param.empty:
                    yield f"api {name}: requires {param.name}"
                else:
                    yield f"api {name}: {param.name} defaults to {param.default!r}"
        else:
            fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
            inherited = {*dir(Exception), *dir(tuple)}
            public = {it for it in {*fields, *dir(thing)} - inherited if not it.startswith("_")}
            yield from (f"api {name}.{attribute}" for attribute in public)


def json_outputs(user):
    note = user.json("add", "No test device", "-c", "blocker", "-i", "P1", "--phase", "7", "-d", "2h", "--json")
    yield "add", note
    yield "add --when", user.json("add", "Back up first", "--when", "alembic", "--phase", "6", "--json")
    for name in ("dismiss", "restore"):
        yield name, user.json(name, note["id"], "--json")
    yield "edit", user.json("edit", note["id"], "No test phone", "--json")
    for line in (
        "list --json",
        "list --triggered --json",
        "search phone --json",
        "board --json",
        "board --json --notes text",
        "board --json --at HEAD",
        "check --json",
        "diff HEAD~2 HEAD --format json",
        "history --format json",
        "status --json",
        "doctor --json",
        "export -f -",
        "hook session-start",
        "board --json --all",
        "next --json",
        "inbox --json",
        "inbox --all-projects --json",
        "requirements --json",
        "projects --json",
        "diff --since 1d --all-projects --format json",
    ):
        yield line, user.json(*line.split())
    yield "next --json, with tasks", user.json("next", "--json", "--roadmap", "TODO.md")
    yield "card add", user.json("card", "add", "Knots", "--dry-run", "--json", "--roadmap", "TODO.md")
    yield "task add", user.json("task", "add", "1", "Whip", "--dry-run", "--json", "--roadmap", "TODO.md")


def apple_outputs(user):
    yield "apple list", user.json("apple", "list", "--json")
    yield "apple search", user.json("apple", "search", "harbour", "--json")
    yield "apple import", user.json("apple", "import", "1A", "--lines", "1", "--phase", "6", "--json")
    yield "apple backup", user.json("apple", "backup", "1A", "--json")
    yield "apple get", (note := user.json("apple", "get", "1A", "--json"))
    for name in ("append", "update"):
        note = user.json("apple", name, "1A", "Harbour", "--expected-version", note["version"], "--json")
        yield f"apple {name}", note
    yield "apple undo", user.json("apple", "undo", note["operation_id"], "--json")


def dashboard(user):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    argv = [program("stickies"), "dashboard", "--port", str(port)]
    with subprocess.Popen(argv, cwd=user.project, env=user.env, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline(), "The dashboard did not start."
            state = user.home / ".stickies"
            headers = {"x-stickies-key": (state / "dashboard-auth.key").read_text()}
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False, timeout=60) as web:
                for request, response in requests(user, web, state / f"dashboard-{port}.pid"):
                    kind = response.headers.get("content-type", "").partition(";")[0]
                    yield f"route {request}: answers {response.status_code} with {kind}"
                    if kind == "application/json":
                        yield from keys(f"route {request}:", response.json())
        finally:
            server.terminate()


def requests(user, web, pidfile):
    pages = ["/", "/board", "/graph", "/command", "/inbox", "/requirements"]
    reads = ["health", "board", "plan-graph", "plan-graph?phase=6", "stickies", "stickies?all=1", "projects", "command"]
    reads += ["phase-doc?path=.planning/ROADMAP.md", "phase-doc?path=missing.md"]
    for path in [*pages, *(f"/api/{name}" for name in reads)]:
        yield f"GET {path}", web.get(path)
    with web.stream("GET", "/api/events") as events:
        yield "GET /api/events", events

    def post(name, **body):
        return f"POST /api/{name} {{{', '.join(body)}}}", web.post(f"/api/{name}", json=body)

    web.headers["x-stickies-token"] = re.search(r'"stickies-token" content="(\w+)"', web.get("/board").text)[1]
    fields = {"content": "Buy rope", "category": "todo", "importance": "P3", "tags": ["boat"], "due": "2d"}
    yield (created := post("create", **fields, **{"global": False}))
    note = created[1].json()["sticky"]["id"]
    yield post("edit", id=note, **fields)
    yield post("dismiss", id=note, reason="Bought")
    yield post("restore", ids=[note])
    yield post("dismiss-bulk", ids=[note], reason="Bought")
    yield post("board/status", phase="8", column="doing", revision=web.get("/api/board").json()["revision"])
    yield post("board/undo")
    yield post("board/status", phase="6", column="done")
    user.run("use", "TODO.md")
    yield post("board/tick", task="1/splice", done=True, revision=web.get("/api/board").json()["revision"])
    yield post("board/edit", action="add", title="Knots", revision=web.get("/api/board").json()["revision"])
    user.run("use", "--clear")
    web.headers["x-stickies-owner"] = json.loads(pidfile.read_text())["nonce"]
    yield post("stop")


async def mcp_tools(user):
    facts = set()
    env = user.env | {"STICKIES_MCP_TOOLS": "notes,board,triggers,handoff,apple"}
    async with Client(StdioServerParameters(command=program("stickies-mcp"), cwd=user.project, env=env)) as client:
        for tool in (await client.list_tools()).tools:
            given, result = tool.input_schema, tool.output_schema
            facts.add(f"tool {tool.name}")
            facts.update(f"tool {tool.name}: requires {name}" for name in given.get("required", ()))
            facts.update(f"tool {tool.name}: takes {path}" for path in schema_keys(given, given))
            facts.update(f"tool {tool.name}: gives {path}" for path in schema_keys(result, result))
    return facts


def schema_keys(schema, root, path=""):
    """The path of every property that a JSON schema describes, and each value that it enumerates."""
    if "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
    yield from (f"{path} = {value}" for value in schema.get("enum", ()))
    for name, inner in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from schema_keys(inner, root, f"{path}.{name}")
    if "items" in schema:
        yield from schema_keys(schema["items"], root, f"{path}[]")
    for choice in [*schema.get("anyOf", ()), *schema.get("oneOf", ())]:
        yield from schema_keys(choice, root, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        offered = survey(Path(scratch).resolve())
    if sys.argv[1:] == ["--check"]:
        sys.exit("\n".join(line for promised in released().values() for line in breaks(promised, offered)) or 0)
    print(*sorted(offered), sep="\n")
