"""The exception that every door turns into a plain message."""


class StickiesError(Exception):
    """Something that the user can put right: `cause` says what is wrong, and `fix` gives the next step.

    Where those speak of an id that only a command takes, `on_page` is the whole message for the dashboard.
    """

    def __init__(self, cause: str = "", fix: str = "", *, on_page: str = "") -> None:
        super().__init__(f"{cause} {fix}" if fix else cause)
        self.cause, self.fix, self.on_page = cause, fix, on_page


class NoRoadmap(StickiesError):
    """There is no roadmap where one was looked for."""


class NoPlan(NoRoadmap):
    """The project has no plan at all, or one with no card, so that adding a card would start it."""


class MoveRefused(StickiesError):
    """The write would make the plan say something that its files contradict. Nothing was written."""


class WhichWorkstream(StickiesError):
    """The workstream is not clear. Each door asks for one of the `known` ones by the name of its own `option`."""

    def __init__(self, cause: str, known: list[str], option: str = "--workstream") -> None:
        super().__init__(cause, f"Choose one with {option}: {', '.join(known)}." if known else f"Leave out {option}.")
        self.known = known
