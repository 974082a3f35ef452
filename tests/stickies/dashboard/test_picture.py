"""The README's picture in a real browser, whose fonts are not those that its widths were estimated for."""

import pytest

LONG = (
    "Conflict screen with a merge preview for WIDE MONITORS and small phones alike",
    "離線同步引擎、衝突の解決画面とオフラインの海図をすべての端末で使えるようにする",
    "Широкомасштабная синхронизация данных между устройствами",
    "path/to/a/very/long/file_name_that_never_ends_at_all_and_goes_on.py",
)
# Each line that is drawn, with its size on the screen, and whether it leaves its card or runs into another line.
LINES = """() => {
  const lines = [...document.querySelectorAll("text")].filter((text) => text.getBoundingClientRect().width);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < a.height / 2;
  return lines.map((text) => {
    const box = text.getBBox(), seen = text.getBoundingClientRect(), frame = text.ownerSVGElement;
    const room = frame.viewBox.baseVal.width || frame.width.baseVal.value;
    return {
      text: text.textContent,
      size: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
      spills: box.x + box.width > room,
      collides: lines.some((other) => other !== text && overlap(seen, other.getBoundingClientRect())),
    };
  });
}"""


@pytest.fixture
def show(run, visit, tmp_path):
    def at(cards, width, scheme="light"):
        sections = (
            f"## {heading}\n" + "".join(f"- **{LONG[n % 4]} {n}** — {LONG[(n + 1) % 4]}\n" for n in range(cards // 3))
            for heading in ("In progress", "Next", "Done")
        )
        (tmp_path / "ROADMAP.md").write_text(f"# {LONG[0]}\n\n" + "\n".join(sections), encoding="utf-8")
        assert run("board", "--picture", "--project", tmp_path).exit_code == 0
        svg = (tmp_path / "BOARD.picture.svg").read_text(encoding="utf-8")
        page = tmp_path / "page.html"
        style = "<meta charset=utf-8><style>body{margin:0} body>svg{width:100%;height:auto}</style>"
        page.write_text(style + svg, encoding="utf-8")
        return visit(page.as_uri(), viewport={"width": width, "height": 900}, color_scheme=scheme)

    return at


@pytest.mark.parametrize("width", [360, 900])
@pytest.mark.parametrize("cards", [3, 60])
def test_every_line_is_large_enough_and_keeps_to_its_place(show, cards, width):
    lines = show(cards, width).evaluate(LINES)
    assert [line["text"] for line in lines].count("Doing") == 1
    assert min(line["size"] for line in lines) >= 11
    assert [line["text"] for line in lines if line["spills"] or line["collides"]] == []


def test_it_follows_the_readers_theme(show):
    ink = "getComputedStyle(document.querySelector('text')).fill"
    assert show(3, 900).evaluate(ink) == "rgb(28, 31, 36)"
    assert show(3, 900, "dark").evaluate(ink) == "rgb(233, 235, 238)"
