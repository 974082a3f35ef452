import re
import shutil
import sys
from xml.etree import ElementTree

import click
import mistletoe
import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from renderers.graphs.diagram import phase_diagram
from renderers.terminal.board import board_text
from renderers.text import cells
from renderers.view import View
from stickies.api import read_board, render
from tests.support.boards import board_of

NASTY = r'<img src=x onerror=a()> "q" [l](javascript:a()) \N & `|` $x$ ]]>'
needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz's dot is not installed")


class Text(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


@pytest.mark.parametrize(
    "command",
    [
        "board -o -",
        "board --json",
        "graph --format dot",
        "graph --format mermaid",
        "graph --format dot --phase 6",
        "graph --format mermaid --plans",
        "why 7",
        "next",
    ],
    ids=lambda command: "-".join(re.findall(r"\w+", command)),
)
def test_sample(command, sample, run, snapshot):
    assert run(*command.split(), "--project", sample).stdout == snapshot(extension_class=Text)


@pytest.mark.parametrize("width", [48, 120])
def test_terminal(width, sample, snapshot):
    assert click.unstyle(board_text(View(read_board(sample)), width)) == snapshot(extension_class=Text)


@pytest.mark.parametrize("width", [20, 41, 99, 100, 150])
def test_the_terminal_board_fits_its_width(width):
    board = board_of(f"# {'長' * 90}\n### Phase 1: {'題名' * 60}\n- [x] 01-01: A\n- [ ] 01-02: {'😀 word ' * 40}")
    text = board_text(View(board), width)
    assert "\x1b[" in text
    assert max(map(cells, click.unstyle(text).splitlines())) <= width


def nasty_board():
    escaped = re.sub(r"[\\\[`]", r"\\\g<0>", NASTY)
    return board_of(f"# {escaped}\n### Phase 1: {escaped}\x1b[31m\n- [x] 01-01: A\n- [ ] 01-02: {escaped}")


def test_titles_stay_text_in_markdown():
    page = mistletoe.markdown(render(nasty_board()))
    assert "&lt;img src=x" in page
    assert not re.search("<img|<a |\x1b", page)


def test_titles_stay_text_in_mermaid():
    label = re.search(r'n0\("(.*)"\)', render(nasty_board(), "mermaid"))[1]
    assert not set('<>"`[]()\\') & set(label.replace("<br>", ""))


@pytest.mark.parametrize("engine", [pytest.param("dot", marks=needs_dot), "pygraphviz"])
def test_svg_from_either_engine(engine, monkeypatch):
    if engine == "pygraphviz":
        pytest.importorskip("pygraphviz")
        monkeypatch.setenv("PATH", "")
    assert NASTY in "".join(ElementTree.fromstring(render(nasty_board(), "svg")).itertext())
    text = render(board_of("### Phase 1: a\\\\N <b2> & ]"), "svg")
    root = ElementTree.fromstring(text)
    assert root.get("viewBox") and root[0].text == ".planning/ROADMAP.md: phases"
    assert next(root.iter("{http://www.w3.org/2000/svg}text")).text == "1 a\\N <b2> & ]"
    assert "graphviz" not in text.lower() and "<script" not in text


def test_without_an_engine_both_remedies_are_named_and_board_still_works(sample, run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    result = run("graph", "--project", sample)
    assert (result.exit_code, "`dot`" in result.stderr, "`svg` extra" in result.stderr) == (1, True, True)
    assert run("board", "--svg", "--project", sample).exit_code == 1
    assert not (sample / "BOARD.md").exists()
    assert run("board", "--project", sample).exit_code == 0


def chain(length, done):
    mark = {True: " ✅", False: ""}
    return "".join(
        f"### Phase {n}: P{mark[n <= done]}\n**Depends on**: {'All previous' if n > 1 else 'Nothing'}\n"
        for n in range(1, length + 1)
    )


def test_a_finished_chain_folds_and_implied_edges_go():
    diagram = phase_diagram(View(board_of(chain(8, done=6))))
    assert [node.key for node in diagram.nodes] == ["done", "6", "7", "8"]
    assert [(a.need, a.node, a.bold) for a in diagram.arrows] == [
        ("done", "6", False),
        ("6", "7", False),
        ("7", "8", True),
    ]


def test_finished_phases_that_await_a_check_say_so_in_the_fold_and_out_of_it():
    files = {f"phases/0{number}-p/VERIFICATION.md": "**Status:** human_needed" for number in (2, 6)}
    fold, last, *_ = phase_diagram(View(board_of(chain(8, done=6), files))).nodes
    assert (fold.detail, last.detail) == ("✓ done · 1 to check", "✓ done · to check")


def test_cycles_are_red():
    board = board_of("### Phase 1: A\n**Depends on**: Phase 2\n### Phase 2: B\n**Depends on**: Phase 1")
    assert render(board, "dot").count('color="#e5484d"') == 2
    assert "linkStyle 0,1 stroke:#e5484d" in render(board, "mermaid")


def test_a_huge_board_stays_within_mermaids_limits():
    graph = render(board_of(chain(600, done=0))).split("```")[1]
    assert len(graph) < 50_000 and len(re.findall("-->|==>|~~~", graph)) < 500
    assert "+500 more phases" in graph
