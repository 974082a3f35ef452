"""Each change to the plan in a real browser: by mouse, by keyboard alone, and by finger at 390 px."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from stickies.api import read_board
from tests.support.folders import write
from tests.support.roadmaps import TO_EDIT

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
MOST_TAB_STOPS = 80


class Person:
    """Someone at a page, who has only a `mouse`, only `keys` or only a `finger`."""

    def __init__(self, page, way):
        self.page, self.way = page, way

    def reach(self, target):
        expect(target).to_be_visible()
        for _ in range(MOST_TAB_STOPS):
            if target.evaluate("target => target === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {target}")

    def use(self, target, key="Enter"):
        if self.way == "keys":
            self.reach(target)
            self.page.keyboard.press(key)
        elif self.way == "finger":
            target.tap()
        else:
            target.click()

    def press(self, name, within="#page"):
        self.use(self.page.locator(within).get_by_role("button", name=name, exact=True))

    def turn_to(self, column):
        if self.way == "finger":
            self.page.tap(f"label[for=tab-{column}]")

    def open(self, card, column="todo"):
        self.turn_to(column)
        self.use(self.page.locator(f"#open-{card}"))
        expect(self.page.locator(".drawer .body")).to_be_focused()

    def send(self, text=""):
        """Type into whatever has the focus, and send its form."""
        self.page.keyboard.type(text)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if self.way != "mouse" and self.page.locator("textarea:focus").count():
            self.page.keyboard.press("Enter")
        else:
            self.use(self.page.locator(".ask:visible .primary"))

    def choose(self, label):
        if self.way == "keys":
            self.page.keyboard.type(label)
        else:
            self.page.locator("select:focus").select_option(label=label)
        self.send()

    def carry(self, card, target, share, keys):
        """Drag a card to a share of the target's height, or press the keys that lead there."""
        if self.way == "keys":
            self.reach(self.page.locator(f"#open-{card}"))
            for key in ("Space", *keys):
                self.page.keyboard.press(key)
            return lambda: self.page.keyboard.press("Space")
        self.page.locator(target).scroll_into_view_if_needed()
        grip, box = (self.page.locator(it).bounding_box() for it in (f"#card-{card} .grip", target))
        start, end = (grip["x"] + 20, grip["y"] + 20), (box["x"] + 150, box["y"] + share * box["height"])
        if self.way == "mouse":
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            return self.page.mouse.up
        screen = self.page.context.new_cdp_session(self.page)

        def touch(kind, *points):
            touches = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

        touch("Start", start)
        touch("Move", (end[0], start[1]))
        touch("Move", end)
        return lambda: touch("End")


@pytest.fixture
def kiln(tmp_path):
    return write(tmp_path / "kiln", {"ROADMAP.md": TO_EDIT})


@pytest.fixture(params=["mouse", "keys", "finger"])
def arrive(request, visit, server):
    options = PHONE if request.param == "finger" else {}
    return lambda project: Person(visit(server.link(project), **options), request.param)


@pytest.fixture
def person(arrive, kiln):
    return arrive(kiln)


def titles(page, column):
    return page.locator(f"#column-{column} :is(.card h3, .group h3)")


def places(project):
    return {card.title: (card.column, card.group) for card in read_board(project).phases}


