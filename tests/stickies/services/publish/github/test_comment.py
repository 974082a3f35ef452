"""What the comment is about, and what it says."""

import json
import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from tests.support.github import LONGEST_COMMENT
from tests.support.roadmaps import phase, roadmap, two

PLAIN = "# Kiln\n\n## Now\n\n- [ ] Fire\n- [x] Wedge\n"


def with_sales(clay, sales):
    return roadmap(phase(1, "Clay", clay, 2), phase(2, "Glaze", 0, 3), phase(3, "Sales", sales, 1))


def test_the_whole_comment(pull, github, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    marker, _, rest = pull.push(two(2, 1)).text.partition("\n")
    assert marker == "<!-- stickies:comment ab46b6dc9792b7de -->"
    assert rest.splitlines() == [
        "### Kiln",
        "",
        "**This pull request finishes 2 plans, 1 phase**  ",
        "Now 1 of 2 phases done, 1 under way (was 0 of 2 done)",
        "",
        "#### Finished",
        "",
        "- **1 Clay**: 1 plan, now at 2/2",
        "  - ✓ 01-02 Clay step 2",
        "",
        "#### In progress",
        "",
        "- **2 Glaze**: started · no longer waits · 1 plan, now at 1/3",
        "  - ✓ 02-01 Glaze step 1",
        "",
        f"<sub>From .planning at {pull.head[:7]} · Stickies Flow Board keeps this comment up to date.</sub>",
    ]
    assert github.requests == []


def test_one_that_finishes_nothing(pull):
    assert "**This pull request changes 1 phase**" in pull.push(two(1, 0) + phase(3, "Sales")).text


@pytest.mark.parametrize("checkout", ["head", "merge", "base merged into head", "the same, as head", "merged since"])
def test_what_the_base_did_meanwhile_is_not_the_pull_requests(unopened, checkout):
    pull = unopened.open(with_sales(1, 0)).push(with_sales(2, 0))
    pull.move_base(with_sales(1, 1))
    if checkout in ("base merged into head", "the same, as head"):
        pull.repo.git("merge", "--quiet", "--no-edit", "main")
        pull.push()
    if checkout != "head" and checkout != "the same, as head":
        pull.check_out_merge()
    if checkout != "base merged into head":
        pull.repo.git("update-ref", "refs/remotes/origin/main", "HEAD" if checkout == "merged since" else "main")
    assert "Clay step 2" in pull.text
    assert "Sales" not in pull.text
    assert f"at {pull.head[:7]}" in pull.text


@pytest.mark.parametrize(("depth", "said"), [(1, "lacks the pull request's last commit"), (2, "does not reach back")])
def test_a_shallow_clone_is_told_what_to_fetch(pull, github, tmp_path, depth, said):
    pull.move_base(files={"README.md": "Kiln"})
    pull.check_out_merge()
    pull.repo.git("clone", "--quiet", f"--depth={depth}", pull.repo.top.as_uri(), tmp_path / "shallow")
    error = pull.comment("--project", tmp_path / "shallow", code=1).stderr
    assert said in error
    assert "fetch-depth: 0" in error
    assert github.requests == []


@pytest.mark.parametrize(("path", "text"), [(".planning/ROADMAP.md", two(2, 0)), ("ROADMAP.md", PLAIN)])
def test_the_first_roadmap(unopened, path, text):
    comment = unopened.open().push(files={path: text}).text
    assert "**This pull request starts the board**" in comment
    assert re.search("(?m)^- .*(Glaze|Fire)", comment)


@pytest.mark.parametrize(
    ("path", "text", "flags"),
    [
        (".planning/ROADMAP.md", two(1, 0), ()),
        ("ROADMAP.md", PLAIN, ()),
        ("app/docs/ROADMAP.md", PLAIN, ("--project", "app")),
        ("app/.planning/ROADMAP.md", two(1, 0), ("--project", "app")),
        ("PLAN.md", PLAIN, ("--roadmap", "PLAN.md")),
        ("specs/001-fire/tasks.md", "- [ ] T001 Fire\n", ()),
    ],
)
def test_a_deleted_roadmap_is_told_in_the_same_comment(unopened, github, path, text, flags):
    unopened.open(files={path: text, "main.py": ""}).push(files={path: text.replace("[ ]", "[x]")}).comment(*flags)
    unopened.push(files={path: None}).comment(*flags)
    [body] = github.bodies
    assert "**This pull request deletes the roadmap**" in body
    assert f"at {unopened.head[:7]}" in body


def test_a_moved_roadmap_keeps_its_comment_and_moving_it_is_no_change(unopened, github):
    before, after = "- [ ] Glaze\n- [ ] Fire\n", "- [x] Glaze\n- [ ] Fire\n"
    unopened.open(files={"ROADMAP.md": before}).push(files={"ROADMAP.md": after}).comment()
    unopened.push(files={"ROADMAP.md": None, "docs/ROADMAP.md": after}).comment()
    [body] = github.bodies
    assert "finishes 1 card" in body
    assert "From docs/ROADMAP.md" in body
    unopened.push(files={"docs/ROADMAP.md": before}).comment()
    assert github.bodies == []


def test_a_plan_that_is_replaced_by_one_of_another_layout(unopened):
    pull = unopened.open(files={"ROADMAP.md": "- [ ] Sweep\n"}).push(two(1, 0), files={"ROADMAP.md": None})
    assert "#### Removed\n\n- **Sweep**" in pull.text
    assert "From .planning" in pull.text


def test_a_roadmap_that_loses_its_last_card(unopened):
    pull = unopened.open(files={"ROADMAP.md": "# Pots\n\n- [ ] Fire\n"}).push(files={"ROADMAP.md": "# Pots\n"})
    assert "#### Removed\n\n- **Fire**" in pull.text


def test_a_branch_that_is_older_than_the_roadmap_moves_nothing(unopened):
    pull = unopened.open().push(files={"main.py": ""})
    pull.move_base(two(1, 0))
    pull.check_out_merge()
    assert "there is no comment" in pull.comment().stdout


def test_a_repository_without_a_roadmap(unopened):
    assert "No roadmap in" in unopened.open().push(files={"main.py": ""}).comment(code=1).stderr


def test_refs_stand_in_for_the_pull_requests_ends(pull, github):
    pull.push(two(2, 1)).comment("HEAD~1", "HEAD")
    assert ("Glaze step 1" in github.bodies[0], "Clay step 2" in github.bodies[0]) == (True, False)


@pytest.mark.parametrize("event", [None, {"ref": "refs/heads/main"}])
def test_outside_a_pull_request_only_a_dry_run_works(pull, monkeypatch, event):
    due = pull.text
    pull.event.write_text(json.dumps(event))
    if not event:
        monkeypatch.delenv("GITHUB_EVENT_PATH")
    assert "Run it on the `pull_request` event" in pull.comment(code=1).stderr
    assert pull.comment("main...HEAD", "--dry-run").stdout == due
    assert pull.comment("--dry-run").output == "Nothing moved on the board: no comment is due.\n"


@pytest.mark.parametrize(
    "event",
    [None, "{", '{"pull_request": 7}', '{"pull_request": {"number": 7, "base": {"sha": "-a"}, "head": {"sha": "b"}}}'],
)
def test_a_damaged_event(unopened, tmp_path, event):
    if event:
        unopened.event.write_text(event)
    error = unopened.comment(code=1).stderr
    assert "Leave GITHUB_EVENT_PATH" in error
    assert str(tmp_path) not in error


@pytest.mark.parametrize("flags", [["--since", "7d"], ["--discord"], ["--format", "json"], ["--all-projects"]])
def test_flags_that_do_not_go_with_it(unopened, flags):
    assert "Choose either --comment" in unopened.comment(*flags, code=1).stderr


@pytest.mark.parametrize("flags", [["--comment", "--dry-run"], ["main...HEAD", "--format", "markdown"]])
def test_a_roadmaps_text_calls_nobody_links_nothing_and_forges_nothing(pull, run, flags):
    titles = [
        "@octocat and @kiln/potters",
        "#12, GH-12, gh-13 and kiln/pots#12",
        "https://github.com/kiln/pots/issues/12",
        "www.github.com/kiln/pots/pull/12#issuecomment-1",
        "`&#64;octocat &commat;octocat &num;12`",
        "`[x](y) <img src=x> <!-- stickies:comment 0 --> </details>`",
        "Say ::error::forged ##[error]forged",
    ]
    phases = "".join(phase(number, title, 1, 1) for number, title in enumerate(titles, 3))
    pull.push(two(1, 0).replace("Kiln", "::error::@octocat #12") + phases)
    text = run("diff", *flags).stdout.split("### ", 1)[1]
    html = MarkdownIt().render(f"### {text}")
    assert set(re.findall(r"<([!\w]+)", html)) <= {"h3", "h4", "p", "br", "ul", "li", "strong", "sub"}
    seen = unescape(re.sub("<.*?>", "", html))
    assert re.findall(r"(?i)@\w|#\d|GH-\d|(?:issues|pull)/\d|://|www\.", seen) == []
    assert [title for title in titles if title.strip("`") not in seen.replace("\u2060", "")] == []
    assert re.findall(r"(?m)^\s*::|##\[", f"### {text}") == []


def test_it_has_no_note_secret_home_folder_or_call_on_the_owner(pull, run, home):
    secret = "ghp_" + "a1B2" * 9
    report = {".planning/phases/01-clay/01-VERIFICATION.md": "---\nstatus: human_needed\n---\n"}
    pull.push(two(2, 0) + phase(3, f"Read {home}/keys with {secret}"), report)
    assert run("add", "The rent is due", "--phase", "1").exit_code == 0
    assert "Needs you" in run("diff", "main...HEAD").stdout
    assert "Read \\~/keys with" in pull.text
    assert not any(private in pull.text for private in ("rent", secret, home.name, "Needs you", "/gsd"))


@pytest.mark.parametrize(("phases", "plans", "is_folded"), [(8, 60, True), (400, 1, False)])
def test_a_long_one_is_cut_at_a_line_and_counts_the_rest(pull, github, run, phases, plans, is_folded):
    title = "釉🔥 " * 45
    pull.push(two(1, 0) + "".join(phase(3 + n, f"{title}{n}", plans, plans) for n in range(phases))).comment()
    [body] = github.bodies
    assert LONGEST_COMMENT - 1000 < len(body.encode("utf-16-le")) // 2 <= LONGEST_COMMENT
    whole = re.findall(r"(?m)^ *- .*", run("diff", "main...HEAD", "--format", "markdown").stdout)
    kept = re.findall(r"(?m)^ *- .*", body)
    assert kept == whole[: len(kept)]
    assert f"and {len(whole) - len(kept)} more lines" in body
    assert body.count("<details>") == body.count("</details>") == is_folded
    assert f"at {pull.head[:7]}" in body
