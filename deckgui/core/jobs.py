"""Long work as generators: they yield progress, return the result, and stop when closed."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Task = TypeVar("Task")
Step = TypeVar("Step")


@dataclass(frozen=True)
class Progress:
    """How far a job is, from 0 to 1, and its result so far if it has one to show."""

    fraction: float
    partial: object = None


Job: TypeAlias = Generator[Progress, None, T]


def finish(job: Job[T], watch: Callable[[Progress], None] | None = None) -> T:
    """Run a job to its end and return its result, passing each step to `watch`."""
    try:
        while True:
            progress = next(job)
            if watch:
                watch(progress)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        job.close()


def at_once(work: Callable[[], T]) -> Job[T]:
    """Wrap a plain function as a job of one step."""
    yield Progress(0)
    return work()


def map_progress(job: Job[T], relay: Callable[[Progress], Step]) -> Generator[Step, None, T]:
    """Run a job, yielding something else in place of each of its steps."""
    with closing(job):
        try:
            while True:
                yield relay(next(job))
        except StopIteration as stop:
            result: T = stop.value
            return result


def map_result(job: Job[Task], convert: Callable[[Task], T]) -> Job[T]:
    """The same job, with its partial and final results converted."""

    def relay(progress: Progress) -> Progress:
        partial: Any = progress.partial
        return progress if partial is None else Progress(progress.fraction, convert(partial))

    return convert((yield from map_progress(job, relay)))


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_parallel(
    work: Callable[[Task], Job[T]], tasks: Iterable[Task], threads: int | None = None
) -> Generator[T | None, None, None]:
    """Yield each task's result in order, and None while waiting so that the caller can stop.

    Only a few tasks are in flight at once, which keeps memory flat.
    """
    from concurrent.futures import Future, ThreadPoolExecutor, wait  # Slow to import.

    threads = threads or core_count()
    if threads == 1:
        for task in tasks:
            yield (yield from map_progress(work(task), lambda _: None))
        return
    stopped = threading.Event()

    def stop_if_asked(_: Progress) -> None:
        if stopped.is_set():
            raise InterruptedError

    def run(task: Task) -> T:
        return finish(work(task), stop_if_asked)

    waiting = iter(tasks)
    pool = ThreadPoolExecutor(threads, thread_name_prefix="deckgui-batch")
    flying: deque[Future[T]] = deque()
    try:
        flying.extend(pool.submit(run, task) for task in islice(waiting, 2 * threads))
        while flying:
            if wait([flying[0]], timeout=0.02).done:
                flying.extend(pool.submit(run, task) for task in islice(waiting, 1))
                yield flying.popleft().result()
            else:
                yield None
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
