"""Sync through the user's own git repository: pull, merge, export, commit and, if asked, push."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.safe_write import locked, write_if_changed
from flowboard.git.run import SECONDS, GitError, output, run
from sticky_links import database, export_format, interrupted_merge
from sticky_links.export_format import Document, Tally
from sticky_links.portable.redaction import redact

FILE = "stickies.json"
_MESSAGE = "Sync sticky notes"
_PUSH_ATTEMPTS = 3
UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")


@dataclass
class Report:
    """What a sync did. `failures` holds a pull or push that did not work, and `notices` what else to tell."""

    tally: Tally = field(default_factory=Tally)
    total: int = 0
    remote: str | None = None
    pulled: bool = False
    committed: bool = False
    pushed: bool = False
    unpushed: bool = False
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


class _Upstream(NamedTuple):
    remote: str
    ref: str


def sync(store_file: str, repository: Path, *, push: bool = False, seconds: float = SECONDS) -> Report:
    """Bring the store and the repository's stickies.json together. `seconds` limits each use of the network."""
    found = run(repository, "rev-parse", "--absolute-git-dir", "--show-toplevel")
    if not found.ok:
        raise StickiesError(
            f"Cannot sync through {repository}: {found.complaint}.", "Clone your notes repository there."
        )
    git_folder = Path(found.text.splitlines()[0])
    with locked(git_folder / "stickies-sync.lock"):
        if not any((git_folder / name).exists() for name in UNFINISHED if name != "MERGE_HEAD"):
            interrupted_merge.undo(repository, git_folder, FILE)
        if any((git_folder / name).exists() for name in UNFINISHED):
            raise StickiesError(
                f"{repository} is in the middle of a merge or rebase.",
                "Finish it there, or undo it with `git merge --abort` or `git rebase --abort`. Then sync.",
            )
        return _Sync(store_file, repository, git_folder, seconds).run(push)