def test_cards_are_added_in_a_row_to_a_group_and_a_column(person, kiln):
    page, added = person.page, ["Vents", "Props", "Stilts", "Tongs", "Gloves"]
    person.turn_to("todo")
    person.press("Add a card to Later")
    for title in added:
        person.send(title)
    expect(titles(page, "todo")).to_have_text(["Next 3", "Glazes", "Cones", "Bookings", "Later 6", "Costs", *added])
    expect(page.locator(".toast .diff")).to_contain_text("+ - Gloves")
    expect(page.locator(".ask textarea:visible")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Add a card to Later")).to_be_focused()
    person.turn_to("doing")
    person.press("Add a card to Doing")
    person.send("Door")
    expect(page.locator("#column-doing #card-door")).to_be_visible()
    assert places(kiln)["Door"] == ("doing", "Now")


def test_a_first_card_starts_the_plan_and_the_next_follows(arrive, tmp_path):
    project = write(tmp_path / "shed", {".git/HEAD": ""})
    person = arrive(project)
    expect(person.page.locator("#no-board")).to_contain_text("Adding a card starts a ROADMAP.md")
    person.press("Add a card")
    person.send("Floor")
    expect(person.page.locator("#column-todo .ask textarea")).to_be_focused()
    person.send("Roof")
    expect(titles(person.page, "todo")).to_have_text(["Floor", "Roof"])
    assert list(places(project)) == ["Floor", "Roof"]


def test_the_drawer_follows_a_renamed_card_there_and_back(person, kiln):
    page = person.page
    person.open("cones")
    page.fill(".drawer .composer textarea", "Half a note")
    person.press("Rename", ".drawer")
    person.send("Pyrometer")
    expect(page.locator(".drawer h2")).to_have_text("Pyrometer")
    expect(page.locator(".drawer .composer textarea")).to_have_value("Half a note")
    assert "phase=pyrometer" in page.url
    assert (kiln / "ROADMAP.md").read_text() == TO_EDIT.replace("Cones", "Pyrometer")
    person.press("Undo", ".toast")
    expect(page.locator(".drawer h2")).to_have_text("Cones")
    assert (kiln / "ROADMAP.md").read_text() == TO_EDIT


@pytest.mark.parametrize("arrive", ["mouse", "keys"], indirect=True)
def test_a_card_is_renamed_where_it_lies(person, kiln):
    page = person.page
    if person.way == "keys":
        person.use(page.locator("#open-cones"), "F2")
    else:
        person.press("Rename", "#card-cones")
    expect(page.locator("#card-cones textarea")).to_have_value("Cones")
    person.send("Witness cones")
    expect(page.locator("#open-witness-cones")).to_be_focused()
    assert (kiln / "ROADMAP.md").read_text() == TO_EDIT.replace("Cones", "Witness cones")


def test_tasks_are_added_renamed_and_removed(person, kiln):
    page, tasks = person.page, person.page.locator(".plans > li > p")
    person.open("shelves", "doing")
    person.press("Add a task")
    for title in ("Oil", "Hang"):
        person.send(title)
    expect(tasks).to_have_text(["Measure", "Saw", "Sand", "Oil", "Hang"])
    page.keyboard.press("Escape")
    person.press("Rename Saw")
    person.send("Cut")
    expect(page.get_by_role("button", name="Rename Cut")).to_be_focused()
    person.press("Remove Sand")
    expect(page.get_by_role("button", name="Remove Oil")).to_be_focused()
    assert [task.title for task in read_board(kiln).phase("shelves").plans] == ["Measure", "Cut", "Oil", "Hang"]


def test_a_need_is_added_and_dropped(person, kiln):
    page = person.page
    person.open("cones")
    person.press("Add a need")
    person.choose("Glazes")
    expect(page.locator(".drawer")).to_contain_text("It comes after")
    assert read_board(kiln).phase("cones").depends_on == ("glazes",)
    person.press("No longer needs Glazes")
    expect(page.get_by_role("button", name="Add a need")).to_be_focused()
    expect(page.locator(".drawer")).not_to_contain_text("It comes after")
    assert read_board(kiln).phase("cones").depends_on == ()


def test_a_card_is_cancelled_and_another_brought_back(person, kiln):
    page = person.page
    person.open("cones")
    person.press("Park…")
    page.keyboard.type("too dear")
    person.use(page.locator(".ask:visible [name=cancelled]"), "Space")
    person.send()
    expect(page.locator("#open-bookings")).to_be_focused()
    assert "cancelled" in read_board(kiln).parked_phase("cones").reason
    assert "too dear" in (kiln / "ROADMAP.md").read_text()
    expect(page.locator(".notice")).to_have_count(0)
    person.press("Close the message", ".toast")
    person.use(page.locator("#parked > summary"))
    person.press("Unpark Annex")
    expect(page.locator("#open-annex")).to_be_focused()
    assert places(kiln)["Annex"][0] == "todo"


def test_a_card_is_removed_and_that_is_undone(person, kiln):
    person.open("cones")
    person.press("Remove")
    expect(person.page.locator("#open-bookings")).to_be_focused()
    expect(person.page.locator(".notice")).to_have_count(0)
    assert (kiln / "ROADMAP.md").read_text() == TO_EDIT.replace("- Cones\n", "")
    person.press("Undo", ".toast")
    expect(person.page.locator("#card-cones")).to_be_visible()


def test_the_drawer_orders_its_card_and_moves_it_to_a_group(person, kiln):
    page = person.page
    person.open("cones")
    person.press("Move up")
    expect(page.locator(".arranging")).to_contain_text("1 of 3 in Next")
    expect(page.get_by_role("button", name="Move down")).to_be_focused()
    assert list(places(kiln))[1:4] == ["Cones", "Glazes", "Bookings"]
    person.press("Move to a group…")
    person.choose("Later")
    expect(page.locator(".arranging")).to_contain_text("of 2 in Later")
    assert places(kiln)["Cones"] == ("todo", "Later")


def test_a_card_lands_where_the_line_is(person, kiln):
    page = person.page
    person.turn_to("todo")
    drop = person.carry("glazes", "#card-cones", 0.8, ["ArrowDown"])
    expect(page.locator("#card-cones")).to_have_attribute("data-ui-landing", "after")
    drop()
    expect(page.locator("#open-glazes")).to_be_focused()
    expect(page.locator("[data-ui-held], [data-ui-landing]")).to_have_count(0)
    assert list(places(kiln))[1:4] == ["Cones", "Glazes", "Bookings"]

    person.press("Close the message", ".toast")
    drop = person.carry("bookings", "#card-costs", 0.2, ["ArrowDown"])
    expect(page.locator("#card-costs")).to_have_attribute("data-ui-landing", "before")
    drop()
    expect(titles(page, "todo")).to_have_text(["Next 2", "Cones", "Glazes", "Later 2", "Bookings", "Costs"])


def test_a_card_is_dropped_on_an_empty_group(arrive, kiln):
    write(kiln, {"ROADMAP.md": TO_EDIT.replace("- Costs\n\n", "")})
    person = arrive(kiln)
    person.turn_to("todo")
    person.carry("bookings", "#group-Later", 0.5, ["ArrowDown"])()
    expect(titles(person.page, "todo")).to_have_text(["Next 2", "Glazes", "Cones", "Later 1", "Bookings"])


@pytest.mark.parametrize("arrive", ["mouse", "keys"], indirect=True)
@pytest.mark.parametrize("group", ["Later", "Studio"])
def test_a_card_of_another_column_is_dropped_on_a_group(arrive, tmp_path, group):
    items = "<!-- stickies: cards=items -->"
    text = f"# Kiln\n\n## Shop\n{items}\n\n- [ ] Till\n- [x] Sign\n\n## {group}\n{items}\n\n- [ ] Costs\n"
    person = arrive(write(tmp_path / "kiln", {"ROADMAP.md": text}))
    person.carry("sign", "#card-costs", 0.5, ["ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowDown"])()
    expect(person.page.locator("#column-todo #open-sign")).to_be_focused()
    assert places(tmp_path / "kiln")["Sign"] == ("todo", group)


@pytest.mark.parametrize("arrive", ["keys"], indirect=True)
def test_gsd_takes_a_phase_that_needs_another_and_refuses_a_cycle(arrive, sample):
    person = arrive(sample)
    person.press("Add a card to To-Do")
    person.send("Tide alarms")
    person.open("10")
    person.press("Add a need")
    person.choose("8")
    expect(person.page.locator(".drawer")).to_contain_text("It comes after")
    person.use(person.page.locator("#needs-10 .named"))
    expect(person.page.locator(".drawer h2")).to_contain_text("Weather warnings")
    person.press("Add a need")
    person.choose("10")
    expect(person.page.locator(".ask .fault:visible")).to_contain_text("would make a cycle")
    assert read_board(sample).phase("10").depends_on == ("8",)


@pytest.mark.parametrize("arrive", ["mouse"], indirect=True)
def test_a_feature_takes_a_task_with_the_next_number(arrive, tmp_path):
    person = arrive(write(tmp_path / "shop", {"specs/001-basket/tasks.md": "- [ ] T001 Draw it\n"}))
    person.page.click(".card h3 a")
    person.press("Add a task")
    person.send("Build it")
    expect(person.page.locator(".plans > li > p")).to_have_text(["T001 Draw it", "T002 Build it"])


def test_a_drag_to_the_windows_edge_scrolls(visit, server, tmp_path):
    cards = "".join(f"- [ ] Pot{letter}\n" for letter in "abcdefghijklmnopqrstuvwxyz")
    page = visit(server.link(write(tmp_path / "kiln", {"ROADMAP.md": cards})))
    page.hover("#card-pota")
    page.mouse.down()
    page.mouse.move(200, 890, steps=4)
    expect(page.locator("#card-potz")).to_have_attribute("data-ui-landing", "after")
    page.mouse.up()
    expect(page.locator(".card h3").last).to_have_text("Pota")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_controls_and_a_refusal_can_be_read(visit, server, kiln, theme):
    page = visit(server.link(kiln) + "&phase=cones", color_scheme=theme)
    page.get_by_role("button", name="Add a task").click()
    Person(page, "keys").send("???")
    expect(page.locator(".ask .fault:visible")).to_contain_text("needs a word")
    page.get_by_role("button", name="Park…").click()
    assert page.evaluate(Path(__file__).with_name("faint_text.js").read_text()) == []
