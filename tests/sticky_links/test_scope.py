import pytest

from flowboard.errors import StickiesError
from stickies.services.notes.notebook import Notebook
from sticky_links.remote_keys import remote_keys
from sticky_links.scope import find_scope


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("git@GitHub.com:Example/Acme.git", "git:github.com/Example/Acme"),
        ("https://user:pass@github.com/Example/Acme.git/", "git:github.com/Example/Acme"),
        ("ssh://git@host:22/a/b.git", "git:host:22/a/b"),
        ("https://host:443/a/b", "git:host/a/b"),
        ("/srv/acme.git", "git:local/srv/acme"),
        ("file:///srv/acme.git", "git:local/srv/acme"),
    ],
)
def test_keys_are_the_node_programs(url, key):
    assert remote_keys(url)[0] == key


def test_clones_and_worktrees_share_notes(tmp_path, git):
    for name in ("one", "two"):
        git(tmp_path, "init", name)
        git(tmp_path / name, "remote", "add", "fork", f"git@example.invalid:{name}.git")
        git(tmp_path / name, "remote", "add", "origin", "git@example.invalid:a/b#c.git")
    git(tmp_path / "one", "commit", "--allow-empty", "-m", "Start")
    git(tmp_path / "one", "worktree", "add", tmp_path / "tree")
    note = Notebook(tmp_path / "tree").add("Shared")
    assert note.project_key == "git:example.invalid/a/b#c"
    assert Notebook(tmp_path / "one").read() == Notebook(tmp_path / "two").read() == [note]
    assert Notebook(tmp_path).read() == []


@pytest.mark.parametrize("marker", [".planning", ".git"])
def test_a_subfolder_and_its_root_see_the_same_notes(tmp_path, marker):
    (tmp_path / marker).mkdir()
    (tmp_path / "src" / "deep").mkdir(parents=True)
    added = {Notebook(tmp_path / "src" / "deep").add("From below"), Notebook(tmp_path).add("From the root")}
    assert set(Notebook(tmp_path).read()) == set(Notebook(tmp_path / "src").read()) == added


def test_a_repository_inside_a_project_shares_its_notes(tmp_path, git):
    (tmp_path / ".planning").mkdir()
    git(tmp_path, "init", "backend")
    git(tmp_path / "backend", "remote", "add", "origin", "git@example.invalid:backend.git")
    below, above = Notebook(tmp_path / "backend").add("From below"), Notebook(tmp_path).add("From the root")
    assert set(Notebook(tmp_path).read()) == set(Notebook(tmp_path / "backend").read()) == {below, above}
    assert below.project_key == "git:example.invalid/backend"


def test_a_note_that_node_filed_under_a_subfolder_still_shows_there(tmp_path, node_store, sql):
    (tmp_path / ".planning").mkdir()
    below = (tmp_path / "src").as_posix()
    sql("UPDATE stickies SET project_path = ?, project_key = ? WHERE id LIKE '99a8%'", below, f"path:{below}")
    assert [note.id[:4] for note in Notebook(below).read(include_global=False)] == ["99a8"]


def test_dotfiles_in_the_home_folder_do_not_make_it_one_project(home):
    (home / ".git").mkdir()
    assert find_scope(home / "a").root == str(home / "a")


def test_a_link_to_a_project_is_that_project(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "real")
    note = Notebook(tmp_path / "link").add("Hello")
    assert Notebook(tmp_path / "real").read() == [note]


@pytest.mark.parametrize("folder", ["/a\0b", "/a\ud800", "/a<b>"])
def test_an_impossible_folder_has_no_notes_and_takes_none(folder):
    Notebook("").add("Elsewhere")
    assert Notebook(folder).read() == []
    with pytest.raises(StickiesError, match="cannot be a project"):
        Notebook(folder).add("Hello")


@pytest.mark.parametrize(
    ("url", "nodes", "released"),
    [
        ("github-work:me/acme.git", "git:local/github-work:me/acme", "git:github-work/me/acme"),
        ("https://host/me/café app.git", "git:host/me/caf%C3%A9%20app", "git:host/me/café app"),
        ("git@host:me/café.git", "git:host/me/café", "git:host/me/café"),
        ("file:///srv/caf%C3%A9.git", "git:local/srv/café", "git:local/srv/caf%C3%A9"),
        ("git@host:me/acme.GIT", "git:host/me/acme", "git:host/me/acme.GIT"),
        ("c:/repos/acme.git", "git:local/C:/repos/acme", "git:local/c:/repos/acme"),
    ],
)
def test_notes_under_either_programs_key_are_found(tmp_path, git, sql, url, nodes, released):
    git(tmp_path, "init", "clone")
    git(tmp_path / "clone", "remote", "add", "origin", url)
    assert Notebook(tmp_path / "clone").add("Hello").project_key == nodes
    for key in (nodes, released):
        sql("UPDATE stickies SET project_path = '/another/machine', project_key = ?", key)
        assert len(Notebook(tmp_path / "clone").read()) == 1


@pytest.mark.parametrize("urls", [("git@host:me/café", "https://host/me/café"), ("git@work:me/a", "work:me/a")])
def test_two_spellings_of_a_remote_find_each_others_notes(urls):
    one, other = map(remote_keys, urls)
    assert one[0] in other
    assert other[0] in one


@pytest.mark.parametrize("section", ["include", "includeIf.gitdir:clone/", "includeIf.gitdir:other/"])
def test_an_included_origin_counts_where_git_says_so(tmp_path, git, section):
    clone = tmp_path / "clone"
    git(tmp_path, "init", "clone")
    (clone / "remotes").write_text('[remote "origin"]\n\turl = git@host:me/acme.git\n')
    git(clone, "config", f"{section}.path", "../remotes")
    scope = find_scope(clone)
    assert (scope.key == "git:host/me/acme") == ("remote.origin.url" in git(clone, "config", "--list"))
    assert any(key.startswith("path:") for key in scope.keys)


def test_a_config_that_includes_itself_ends(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git" / "config").write_text("[include]\npath = config\npath = config\n")
    assert find_scope(tmp_path).key.startswith("path:")


def test_worktrees_without_a_remote_share_notes_project_by_project(tmp_path, git, sql):
    main, side = tmp_path / "main", tmp_path / "side"
    git(tmp_path, "init", "main")
    git(main, "commit", "--allow-empty", "-m", "Start")
    git(main, "worktree", "add", side)
    for top in (main, side):
        (top / "app" / ".planning").mkdir(parents=True)
    inner = Notebook(side / "app").add("Of the app")
    notes = {Notebook(main).add("From main"), Notebook(side).add("From the worktree")}
    assert set(Notebook(main).read()) == set(Notebook(side).read()) == notes
    sql("UPDATE stickies SET project_key = 'path:' || project_path WHERE id = ?", inner.id)
    assert [note.id for note in Notebook(main / "app").read()] == [inner.id]
    git(main, "worktree", "remove", "--force", side)
    assert set(Notebook(main).read()) == notes
