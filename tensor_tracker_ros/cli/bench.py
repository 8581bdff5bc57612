"""Score trackers against ground truth."""

import argparse
import json
import sys
from collections.abc import Callable

from tqdm import tqdm

from ..evaluation.datasets import load_dataset
from ..evaluation.entrant import parse_entrants
from ..evaluation.results import Results
from ..evaluation.runner import run_dataset
from ..evaluation.sequence import Clip
from ..evaluation.stress import stressed
from ..evaluation.tables import as_csv, as_text, sequence_table, summary_table
from ..pipeline.config import TargetsConfig
from ..pipeline.parameter_file import load_settings
from ..pipeline.settings import Settings
from .arguments import at_least, check_outputs, user_path


def _as_html(results: Results) -> str:
    from ..evaluation.report import html_report  # Matplotlib takes half a second to import.

    return html_report(results)


FORMATS: dict[str, Callable[[Results], str]] = {
    ".html": _as_html,
    ".json": lambda results: json.dumps(results.as_dict(), indent=1),
    ".csv": as_csv,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("dataset", type=user_path, metavar="DATASET", help="a dataset, a sequence or a video")
    add("--boxes", type=user_path, metavar="FILE", help="the box file of a video or image folder")
    add("--trackers", "--tracker", metavar="A,B", help="each NAME or NAME:KEY=VALUE:KEY=VALUE")
    add("--params", type=user_path, metavar="FILE", help="a parameter file of the node")
    for name, text in (("--suite", "only these suites"), ("--sequences", "only these sequences")):
        add(name, type=_names, action="extend", default=[], metavar="A,B", help=text)
    add("--seeds", type=at_least(1), default=1, metavar="N", help="runs per sequence (default: 1)")
    add("--jobs", type=at_least(1), default=1, metavar="N", help="cores to use (default: 1)")
    add("--stress", action="store_true", help="score on occlusions and absences made from the data")
    add("--per-sequence", action="store_true", help="also print each sequence's scores")
    add(
        "--output",
        "-o",
        type=user_path,
        action="append",
        default=[],
        metavar="FILE",
        help="a report (.html) or the scores (.json, .csv); may be repeated",
    )


def run(options: argparse.Namespace) -> int:
    for output in options.output:
        if output.suffix.lower() not in FORMATS:
            raise ValueError(f"an output's name must end in {', '.join(FORMATS)}, unlike {output}")
    settings = load_settings(options.params) if options.params else Settings()
    entrants = parse_entrants(options.trackers or settings[TargetsConfig].tracker, options.params)
    dataset = load_dataset(options.dataset, options.suite, options.sequences, options.boxes)
    labels = [each.labels for each in dataset.sequences if isinstance(each, Clip)]
    check_outputs(options.output, [options.params, options.dataset / "index.csv", *labels])
    if options.stress:
        dataset = stressed(dataset)

    with tqdm(total=sum(dataset.lengths().values()), unit="frame", disable=None) as bar:
        runs = run_dataset(dataset, entrants, options.seeds, options.jobs, bar.update)
    results = Results(dataset, entrants, runs)
    try:
        _print(results, options.per_sequence)
    finally:  # The files are written even if standard output has been closed.
        for output in options.output:
            text = FORMATS[output.suffix.lower()](results)
            output.write_text(text, encoding="utf-8", errors="replace")
    return 1 if results.failed else 0


def _print(results: Results, per_sequence: bool) -> None:
    for suite, members in results.suites.items():
        for tracker in results.trackers if per_sequence else ():
            print(f"{suite}: {tracker}\n{as_text(sequence_table(results, suite, tracker))}\n")
        size = f"{len(members)} sequence{'s' * (len(members) > 1)}"
        print(f"{suite}: {size}\n{as_text(summary_table(results, suite))}\n")
    for failed in results.failed:
        print(f"{failed.tracker} failed on {failed.sequence}, {failed.failure}", file=sys.stderr)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]
