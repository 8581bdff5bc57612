"""The folder layouts of the public datasets, as they are downloaded, and of a user's own clips.

Each function takes a folder and the names in it, and lists the sequences that it recognises there.
Boxes and images are read only when a sequence is loaded, since a dataset may hold thousands.
"""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..media.boxes import read_boxes
from ..media.folder import holds_bag, image_files, natural_order
from ..media.video import DEFAULT_FPS, VIDEO_SUFFIXES, VideoReader
from ..trackers.image import Array
from .sequence import Clip

ONE_BASED = np.array([1, 1, 0, 0])
LABELS = ("groundtruth.txt", "groundtruth.csv")
OTB_LABELS = re.compile(r"groundtruth_rect\.?(\d*)\.txt")
OTB_FRAMES = {
    "david": slice(299, 770),
    "diving": slice(215),
    "football1": slice(74),
    "freeman3": slice(460),
    "freeman4": slice(283),
}
"""The sequences of OTB that have more images than boxes, and the images that are labelled."""
UAV_STARTS = {"bird1_2": 774, "bird1_3": 1572, "uav1_3": 2472}
"""A part of a UAV123 video starts on the last frame of the part before, but for these (30 Hz)."""
GOT10K_FPS = 10.0
MAX_TITLE_LINES = 20


class Listing(NamedTuple):
    """A sequence that has been found."""

    name: str
    suites: dict[str, int | None]
    """The suites that it is in, each with the number of frames that count, or None for all."""
    load: Callable[[str], Clip]
    """Reads it, under the given name."""


def indexed(folder: Path, names: list[str]) -> Iterator[Listing]:
    """index.csv names the sequences, with their suites and frame rates."""
    if "index.csv" not in names:
        return
    for line, row in _index_rows(folder / "index.csv"):
        if not (name := row["name"].strip()):
            continue
        try:
            fps = float(row.get("fps", "").strip().replace(",", ".") or 0) or None
            limits = dict(entry.split(":") for entry in row.get("suite_frames", "").split())
            suites = {
                suite: max(int(limits[suite]), 1) if suite in limits else None
                for suite in row.get("suites", "").split() or [folder.name]
            }
        except ValueError:
            raise ValueError(
                f"{folder / 'index.csv'}: line {line}: fps must be a number, "
                "and suite_frames a list of SUITE:FRAMES"
            ) from None
        yield Listing(name, suites, partial(_plain_clip, folder / name, fps))


def uav123(folder: Path, names: list[str]) -> Iterator[Listing]:
    """anno/SET/NAME.txt beside data_seq/SET/VIDEO/. UAV20L uses the images of UAV123."""
    if "anno" in names and "data_seq" in names:
        for labels in sorted(folder.glob("anno/*/[!.]*.txt"), key=lambda p: natural_order(str(p))):
            yield Listing(labels.stem, {labels.parent.name: None}, partial(_uav_clip, labels))


def otb(folder: Path, names: list[str]) -> Iterator[Listing]:
    """img/ beside groundtruth_rect.txt, or beside a numbered file for each target."""
    for match in filter(None, map(OTB_LABELS.fullmatch, names)):
        labels = folder / match[0]
        if labels.read_bytes().strip():  # Human4's first file is empty.
            name = f"{folder.name}-{match[1]}" if match[1] else folder.name
            yield Listing(name, {}, partial(_otb_clip, labels))


def lasot(folder: Path, names: list[str]) -> Iterator[Listing]:
    """img/ and groundtruth.txt, with flags for the frames whose boxes mean nothing."""
    if "groundtruth.txt" in names and "out_of_view.txt" in names:
        lists = [each for above in folder.parents[:2] for each in above.glob("t*ing_set.txt")]
        suites = [each.stem for each in lists if folder.name in _words(each)]
        yield Listing(folder.name, dict.fromkeys(suites), partial(_lasot_clip, folder))


def got10k(folder: Path, names: list[str]) -> Iterator[Listing]:
    """Images beside groundtruth.txt and absence.label, in a folder for each split."""
    if "groundtruth.txt" in names and ("absence.label" in names or is_got10k_test(folder.name)):
        yield Listing(folder.name, {folder.parent.name: None}, partial(_got10k_clip, folder))


def plain(folder: Path, names: list[str]) -> Iterator[Listing]:
    """groundtruth.txt beside a video or images. This is also VOT's layout."""
    if any(name in LABELS for name in names):
        yield Listing(folder.name, {}, partial(_plain_clip, folder, None))


LAYOUTS = (indexed, uav123, otb, lasot, got10k, plain)


def is_got10k_test(name: str) -> bool:
    return name.startswith("GOT-10k_Test")


