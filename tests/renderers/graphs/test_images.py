import pytest

from renderers.graphs import images
from renderers.html import graph


@pytest.fixture
def no_time(monkeypatch):
    monkeypatch.setattr(images, "MOST_SECONDS", 0)
    graph._drawn.cache_clear()
    yield
    graph._drawn.cache_clear()


@pytest.mark.parametrize("command", [["graph"], ["graph", "--format", "png"], ["board", "--svg"]])
def test_a_layout_past_the_time_limit_is_refused_and_nothing_is_written(command, no_time, sample, run):
    result = run(*command, "--project", sample)
    assert result.exit_code == 1
    assert "Graphviz did not lay out" in result.stderr
    assert [path.name for path in sample.iterdir()] == [".planning"]


def test_a_page_does_without_the_drawing(no_time, sample, run):
    assert run("board", "--html", "--project", sample).exit_code == 0
    assert '<g id="graph0"' not in (sample / "BOARD.html").read_text(encoding="utf-8")
