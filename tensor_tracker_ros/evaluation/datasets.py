"""Finding the sequences at a path, and choosing among them."""

import os
from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

from ..media.folder import natural_order
from ..media.video import VIDEO_SUFFIXES
from ..trackers.config import unknown_name
from .layouts import LAYOUTS, Listing, is_got10k_test, labels_beside, own_clip
from .sequence import Dataset

MAX_DEPTH = 4
"""How many folders down sequences are looked for."""


def load_dataset(
    path: Path,
    suites: Collection[str] = (),
    names: Collection[str] = (),
    boxes: Path | None = None,
) -> Dataset:
    """The sequences at `path`, narrowed to the given suites and names if there are any.

    `path` is a dataset, one sequence's folder, or a video. With `boxes` it is a video or a folder
    of images. Raises ValueError if there is nothing to score.
    """
    listings = _chosen(_listings(path, boxes), suites, names)
    dataset = Dataset([], {suite: {} for suite in suites})
    for listing in listings:
        clip = listing.load(listing.name)
        dataset.sequences.append(clip)
        for suite, limit in listing.suites.items():
            count = len(clip.truth)
            dataset.suites.setdefault(suite, {})[clip.name] = min(limit or count, count)
    return dataset._replace(suites={name: each for name, each in dataset.suites.items() if each})


def _listings(path: Path, boxes: Path | None) -> list[Listing]:
    if not path.exists():
        raise ValueError(f"{path} does not exist")
    if boxes or not path.is_dir():
        labels = boxes or labels_beside(path)
        if labels is None:
            raise ValueError(f"name the box file of {path} with --boxes")
        return [Listing(path.stem, {path.stem: None}, partial(own_clip, path, labels, None))]
    root = path.resolve()
    found = list(_found(root, MAX_DEPTH))
    if not found:
        raise ValueError(
            f"found no sequences in {path}: expected the layout of OTB, GOT-10k, UAV123, LaSOT "
            "or VOT, or videos with box files of the same names"
        )
    found = [(folder, each) for folder, each in found if not is_got10k_test(each.name)] or found
    counts = Counter(listing.name for _, listing in found)
    listings = []
    for folder, (name, suites, load) in found:
        if counts[name] > 1:
            inside = folder.relative_to(root).parts
            name = "/".join(dict.fromkeys((*inside, *suites, name)))
        listings.append(Listing(name, suites or {root.name: None}, load))
    return listings


def _found(folder: Path, depth: int) -> Iterator[tuple[Path, Listing]]:
    names = sorted((each.name for each in folder.iterdir()), key=natural_order)
    for layout in LAYOUTS:
        if listings := list(layout(folder, names)):
            yield from ((folder, listing) for listing in listings)
            return
    for path in (folder / name for name in names if not name.startswith((".", "__MACOSX"))):
        if path.suffix.lower() in VIDEO_SUFFIXES and (labels := labels_beside(path)):
            yield folder, Listing(path.stem, {}, partial(own_clip, path, labels, None))
        elif depth and path.is_dir() and os.access(path, os.R_OK):
            yield from _found(path, depth - 1)


def _chosen(
    listings: list[Listing], suites: Collection[str], names: Collection[str]
) -> list[Listing]:
    _check_known("suite", suites, {suite for listing in listings for suite in listing.suites})
    if suites:
        narrowed = (
            each._replace(suites={s: each.suites[s] for s in suites if s in each.suites})
            for each in listings
        )
        listings = [listing for listing in narrowed if listing.suites]
    elif names:
        listings = [listing._replace(suites={"chosen": None}) for listing in listings]
    _check_known("sequence", names, {listing.name for listing in listings})
    return [listing for listing in listings if not names or listing.name in names]


def _check_known(kind: str, wanted: Collection[str], known: set[str]) -> None:
    for name in wanted:
        if name not in known:
            raise unknown_name(kind, name, known)
