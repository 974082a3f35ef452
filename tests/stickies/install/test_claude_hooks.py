import pytest

from flowboard.errors import StickiesError
from stickies.install.claude_hooks import Hook, commands, with_hooks

HOOKS = [Hook("Stop", "ours stop"), Hook("PostToolUse", "ours log", 5, "Bash")]


def merged(settings, hooks=HOOKS):
    return with_hooks(settings, hooks, lambda command: command.startswith("ours"), "f")


def test_hooks_go_beside_the_users_and_come_out_again():
    settings = {"model": "x", "hooks": {"Stop": [{"hooks": [{"type": "prompt"}]}, "odd"], "Other": []}}
    both = merged(settings)
    assert both["hooks"]["PostToolUse"] == [
        {"matcher": "Bash", "hooks": [{"type": "command", "command": "ours log", "timeout": 5}]}
    ]
    assert merged(both) == both
    assert merged(both, []) == settings


def test_an_old_hook_is_renewed_in_place_and_repeats_go():
    old = {"command": "ours old", "timeout": 99}
    settings = {
        "hooks": {"Stop": [{"hooks": [old, {"command": "theirs"}]}, {"hooks": [old]}], "Gone": [{"hooks": [old]}]}
    }
    result = merged(settings)
    assert list(commands(result, "f")) == [("Stop", "ours stop"), ("Stop", "theirs"), ("PostToolUse", "ours log")]
    assert result["hooks"]["Stop"][0]["hooks"][0]["timeout"] == 99


@pytest.mark.parametrize("hooks", [["x"], {"Stop": "x"}])
def test_settings_of_another_shape_are_refused(hooks):
    with pytest.raises(StickiesError, match="hooks"):
        merged({"hooks": hooks})
