"""Any scenario as a PettingZoo parallel environment.

An episode is an ordinary run on a thread of its own. Its open seats hold agents that pass on what they are
shown, and wait to be told their actions.
"""

from __future__ import annotations

import json
import operator
import threading
import weakref
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from hedgerow._classes import BatchAgent, InputError
from hedgerow._core import Observations, Seat, Turns
from hedgerow._job import Changes, Job, Scenario
from hedgerow._result import Result
from hedgerow._studies import perform

Observation = dict[str, Any]
Infos = dict[str, dict[str, Any]]


@dataclass
class View:
    """What one seat has been shown since it last acted."""

    seat: Seat
    observation: Observation
    reward: float = 0.0
    info: dict[str, Any] = field(default_factory=dict)


class Closed(BaseException):
    """Ends an episode early."""


class Episodes:
    """Plays a job once at a time. The two threads take turns, so they never touch this at once."""

    def __init__(self) -> None:
        self.views: dict[int, View] = {}
        self.actions: dict[int, int] = {}
        self.thread: threading.Thread | None = None

    def start(self, job: Job) -> None:
        self.stop()
        self.views, self.actions = {}, {}
        self.to_run: SimpleQueue[dict[int, int] | None] = SimpleQueue()
        self.from_run: SimpleQueue[Result | BaseException | None] = SimpleQueue()
        self.thread = threading.Thread(target=self._play, args=(job,), daemon=True)
        self.thread.start()
        self._wait()

    def act(self, actions: dict[int, int]) -> Result | None:
        self.to_run.put(actions)
        return self._wait()

    def stop(self) -> None:
        thread, self.thread = self.thread, None
        if thread is not None:
            self.to_run.put(None)
            if thread is not threading.current_thread():
                thread.join()

    def action_of(self, seat: int) -> int:
        """On the run's thread. The first seat to ask in a round waits for all the actions."""
        if not self.actions:
            self.from_run.put(None)
            if (actions := self.to_run.get()) is None:
                raise Closed
            self.actions = actions
        return self.actions.pop(seat)

    def _play(self, job: Job) -> None:
        try:
            self.from_run.put(perform("run", job, {}))
        except BaseException as error:
            self.from_run.put(error)

    def _wait(self) -> Result | None:
        news = self.from_run.get()
        if isinstance(news, BaseException):
            raise news
        return news


def _open_seats(episodes: Episodes) -> type[BatchAgent]:
    class Open(BatchAgent):
        feedback = None
        seen: Observations | None = None

        def learn(self, seen: Observations) -> None:
            self.seen = seen

        def _asked(self, turns: Turns) -> None:
            seat = self.seats[0]
            if turns.round == 0:
                self.played = np.full(len(self.seats), seat.actions)
            others = turns.others if turns.round > 0 else np.tile(seat.others, (len(self.seats), 1))
            known = np.column_stack([turns.signal, self.played, others]).astype(np.int64)
            views = [
                View(seat, {"observation": row, "action_mask": mask})
                for row, mask in zip(known, turns.open.astype(np.int8), strict=True)
            ]
            if (seen := self.seen) is not None:
                for member, payoff, payoffs in zip(seen.member, seen.payoff, seen.payoffs, strict=True):
                    views[member].reward = float(payoff)
                    views[member].info = {"payoffs": payoffs} if payoffs.size else {}
            self.seen = None
            episodes.views.update(zip(turns.seat.tolist(), views, strict=True))

        def strategy(self, turns: Turns) -> Any:
            if turns.round < self.seats[0].rounds:
                self.played = np.array([episodes.action_of(seat) for seat in turns.seat.tolist()])
            return self.played

    Open.__name__ = "open"
    return Open


def _is_open(group: object) -> bool:
    return (group.get("type") if isinstance(group, dict) else group) == "open"


class Environment(ParallelEnv):
    """An observation is the public signal, the seat's last choice and the others' last actions.

    Before the first round, an action is shown as the number of actions. `result` is that of the last episode
    that was played to its end.
    """

    metadata = {"name": "hedgerow_v0", "render_modes": [], "is_parallelizable": True}
    render_mode = None

    def __init__(self, scenario: Scenario, **changes: Unpack[Changes]) -> None:
        self._episodes = Episodes()
        weakref.finalize(self, self._episodes.stop)
        changes["types"] = [_open_seats(self._episodes), *changes.get("types", ())]
        self._job = job = Job("run", scenario, **changes)
        job.set("replicates", 1)
        groups = json.loads(job.core.get("agents"))
        if groups is None:
            count = job.core.seats(job.types)
            job.set("agents", ["open" if count is None else {"type": "open", "count": count}])
        elif isinstance(groups, list) and not any(map(_is_open, groups)):
            raise InputError('agents: no seat is open; give a group the type "open"')
        self._seeds: np.random.Generator | None = None
        self.agents: list[str] = []
        self.result: Result | None = None

        # The start of an episode shows the seats.
        self._episodes.start(job)
        self._episodes.stop()
        self._seats = {f"player_{number}": number for number in sorted(self._episodes.views)}
        self.possible_agents = list(self._seats)
        self.action_spaces, self.observation_spaces = {}, {}
        for agent, number in self._seats.items():
            seat = self._episodes.views[number].seat
            known = spaces.MultiDiscrete(
                [seat.signals, *(count + 1 for count in [seat.actions, *seat.others])]
            )
            self.action_spaces[agent] = spaces.Discrete(seat.actions)
            self.observation_spaces[agent] = spaces.Dict(
                observation=known, action_mask=spaces.MultiBinary(seat.actions)
            )

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Starts afresh, learners included. Without a seed, one is drawn from the last one given."""
        self.close()
        if seed is None and self._seeds is not None:
            self._job.set("seed", self._seeds.integers(2**53))
        else:
            if seed is not None:
                self._job.set("seed", seed)
            self._seeds, _ = seeding.np_random(int(json.loads(self._job.core.get("seed")) or 0))
        self._episodes.start(self._job)
        self.agents = list(self.possible_agents)
        return self._shown("observation"), self._shown("info")

    def step(
        self, actions: dict[str, int]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        if not self.agents:
            raise RuntimeError("no episode is under way; call reset()")
        chosen = {self._seats[agent]: self._checked(agent, actions.get(agent)) for agent in self.agents}
        agents, self.agents = self.agents, []
        if (result := self._episodes.act(chosen)) is None:
            self.agents = agents
        else:
            self.result = result
        terminated, truncated = dict.fromkeys(agents, False), dict.fromkeys(agents, not self.agents)
        return self._shown("observation"), self._shown("reward"), terminated, truncated, self._shown("info")

    def render(self) -> None:
        pass

    def close(self) -> None:
        self.agents = []
        self._episodes.stop()

    def _checked(self, agent: str, action: Any) -> int:
        count = self.action_spaces[agent].n
        if not (hasattr(action, "__index__") and 0 <= operator.index(action) < count):
            raise InputError(f"{agent}: its action is {action!r}; give a whole number from 0 to {count - 1}")
        return operator.index(action)

    def _shown(self, part: str) -> dict[str, Any]:
        return {agent: getattr(self._episodes.views[number], part) for agent, number in self._seats.items()}
