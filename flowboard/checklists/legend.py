"""The status that a piece of text begins with, by the shared words, a plain roadmap's own, and the file's legend."""

from __future__ import annotations

import re
from functools import lru_cache

from flowboard.markdown.tree import Node, Tree
from flowboard.patterns import one_of, verbose
from flowboard.text import words
from flowboard.words import headings as vocabulary
from flowboard.words.statuses import ICON, Phrase, State, leading_phrase

# One picture, with what joins or colours it.
PICTURE = r"[\u2190-\u21ff\u221a\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]\ufe0f?"
NO_STATUS = Phrase("unknown", (0, 0), (0, 0))
# The codes that GitHub draws as icons.
SHORTCODES = {
    ":white_check_mark:": "✅",
    ":heavy_check_mark:": "✔",
    ":construction:": "🚧",
    ":hourglass_flowing_sand:": "⏳",
}
ANY_ICON = one_of(PICTURE, *SHORTCODES)

# Words that place the work in time. In a GSD roadmap they are no status.
_OWN_WORDS: dict[State, str] = {"doing": vocabulary.NOW, "todo": f"{vocabulary.LATER}|{vocabulary.HORIZONS}|backlog"}
_OWN = verbose(
    rf"""[\s*_`\[(（【]*+ (?P<icon>{ANY_ICON})? [\s*_`]*+
    (?: (?:{"|".join(f"(?P<{state}>{one_of(said)})" for state, said in _OWN_WORDS.items())})
        (?! [^\W_] | -\w | [*_`]*[ ]+[^\W\d_] ) )?                              # and no word follows
    """,
    re.IGNORECASE,
)
_IS_LEGEND = verbose(vocabulary.LEGEND, re.IGNORECASE)
_DEFINITION = verbose(
    rf"""(?P<sign> {ANY_ICON} | \[[ xX~/>!-]\] ) [\s`*_|=:—–-]*+      # 🟡 =
    (?P<meaning> [^\W\d_] [\w '’-]{{0,60}} )                          # partly done
    """
)
_SIGNS: dict[str, State] = {"": "todo", " ": "todo", "~": "doing", "/": "doing", "-": "doing", ">": "doing"}


@lru_cache(maxsize=4096)
def phrase(text: str) -> Phrase:
    """The status at the start of a text. An icon that is known to no one is kept, for the legend to explain."""
    own = _OWN.match(text)
    assert own  # Every part of the pattern is optional.
    icon = own.span("icon") if own["icon"] else (0, 0)
    if state := next((state for state in _OWN_WORDS if own[state]), None):
        return Phrase(state, icon, own.span(state))
    shown = SHORTCODES.get(own["icon"], own["icon"] or "")
    shared = leading_phrase(shown.rjust(own.end()) + text[own.end() :])
    if shown.startswith("⏸") and not shared.words[1]:
        return Phrase("todo", icon, (0, 0))
    is_taken_back = shared.state == "unknown" and re.match(ICON, shown)
    return (
        NO_STATUS
        if is_taken_back
        else Phrase("todo" if shared.state == "planned" else shared.state, icon, shared.words)
    )


class Legend:
    """What a file says that its own icons and boxes mean, and the lines on which it says so."""

    def __init__(self, tree: Tree) -> None:
        self.meanings: dict[str, State] = {}
        self.nodes: set[Node] = set()
        for parent in (tree.root, *tree.nodes):
            is_named = parent.kind != "root" and len(parent.content) < 40 and _IS_LEGEND.search(words(parent.content))
            bare = [node for node in parent.children if _is_bare_definition(node)]
            for node in parent.children:
                if (is_named and node.kind != "heading" and not _is_work(node)) or _defines_several(node):
                    self._learn(node)
            if len({node.text.strip() for node in bare}) == len(bare) > 1:
                for node in bare:
                    self._learn(node)

    def of_icon(self, icon: str) -> State | None:
        return self.meanings.get(icon.rstrip("\ufe0f"))

    def of_box(self, sign: str) -> State:
        """What a box holding this sign means."""
        if sign in ("", " ", "x", "X"):
            return _SIGNS.get(sign, "done")
        return self.meanings.get(f"[{sign}]") or _SIGNS.get(sign, "blocked" if sign == "!" else "done")

    def _learn(self, node: Node) -> None:
        self.nodes.add(node)
        for found in _DEFINITION.finditer(node.text):
            if (state := _meaning(found["meaning"])) != "unknown":
                self.meanings.setdefault(found["sign"].rstrip("\ufe0f"), state)


def _meaning(text: str) -> State:
    """The status in a legend's explanation, which may run on: "done with known limits"."""
    said = text.split()
    states = (phrase(" ".join(said[:count])).state for count in (3, 2, 1))
    return next((state for state in states if state != "unknown"), "unknown")


def _is_work(node: Node) -> bool:
    """Whether a box below a legend's heading is a task, as it is where no other heading follows."""
    if not node.box or node.box.sign not in " xX":
        return False
    return _meaning(words(node.content).strip("=:—–- ")) == "unknown"


def _is_bare_definition(node: Node) -> bool:
    if node.kind not in ("item", "row") or len(node.text) > 80 or node.children:
        return False
    found = _DEFINITION.search(node.text)
    if not found or re.search(r"\w", node.text[: found.start()]):
        return False
    said = phrase(found["meaning"].strip())
    return bool(said.words[1]) and not re.fullmatch(vocabulary.SUBJECTS, found["meaning"].strip(), re.IGNORECASE)


def _defines_several(node: Node) -> bool:
    if node.kind in ("heading", "row") or (node.text.isascii() and node.text.count("[") < 2):
        return False
    meanings = (_meaning(found["meaning"]) for found in _DEFINITION.finditer(node.text))
    states = [state for state in meanings if state != "unknown"]
    if states and _IS_LEGEND.search(node.text[:30]):
        return True
    return len(set(states)) > (2 if node.kind == "item" else 1)
