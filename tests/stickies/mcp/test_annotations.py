"""Hosts refuse or ask about a destructive tool, and run the others unasked. Those must lose nothing."""


def test_only_tools_that_take_something_away_are_destructive(connect, sample):
    tools = connect(sample, tools="").tools.values()
    assert {it.name for it in tools if it.annotations.destructive_hint} == {"forget", "stickies_dismiss", "board_move"}


def test_an_update_hands_back_what_it_replaced(connect, sample):
    first, second = connect(sample, tools="handoff"), connect(sample, tools="handoff,triggers")
    assert "replaced" not in first.call("save_progress", task="Tiles", next_step="Download")
    assert "replaced" not in first.call("save_progress", task="Tiles", next_step="Meter", decisions=["SQLite"])
    lost = second.call("save_progress", task="Weather", next_step="Fetch")["replaced"]
    assert (lost["task"], lost["next_step"], lost["decisions"]) == ("Tiles", "Meter", ["SQLite"])
    assert second.call("save_progress", **lost)["ok"]

    results = [second.call("remember", key="port", value=value) for value in ("8080", "8080", "9090")]
    assert [it.get("replaced") for it in results] == [None, None, "8080"]

    notes = [second.call("create_sticky_note", message=it, context_regex="x", note_id="one") for it in ("Old", "New")]
    assert [it.get("replaced") for it in notes] == [None, {"message": "Old", "context_regex": "x"}]
