"""The Action's address, from an installer's record of where the package came from."""

import json

import pytest

from flowboard.errors import StickiesError
from stickies.install.github import address
from tests.support.hosted import git, write

COMMIT = "0123456789" * 4
FROM_GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}}


@pytest.mark.parametrize(
    ("url", "more", "found"),
    [
        ("https://github.com/Potter/stickies.git", FROM_GIT, f"Potter/stickies@{COMMIT}"),
        ("https://me:secret@github.com/potter/stickies/", FROM_GIT, f"potter/stickies@{COMMIT}"),
        ("ssh://git@github.com/potter/stickies.git", FROM_GIT, f"potter/stickies@{COMMIT}"),
        ("https://secret@github.com/potter/stickies/archive/refs/tags/v1.2.zip?token=x", {}, "potter/stickies@v1.2"),
        (f"https://github.com/potter/stickies/archive/{COMMIT}.tar.gz", {}, f"potter/stickies@{COMMIT}"),
        ("https://codeload.github.com/potter/stickies/zip/refs/heads/a/b", {}, "potter/stickies@a/b"),
        ("https://github.com/potter/stickies/releases/download/v1/stickies.whl", {}, None),
        ("https://github.com/potter/all", FROM_GIT | {"subdirectory": "stickies"}, None),
        ("https://github.com.example.org/potter/stickies", FROM_GIT, None),
        ("https://github.com@example.org/potter/stickies/archive/v1.zip", {}, None),
        ("file:///no/such/stickies.whl", {}, None),
        (None, {"vcs_info": []}, None),
    ],
)
def test_only_a_source_on_github_gives_an_address(url, more, found):
    assert address.address_in(json.dumps({"url": url, **more})) == found


def test_a_clone_gives_its_origin_once_that_has_the_commit(tmp_path):
    clone = tmp_path / "my clone"
    git(tmp_path, "init", "--quiet", clone)
    write(clone, {"action.yml": ""})
    git(clone, "add", ".")
    git(clone, "commit", "--message", "Start")
    git(clone, "remote", "add", "origin", "git@github.com:potter/stickies.git")
    record = json.dumps({"url": clone.as_uri(), "dir_info": {}})
    assert address.address_in(record) is None
    git(clone, "update-ref", "refs/remotes/origin/main", "HEAD")
    assert address.address_in(record) == f"potter/stickies@{git(clone, 'rev-parse', 'HEAD')}"
    git(clone, "remote", "set-url", "origin", "https://example.org/potter/stickies")
    assert address.address_in(record) is None


def test_the_record_is_that_of_the_installed_package(tmp_path, monkeypatch):
    record = json.dumps({"url": "https://github.com/potter/stickies", **FROM_GIT})
    files = {"METADATA": "Name: stickies-flowboard\nVersion: 1\n", "direct_url.json": record}
    write(tmp_path / "stickies_flowboard-1.dist-info", files)
    monkeypatch.syspath_prepend(tmp_path)
    assert address.installed() == f"potter/stickies@{COMMIT}"


@pytest.mark.parametrize("typed", ["", "a/b", "a@v1", "a/b/c@v1", "a/..@v1", "a/b@v1 # x", "a/b@${{x}}", "a/b@v1\n"])
def test_a_typed_address_is_checked(typed):
    with pytest.raises(StickiesError, match="OWNER/REPO@REF"):
        address.checked(typed)
