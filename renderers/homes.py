"""Home folders in text that is published. Plans often quote a path in their author's, which need not be ours."""

import re

_HOME = re.compile(
    r"""(?P<address> https?://[^\s"<>]+ ) |
    (?<![\w.~-])
    (?: (?: (?:/mnt)?(?:/[a-z])?/Users/ | /Volumes/[\w-]+/Users/ | /mnt/[a-z]/users/ | (?:/var)?/home/  # /home/
          | (?i: [a-z]:[\\/]+Users | \\\\wsl(?:\$|\.localhost)\\[\w.-]+\\home ) [\\/]+                  # c:/users/
        )
        (?: [\w.@-] | (?:'|&\#39;)(?=\w) )* \w             # dev, or O'Neil, also as HTML has it
        (?: (?:[ ][A-Z][\w.-]*){1,2} (?=[\\/]) )?      # the rest of "Kim Lee", where the path goes on
      | (?<=/projects/) (?:[A-Z]-)? -(?:Users|home)-\w+    # -home-dev, in a folder that is named after a path
    )
    """,
    re.VERBOSE,
)


def without_homes(text: str) -> str:
    """The text with `~` for each. A web address stays whole."""
    return _HOME.sub(lambda found: found["address"] or "~", text)
