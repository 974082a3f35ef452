"""Merge command hooks into Claude Code's settings or Codex's, leaving everyone else's as they are."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from flowboard.errors import StickiesError
from stickies.install.jsonc import Settings, member, with_member


class Hook(NamedTuple):
    """A shell command that a host runs on an event, for at most `timeout` seconds.

    `released_matcher` is one that users' settings may still have, and that gives way to `matcher`.
    `fields` are further keys of a new handler.
    """

    event: str
    command: str
    timeout: int = 10
    matcher: str = ""
    released_matcher: str = ""
    fields: tuple[tuple[str, object], ...] = ()


def with_hooks(settings: Settings, hooks: Iterable[Hook], owns: Callable[[str], bool], name: str) -> Settings:
    """A copy of the settings in which the commands that `owns` accepts are exactly `hooks`.

    One that is already there is updated in place and keeps its timeout. With no hooks, this uninstalls.
    """
    events, wanted = member(settings, "hooks", name), list(hooks)
    for event in dict.fromkeys([*events, *(hook.event for hook in wanted)]):
        missing = [hook for hook in wanted if hook.event == event]
        groups = events.get(event) or []
        if isinstance(groups, list):
            kept = [new for group in groups for new in _updated(_rematched(group, missing, owns), missing, owns)]
            events = with_member(events, event, kept + [_group(hook) for hook in missing])
        elif missing:
            raise StickiesError(f'In {name}, "hooks.{event}" should be a list.', "Correct it and try again.")
    return with_member(settings, "hooks", events)


def commands(settings: Settings, name: str) -> Iterator[tuple[str, str]]:
    """The event and command of every hook in the settings."""
    for event, groups in member(settings, "hooks", name).items():
        for group in groups if isinstance(groups, list) else []:
            yield from ((event, command) for command in map(_command, _handlers(group)) if command)


def _rematched(group: Any, missing: list[Hook], owns: Callable[[str], bool]) -> Any:
    """A group that holds only our handler takes today's matcher where it stands, and so keeps its timeout."""
    handlers = _handlers(group)
    if len(handlers) == 1 and owns(_command(handlers[0]) or ""):
        for hook in missing:
            if hook.released_matcher and hook.released_matcher == group.get("matcher"):
                return {**group, "matcher": hook.matcher}
    return group


def _updated(group: Any, missing: list[Hook], owns: Callable[[str], bool]) -> list[Any]:
    """The group with our handlers renewed or dropped, or nothing if that empties it. Takes them off `missing`."""
    handlers = []
    for handler in _handlers(group):
        if not (command := _command(handler)) or not owns(command):
            handlers.append(handler)
        elif hook := next((hook for hook in missing if hook.matcher == (group.get("matcher") or "")), None):
            missing.remove(hook)
            handlers.append({**handler, "command": hook.command})
    if handlers == _handlers(group):
        return [group]
    return [{**group, "hooks": handlers}] if handlers else []


def _group(hook: Hook) -> Settings:
    handler = {"type": "command", "command": hook.command, "timeout": hook.timeout, **dict(hook.fields)}
    return {"matcher": hook.matcher, "hooks": [handler]} if hook.matcher else {"hooks": [handler]}


def _handlers(group: Any) -> list[Any]:
    handlers = group.get("hooks") if isinstance(group, dict) else None
    return handlers if isinstance(handlers, list) else []


def _command(handler: Any) -> str | None:
    command = handler.get("command") if isinstance(handler, dict) else None
    return command if isinstance(command, str) else None
