"""A project that is hosted in a bare repository, with its author's clone and the checkouts of a workflow's runs."""

import subprocess

NAME = "kiln/pots"
ADDRESS = "potter/stickies@" + "0123456789" * 4
WORKFLOW = ".github/workflows/stickies-board.yml"
GENERATED = ["BOARD.badge.svg", "BOARD.md", "BOARD.picture.svg"]
ROADMAP = "# Pots\n\n- [ ] Throw\n- [ ] Glaze\n- [ ] Fire\n"


def git(folder, *args):
    done = subprocess.run(["git", *map(str, args)], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


class Hosted:
    """`bare` lies below `served`, and `author` is a clone of it."""

    def __init__(self, folder, files, branch="main"):
        self.folder, self.branch, self.runs = folder, branch, 0
        self.served, self.author = folder / "served", folder / "author"
        self.bare = self.served / NAME
        git(folder, "init", "--quiet", "--bare", f"--initial-branch={branch}", self.bare)
        git(folder, "init", "--quiet", f"--initial-branch={branch}", self.author)
        git(self.author, "remote", "add", "origin", self.bare)
        self.push(files)

    def commit(self, files):
        write(self.author, files)
        git(self.author, "add", "--all")
        git(self.author, "commit", "--quiet", "--allow-empty", "--message", "Work")
        return git(self.author, "rev-parse", "HEAD")

    def pull(self):
        if git(self.bare, "for-each-ref"):
            git(self.author, "pull", "--quiet", "--ff-only", "origin", f"refs/heads/{self.branch}")

    def push(self, files):
        self.pull()
        self.commit(files)
        git(self.author, "push", "--quiet", "origin", f"HEAD:refs/heads/{self.branch}")

    def checkout(self, server, *flags):
        """A fresh clone whose origin is on the server, and which holds no credentials."""
        self.runs += 1
        clone = self.folder / f"run-{self.runs}"
        git(self.folder, "clone", "--quiet", *flags, self.bare.as_uri(), clone)
        git(clone, "remote", "set-url", "origin", f"{server}/{NAME}")
        return clone

    @property
    def authors(self):
        """Who made each commit on the server, oldest first."""
        return git(self.bare, "log", "--reverse", "--format=%an").splitlines()

    @property
    def last_changed(self):
        return git(self.bare, "show", "--name-only", "--format=", "-z").strip("\0").split("\0")

    def read(self, name):
        return subprocess.check_output(["git", "show", f"HEAD:{name}"], cwd=self.bare)
