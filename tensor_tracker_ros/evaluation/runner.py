"""Running trackers over sequences, on one core or several."""

import multiprocessing
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import replace
from itertools import islice
from typing import Any

import cv2
import numpy as np

from ..pipeline.threads import limit_threads
from ..trackers.catalogue import warm_up
from ..trackers.image import Array
from .entrant import Entrant
from .metrics import Run
from .sequence import Dataset, Sequence

BLOCK_BYTES = 128 * 2**20
"""Frames are decoded this many bytes at a time, and each tracker runs through the whole block.

Memory is then bounded, and no tracker is timed with its caches just emptied by another.
"""

Progress = Callable[[int], object]
"""Told how many more frames every tracker has been through."""

Task = tuple[Sequence, list[Entrant], int, int]

_worker: dict[str, Any] = {}


class _Pass:
    """One tracker and one seed on their way through a sequence."""

    def __init__(self, entrant: Entrant, seed: int, sequence: Sequence, count: int) -> None:
        self._tracker = entrant.create(seed)
        self._stamps = sequence.stamps
        self.run = Run(
            entrant.label,
            sequence.name,
            seed,
            truth=sequence.truth[:count],
            boxes=np.full((count, 4), np.nan),
            confidence=np.zeros(count),
            status=np.zeros(count, np.uint8),
            seconds=np.full(count, np.nan),
        )

    def follow(self, images: list[Array], first: int) -> None:
        if self.run.failure:
            return
        for index, image in enumerate(images, first):
            try:
                self._step(image, index)
            except (ValueError, cv2.error) as error:
                self.run = replace(self.run, failure=f"frame {index}: {str(error).strip()}")
                return

    def _step(self, image: Array, index: int) -> None:
        run, stamp = self.run, float(self._stamps[index])
        if index == 0:
            result = self._tracker.init(image, run.truth[0], stamp)
        else:
            began = time.thread_time()
            result = self._tracker.update(image, stamp)
            run.seconds[index] = time.thread_time() - began
        run.boxes[index] = result.box if index else run.truth[0]
        run.confidence[index], run.status[index] = result.confidence, result.status


def run_sequence(
    sequence: Sequence,
    entrants: list[Entrant],
    seeds: int = 1,
    count: int | None = None,
    progress: Progress = lambda frames: None,
) -> list[Run]:
    """Run every entrant and seed over the first `count` frames, which are decoded once."""
    count = count or len(sequence.truth)
    passes = [_Pass(each, seed, sequence, count) for each in entrants for seed in each.seeds(seeds)]
    done = 0
    for block in _blocks(islice(sequence.frames(), count)):
        for each in passes:
            each.follow(block, done)
            progress(0)  # A worker learns here that it is to stop.
        done += len(block)
        progress(len(block))
    if done != count:
        raise ValueError(f"{sequence.name} ends after {done} of its {len(sequence.truth)} frames")
    return [each.run for each in passes]


def run_dataset(
    dataset: Dataset,
    entrants: list[Entrant],
    seeds: int = 1,
    jobs: int = 1,
    progress: Progress = lambda frames: None,
) -> list[Run]:
    """Run each sequence once, whatever suites share it, in `jobs` processes of one thread each."""
    lengths = dataset.lengths()
    tasks = [(each, entrants, seeds, lengths[each.name]) for each in dataset.sequences]
    _prepare(entrants)  # Workers then find the kernels cached.
    if min(jobs, len(tasks)) > 1:
        return _run_in_workers(tasks, entrants, min(jobs, len(tasks)), progress)
    return [run for task in tasks for run in run_sequence(*task, progress)]


def _blocks(frames: Iterator[Array]) -> Iterator[list[Array]]:
    for first in frames:
        yield [first, *islice(frames, min(BLOCK_BYTES // first.nbytes, 100))]


def _prepare(entrants: list[Entrant]) -> None:
    """Compile the kernels, and keep every library to one thread."""
    limit_threads(1)
    for entrant in entrants:
        if not entrant.is_peer or entrant.options.get("long_term", True):
            warm_up(entrant.tracker, **entrant.options)


def _run_in_workers(
    tasks: list[Task], entrants: list[Entrant], jobs: int, progress: Progress
) -> list[Run]:
    context = multiprocessing.get_context("spawn")
    frames, stop = context.Value("q", 0), context.Event()
    with ProcessPoolExecutor(jobs, context, _start_worker, (entrants, frames, stop)) as pool:
        try:
            longest_first = sorted(tasks, key=lambda task: -task[-1])
            futures = {task[0].name: pool.submit(_work, task) for task in longest_first}
            pending, shown = set(futures.values()), 0
            while pending:
                finished, pending = wait(pending, timeout=0.2)
                for future in finished:
                    future.result()
                progress((done := frames.value) - shown)
                shown = done
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return [run for task in tasks for run in futures[task[0].name].result()]


def _start_worker(entrants: list[Entrant], frames: Any, stop: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent sets `stop` instead.
    _worker.update(frames=frames, stop=stop)
    _prepare(entrants)


def _work(task: Task) -> list[Run]:
    return run_sequence(*task, _count)


def _count(frames: int) -> None:
    if _worker["stop"].is_set():
        raise InterruptedError
    with _worker["frames"].get_lock():
        _worker["frames"].value += frames
