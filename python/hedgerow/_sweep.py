"""Sweeps, on this machine's threads or on any executor's workers."""

from __future__ import annotations

import contextlib
import hashlib
import inspect
import os
import tempfile
from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Unpack

from hedgerow import _core
from hedgerow._classes import InputError, Type
from hedgerow._job import Changes, Job, Scenario
from hedgerow._result import Result


def sweep(
    scenario: Scenario,
    over: Mapping[str, Any] | None = None,
    *,
    study: str | None = None,
    out: str | os.PathLike[str] | None = None,
    executor: Any = None,
    workers: int | None = None,
    threads: int | None = None,
    dry_run: bool = False,
    replace: bool = False,
    checkpoint: float | None = None,
    gap: float | None = None,
    **changes: Unpack[Changes],
) -> Result:
    """Performs a study at every point of the scenario's "sweep", or of `over`, which replaces that.

    out         a folder that keeps points as they finish; the same call again carries on
    executor    a Dask client, or any concurrent.futures executor; its workers need no shared disk
    workers     how many tasks it can do at once (default: what it says now)
    threads     for each task (default: 1), or with no executor for the whole sweep
    dry_run     checks the points and estimates the time and memory
    replace     deletes any other study in `out`
    checkpoint  the seconds between checkpoints of a long point
    """
    job = Job("run", scenario, **changes)
    if over is not None:
        job.set("sweep", over)
    if study is not None:
        job.set("sweep.study", study)
    if threads is not None and not 0 <= threads <= 4096:
        raise InputError(f"threads={threads}: give a number from 1 to 4096, or 0 for one a core")
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"executor={executor!r:.60}: give a Dask client or a concurrent.futures executor")
    own = {f"class {known.name}": _fingerprint(known.cls) for known in job.types}
    if gap is not None:
        own["--gap"] = str(gap)
    here = threads if threads is not None else 1 if job.types else 0
    core = _core.Sweep(job.core, job.types, own, out or "", replace, checkpoint, here)
    with contextlib.closing(core):
        if dry_run:
            return Result(core.estimate())
        if executor is not None:
            _farm_out(core, job, executor, workers, 1 if threads is None else threads)
        return Result(core.finish())


def _fingerprint(cls: type) -> str:
    """Changes with the class's code, so that a folder does not mix the results of two versions of it."""
    digest = hashlib.sha256()
    for base in cls.__mro__:
        if not base.__module__.startswith(("hedgerow", "builtins", "abc")):
            # A class that was typed in a notebook has no source, but its methods do.
            parts: list[Any] = [base, *filter(inspect.isfunction, vars(base).values())]
            for part in parts:
                with contextlib.suppress(OSError, TypeError):
                    digest.update(inspect.getsource(part).encode())
    return digest.hexdigest()[:32]


def _work(
    parcel: bytes, task: bytes, classes: list[tuple[type, str]], allow_code: bool, threads: int
) -> bytes:
    with tempfile.TemporaryDirectory(prefix="hedgerow-") as folder:
        types = [Type(cls, name) for cls, name in classes]
        return _core.perform_task(parcel, task, folder, types, allow_code, threads)


def _farm_out(core: _core.Sweep, job: Job, executor: Any, workers: int | None, threads: int) -> None:
    is_dask = hasattr(executor, "get_executor")
    if workers is None:
        workers = sum(executor.nthreads().values()) if is_dask else getattr(executor, "_max_workers", 0)
    workers = workers or os.cpu_count() or 1
    parcel: object = core.farm(workers)
    if is_dask:
        # As a task's result it travels once to each worker and, unlike scattered data, outlives them all.
        parcel = executor.submit(bytes, parcel, pure=False)
        executor = executor.get_executor(pure=False)
    classes = [(known.cls, known.name) for known in job.types]
    running: dict[Future[bytes], bytes] = {}
    try:
        while True:
            # One task waits behind each that runs, which hides the time of a round trip.
            while len(running) < 2 * workers and (task := core.next_task()) is not None:
                running[executor.submit(_work, parcel, task, classes, job.core.allow_code, threads)] = task
            if not running:
                return
            # Answers are taken in before any failure is raised.
            for future in sorted(wait(running, return_when=FIRST_COMPLETED).done, key=_failed):
                _take(core, future, running.pop(future))
    finally:
        for future in running:
            future.cancel()


def _failed(future: Future[bytes]) -> bool:
    return future.cancelled() or future.exception() is not None


def _take(core: _core.Sweep, future: Future[bytes], task: bytes) -> None:
    if type(future.exception()).__name__ == "KilledWorker":
        core.give_up(task, "it killed every worker that tried it")
    else:
        core.accept(future.result())
