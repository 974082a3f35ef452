"""A host's set of Stickies hooks, in the settings format that Claude Code and Codex share."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from stickies.install.claude_hooks import Hook, commands, with_hooks
from stickies.install.jsonc import Settings
from stickies.install.parts import WiredPart
from stickies.install.programs import cli_words, quoted


class HookSet:
    """Our hooks in one settings file. Each hook's command is what follows `stickies`. `name` is for errors."""

    def __init__(self, hooks: Sequence[Hook], name: str) -> None:
        self._hooks, self._name = hooks, name

    def wired(self, old: Settings, cli: str) -> Settings:
        wanted = [hook for hook in self._hooks if not self._is_wrapped(hook, old)]
        hooks = [hook._replace(command=f"{quoted(cli)} {hook.command}") for hook in wanted]
        return with_hooks(old, hooks, self._is_ours, self._name)

    def unwired(self, old: Settings) -> Settings:
        return with_hooks(old, [], self._is_ours, self._name)

    def entries(self, current: Settings) -> Iterator[WiredPart]:
        for event, command in commands(current, self._name):
            if self._is_ours(command):
                yield WiredPart("hook", event, cli_words(command)[0])

    def _is_ours(self, command: str) -> bool:
        return " ".join(cli_words(command)[1:]) in (hook.command for hook in self._hooks)

    def _is_wrapped(self, hook: Hook, current: Settings) -> bool:
        """Whether the user runs this hook inside a command of their own, where a second one would fire twice."""
        call = re.compile(rf"""\bstickies(\.exe)?['"]? {hook.command}(?![\w-])""")
        found = commands(current, self._name)
        return any(event == hook.event and call.search(it) and not self._is_ours(it) for event, it in found)
