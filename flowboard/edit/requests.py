"""An operation by its name and its fields, as the API, the dashboard and agents ask for one."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from typing import Any

from flowboard.edit.card_operations import Add, Needs, Order, Park, Remove, Rename, Unpark
from flowboard.edit.operations import Operation
from flowboard.edit.task_operations import AddTask, RemoveTask, RenameTask
from flowboard.edit.ticks import Ticks
from flowboard.errors import StickiesError

OPERATIONS: dict[str, Any] = {
    kind.name: kind
    for kind in (Add, Rename, Needs, Park, Unpark, Order, Remove, AddTask, RenameTask, RemoveTask, Ticks)
}
_TEXTS = ("card", "task", "title", "description", "to", "before", "after", "reason")
_SWITCHES = ("remove", "cancelled", "off")
_LISTS = ("needs", "tasks")


def requested(name: str, given: Mapping[str, object]) -> Operation:
    """The operation of this name. A field that is None, False or an empty list counts as not given."""
    if name not in OPERATIONS:
        raise StickiesError(f"There is no action {name!r}.", f"Choose one of: {', '.join(OPERATIONS)}.")
    own = [field for field in fields(OPERATIONS[name]) if field.name in (*_TEXTS, *_SWITCHES, *_LISTS)]
    names = [field.name for field in own]
    values = {key: value for key, value in given.items() if value is not None and value is not False and value != []}
    how = f"It takes: {', '.join(names)}."
    if extra := [key for key in values if key not in names]:
        raise StickiesError(f"The action {name!r} has no use for {extra[0]}.", how)
    if absent := [field.name for field in own if field.default is MISSING and field.name not in values]:
        raise StickiesError(f"The action {name!r} needs a value for {absent[0]}.", how)
    operation: Operation = OPERATIONS[name](**{key: _typed(key, value) for key, value in values.items()})
    return operation


def _typed(key: str, value: object) -> object:
    if key in _LISTS:
        names = value if isinstance(value, list | tuple) else [value]
        return tuple(_text(key, name) for name in names)
    if key not in _SWITCHES:
        return _text(key, value)
    if value is not True:
        raise StickiesError(f"{key} is {value!r}.", "Give true or false.")
    return value


def _text(key: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise StickiesError(f"{key} is {value!r}.", "Give it as text.")
    return str(value)
