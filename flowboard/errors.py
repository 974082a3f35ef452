"""The exception that every door turns into a plain message."""


class StickiesError(Exception):
    """Something that the user can put right: `cause` says what is wrong, and `fix` gives the next step."""

    def __init__(self, cause: str = "", fix: str = "") -> None:
        super().__init__(f"{cause} {fix}" if fix else cause)
        self.cause, self.fix = cause, fix


class NoRoadmap(StickiesError):
    """There is no roadmap where one was looked for."""
