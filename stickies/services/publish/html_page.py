"""The board as one read-only page that needs nothing else, for a website or a mail."""

from __future__ import annotations

import os
import re

from markupsafe import escape

from flowboard.errors import StickiesError
from renderers.graphs.burn_up import burn_up
from renderers.html.environment import render
from renderers.html.graph import picture
from renderers.text import MARK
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


def page(project: Project, view: View, ref: str | None, folder: str | None = "") -> str:
    """The whole page, for a `folder` of the project or for none.

    It has no clock, so the same plan, notes and commits give the same bytes.
    """
    graph = picture(view) if view.has_graph else None
    pictures = {"picture": graph, "unfolded": picture(view, fold=False) if graph and graph.fold else None}
    values = {"view": view, "whole": view, "chart": _chart(project, view, ref), "ref": ref, "folder": folder}
    return _without_homes(render("shared", mark=MARK, **values, **pictures)) + "\n"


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
