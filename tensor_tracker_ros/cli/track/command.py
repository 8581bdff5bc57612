"""The options of `track`, and its main loop."""

import argparse
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ...geometry import GeometryConfig
from ...media.folder import holds_bag
from ...pipeline.config import ProcessConfig, StartConfig, TargetsConfig
from ...pipeline.frame import Frame
from ...pipeline.parameter_file import load_settings
from ...pipeline.settings import OPTIONS, Settings
from ...pipeline.threads import limit_threads
from ...trackers.config import typed_value
from ..arguments import at_least, check_outputs, user_path
from .interrupts import Interrupts
from .outputs import STANDARD_OUTPUT, TEXT_FORMATS, Outputs, check_kind
from .replay import Replay
from .rois import Moment, Roi, named, parse_rois
from .selection import select_boxes
from .source import FolderSource, Source, VideoSource


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    repeated = partial(add, action="append", default=[])
    add("source", metavar="SOURCE", help="a bag, a video, a folder of images or a camera's number")
    repeated(
        "--roi",
        metavar="X,Y,W,H",
        help="a target's first box, in full [ID=]X,Y,W,H[@FRAME|@SECONDSs]; may be repeated. "
        "With none, draw boxes with the mouse",
    )
    start = parser.add_mutually_exclusive_group().add_argument
    start("--start-frame", type=at_least(0), default=0, metavar="N", help="counted from 0")
    start("--start-time", type=at_least(0.0), default=0, metavar="S", help="after the first frame")
    add("--frames", type=at_least(1), metavar="N", help="stop after tracking this many")
    add("--tracker", metavar="NAME", help=f"default: {TargetsConfig().tracker}")
    add("--params", type=user_path, metavar="FILE", help="a parameter file of the node")
    repeated("--set", metavar="NAME=VALUE", help="a parameter of the node; may be repeated")
    add("--topic", default="", metavar="T", help="a bag's image topic, if it has several")
    add("--camera-info", default="", metavar="T", help="default: the one beside the image topic")
    add("--depth", default="", metavar="T", help="a bag's aligned depth topic")
    add("--fps", type=at_least(0.01), help="of images (default: 30), or in place of a video's own")
    repeated(
        "--output",
        "-o",
        type=user_path,
        metavar="FILE",
        help="rows (.csv, .jsonl, or - for standard output), an annotated video (.mp4, .avi, "
        ".mkv, .mov) or a bag (.mcap, .db3, or a folder's name); may be repeated",
    )
    add("--overwrite", action="store_true", help="let an output replace a video or a bag file")
    add("--format", choices=TEXT_FORMATS, default="csv", help="of standard output (default: csv)")


def run(options: argparse.Namespace) -> int:
    settings = _settings(options)
    limit_threads(settings[ProcessConfig].threads)
    start = Moment(options.start_frame, options.start_time)
    primary_id = settings[TargetsConfig].primary_id
    texts = options.roi or list(filter(None, [settings[StartConfig].initial_roi]))
    rois = parse_rois(texts, start, primary_id)
    with closing(_source(options, settings)) as source:
        files = [path for path in options.output if path != STANDARD_OUTPUT]
        check_outputs(files, [options.params, *source.files])
        for path in files:
            check_kind(path, options.overwrite)
        replay = Replay(source, settings, rois, start, partial(_drawn, primary_id))
        try:
            _follow(source, replay, options)
        except KeyboardInterrupt:
            if not source.live:  # A camera has no other end.
                raise
        finally:
            for remark in replay.remarks():
                print(f"tensor-tracker: warning: {remark}", file=sys.stderr)
    return 0


def _follow(source: Source, replay: Replay, options: argparse.Namespace) -> None:
    paths = list(dict.fromkeys(options.output)) or [STANDARD_OUTPUT]
    # A bar would be torn by rows that go to the same terminal.
    hidden = True if sys.stdout.isatty() and STANDARD_OUTPUT in paths else None
    outputs = Outputs(paths, options.format, source)
    with Interrupts() as interrupts, outputs:
        for shot in tqdm(source.shots(), total=source.count, unit="frame", disable=hidden):
            interrupts.held = bool(replay.tracked)  # Until then, the user may be drawing.
            if step := replay.take(shot):
                interrupts.held = True
                outputs.write(step)
            if replay.tracked == options.frames:
                replay.stop_early()
                break
            interrupts.release()
        else:
            interrupts.held = True
            replay.check_all_started()
    print(f"tensor-tracker: frames tracked: {replay.tracked}", file=sys.stderr)


def _settings(options: argparse.Namespace) -> Settings:
    values = {}
    for pair in options.set:
        name, equals, text = pair.replace(":=", "=", 1).partition("=")
        if not equals:
            raise ValueError(f"--set takes NAME=VALUE, not {pair!r}")
        values[name.strip()] = typed_value(text, OPTIONS.get(name.strip()))
    if options.tracker:
        values["tracker"] = options.tracker
    return (load_settings(options.params) if options.params else Settings()).updated(values)


def _source(options: argparse.Namespace, settings: Settings) -> Source:
    path: Path = user_path(options.source)
    topics = options.topic, options.camera_info, options.depth
    if holds_bag(path):
        if options.fps:
            raise ValueError("--fps is for videos and images: a bag's frames have stamps")
        from .bag_source import BagSource  # rosbags is slow to import.

        return BagSource(path, settings[GeometryConfig], *topics)
    if any(topics) and path.exists():
        raise ValueError(f"{path} is not a bag, so it has no topics")
    if path.is_dir():
        return FolderSource(path, options.fps)
    is_camera = options.source.isdecimal() and len(options.source) < 4 and not path.exists()
    return VideoSource(int(options.source) if is_camera else path, options.fps)


def _drawn(primary_id: str, frame: Frame) -> list[Roi]:
    boxes = select_boxes(frame.image)
    typed = " ".join("--roi {:g},{:g},{:g},{:g}".format(*box) for box in boxes)
    tqdm.write(f"tensor-tracker: tracking {typed}", file=sys.stderr)
    return named([Roi("", box, Moment()) for box in boxes], primary_id)
