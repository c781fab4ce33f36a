"""How fast a user's own agents play: a Python child process, and a rule in a plug-in."""

import sys
from typing import Any

from timing import ROOT, Timed, hedgerow, print_table

TARGET = 20_000  # single rounds a second
EXPLORE = 0.05


def python_child(rounds: int, replicates: int) -> Timed:
    """The starter script against a defector, timed from the start of both processes."""
    agent = {
        "type": "external",
        "command": [sys.executable, str(ROOT / "starters" / "script" / "agent.py")],
        "settings": {"explore": EXPLORE},
    }
    scenario = {
        "game": "prisoners_dilemma",
        "agents": [agent, "defector"],
        "rounds": rounds,
        "burn_in": 200,
        "replicates": replicates,
    }
    return hedgerow("run", scenario, "--allow-code", "--threads", "1")


def rule(agent: dict[str, Any], actions: int) -> Timed:
    payoffs = [[(3 * i + 5 * j + i * j) % 7 for j in range(actions)] for i in range(actions)]
    scenario = {
        "plugins": [str(ROOT / "build" / "tests" / "my_rule.so")],
        "game": {"type": "zero_sum", "payoffs": payoffs},
        "agents": [agent | {"rate": 0.01, "count": 2}],
        "feedback": "sampled",
        "rounds": 40_000 // actions,
        "replicates": 2048,
        "measure": ["average_strategy"],
    }
    return hedgerow("run", scenario, "--allow-code", "--threads", "1", runs=5)


def main() -> int:
    agree = True
    rows: list[list[object]] = []
    for rounds, replicates in [(100_000, 1), (10_000, 32)]:
        timed = python_child(rounds, replicates)
        # It has learned to defect, for a payoff of 1, but for half of its random play.
        miss = EXPLORE / 2
        error = (miss * (1 - miss) / ((rounds - 200) * replicates)) ** 0.5
        agree &= abs(timed.result["groups"][0]["payoff"]["mean"] - (1 - miss)) < 5 * error
        rate = rounds / timed.seconds
        target = f"{TARGET:,}: {'met' if rate >= TARGET else 'missed'}" if replicates == 1 else ""
        rows.append([replicates, f"{rate:,.0f}", f"{rate * replicates:,.0f}", target])
    print_table(["Python child, replicates", "Rounds a second", "Moves a second", "Target"], rows)

    rows = []
    for actions in (2, 10):
        own, built_in = rule({"type": "my_rule", "memory": 1}, actions), rule({"type": "hedge"}, actions)
        first, second = (timed.result["groups"][0]["average_strategy"]["mean"] for timed in (own, built_in))
        agree &= max(abs(a - b) for a, b in zip(first, second, strict=True)) < 1e-6
        rows.append([actions, own.seconds, built_in.seconds, own.seconds / built_in.seconds])
    print_table(["Hedge, actions", "Plug-in (s)", "Built-in (s)", "Plug-in / built-in"], rows)

    if not agree:
        print("The results differ from what they should be.", file=sys.stderr)
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
