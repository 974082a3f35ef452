import time

import pytest

from sticky_links.portable.errors import Refused
from sticky_links.portable.times import parse_due


@pytest.fixture
def pacific_time():
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be changed here")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "PST8PDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("90m", "2026-12-25T06:30:00.000Z"),
        (" 2H ", "2026-12-25T07:00:00.000Z"),
        ("1w", "2027-01-01T05:00:00.000Z"),
        ("Tomorrow", "2026-12-26T05:00:00.000Z"),
        ("tonight", "2026-12-25T07:59:59.000Z"),
        ("2027-07-01", "2027-07-02T06:59:59.000Z"),
        ("2027-01-10T09:30", "2027-01-10T17:30:00.000Z"),
        ("2027-01-10T09:30:00.5+05:30", "2027-01-10T04:00:00.500Z"),
    ],
)
def test_forms(typed, expected, now, pacific_time):
    assert parse_due(typed, now) == expected


@pytest.mark.parametrize("typed", ["2027-02-30", "2027-13-01", "2027-01-01T25:00", "0000-01-01", "01/02/2027", "soon"])
def test_impossible_dates_are_refused(typed, now):
    with pytest.raises(Refused, match=typed):
        parse_due(typed, now)
