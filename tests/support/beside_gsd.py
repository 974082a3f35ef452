"""One project, as GSD's own tools and our commands each see it."""

import json


class BesideGsd:
    def __init__(self, root, gsd_tools, run):
        self.root, self._gsd, self._run = root, gsd_tools, run

    def gsd(self, *words):
        done = self._gsd(self.root, *words)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def ours(self, *words):
        result = self._run(*words, "--json", "--project", self.root)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)
