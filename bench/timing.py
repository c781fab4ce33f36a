"""Timing hedgerow as its users run it: a whole process, from scenario file to printed result."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "hedgerow"
T = TypeVar("T")


@dataclass
class Timed:
    seconds: float
    peak_bytes: int
    result: Any


def best_of(runs: int, action: Callable[[], T]) -> tuple[float, T]:
    """The shortest time of several calls, and what the last returned."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        value = action()
        times.append(time.perf_counter() - began)
    return min(times), value


def hedgerow(command: str, scenario: dict[str, Any], *options: str, runs: int = 3) -> Timed:
    with tempfile.TemporaryDirectory() as folder:
        file, out, err = (Path(folder) / name for name in ("scenario.json", "out", "err"))
        file.write_text(json.dumps(scenario))

        def once() -> int:
            with out.open("w") as stdout, err.open("w") as stderr:
                child = subprocess.Popen(
                    [PROGRAM, command, file, "--json", *options], stdout=stdout, stderr=stderr
                )
                _, child.returncode, usage = os.wait4(child.pid, 0)
            if child.returncode != 0:
                raise RuntimeError(err.read_text())
            return usage.ru_maxrss * 1024

        seconds, peak_bytes = best_of(runs, once)
        return Timed(seconds, peak_bytes, json.loads(out.read_text()))


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints Markdown, ready for docs/speed.md."""
    for row in (header, ["---"] * len(header), *rows):
        print(
            "| " + " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row) + " |"
        )
    print(flush=True)
