"""Finding the sequences in a folder."""

import csv
from collections.abc import Collection
from pathlib import Path

import numpy as np

from ..media.boxes import read_boxes
from ..trackers.config import unknown_name
from .sequence import Clip, Dataset


def load_dataset(path: Path, suites: Collection[str] = (), names: Collection[str] = ()) -> Dataset:
    """The dataset at `path`, narrowed to the given suites and sequences if there are any."""
    return _narrowed(_indexed(path), suites, names)


def _indexed(folder: Path) -> Dataset:
    dataset = Dataset([], {})
    with (folder / "index.csv").open(newline="", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            name = row["name"]
            truth = read_boxes(folder / name / "groundtruth.txt")
            stamps = np.arange(len(truth)) / float(row["fps"])
            dataset.sequences.append(Clip(name, truth, stamps, folder / name / "video.mp4"))
            limits = dict(entry.split(":") for entry in row["suite_frames"].split())
            for suite in row["suites"].split():
                dataset.suites.setdefault(suite, {})[name] = int(limits.get(suite, len(truth)))
    return dataset


def _narrowed(dataset: Dataset, suites: Collection[str], names: Collection[str]) -> Dataset:
    for suite in suites:
        if suite not in dataset.suites:
            raise unknown_name("suite", suite, dataset.suites)
    chosen = {suite: dataset.suites[suite] for suite in suites or dataset.suites}
    known = {name for members in chosen.values() for name in members}
    for name in names:
        if name not in known:
            raise unknown_name("sequence", name, known)
    sequences = [each for each in dataset.sequences if each.name in (names or known)]
    if names and not suites:
        return Dataset.of("chosen", sequences)
    kept = {
        suite: {name: count for name, count in members.items() if name in (names or known)}
        for suite, members in chosen.items()
    }
    return Dataset(sequences, {suite: members for suite, members in kept.items() if members})
