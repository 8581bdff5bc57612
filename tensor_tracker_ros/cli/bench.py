"""Score trackers against ground truth."""

import argparse
import json
import sys
from pathlib import Path

from tqdm import tqdm

from ..evaluation.datasets import load_dataset
from ..evaluation.entrant import parse_entrants
from ..evaluation.results import Results
from ..evaluation.runner import run_dataset
from ..evaluation.tables import as_text, sequence_table, summary_table
from ..trackers.catalogue import DEFAULT_TRACKER


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("dataset", type=Path, metavar="DATASET", help="a folder of sequences")
    add("--trackers", metavar="A,B", help="each NAME or NAME:KEY=VALUE:KEY=VALUE")
    add("--params", type=Path, metavar="FILE", help="a parameter file of the node")
    add("--suite", type=_names, default=[], metavar="A,B", help="suites to run (default: all)")
    add("--sequences", type=_names, default=[], metavar="A,B", help="only these sequences")
    add("--seeds", type=int, default=1, metavar="N", help="runs per sequence (default: 1)")
    add("--jobs", type=int, default=1, metavar="N", help="cores to use (default: 1)")
    add("--per-sequence", action="store_true", help="also print each sequence's scores")
    add("--output", type=Path, metavar="FILE", help="write the scores as JSON")


def run(options: argparse.Namespace) -> int:
    entrants = parse_entrants(options.trackers or DEFAULT_TRACKER, options.params)
    dataset = load_dataset(options.dataset, options.suite, options.sequences)
    with tqdm(total=sum(dataset.lengths().values()), unit="frame", disable=None) as bar:
        runs = run_dataset(dataset, entrants, options.seeds, options.jobs, bar.update)
    results = Results(dataset, entrants, runs)
    _print(results, options.per_sequence)
    if options.output:
        options.output.write_text(json.dumps(results.as_dict(), indent=1))
    return 0


def _print(results: Results, per_sequence: bool) -> None:
    for suite, members in results.suites.items():
        for tracker in results.trackers if per_sequence else ():
            print(f"{suite}: {tracker}\n{as_text(sequence_table(results, suite, tracker))}\n")
        print(f"{suite}: {len(members)} sequences\n{as_text(summary_table(results, suite))}\n")
    for failed in results.failed:
        print(f"{failed.tracker} failed on {failed.sequence}, {failed.failure}", file=sys.stderr)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]
