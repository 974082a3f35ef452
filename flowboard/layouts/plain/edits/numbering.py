"""The number that comes next, written as the others are: Phase 07, M4, Stage IV, 第三阶段, v1.3, T015."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import count, islice, pairwise

from flowboard.checklists.units import BARE, DATE, SPELLED, VERSION, Unit
from flowboard.ids import Order, order

_ROMAN_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN = [tens + ones for tens in ("", "X", "XX") for ones in _ROMAN_ONES]
_CHINESE = [tens + ones for tens in ("", "十", "二十") for ones in ["", *"一二三四五六七八九"]]
_LETTERS = ["", *"ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
_DIGITS = re.compile(r"\d+(?:\.[\dx]+)*[a-z]?(?:[-–]\d+)?\+?(?=\D*$)", re.IGNORECASE)
_MOST_TRIED = 100
_WIDEST_GAP = 10


def series_of(unit: Unit) -> tuple[str, bool]:
    """Equal for units that are numbered together."""
    return unit.key[0], any(map(str.isdecimal, unit.id))


def in_sequence(units: list[Unit]) -> list[Unit]:
    """The units less those that stand far beyond the others, as Phase Z and Phase 99 do."""
    numbers = {unit: number for unit in units if (number := _whole_number(unit, units)) is not None}
    ordered = sorted(set(numbers.values()))
    gaps = (
        low for low, high in pairwise(ordered) if high - low > _WIDEST_GAP and ordered.index(low) * 2 >= len(ordered)
    )
    last = next(gaps, None)
    return [unit for unit in units if last is None or numbers.get(unit, 0) <= last]


def _whole_number(unit: Unit, others: Collection[Unit]) -> int | None:
    if series := _series(unit, others):
        return series.index(unit.id) if unit.id in series else None
    return int(unit.id) if unit.id.isdecimal() else None


def rank(unit: Unit, others: Collection[Unit]) -> Order:
    """A key that sorts the units of one family."""
    series = _series(unit, others)
    return order(str(series.index(unit.id))) if series and unit.id in series else order(unit.id)


def name_after(unit: Unit, others: Collection[Unit], *, is_last: bool) -> str | None:
    """The name of a unit that follows this one. Between two it has a decimal. No date is ever made up."""
    if unit.family == DATE:
        return None
    if series := _series(unit, others):
        highest = max((series.index(other.id) for other in others if other.id in series), default=len(series))
        return "".join(unit.name.rpartition(unit.id)[:1]) + series[highest + 1] if series[highest + 1 :] else None
    found = _DIGITS.search(unit.name)
    if not found:
        return _in_words(unit, others)
    taken = {re.sub(r"^\D+|(?:\.[0x])+$", "", other.id) for other in others}
    numbers = _versions(found[0], others, is_last) if unit.family in (VERSION, BARE) else _numbers(found[0], is_last)
    free = (
        number for number in islice(numbers, _MOST_TRIED) if re.sub(r"^0+(?=\d)|(?:\.[0x])+$", "", number) not in taken
    )
    number = next(free, None)
    return number and unit.name[: found.start()] + number + unit.name[found.end() :].rstrip("+")


def number_after(written: str, taken: Collection[str]) -> str:
    """The next free one after a task's or a row's number, such as `T014` or `2.3`."""
    found = re.search(r"\d+(?=\D*$)", written)
    assert found
    numbers = (written[: found.start()] + str(at).zfill(len(found[0])) for at in count(int(found[0]) + 1))
    return next(number for number in numbers if number not in taken)


def _series(unit: Unit, others: Collection[Unit]) -> list[str] | None:
    """The letters or Roman numerals that number a family."""
    if not (unit.id.isalpha() and unit.id.isascii()):
        return None
    return _ROMAN if all(other.id in _ROMAN or not other.id.isalpha() for other in others) else _LETTERS


def _in_words(unit: Unit, others: Collection[Unit]) -> str | None:
    """After "Phase Two" and 第二阶段."""
    number = max(int(other.id) for other in (unit, *others) if other.id.isdecimal()) + 1 if unit.id.isdecimal() else 0
    for series in (_CHINESE, [word.title() for word in SPELLED], list(SPELLED)):
        if 0 < number < len(series) and series[int(unit.id)] in unit.name:
            return unit.name.replace(series[int(unit.id)], series[number])
    return None


def _numbers(written: str, is_last: bool) -> Iterator[str]:
    parts = re.findall(r"\d+", written)
    if not is_last:
        return (f"{parts[0]}.{at}" for at in count(int(parts[1]) + 1 if "." in written and parts[1:] else 1))
    whole = parts[-1] if re.search("[-–]", written) else parts[0]
    return (str(at).zfill(len(whole)) for at in count(int(whole) + 1))


def _versions(written: str, others: Collection[Unit], is_last: bool) -> Iterator[str]:
    """The first part that differs among the versions goes up: the major only where all of them are whole ones."""
    parts = re.findall(r"\d+|x", written.lower().partition("-")[0])
    known = [[*re.findall(r"\d+", other.id), "0", "0"] for other in others]
    if not is_last:
        parts = [*parts, "0", "0"][:3]
    if is_last and all(int(other[1]) == 0 for other in known):
        at = 0
    elif is_last and (len({tuple(other[:2]) for other in known}) > 1 or len(parts) < 3):
        at = 1
    else:
        at = 2
    at = min(at, len([part for part in parts if part != "x"]) - 1)
    rest = [part if part == "x" else "0" for part in parts[at + 1 :]]
    return (".".join([*parts[:at], str(number), *rest]) for number in count(int(parts[at].replace("x", "0")) + 1))
