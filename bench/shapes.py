"""The round loop on many shapes, so that its lead is not one benchmark's. Slowest first within each table.

Each shape runs on all cores as a whole process, for about a quarter of a second.
"""

import subprocess
import sys
from typing import Any

import numpy as np
from timing import PROGRAM, hedgerow, print_table

Scenario = dict[str, Any]
FINAL = ["final_strategy"]


def matrix(actions: int, players: int = 2) -> Scenario:
    payoffs = np.random.default_rng(actions).uniform(-1, 1, (players,) + (actions,) * players)
    return {"type": "normal_form", "payoffs": payoffs.tolist()}


def congestion(agents: int, cost: str | None = None) -> Scenario:
    slopes = np.linspace(4, 8, 8) / agents
    costs = [cost.format(slope) if cost else [0, slope] for slope in slopes]
    return {"type": "congestion", "resources": [{"cost": one} for one in costs]}


def shape(game: Scenario, count: int, replicates: int, agent: Any = "hedge", **keys: Any) -> Scenario:
    group = {"type": agent} if isinstance(agent, str) else agent
    defaults = {"feedback": {"noise": 1}, "measure": FINAL}
    return {"game": game, "agents": [group | {"count": count}], "replicates": replicates} | defaults | keys


def penalty(name: Any) -> Scenario:
    return {"type": "regularized", "penalty": name}


def noisy(kind: str, **noise: Any) -> Scenario:
    return {"type": kind, "noise": noise or 1}


SHAPES: dict[str, dict[str, Scenario]] = {
    "Games": {
        **{f"{n} actions": shape(matrix(n), 2, 2048) for n in (2, 3, 7, 50)},
        "3 players, 3 actions": shape(matrix(3, 3), 3, 2048),
        "5 players, 3 actions": shape(matrix(3, 5), 5, 2048),
        "congestion, 10 players": shape(congestion(10), 10, 2048),
        "congestion by formula, 10 players": shape(congestion(10, "{}*load^1.5"), 10, 2048),
        "congestion by formula, 1,000 players": shape(congestion(1000, "{}*load^1.5"), 1000, 2),
        "minority, 11 players": shape({"type": "minority", "memory": 3}, 11, 2048, "inductive", feedback={}),
        "10 Bernoulli arms": shape({"type": "sequence", "bernoulli": [0.5] * 10}, 1, 2048, "exp3"),
    },
    "Learners, 7 actions": {
        **{name: shape(matrix(7), 2, 2048, name) for name in ("hedge", "exp3", "ewa", "inductive", "fixed")},
        **{
            name: shape(matrix(7), 2, 2048, penalty(name)) for name in ("quadratic", "tsallis", "log_barrier")
        },
        "own penalty": shape(matrix(7), 2, 2048, penalty({"derivative": "sqrt(x)"})),
    },
    "Feedback and measures, 7 actions": {
        "sampled": shape(matrix(7), 2, 2048, feedback=noisy("sampled")),
        "no noise": shape(matrix(7), 2, 2048, feedback={}),
        "Student-t noise": shape(matrix(7), 2, 2048, feedback=noisy("expected", distribution="student_t")),
        "correlated noise": shape(matrix(7), 2, 2048, feedback=noisy("expected", action_correlation=0.3)),
        "default measures": shape(matrix(7), 2, 2048, measure=None),
    },
    "Crowds and single replicates": {
        **{f"{n:,} exp3 agents": shape(congestion(n), n, 1, "exp3") for n in (1000, 100_000, 10_000_000)},
        "100,000 exp3 agents, default measures": shape(congestion(10**5), 10**5, 1, "exp3", measure=None),
        "100,000 hedge agents, expected": shape(congestion(10**5), 10**5, 1),
        "100,000 hedge agents, sampled": shape(congestion(10**5), 10**5, 1, feedback=noisy("sampled")),
        **{f"one replicate, {n} actions": shape(matrix(n), 2, 1) for n in (3, 50)},
        "one replicate, exp3": shape(matrix(3), 2, 1, "exp3"),
    },
}


def measure(scenario: Scenario, options: list[str]) -> float:
    """Nanoseconds an agent-round."""
    rounds = 20
    while (timed := hedgerow("run", scenario | {"rounds": rounds}, *options, runs=1)).seconds < 0.25:
        rounds = int(rounds * min(30, 0.4 / timed.seconds))
    agent_rounds = scenario["agents"][0]["count"] * scenario["replicates"] * rounds
    return timed.seconds * 1e9 / agent_rounds


def main() -> None:
    for title, shapes in SHAPES.items():
        rows = [(name, measure(scenario, sys.argv[1:])) for name, scenario in shapes.items()]
        print_table([title, "ns an agent-round"], sorted(rows, key=lambda row: -row[1]))
    largest = hedgerow("run", shape(congestion(10**7), 10**7, 1, "exp3", rounds=3), runs=1)
    print(f"Ten million exp3 agents with 8 actions take {largest.peak_bytes / 2**20:.0f} MiB.\n", flush=True)
    subprocess.run([PROGRAM.parent / "plain_agent"], check=True)


if __name__ == "__main__":
    main()
