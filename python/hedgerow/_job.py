"""A scenario as Python gives it, ready for the library."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict, Unpack

from hedgerow import _core
from hedgerow._classes import BASES, InputError, Type

# A game alone, as its keys or its class, stands for a scenario with nothing else.
Scenario = Mapping[str, Any] | str | os.PathLike[str] | type


class Changes(TypedDict, total=False):
    """What every function that takes a scenario also takes."""

    seed: int | None
    set: Mapping[str, Any]
    types: Iterable[type]
    allow_code: bool


class Job:
    def __init__(
        self,
        study: str,
        scenario: Scenario,
        *,
        seed: int | None = None,
        set: Mapping[str, Any] | None = None,
        types: Iterable[type] = (),
        allow_code: bool = False,
    ) -> None:
        self.types: list[Type] = []
        for cls in types:
            self._name(cls)
        if isinstance(scenario, str | os.PathLike):
            self.core = _core.Job.load(study, scenario)
        elif isinstance(scenario, Mapping) and ("game" in scenario or "type" not in scenario):
            self.core = _core.Job(scenario, self._simplify)
        else:
            self.core = _core.Job({"game": scenario}, self._simplify)
        self.core.allow_code = allow_code
        for key, value in (set or {}).items():
            self.set(key, value)
        if seed is not None:
            self.set("seed", seed)

    def set(self, key: str, value: object) -> None:
        self.core.set(key, value, self._simplify)

    def _name(self, cls: type) -> str:
        for known in self.types:
            if known.cls is cls:
                return known.name
        name = getattr(cls, "__name__", "")
        namesakes = sum(known.cls.__name__ == name for known in self.types)
        self.types.append(Type(cls, f"{name} {namesakes + 1}" if namesakes else name))
        return self.types[-1].name

    def _simplify(self, value: Any) -> object:
        """One step from a value towards what JSON can hold."""
        from hedgerow._links import recognise

        if (linked := recognise(value)) is not None:
            return linked
        if isinstance(value, type):
            return self._name(value)
        if isinstance(value, BASES):
            raise InputError(f'give the class, not an object of it: {{"type": {type(value).__name__}, ...}}')
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if hasattr(value, "__array__"):
            return value.__array__().tolist()
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
            return list(value)
        if hasattr(value, "__float__"):
            return float(value)
        raise InputError(f"a scenario cannot hold {value!r:.60}; use numbers, text, lists, dicts and arrays")


def table(scenario: Scenario, **changes: Unpack[Changes]) -> _core.Table:
    job = Job("solve", scenario, **changes)
    return job.core.table(job.types)
