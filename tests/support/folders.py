"""Projects on the disk, written from their files' texts."""

import subprocess


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def commit(root):
    for args in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Save"]):
        subprocess.run(["git", *args], cwd=root, check=True)
