"""The board as one read-only page that needs nothing else, for a website or a mail."""

from __future__ import annotations

import os
import re

from markupsafe import escape

from flowboard.errors import StickiesError
from renderers.graphs.burn_up import burn_up
from renderers.html.shared import shared_page
from renderers.view import View
from stickies.services.history.past import history
from stickies.services.project.project import Project

_HOME = re.compile(
    r"""(?<![\w.~-])
    (?: (?: (?:/mnt)?(?:/[a-z])?/Users/ | /Volumes/[\w-]+/Users/ | /mnt/[a-z]/users/ | (?:/var)?/home/  # /home/
          | (?i: [a-z]:[\\/]+Users | \\\\wsl(?:\$|\.localhost)\\[\w.-]+\\home ) [\\/]+                  # c:/users/
        )
        (?: [\w.@-] | &\#39;(?=\w) )* \w                   # dev, or O'Neil as HTML has it
        (?: (?:[ ][A-Z][\w.-]*){1,2} (?=[\\/]) )?      # the rest of "Kim Lee", where the path goes on
      | (?<=/projects/) (?:[A-Z]-)? -(?:Users|home)-\w+    # -home-dev, in a folder that is named after a path
    )
    """,
    re.VERBOSE,
)


def page(
    project: Project,
    view: View,
    ref: str | None,
    folder: str | None = "",
    *,
    owner: bool = False,
    files_url: str | None = None,
) -> str:
    """The whole page, for a `folder` of the project or for none. Unless it is for the `owner`, it is for a stranger.

    It has no clock, so the same plan, notes and commits give the same bytes.
    """
    chart = _chart(project, view, ref)
    html = shared_page(view, owner=owner, chart=chart, ref=ref, folder=folder, files_url=files_url)
    return _without_homes(html) + "\n"


def _without_homes(html: str) -> str:
    """The page with `~` for each home folder. Plans often quote a path in their author's, which need not be ours."""
    own = os.path.expanduser("~").rstrip("\\/")
    return _HOME.sub("~", re.sub(rf"(?<![\w.~<-]){re.escape(escape(own))}(?![\w-])", "~", html) if own else html)


def _chart(project: Project, view: View, ref: str | None) -> str | None:
    """The burn-up chart, or None where git cannot tell. The reason is left out, as it may name a local path."""
    only = view.board.milestone if view.board.scope == "milestone" else None
    try:
        return burn_up(history(project, end=ref, milestone=only.id if only else None))
    except StickiesError:
        return None
