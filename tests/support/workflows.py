"""Reading a workflow as GitHub would, and the programs that lint one. `.ci/run` installs them."""

import re
import shutil
import subprocess

import yaml

from tests.support.node import give_up


def program(name):
    return shutil.which(name) or give_up(f"This needs {name}. `.ci/run` installs it.")


def findings(name, *args):
    """What a linter has to say. Nothing, if it is content."""
    ran = subprocess.run([program(name), *map(str, args)], capture_output=True, encoding="utf-8", timeout=120)
    return ran.stdout + ran.stderr if ran.returncode else ""


def loaded(path):
    document = yaml.safe_load(path.read_bytes())
    document["on"] = document.pop(True)
    return document


def is_started_by(workflow, changed, event="push"):
    """Whether a change to these files passes the event's filter of paths. act does not look at that filter."""
    return any(matches(pattern, name) for pattern in workflow["on"][event]["paths"] for name in changed)


def matches(pattern, name):
    """By the "Filter pattern cheat sheet" of GitHub's workflow syntax."""
    special = {"**": ".*", "*": "[^/]*", "?": "?", "+": "+"}
    parts = []
    for token in re.findall(r"\\.|\*\*|\[\w+\]|.", pattern):
        if token.startswith("["):
            parts.append(token)
        else:
            parts.append(special.get(token) or re.escape(token[-1]))
    return not pattern.startswith("!") and bool(re.fullmatch("".join(parts), name))
