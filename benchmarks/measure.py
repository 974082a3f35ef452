"""CPU and memory of whole processes, in a scratch home folder. It needs `os.wait4`, so not Windows.

The speed of a shared machine drifts by half from one second to the next. So each run of a command stands between two
runs of its yardstick, and a figure that lies near its target is sampled for longer.
"""

from __future__ import annotations

import math
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

STICKIES = str(Path(sys.executable).with_name("stickies"))
FEWEST_RUNS, MOST_RUNS = 5, 61
# Sampling ends once the chance is below this that the true median lies on the other side of the target.
DOUBT = 0.002


class Result(NamedTuple):
    """A figure, the most that it should be if it has a target, and for a multiple the time that it stands for."""

    name: str
    value: float
    unit: str
    target: float | None = None
    seconds: float | None = None
    runs: int | None = None


class Command(NamedTuple):
    """`stickies ARGS` in a folder, which ends with `exit_code`. `before` sets each run up, and is not measured."""

    args: Sequence[str]
    cwd: Path
    stdin: bytes = b""
    before: Callable[[], object] | None = None
    exit_code: int = 0


class Usage(NamedTuple):
    """What one process took."""

    seconds: float
    megabytes: float


class Bench:
    """A scratch folder, and an environment whose home and cache lie in it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.cache = folder, folder / "cache"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("STICKIES_", "GSD_"))}
        self.env = inherited | {"HOME": str(folder), "STICKIES_CACHE": str(self.cache)}

    def uncached(self, args: Sequence[str], cwd: Path) -> Command:
        """A command that finds the cache empty each time."""
        return Command(args, cwd, before=lambda: shutil.rmtree(self.cache, ignore_errors=True))

    def times(self, name: str, command: Command, target: float | None = None) -> Result:
        """A command's CPU time as a multiple of `python -c pass`."""
        return self._ratio(name, command, self._bare_python, target)._replace(unit="×")

    def boards(self, name: str, command: Command, target: float) -> Result:
        """A command's CPU time as a multiple of that of `board` with no cache in the same project."""
        apart = Bench(self.folder / "yardstick")
        board = apart.uncached(["board"], command.cwd)
        return self._ratio(f"{name} (÷ uncached board)", command, lambda: apart.usage(board).seconds, target)

    def growth(self, name: str, large: Command, small: Command, target: float) -> Result:
        """A command's CPU time as a multiple of its time on a smaller input."""
        return self._ratio(name, large, lambda: self.usage(small).seconds, target)

    def usage(self, command: Command) -> Usage:
        """Run a command once."""
        if command.before:
            command.before()
        return self._run([STICKIES, *command.args], command.cwd, command.stdin, command.exit_code)

    def _ratio(self, name: str, command: Command, yardstick: Callable[[], float], target: float | None) -> Result:
        self.usage(command)
        ratios: list[float] = []
        times = []
        earlier = yardstick()
        while not is_settled(ratios, target):
            times.append(self.usage(command).seconds)
            later = yardstick()
            ratios.append(times[-1] / statistics.mean((earlier, later)))
            earlier = later
        return Result(name, statistics.median(ratios), "", target, statistics.median(times), len(ratios))

    def _bare_python(self) -> float:
        return statistics.mean(self._run([sys.executable, "-c", "pass"], self.folder, b"").seconds for _ in range(4))

    def _run(self, argv: list[str], cwd: Path, stdin: bytes, exit_code: int = 0) -> Usage:
        errors = subprocess.DEVNULL if exit_code else None
        process = subprocess.Popen(
            argv, cwd=cwd, env=self.env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors
        )
        assert process.stdin
        with process.stdin:
            process.stdin.write(stdin)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != exit_code:
            raise SystemExit(f"{' '.join(argv)} failed with exit code {process.returncode}")
        per_megabyte = 1024**2 if sys.platform == "darwin" else 1024
        return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte)


def is_settled(samples: Sequence[float], target: float | None) -> bool:
    """A sign test: whether so few samples lie on one side of the target that more would not change the verdict."""
    count = len(samples)
    if count < FEWEST_RUNS:
        return False
    if target is None or count >= MOST_RUNS:
        return True
    over = sum(sample > target for sample in samples)
    ways = sum(math.comb(count, few) for few in range(min(over, count - over) + 1))
    return bool(ways / 2**count < DOUBT)
