"""The one exception of the portable rules, which cannot import the product's own."""


class Refused(Exception):
    """A note, date or file breaks a rule: `cause` says which, and `fix` gives the next step."""

    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(f"{cause} {fix}" if fix else cause)
        self.cause, self.fix = cause, fix
