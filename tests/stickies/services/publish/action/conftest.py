import pytest

from tests.support.git_server import GitServer
from tests.support.github import TOKEN
from tests.support.hosted import NAME, ROADMAP, Hosted


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with GitServer(tmp_path / "served", TOKEN) as serving:
        yield serving


@pytest.fixture
def hosted(tmp_path):
    return Hosted(tmp_path, {"ROADMAP.md": ROADMAP, "README.md": "# Pots\n"})


@pytest.fixture
def action(run, server, monkeypatch):
    """Run the Action's command in a checkout, with the inputs that action.yml would give it."""

    def invoke(clone, token=TOKEN, server_url=server.url, **inputs):
        monkeypatch.chdir(clone)
        given = {"task": "refresh", "project": ".", "options": "--picture --badge", "site": "_site"} | inputs
        variables = {f"INPUT_{name.upper()}": value for name, value in given.items()}
        variables |= {"GITHUB_TOKEN": token, "GITHUB_SERVER_URL": server_url, "GITHUB_REPOSITORY": NAME}
        return run("action", env=variables)

    return invoke


@pytest.fixture
def refresh(action, server):
    """A run on a fresh checkout, which must succeed."""

    def invoke(hosted, *clone_flags, **inputs):
        result = action(hosted.checkout(server.url, *clone_flags), **inputs)
        assert result.exit_code == 0, result.output
        return result

    return invoke
