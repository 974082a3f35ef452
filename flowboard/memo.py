"""Where the answers of slow, pure steps are kept between runs. Until a store is given, they are not kept."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # Takes a step's name, its input and the step. Inputs and answers are plain data.
    Store = Callable[[str, object, Callable[[], Any]], Any]

_store: Store | None = None


def keep_in(store: Store) -> None:
    """Keep answers in this store from now on."""
    global _store
    _store = store


def answer(step: str, given: object, compute: Callable[[], Any]) -> Any:
    """What `compute` returns, which must depend on `given` alone."""
    return _store(step, given, compute) if _store else compute()
