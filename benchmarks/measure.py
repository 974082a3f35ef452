"""CPU and memory of whole processes, in a scratch home folder. It needs `os.wait4`, so not Windows."""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

STICKIES = str(Path(sys.executable).with_name("stickies"))
RUNS = 11


class Result(NamedTuple):
    """A figure, the most that it should be if it has a target, and for a multiple the time that it stands for."""

    name: str
    value: float
    unit: str
    target: float | None = None
    seconds: float | None = None


class Cost(NamedTuple):
    """Medians: `times` is CPU as a multiple of `python -c pass`."""

    times: float
    seconds: float
    megabytes: float

    def result(self, name: str, target: float | None = None) -> Result:
        """This cost as a row of the report."""
        return Result(name, self.times, "×", target, self.seconds)


class Bench:
    """A scratch folder, and an environment whose home and cache lie in it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.cache = folder, folder / "cache"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("STICKIES_", "GSD_"))}
        self.env = inherited | {"HOME": str(folder), "STICKIES_CACHE": str(self.cache)}

    def clear_cache(self) -> None:
        shutil.rmtree(self.cache, ignore_errors=True)

    def cost(
        self,
        args: Sequence[str],
        cwd: Path,
        *,
        stdin: bytes = b"",
        before: Callable[[], object] | None = None,
        runs: int = RUNS,
    ) -> Cost:
        """The cost of `stickies ARGS` after one unmeasured run. Each run is paired with a baseline, as load varies."""
        samples = []
        for _ in range(runs + 1):
            if before:
                before()
            baseline = statistics.median(self._run([sys.executable, "-c", "pass"], cwd, b"")[0] for _ in range(3))
            seconds, megabytes = self._run([STICKIES, *args], cwd, stdin)
            samples.append((seconds / baseline, seconds, megabytes))
        return Cost(*map(statistics.median, zip(*samples[1:], strict=True)))

    def _run(self, argv: list[str], cwd: Path, stdin: bytes) -> tuple[float, float]:
        process = subprocess.Popen(argv, cwd=cwd, env=self.env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        assert process.stdin
        with process.stdin:
            process.stdin.write(stdin)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{' '.join(argv)} failed with exit code {process.returncode}")
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
