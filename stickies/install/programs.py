"""Find this installation's console scripts, and recognise them in commands that hosts have stored."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from flowboard.errors import StickiesError

CLI, SERVER = "stickies", "stickies-mcp"

_NEEDS_QUOTES = re.compile(
    r"""
    (?P<expanded> [$`!%“”„]+ )    # Active even inside double quotes: the $ of C:/Users/a$b
    | [^\w/:.~+$`!%“”„-]+         # Any other that is not plain: the space of C:/Users/Jo Doe
    """,
    re.VERBOSE,
)


class Programs(NamedTuple):
    """The absolute paths of the two console scripts."""

    cli: str
    server: str


def installed() -> Programs:
    """The scripts of the running installation. PATH is not searched: the Node program has the same names."""
    folders = [sysconfig.get_path("scripts"), sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))]
    if is_named(sys.argv[0], CLI):
        # Links are not followed, since the ones that pipx and uv make outlive an upgrade.
        started = Path(os.path.abspath(sys.argv[0]))
        folders[:0] = [str(started.parent), str(started.resolve().parent)]
    suffix = ".exe" if sys.platform == "win32" else ""
    for folder in folders:
        cli, server = Path(folder, CLI + suffix), Path(folder, SERVER + suffix)
        if cli.is_file() and server.is_file():
            # Forward slashes, which Git Bash and PowerShell both take.
            return Programs(cli.as_posix(), server.as_posix())
    raise StickiesError(
        f"The {CLI} and {SERVER} scripts are not in {folders[0]}.", "Install the package with pipx, uv or pip first."
    )


def is_named(program: str, name: str) -> bool:
    """Whether a path, written for any system, leads to the script called `name`."""
    return PureWindowsPath(program).name.lower() in (name, f"{name}.exe")


def quoted(program: str) -> str:
    """A program's path as the first word of a command.

    On Windows the host picks Git Bash or PowerShell, and to PowerShell a word that starts with a quote is only text.
    Both join quoted pieces inside a word, so the quotes go around the characters that need them: `C:/Jo" "Doe/x.exe`.
    """
    if not PureWindowsPath(program).drive:
        return shlex.quote(program)
    return _NEEDS_QUOTES.sub(lambda run: f"'{run[0]}'" if run["expanded"] else f'"{run[0]}"', program)


def cli_words(command: str) -> list[str]:
    """The words of a shell command that runs `stickies` and nothing else. For any other command, none."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        words = list(lexer)
    except ValueError:  # An unclosed quote, which `init` never writes.
        return []
    is_compound = "\n" in command or any(set(word) <= set(lexer.punctuation_chars) for word in words)
    return words if words and is_named(words[0], CLI) and not is_compound else []


def exists(program: str) -> bool:
    """Whether a host could start the program."""
    return shutil.which(os.path.expanduser(os.path.expandvars(program))) is not None
