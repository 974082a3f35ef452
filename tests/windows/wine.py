"""A pytest plugin that skips what Wine cannot run, each with its reason. `make test-windows` loads it."""

import shutil
import subprocess
import sys

import pytest

# For each reason, parts of the ids of the tests that it rules out.
LEFT_OUT = {
    "pydantic_core and Chromium do not load under Wine": [
        "tests/stickies/dashboard",
        "tests/stickies/mcp",
        "test_the_dashboard_starts_only_on_request",
    ],
    "Wine has no git": [
        "ends_on_a_rate_limit_hands_off",
        "test_commits_and_rate_limits_are_logged",
        "test_the_pre_commit_hooks_run",
        "test_repo_mode.py::test_the_node_programs_set_up",
        "test_repo_mode.py::test_the_home_folder_is_refused",
    ],
    "Wine has no Graphviz": [
        "test_a_layout_past_the_time_limit",
        "test_svg_is_written_embedded",
        "test_png_can_be_written_twice",
        "test_the_graph_is_attached",
        "test_plans_in_a_row_run_from_left_to_right",
    ],
    "Wine makes no symbolic links": ["test_faulty_notes_are_named", "test_a_link_to_a_project_is_that_project"],
    "It needs POSIX modes or scripts": ["test_the_backup_is_whole_and_private", "test_the_node_program_is_recognised"],
    "It expects POSIX paths": [
        "test_a_store_outside_the_home_folder",
        "test_a_file_that_is_written_or_cannot_be",
        "test_the_node_programs_store_gives_its_line",
    ],
    "Windows allows no * in a name": ["test_a_commit_reads_like_the_working_tree[apps/kiln"],
    "It overfills a Windows pipe before reading": ["test_host_input.py::test_anything_else"],
}
# What is known to go otherwise there. docs/testing.md says what each means.
DIFFERENT = (
    "test_the_cache_is_never_wrong",
    "test_a_bad_note_is_refused_and_nothing_is_stored[args7",
    "test_planning_deleted_and_swapped",
    "test_it_is_a_link_only_while_a_dashboard_holds_its_pidfile",
)
_MISSING_PROGRAMS = ("git", "sh", "bash", "dot", "node")
_UNLOADABLE = ("pydantic", "pydantic_core", "mcp", "playwright")


class _Unloadable:
    def find_spec(self, name, path=None, target=None):
        if name in _UNLOADABLE:
            pytest.skip(f"{name} does not load under Wine", allow_module_level=True)


def pytest_configure():
    sys.meta_path.insert(0, _Unloadable())


def pytest_ignore_collect(collection_path, config):
    path = collection_path.relative_to(config.rootpath).as_posix()
    return any(path in parts for parts in LEFT_OUT.values()) or None


def pytest_collection_modifyitems(items):
    for item in items:
        if any(part in item.nodeid for part in DIFFERENT):
            item.add_marker(pytest.mark.xfail(reason="It is known to fail under Wine"))
        for reason, parts in LEFT_OUT.items():
            if any(part in item.nodeid for part in parts):
                item.add_marker(pytest.mark.skip(reason=reason))


@pytest.fixture(autouse=True, scope="session")
def _programs_that_wine_lacks():
    """The product must cope without git, so a test is skipped only when its own code starts a missing program."""
    start = subprocess.Popen.__init__

    def checked(self, args, *others, **options):
        caller = sys._getframe(1)
        while caller.f_globals["__name__"] == "subprocess":
            caller = caller.f_back
        program = args[0] if isinstance(args, list | tuple) else None
        is_test = caller.f_globals["__name__"].startswith("tests.")
        self._child_created = False
        if is_test and program in _MISSING_PROGRAMS and not shutil.which(program):
            pytest.skip(f"Wine has no {program}")
        start(self, args, *others, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess.Popen, "__init__", checked)
        yield
