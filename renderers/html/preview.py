"""What a link to the shared page says of it, in a chat or a search result."""

from flowboard.model import Phase
from flowboard.text import shortened
from renderers.public import PublicView
from renderers.text import fit, plain
from renderers.view import View
from renderers.wording.descriptions import SENTENCE_ENDS, opening

LONGEST = 300
_LONGEST_OPENING = 130
_LONGEST_TITLE = 48
_MOST_NAMED = 2


def summary(view: PublicView) -> str:
    """What the roadmap says of itself, how far it is, and what is under way. It never quotes a note."""
    about = opening(view.board.description or view.board.overview, _LONGEST_OPENING)
    sentences = [about, view.standing, _at_hand(view)]
    return fit(" ".join(_ended(sentence) for sentence in sentences if sentence), LONGEST)


def _at_hand(view: View) -> str:
    for column, words in (("doing", "Under way"), ("todo", "To do")):
        if phases := view.board.column(column):
            titles = [_name(phase) for phase in phases[:_MOST_NAMED]]
            more = [f"and {len(phases) - _MOST_NAMED} more"] if phases[_MOST_NAMED:] else []
            return f"{words}: {'; '.join([*titles, *more])}"
    return ""


def _name(phase: Phase) -> str:
    """A version says something by itself, but a phase's number does not."""
    is_numbered = phase.title and phase.id[:1].isdecimal()
    return shortened(plain(phase.title if is_numbered else phase.label), _LONGEST_TITLE)


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith(SENTENCE_ENDS) else f"{sentence}."
