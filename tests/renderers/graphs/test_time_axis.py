"""The chart's width goes to the time when something happened."""

from datetime import UTC, datetime, timedelta

from flowboard.history.model import Gap, History, Point
from flowboard.traits import Nouns
from renderers.graphs.burn_up import burn_up
from renderers.graphs.time_axis import TimeAxis


def day(number):
    return datetime(2026, 3, 1, tzinfo=UTC) + timedelta(number)


def test_a_long_pause_is_drawn_short():
    axis = TimeAxis(map(day, (0, 5, 10, 200, 205, 210)))
    assert axis.breaks == [(day(10), day(200))]
    assert [round(axis.share(day(number)), 3) for number in (0, 10, 200, 210)] == [0, 0.475, 0.525, 1]


def test_nothing_is_drawn_after_the_last_change():
    points = tuple(Point("c", day(number), done, 4, 0, 1) for number, done in ((0, 0), (6, 3), (150, 3)))
    chart = burn_up(
        History(nouns=Nouns("phase", "plan"), title="", points=points, gaps=(Gap("d", day(200), None, 1, "Gone", 3),))
    )
    assert ('cx="468.0"' in chart, "Mar" in chart, "Jul" in chart, "no data" in chart) == (True, True, False, False)