def labels_beside(video: Path) -> Path | None:
    """The box file that has a video's name."""
    return next((p for p in map(video.with_suffix, (".txt", ".csv")) if p.is_file()), None)


def own_clip(source: Path, labels: Path, fps: float | None, name: str) -> Clip:
    """A video or a folder of images, with zero-based boxes."""
    if source.is_dir() and (images := image_files(source)):
        return Clip.of(name, images, labels, read_boxes(labels, len(images)), fps or DEFAULT_FPS)
    if source.is_dir() or holds_bag(source):
        raise ValueError(f"{source} is neither a video nor a folder of images")
    with VideoReader(source) as video:
        return Clip.of(name, source, labels, read_boxes(labels, video.count), fps or video.fps)


def _index_rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """The numbered rows below the first line that has a `name` column. A title may come before."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    lines = ["" if line.startswith("```") else line for line in text.splitlines()]
    for above, line in enumerate(lines[:MAX_TITLE_LINES]):
        rows = csv.DictReader(lines[above:], delimiter=max(",;\t", key=line.count), restval="")
        rows.fieldnames = [re.sub(r"\W+", "_", n.strip().lower()) for n in rows.fieldnames or ()]
        if "name" in rows.fieldnames:
            yield from ((above + rows.line_num, row) for row in rows)
            return


def _plain_clip(folder: Path, fps: float | None, name: str) -> Clip:
    labels = next((folder / each for each in LABELS if (folder / each).exists()), None)
    if labels is None:
        raise ValueError(f"{folder} has no {LABELS[0]}")
    if (folder / "sequence").is_file():  # VOT's description
        stated = re.search(rb"^fps\s*=\s*(\d+\.?\d*)", (folder / "sequence").read_bytes(), re.M)
        fps = fps or (float(stated[1]) if stated else None)
    inner = [folder / each for each in ("color", "img", "images", "frames")]
    videos = [each for each in folder.glob("[!.]*") if each.suffix.lower() in VIDEO_SUFFIXES]
    named = [each for each in videos if each.stem == "video"]
    sources = [each for each in inner if each.is_dir()][:1] or named or videos or [folder]
    if len(sources) > 1:
        raise ValueError(f"{folder} holds several videos: name the labelled one `video`")
    return own_clip(sources[0], labels, fps, name)


def _otb_clip(labels: Path, name: str) -> Clip:
    images, truth = image_files(labels.with_name("img")), read_boxes(labels) - ONE_BASED
    if len(images) > len(truth):
        images = images[OTB_FRAMES.get(labels.parent.name.lower(), slice(None))]
    return Clip.of(name, images, labels, truth, DEFAULT_FPS)


def _lasot_clip(folder: Path, name: str) -> Clip:
    labels = folder / "groundtruth.txt"
    truth = read_boxes(labels) - ONE_BASED
    for flags in ("full_occlusion.txt", "out_of_view.txt"):
        _mark_absent(truth, folder / flags, "1")
    # A few sequences have one image more than they have boxes.
    return Clip.of(name, image_files(folder / "img")[: len(truth)], labels, truth, DEFAULT_FPS)


def _got10k_clip(folder: Path, name: str) -> Clip:
    if is_got10k_test(folder.name):
        raise ValueError("GOT-10k's test split has only its first boxes: use the val split")
    labels = folder / "groundtruth.txt"
    truth = read_boxes(labels)
    _mark_absent(truth, folder / "absence.label", "1")
    _mark_absent(truth, folder / "cover.label", "0")
    return Clip.of(name, image_files(folder), labels, truth, GOT10K_FPS)


def _uav_clip(labels: Path, name: str) -> Clip:
    thinning = 3 if labels.parent.name.endswith("10fps") else 1
    videos = labels.parents[2] / "data_seq" / labels.parent.name.replace("UAV20L", "UAV123")
    images = image_files(videos / re.sub(r"_\d+$", "", labels.stem))
    truth, start = read_boxes(labels) - ONE_BASED, _uav_start(labels, thinning)
    return Clip.of(name, images[start : start + len(truth)], labels, truth, DEFAULT_FPS / thinning)


def _uav_start(labels: Path, thinning: int) -> int:
    if labels.stem in UAV_STARTS:
        return UAV_STARTS[labels.stem] // thinning
    video, _, part = labels.stem.rpartition("_")
    if not video or not part.isdigit() or int(part) <= 1:
        return 0
    before = labels.with_stem(f"{video}_{int(part) - 1}")
    return _uav_start(before, thinning) + len(read_boxes(before)) - 1


def _words(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8-sig").replace(",", " ").split()


def _mark_absent(truth: Array, path: Path, flag: str) -> None:
    flags = _words(path)[: len(truth)] if path.exists() else []
    truth[[index for index, word in enumerate(flags) if word == flag]] = np.nan
