"""OpenSpec's schemas: which one a change follows, and so which of its files are its papers and its task lists."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from flowboard.layouts.features import globs
from flowboard.layouts.features.folders import FeatureFolder
from flowboard.layouts.features.papers import Makeup
from flowboard.layouts.features.texts import Texts
from flowboard.layouts.features.tool import TASKS
from flowboard.model import Paper, Problem

LARGEST_YAML = 256 * 1024
MOST_ARTIFACTS = 100

_USUAL_NAME = "spec-driven"
_FALLING_BACK = f"so only {TASKS} is read for tasks"


class Schema(NamedTuple):
    """The glob of each artifact by its id, in the order of their writing, and the globs of the tasks, best first."""

    artifacts: dict[str, str]
    tracked: tuple[str, ...] = (TASKS,)


_USUAL = Schema({"proposal": "proposal.md", "specs": "specs/**/*.md", "design": "design.md", "tasks": TASKS})
_UNKNOWN = Schema({})


class Schemas:
    """The schemas of one project. Each is read once, and its faults are among the problems of the `texts`."""

    def __init__(self, texts: Texts, settings: str) -> None:
        self._texts, self._settings = texts, settings
        self._beside = {name for name in texts.files.names() if name.startswith("../")}
        self._read: dict[str, Schema] = {}

    def makeup(self, change: FeatureFolder) -> Makeup:
        """A change's papers and task lists. One whose schema is not known has no papers."""
        own = change.files.get(self._settings)
        settings = self._mapping(own) or {} if own else {}
        schema = self._named(settings.get("schema"), own, is_history=change.archived) if own else self._default
        papers = []
        for name, glob in schema.artifacts.items():
            is_written = bool(_files_of(change, glob))
            if is_written or not (settings.get("skip_specs") is True and glob.removeprefix("./").startswith("specs/")):
                papers.append(Paper(name, is_written))
        lists = next(filter(None, (_files_of(change, glob) for glob in schema.tracked)), [])
        return Makeup(tuple(papers), lists, schema.tracked[0])

    @cached_property
    def _default(self) -> Schema:
        """The schema of a change that names none."""
        config = next((name for name in ("../config.yaml", "../config.yml") if name in self._beside), None)
        settings = self._mapping(config) if config else {}
        if config and settings is None:
            self._warn(config, "This is not valid YAML, so the usual schema is taken", "Correct it.")
        name = (settings or {}).get("schema")
        return self._named(name if name and isinstance(name, str) else _USUAL_NAME, config or "", is_history=False)

    def _named(self, name: object, named_in: str, *, is_history: bool) -> Schema:
        if not isinstance(name, str):
            fault = f"No schema can be read from this file, {_FALLING_BACK}", f"Write `schema: {_USUAL_NAME}` in it."
        elif (file := f"../schemas/{name}/schema.yaml") in self._beside:
            if name not in self._read:
                self._read[name] = self._schema(file)
            return self._read[name]
        elif name == _USUAL_NAME:
            return _USUAL
        else:
            folder = self._texts.path("../schemas")
            fault = f"The schema {name[:60]!r} is not in this project, {_FALLING_BACK}", f"Copy it into {folder}."
        if not is_history:
            self._warn(named_in, *fault)
        return _UNKNOWN

    def _schema(self, file: str) -> Schema:
        written = self._mapping(file) or {}
        artifacts, apply = _artifacts(written.get("artifacts")), written.get("apply")
        tracks = apply.get("tracks") if isinstance(apply, dict) else None
        if not artifacts or not isinstance(tracks, str | None):
            self._warn(file, f"This schema cannot be read, {_FALLING_BACK}", "Run `openspec schema validate`.")
            return _UNKNOWN
        if odd := [glob for glob in (*artifacts.values(), tracks or TASKS) if not globs.is_understood(glob)]:
            fix = "Write it with *, **, ?, [ab] and {a,b} alone, and inside the change."
            self._warn(file, f"The pattern {odd[0][:60]!r} is not understood, {_FALLING_BACK}", fix)
            return _UNKNOWN
        if tracks and tracks not in artifacts.values():
            message = f"No artifact generates {tracks!r}, so OpenSpec works through that but counts {TASKS}"
            self._warn(file, message, "Give `apply.tracks` the very words of one `generates`.")
            return Schema(artifacts, (TASKS, tracks))
        return Schema(artifacts, (tracks or artifacts.get("tasks", TASKS), TASKS))

    def _mapping(self, name: str) -> dict[Any, Any] | None:
        text = self._texts.opening(name, LARGEST_YAML)
        return None if text is None else _loaded(text)

    def _warn(self, name: str, message: str, fix: str) -> None:
        self._texts.problems.append(Problem(file=self._texts.path(name), line=1, message=message, fix=fix))


@lru_cache(maxsize=1024)
def _loaded(text: str) -> dict[Any, Any] | None:
    """The keys of a YAML document, or None where it is not valid or has something else."""
    import yaml  # It is slow to load, and the other tools have none.

    try:
        loaded = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError):  # A bad `!!tag` gives any.
        return None
    return loaded or {} if isinstance(loaded, dict | None) else None


def _artifacts(written: object) -> dict[str, str]:
    """Each one's glob, and each after those that it requires. There are none if any cannot be read."""
    if not isinstance(written, list) or len(written) > MOST_ARTIFACTS or not all(map(_is_artifact, written)):
        return {}
    ordered: dict[str, str] = {}
    for _ in written:
        ready = (it for it in written if it["id"] not in ordered and set(it.get("requires") or ()) <= ordered.keys())
        if not (artifact := next(ready, None)):
            return {}
        ordered[artifact["id"]] = artifact["generates"]
    return ordered


def _is_artifact(written: object) -> bool:
    if not isinstance(written, dict) or not isinstance(requires := written.get("requires") or [], list):
        return False
    return all(isinstance(value, str) and value for value in (written.get("id"), written.get("generates"), *requires))


def _files_of(change: FeatureFolder, glob: str) -> list[str]:
    """The files that a glob names. A plain name is found in any letter case, as it is on most laptops."""
    if named := change.files.get(glob.lower()):
        return [named]
    return [name for name in change.files.values() if globs.fits(name[len(change.path) + 1 :], glob)]
