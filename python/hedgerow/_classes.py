"""Agents and games as Python classes, and how the library is told of them."""

from __future__ import annotations

import inspect
import json
import traceback
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from hedgerow._core import Observation, Observations, Seat, Turn, Turns

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Feedback = Literal["bandit", "virtual", "sampled", "expected"]


class InputError(ValueError):
    """Something in a scenario or a file is wrong. The message names the place, the cause and the remedy."""

    __module__ = "hedgerow"


class AgentFailure(RuntimeError):
    """An agent could not go on. What a Python agent raised is the `__cause__`."""

    __module__ = "hedgerow"


class Agent(ABC):
    """One object for each seat and replicate. The constructor's other arguments are its keys."""

    feedback: ClassVar[Feedback | None] = "bandit"
    """What it is defined for. None takes whatever the scenario shows."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    @abstractmethod
    def strategy(self, turn: Turn) -> int | str | ArrayLike:
        """An action, by number or by name, or a share for each action."""

    def learn(self, seen: Observation) -> None:  # noqa: B027
        """Takes in a round."""


class BatchAgent(ABC):
    """One object for many independent agents, with a row of each array for each."""

    feedback: ClassVar[Feedback | None] = "bandit"
    """What it is defined for. None takes whatever the scenario shows."""

    def __init__(self, seats: list[Seat]) -> None:
        self.seats = seats

    @abstractmethod
    def strategy(self, turns: Turns) -> ArrayLike:
        """Whole actions of shape (agents,), or shares of shape (agents, actions)."""

    def learn(self, seen: Observations) -> None:  # noqa: B027
        """Takes in a round. Where feedback can be lost, `seen.member` says whose rows these are."""

    def _asked(self, turns: Turns) -> None:  # noqa: B027
        """Called on every batch of a round before `strategy` is called on any."""


@dataclass(frozen=True)
class Role:
    """Consecutive seats that a game does not tell apart. Only a very large game needs `low` and `high`."""

    name: str
    actions: int | Sequence[str]
    count: int = 1
    low: float = 0
    high: float = 0

    @property
    def action_names(self) -> list[str]:
        return list(map(str, range(self.actions) if hasattr(self.actions, "__index__") else self.actions))


class Game(ABC):
    """A game that says what is paid. The constructor's arguments are its keys in a scenario."""

    roles: Sequence[Role] = ()

    @abstractmethod
    def payoff(self, seat: int, actions: list[int]) -> float:
        """What `seat` is paid when each seat plays its entry of `actions`. It depends on nothing else."""


class BatchGame(ABC):
    """A game that is asked about many profiles at once."""

    roles: Sequence[Role] = ()

    @abstractmethod
    def payoff(self, seat: int, actions: NDArray[np.int64]) -> ArrayLike:
        """What `seat` is paid in each row of `actions`, which has a column for each seat."""


BASES = (Agent, BatchAgent, Game, BatchGame)


class Key(NamedTuple):
    name: str
    default: str  # As JSON, or empty.
    required: bool


class Type:
    """A class under the name that a scenario calls it."""

    def __init__(self, cls: Any, name: str) -> None:
        if not (isinstance(cls, type) and issubclass(cls, BASES)):
            raise InputError(f"{cls!r} is not a subclass of hedgerow's Agent, BatchAgent, Game or BatchGame")
        if inspect.isabstract(cls):
            raise InputError(f"{name} lacks the method {', '.join(sorted(cls.__abstractmethods__))}; add it")
        self.cls: Any = cls
        self.name = name
        self.help = (cls.__doc__ or "").strip()
        self.is_game = issubclass(cls, Game | BatchGame)
        self.batched = issubclass(cls, BatchAgent | BatchGame)
        self.feedback = getattr(cls, "feedback", None)
        arguments = list(inspect.signature(cls).parameters.values())[0 if self.is_game else 1 :]
        self.keys = [
            self._key(own) for own in arguments if own.kind in (own.POSITIONAL_OR_KEYWORD, own.KEYWORD_ONLY)
        ]

    def _key(self, argument: inspect.Parameter) -> Key:
        if argument.name in (("type",) if self.is_game else ("type", "name", "count", "feedback")):
            raise InputError(f"{self.name}: scenarios use the key '{argument.name}'; rename that argument")
        default = argument.default
        # Only a default that JSON gives back unchanged is recorded in the result.
        plain = type(default) in (bool, str) or (type(default) in (int, float) and abs(default) < 2**63)
        return Key(argument.name, json.dumps(default) if plain else "", default is argument.empty)

    def make(self, keys: str, *seat: Seat | list[Seat]) -> object:
        given = json.loads(keys) if self.keys else {}
        return self.cls(*seat, **{key: given[key] for key, *_ in self.keys if given.get(key) is not None})


def describe(error: BaseException, trace: TracebackType | None) -> str:
    """An exception and its place, in one line."""
    place = "".join(f" ({frame.filename}, line {frame.lineno})" for frame in traceback.extract_tb(trace)[-1:])
    return f"{type(error).__name__}: {error}{place}".encode(errors="replace").decode()
