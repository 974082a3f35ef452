"""Which files below a folder a reader wants. The statusline loads this, so it imports nothing."""

from __future__ import annotations


class Inputs:
    """Patterns such as `phases/*/*.md`, in lower case. Each part may hold one `*`, and letter case never matters.

    One that begins with `../` names what lies in the folder `above`, and one that ends in a slash an empty folder.
    """

    def __init__(self, *patterns: str) -> None:
        self.patterns = patterns
        outside = [pattern[3:] for pattern in patterns if pattern.startswith("../")]
        self.above = Inputs(*outside) if outside else None
        self.wants_empty = "" in patterns
        files = [pattern for pattern in patterns if "/" not in pattern]
        self._endings = tuple(pattern[1:] for pattern in files if pattern.startswith("*"))
        self._files = [pattern.partition("*") for pattern in files if not pattern.startswith("*")]
        parts = (pattern.partition("/") for pattern in patterns)
        self._folders = [(top.partition("*"), rest) for top, slash, rest in parts if slash]
        self._below: dict[tuple[str, ...], Inputs] = {}

    def has(self, name: str) -> bool:
        """Whether a file of this name, directly in the folder, is wanted."""
        name = name.lower()
        return name.endswith(self._endings) or any(_fits(name, *part) for part in self._files)

    def inside(self, folder: str) -> Inputs | None:
        """What is wanted in a subfolder, if anything is."""
        folder = folder.lower()
        tails = tuple(dict.fromkeys(rest for top, rest in self._folders if _fits(folder, *top)))
        if tails and tails not in self._below:
            self._below[tails] = Inputs(*tails)
        return self._below.get(tails)

    def among(self, paths: list[str]) -> list[str]:
        """The wanted ones of these `/`-separated paths."""
        wanted_in: dict[str, Inputs | None] = {"": self}

        def at(folder: str) -> Inputs | None:
            if folder not in wanted_in:
                parent, _, name = folder.rpartition("/")
                above = at(parent)
                wanted_in[folder] = above.inside(name) if above else None
            return wanted_in[folder]

        parts = (path.rpartition("/") for path in paths)
        return [folder + slash + name for folder, slash, name in parts if (inputs := at(folder)) and inputs.has(name)]


def _fits(name: str, start: str, star: str, end: str) -> bool:
    return name.endswith(end) and name.startswith(start) if star else name == start
