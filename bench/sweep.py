"""What sweeps cost: the overhead of a point, of checkpoints, and of a task on another process."""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import hedgerow
from distributed import Client, LocalCluster
from timing import PROGRAM, ROOT, best_of, print_table

ENSEMBLE = json.loads((ROOT / "bench" / "workloads" / "ensemble.json").read_text())
CROWD = json.loads((ROOT / "bench" / "workloads" / "crowd.json").read_text())


def seeds(points: int, **changes: int) -> dict[str, Any]:
    return {**ENSEMBLE, **changes, "sweep": {"seed": list(range(points))}}


def command(
    name: str, scenario: dict[str, Any], *options: str, out: bool = False, runs: int = 3
) -> tuple[float, Any]:
    """The best time of a whole process on one thread, and its result. With `out`, each run has a folder."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "scenario.json"
        file.write_text(json.dumps(scenario))

        def once() -> bytes | Path:
            place = Path(tempfile.mkdtemp(dir=folder))
            words: list[Any] = [
                PROGRAM,
                name,
                file,
                "--threads",
                "1",
                *options,
                *(["--out", place] if out else ["--json"]),
            ]
            printed = subprocess.run(words, capture_output=True, check=True).stdout
            return place / "result.json" if out else printed

        seconds, result = best_of(runs, once)
        return seconds, json.loads(result.read_bytes() if isinstance(result, Path) else result)


def tiny_points() -> bool:
    points, replicates = 10_000, 32
    whole, ensemble = command("run", {**ENSEMBLE, "replicates": points * replicates}, runs=2)
    expected = ensemble["groups"][0]["final_strategy"]
    rows, agree = [], True
    for label, out in (("--json", False), ("--out", True)):
        seconds, result = command("sweep", seeds(points, replicates=replicates), out=out, runs=2)
        mean = (
            sum(point["result"]["groups"][0]["final_strategy"]["mean"][0] for point in result["points"])
            / points
        )
        agree &= abs(mean - expected["mean"][0]) < 5 * 2**0.5 * expected["se"][0]
        rows.append([label, seconds, whole, 1.5 * whole + 1, round(1e6 * (seconds - whole) / points)])
    print_table(
        ["10,000 points of 32 replicates", "Sweep, s", "One ensemble, s", "Target, s", "Extra a point, µs"],
        rows,
    )
    return agree


def checkpoints() -> bool:
    """Takes them 200 times as often as the default does, so that their cost stands out from the noise."""
    rows, agree = [], True
    for label, scenario in (
        ("Ensemble", {**ENSEMBLE, "rounds": 10_000, "samples": 1}),
        ("Crowd", {**CROWD, "rounds": 20 * CROWD["rounds"], "samples": 1}),
    ):
        never, expected = command("run", scenario, "--checkpoint", "1e9", out=True, runs=2)
        often, result = command("run", scenario, "--checkpoint", "0.05", out=True, runs=2)
        agree &= result == expected
        each = (often - never) / (never / 0.05)
        rows.append([label, never, often, 1000 * each, f"{100 * each / 10:.2f}%"])
    print_table(["Run", "No checkpoints, s", "One every 0.05 s, s", "Each, ms", "One every 10 s costs"], rows)
    return agree


def on_workers(executor: Any, workers: int) -> tuple[float, str]:
    hedgerow.sweep(seeds(8 * workers, replicates=1), executor=executor)
    seconds, result = best_of(2, lambda: hedgerow.sweep(seeds(400, replicates=1024), executor=executor))
    return seconds, json.dumps(result.json)


def dask(workers: int) -> Client:
    return Client(
        LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    )


def two_workers() -> bool:
    rows, results = [], set()
    for label, start in (("Processes", ProcessPoolExecutor), ("Dask", dask)):
        times = []
        for workers in (1, 2):
            with start(workers) as executor:
                seconds, result = on_workers(executor, workers)
                task = task_cost(executor) if workers == 2 else 0
                if isinstance(executor, Client):
                    executor.shutdown()
            times.append(seconds)
            results.add(result)
        rows.append([label, *times, times[0] / times[1], 1000 * task])
    print_table(["Executor", "One worker, s", "Two, s", "Speed-up", "Caller's CPU a task, ms"], rows)
    return len(results) == 1


def task_cost(executor: Any) -> float:
    """With so many workers each point is a task. Dask's scheduler is in this process, and counts."""
    points = 500
    began = time.process_time()
    hedgerow.sweep(seeds(points, replicates=1, rounds=1), executor=executor, workers=points // 2)
    return (time.process_time() - began) / points


if __name__ == "__main__":
    if not all([tiny_points(), checkpoints(), two_workers()]):
        sys.exit("the results do not agree")
