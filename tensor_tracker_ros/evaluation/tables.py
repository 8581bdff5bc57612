"""Results as rows of text, for the terminal, the report and spreadsheets."""

import csv
import io
import math
import statistics
from collections.abc import Iterable
from itertools import product

from ..media.spreadsheet import as_text_cell
from .metrics import Scores
from .results import Results

Table = list[list[str]]
"""A heading row, then the others."""

COLUMNS = {
    "auc": ("AUC", 3),
    "success": ("Success", 3),
    "precision": ("Precision", 3),
    "centre_error": ("Error px", 1),
    "f": ("F", 3),
    "wrong": ("Wrong", 3),
    "ghost": ("Ghost", 3),
    "regained": ("Regained", 3),
    "ece": ("ECE", 3),
    "mean_ms": ("Mean ms", 2),
    "p99_ms": ("p99 ms", 2),
}
"""The heading and the decimal places of each metric."""
HEADINGS = [heading for heading, _ in COLUMNS.values()]


def summary_table(results: Results, suite: str) -> Table:
    """One row per tracker, with the spread of its AUC over seeds and its speed against peers."""
    rows = [["Tracker", *HEADINGS, "AUC sd", *(f"x {peer}" for peer in results.peers)]]
    for tracker in results.trackers:
        aucs = results.auc_by_seed(suite, tracker).values()
        spread = statistics.stdev(aucs) if len(aucs) > 1 else math.nan
        ratios = (_cell(ratio, 2) for ratio in results.speed_ratios(suite, tracker).values())
        rows.append([tracker, *_cells(results.scores(suite, tracker)), _cell(spread, 3), *ratios])
    return rows


def sequence_table(results: Results, suite: str, tracker: str) -> Table:
    """One row per sequence."""
    names = results.suites[suite]
    rows = ([name, *_cells(results.scores(suite, tracker, name))] for name in names)
    return [["Sequence", *HEADINGS], *rows]


def as_text(table: Table) -> str:
    """Aligned columns: names to the left, figures to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    return "\n".join(
        "  ".join((name.ljust(first), *map(str.rjust, cells, widths))) for name, *cells in table
    )


def as_csv(results: Results) -> str:
    """One row per suite, tracker and sequence. A metric that is undefined is left empty."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["suite", "tracker", "sequence", *Scores._fields])
    for suite, names in results.suites.items():
        for row in product([suite], results.trackers, names):
            values = ("" if math.isnan(v) else round(v, 6) for v in results.scores(*row))
            writer.writerow([*map(as_text_cell, row), *values])
    return text.getvalue()


def _cells(scores: Scores) -> Iterable[str]:
    return (_cell(getattr(scores, name), places) for name, (_, places) in COLUMNS.items())


def _cell(value: float, places: int) -> str:
    return "-" if math.isnan(value) else f"{value:.{places}f}"
