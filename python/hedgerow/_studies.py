"""The studies. Each takes a scenario, as a dict or a file, and these options:

seed        replaces the scenario's seed
set         replaces keys of it, such as {"agents.0.rate": 0.1}
types       Python classes that it calls by name
allow_code  lets it start programs and load plug-ins
threads     how many; the result is the same
series      whether to keep the time series behind frames and figures now, or to make them on first use
"""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from hedgerow import _core
from hedgerow._classes import InputError
from hedgerow._job import Changes, Job, Scenario, table
from hedgerow._result import Result

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Options(Changes, total=False):
    threads: int | None
    series: bool | None


def perform(
    study: str, job: Job, own: dict[str, object], threads: int | None = None, series: bool | None = None
) -> Result:
    """`own` has the study's own options, under their names on the command line."""
    if threads is None:
        threads = 1 if job.types else 0  # Threads would only queue for the GIL.
    if threads not in range(4097):
        raise InputError(f"threads={threads}: give a number from 1 to 4096, or 0 for one a core")
    if series is None:
        # A notebook is about to draw them, and the user's own code might not do the same twice.
        series = "ipykernel" in sys.modules or bool(job.types) or job.core.allow_code
    typed = {f"--{name}": str(value) for name, value in own.items() if value is not None}

    def output(with_series: bool = True) -> _core.Output:
        return job.core.perform(job.types, study, threads, with_series, typed)

    return Result(output(series), None if series else output)


def _study(study: str, scenario: Scenario, options: Options, **own: object) -> Result:
    changes: dict[str, Any] = dict(options)
    threads, series = changes.pop("threads", None), changes.pop("series", None)
    if unknown := changes.keys() - Changes.__optional_keys__:
        raise TypeError(f"{study}() has no option '{min(unknown)}'; change a scenario's key with set={{...}}")
    return perform(study, Job(study, scenario, **changes), own, threads, series)


def run(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """Plays a scenario's rounds, and reports what the agents learned."""
    return _study("run", scenario, options)


def sde(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """Integrates a scenario's continuous-time limit. One round is one unit of time."""
    return _study("sde", scenario, options)


def compare(scenario: Scenario, *, refine: int | None = None, **options: Unpack[Options]) -> Result:
    """Says how far the rounds are from their limit. `refine` also halves their step that many times."""
    return _study("compare", scenario, options, refine=refine)


def solve(scenario: Scenario, *, gap: float | None = None, **options: Unpack[Options]) -> Result:
    """Solves a scenario's game, or a .nfg or CSV file's. A network is solved to the relative gap `gap`."""
    return _study("solve", scenario, options, gap=gap)


def tournament(
    scenario: Scenario,
    *,
    replay: str | None = None,
    against: str | None = None,
    replicate: int | None = None,
    game: int | None = None,
    seat: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Ranks a scenario's entrants. With `replay` it gives one match of that entrant, as the rest choose."""
    return _study(
        "tournament",
        scenario,
        options,
        replay=replay,
        against=against,
        replicate=replicate,
        game=game,
        seat=seat,
    )


def payoffs(scenario: Scenario, **changes: Unpack[Changes]) -> NDArray[np.float64]:
    """The game of anything that `solve` takes, indexed by player and then by each player's action."""
    return table(scenario, **changes).payoffs()


def write_nfg(
    scenario: Scenario, file: str | os.PathLike[str], *, names: bool = False, **changes: Unpack[Changes]
) -> None:
    """Writes that game in Gambit's format, which OpenSpiel reads too unless it has the actions' `names`."""
    Path(file).write_bytes(table(scenario, **changes).nfg(names))