class _Sync:
    def __init__(self, store_file: str, repository: Path, git_folder: Path, seconds: float) -> None:
        self.store_file, self.repository, self.seconds = store_file, repository, seconds
        self.git_folder, self.file = git_folder, repository / FILE
        self.report = Report()
        self.carried: Document = {}

    def run(self, push: bool) -> Report:
        upstream = self._upstream()
        if self.file.is_symlink():
            raise StickiesError(f"{self.file} is a symbolic link.", "Replace it with an ordinary file.")
        self._absorb(export_format.load(self.file) if self.file.exists() else self._document_at("HEAD"))
        self._recover("HEAD")
        if self._git("status", "--porcelain", "--", FILE):  # Git would not pull over it.
            self._commit()
        if upstream is None:
            self._commit()
            return self.report
        self.report.remote = redact(upstream.remote)
        for attempts_left in reversed(range(_PUSH_ATTEMPTS)):
            self._attempt("pull", lambda: self._pull(upstream))
            self._commit()
            if not push or self.report.failures or not self.report.unpushed:
                break
            self._attempt("push", lambda: self._push(upstream, may_retry=attempts_left > 0))  # noqa: B023
            if self.report.pushed or self.report.failures:
                break
        return self.report

    def _attempt(self, verb: str, step: Callable[[], None]) -> None:
        try:
            step()
        except GitError as error:
            self.report.failures.append(
                redact(f"Could not {verb}. {error} Your notes are safe here: sync again later.")
            )

    def _upstream(self) -> _Upstream | None:
        """The branch's upstream, or else the branch of the same name on `origin`."""
        branch = run(self.repository, "symbolic-ref", "--quiet", "HEAD").text
        if not branch:
            raise StickiesError(f"{self.repository} is not on a branch.", "Run `git switch BRANCH` there, then sync.")
        section = f"branch.{branch.removeprefix('refs/heads/')}"
        remote, ref = (run(self.repository, "config", f"{section}.{key}").text for key in ("remote", "merge"))
        if remote and ref:
            return _Upstream(remote, ref)
        return _Upstream("origin", branch) if "origin" in self._git("remote").split() else None

    def _pull(self, upstream: _Upstream) -> None:
        fetched = run(self.repository, "fetch", "--quiet", "--", *upstream, seconds=self.seconds)
        if "couldn't find remote ref" in fetched.stderr:  # Nobody has pushed yet.
            self.report.unpushed = True
            return
        if not fetched.ok:
            raise GitError(f"Git says: {fetched.complaint}.")
        theirs, ours = self._git("rev-parse", "FETCH_HEAD"), self._head()
        base = run(self.repository, "merge-base", ours, theirs).text if ours else ""
        if base != theirs:
            self._absorb(self._document_at(theirs), self._document_at(base) if base else {})
            self._recover(theirs)
            if base == ours:
                self._git("merge", "--ff-only", "--no-autostash", theirs)
            else:
                with interrupted_merge.marked(self.git_folder, ours, theirs):
                    self._merge(theirs, related=bool(base))
            self.report.pulled = True
        self.report.unpushed = self._head() != theirs

    def _merge(self, theirs: str, related: bool) -> None:
        """Let git merge any other files, and settle ours from the store, which by now holds both sides."""
        # Two clones of an empty repository each make a first commit of their own.
        fresh = not related and any(self._git("ls-tree", "--name-only", side) == FILE for side in ("HEAD", theirs))
        flags = ["--allow-unrelated-histories"] if fresh else []
        merged = run(self.repository, "merge", "--no-commit", "--no-ff", "--no-autostash", *flags, theirs)
        if not run(self.repository, "rev-parse", "--verify", "--quiet", "MERGE_HEAD").ok:
            raise GitError(f"Git would not merge in {self.repository}: {merged.complaint}.")
        try:
            self._export()
            conflicts = self._git("diff", "--name-only", "--diff-filter=U").splitlines()
            if conflicts:
                raise GitError(f"Both sides changed {conflicts[0]}.", f"Run `git pull` in {self.repository}.")
            self._git("commit", "--quiet", "--no-verify", "--message", _MESSAGE)
        except BaseException:
            run(self.repository, "merge", "--abort")
            raise
        self.report.committed = True

    def _push(self, upstream: _Upstream, may_retry: bool) -> None:
        result = run(self.repository, "push", "--", upstream.remote, f"HEAD:{upstream.ref}", seconds=self.seconds)
        overtaken = any(sign in result.stderr for sign in ("[rejected]", "cannot lock ref"))
        if result.ok:
            self.report.pushed, self.report.unpushed = True, False
        elif not (overtaken and may_retry):
            raise GitError(f"Git says: {result.complaint}.")

    def _absorb(self, document: Document, base: Document | None = None) -> None:
        """Merge a document into the store. Of a key that only a later release knows, the changed side is kept."""
        with database.writing(self.store_file, self.report.notices.append) as db:
            export_format.merge(db, document, self.report.tally)
        for key, value in export_format.unknown_keys(document).items():
            if key not in self.carried or value != (base or {}).get(key):
                self.carried[key] = value

    def _recover(self, revision: str) -> None:
        """Take what the Node program has dropped from the last commit that this program made before it."""
        own = run(self.repository, "log", "-1", "--format=%H", f"--grep=^{_MESSAGE}$", revision, "--", FILE).text
        if own and run(self.repository, "diff", "--quiet", own, revision, "--", FILE).code:
            document = self._document_at(own)
            self._absorb({key: document[key] for key in export_format.OUR_KEYS if key in document})

    def _export(self) -> None:
        with database.reading(self.store_file) as db:
            document = export_format.export(db, self.carried)
        self.report.total = len(document["stickies"])
        write_if_changed(self.file, export_format.serialise(document))
        self._git("add", "--", FILE)

    def _commit(self) -> None:
        self._export()
        if self._git("diff", "--cached", "--name-only", "--", FILE):
            self._git("commit", "--quiet", "--no-verify", "--message", _MESSAGE, "--", FILE)
            self.report.committed = True
            self.report.unpushed = True

    def _document_at(self, revision: str) -> Document:
        shown = run(self.repository, "cat-file", "blob", f"{revision}:./{FILE}")
        return export_format.parse(shown.stdout, f"{FILE} in commit {revision[:12]}") if shown.ok else {}

    def _head(self) -> str:
        return run(self.repository, "rev-parse", "--verify", "--quiet", "HEAD").text

    def _git(self, *args: str) -> str:
        return output(self.repository, *args)
