"""The workflow's file: its name, its text, and the line that shows whether it is still as we wrote it.

That line is the second, and has the format's version and a checksum of the rest.
"""

from __future__ import annotations

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import jinja2
import yaml

from flowboard.errors import StickiesError

FORMAT = 1
FOLDER = ".github/workflows"
STEM = "stickies-board"

_TEMPLATE = Path(__file__).parents[1] / "files" / "stickies-board.yml.jinja"
_SEAL = re.compile(r"^# stickies-workflow (?P<version>\d{1,9}) (?P<checksum>\S+)\n", re.MULTILINE)


class Workflow(NamedTuple):
    """What the file says. `roadmap` is a path from the `project`, and the others are from the repository's top.

    `paths` are the patterns of the files that start a run.
    """

    action: str = ""
    branch: str = ""
    pages: bool = False
    project: str = ""
    roadmap: str = ""
    readme: str = ""
    paths: tuple[str, ...] = ()


def file_of(project: str) -> str:
    """The workflow's path for a project's folder. Each project of a repository has its own."""
    if not project:
        return f"{FOLDER}/{STEM}.yml"
    words = re.findall(r"[a-z0-9]+", project.lower())[-5:]
    if "-".join(words) != project:
        words.append(_checksum(project)[:6])
    return f"{FOLDER}/{STEM}-{'-'.join(words)}.yml"


def pattern(name: str) -> str:
    """The filter that matches just this path or branch."""
    return re.sub(r"[\\*?+\[!]", r"\\\g<0>", name)


def text_of(workflow: Workflow) -> str:
    """The whole file."""
    # GitHub's expressions have Jinja's usual brackets.
    environment = jinja2.Environment("<%", "%>", "<<", ">>", trim_blocks=True, undefined=jinja2.StrictUndefined)
    environment.filters.update(quoted=_quoted, pattern=pattern)
    template = environment.from_string(_TEMPLATE.read_text(encoding="utf-8"))
    file = file_of(workflow.project)
    title = f"Board of {workflow.project}" if workflow.project else "Board"
    text = template.render(workflow._asdict(), file=file, name=Path(file).stem, title=title)
    first, _, rest = text.partition("\n")
    return f"{first}\n# stickies-workflow {FORMAT} {_checksum(text)}\n{rest}"


def as_text(data: bytes) -> str:
    """A file's text, without what git or an editor on Windows may have added."""
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def objection(text: str, file: str) -> str | None:
    """Why a file is not ours to change, if it is not."""
    seal = _SEAL.search(text)
    if not seal:
        return f"{file} was not written by stickies"
    if int(seal["version"]) > FORMAT:
        return f"{file} was written by a newer stickies"
    if seal["checksum"] != _checksum(text.replace(seal[0], "", 1)):
        return f"{file} has been edited"
    return None


def choices_in(text: str) -> Workflow:
    """What a person chose for the workflow in a file, as far as that can still be read."""
    try:
        document = yaml.safe_load(text)
        step = document["jobs"]["refresh"]["steps"][1]
        branch = document[True]["push"]["branches"][0]  # YAML 1.1 reads the key `on` as true.
        return Workflow(
            action=str(step["uses"]),
            branch=re.sub(r"\\(.)", r"\1", branch),
            pages="deploy" in document["jobs"],
            roadmap=str(step["with"].get("roadmap", "")),
            paths=tuple(document[True]["push"].get("paths", ())),
        )
    except (yaml.YAMLError, LookupError, TypeError, AttributeError, ValueError):
        return Workflow()


def _quoted(value: str) -> str:
    if "${{" in value or not value.isprintable():
        raise StickiesError(f"The name {value!r} cannot be written in a workflow.", "Rename it.")
    return json.dumps(value, ensure_ascii=False)


def _checksum(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]
