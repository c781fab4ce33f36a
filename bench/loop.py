"""The three standard workloads, through `hedgerow run` and by hand in NumPy, Numba and JAX, in one run.

hedgerow is timed as a whole process. The peers' start-up, compilation and random tables are not timed.
Each side's size is raised until it takes about a second, and times are compared per agent and round.
"""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import peers
from timing import ROOT, best_of, hedgerow, print_table


@dataclass
class Workload:
    name: str
    target: float
    statistic: Callable[[Any], float]
    tolerance: float  # About five standard errors of the smallest run.
    grown: str = "replicates"


def squared_shares(result: Any) -> float:
    shares = result["groups"][0]["final_strategy"]
    return sum(mean**2 + sd**2 for mean, sd in zip(shares["mean"], shares["sd"], strict=True))


WORKLOADS = [
    Workload("ensemble", 4, squared_shares, 0.002),
    Workload("crowd", 5, lambda result: result["groups"][0]["final_strategy"]["mean"][0], 0.002, "agents"),
    Workload("minority", 1.5, lambda result: result["game"]["volatility"]["mean"], 0.13),
]


def scenario(workload: Workload, sizes: dict[str, Any]) -> dict[str, Any]:
    text = json.loads((ROOT / "bench" / "workloads" / f"{workload.name}.json").read_text())
    text["replicates"], text["agents"][0]["count"] = sizes["replicates"], sizes["agents"]
    if workload.name == "crowd":
        for resource, slope in zip(
            text["game"]["resources"], peers.slopes(argparse.Namespace(**sizes)), strict=True
        ):
            resource["cost"][1] = slope
    return text


def time_tool(workload: Workload, tool: str, sizes: dict[str, Any], runs: int) -> tuple[float, float]:
    """Seconds, and the statistic."""
    if tool == "hedgerow":
        timed = hedgerow("run", scenario(workload, sizes), runs=runs)
        return timed.seconds, workload.statistic(timed.result)
    run = peers.WORKLOADS[workload.name][tool](argparse.Namespace(**sizes))
    run()
    seconds, statistic = best_of(runs, run)
    return seconds, float(statistic)


def measure(workload: Workload, tool: str) -> tuple[float, float]:
    """Nanoseconds an agent-round, and the statistic. A peer gets the better of its two sizes."""
    sizes = dict(peers.DEFAULTS[workload.name])

    def per_agent_round(runs: int) -> tuple[float, float, float]:
        seconds, statistic = time_tool(workload, tool, sizes, runs)
        return seconds * 1e9 / (sizes["agents"] * sizes["replicates"] * sizes["rounds"]), seconds, statistic

    small, seconds, statistic = per_agent_round(2)
    if seconds > 0.5:
        return small, statistic
    sizes[workload.grown] *= round(1 / seconds)
    large, _, statistic = per_agent_round(3)
    return (large if tool == "hedgerow" else min(small, large)), statistic


def main() -> None:
    tools = ["numpy", "jax", "numba", "hedgerow"]
    rows, agreed = [], True
    for workload in WORKLOADS:
        times, statistics = zip(*(measure(workload, tool) for tool in tools), strict=True)
        agrees = all(abs(value - statistics[-1]) < workload.tolerance for value in statistics)
        agreed &= agrees
        shown = ", ".join(f"{value:.4f}" for value in statistics) + ("" if agrees else " DISAGREE")
        rows.append([workload.name, *times, min(times[:-1]) / times[-1], float(workload.target), shown])
    print_table(["ns an agent-round", *tools, "ratio", "target", "statistics"], rows)
    sys.exit(0 if agreed else 1)


if __name__ == "__main__":
    main()
