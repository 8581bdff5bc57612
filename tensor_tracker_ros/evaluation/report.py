"""Results as one HTML page that needs no other file and runs no script."""

import base64
import io
from collections.abc import Iterator
from html import escape

import numpy as np
from matplotlib.figure import Figure

from ..trackers.image import Array
from . import plots
from .metrics import Run
from .results import Results, versions
from .tables import Table, sequence_table, summary_table

PLOTS = (plots.success_plot, plots.precision_plot, plots.speed_plot, plots.reliability_plot)
POINTS = 400
"""The most points in a line over time. Longer sequences are averaged down to this."""
STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1c1c1c; background: #fff;
       max-width: 1120px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { margin-top: 1.8em; border-bottom: 1px solid #ccc }
small, figcaption, footer { color: #555; font-weight: normal }
nav a { margin-right: 1em }
summary { cursor: pointer; padding: .25em 0 }
.table { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: .5em 0 }
th, td { padding: .25em .6em; text-align: right; white-space: nowrap }
thead th { border-bottom: 1px solid #888 }
th:first-child { text-align: left }
tbody th { font-weight: normal }
tbody tr:nth-child(even) { background: #f4f4f4 }
.grid { display: grid; gap: .6em 1.5em; margin: 1em 0;
        grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)) }
figure { margin: 0 }
img { width: 100% }
figure svg { width: 100%; height: 80px; border: 1px solid #ccc; box-sizing: border-box }
svg path { fill: none; stroke-width: 1.3; vector-effect: non-scaling-stroke }
.overlap { stroke: #0072b2; color: #0072b2 }
.confidence { stroke: #d55e00; color: #d55e00 }
svg .half { stroke: #ddd }
svg .absent { fill: #dcdcdc }
svg .unseen { fill: #222 }
dt { font-weight: bold; float: left; margin-right: .5em }
dd { margin: 0 0 .2em }
"""
DEFINITIONS = {
    "AUC": "Success averaged over the overlap thresholds 0, 0.05, ..., 1.",
    "Success": "Share of frames with overlap (IoU) above 0.5, among those that show the target.",
    "Precision": "Share of those frames with the centres at most 20 px apart.",
    "Error px": "Mean distance between the centres.",
    "F": "Harmonic mean of the overlap in frames reported as tracking, and the overlap in frames "
    "that show the target, with those not reported as 0.",
    "Wrong": "Share of frames reported as tracking with overlap below 0.1, or no target.",
    "Ghost": "Share of frames without the target that are reported as tracking.",
    "Regained": "Share of the target's returns after which it is reported as tracking, with "
    "overlap above 0.5, within 15 frames.",
    "ECE": "Mean gap between confidence and success, in ten bins of confidence.",
    "Mean ms, p99 ms": "CPU time of one update, on one thread.",
    "AUC sd": "Standard deviation of the AUC over seeds.",
    "x NAME": "How many times as fast as that tracker.",
}


def html_report(results: Results) -> str:
    links = (f'<a href="#s{n}">{escape(suite)}</a>' for n, suite in enumerate(results.suites))
    failures = (
        f"<li>{escape(f'{run.tracker} failed on {run.sequence}, {run.failure}')}</li>"
        for run in results.failed
    )
    definitions = (f"<dt>{term}</dt><dd>{text}</dd>" for term, text in DEFINITIONS.items())
    software = ", ".join(f"{name} {version}" for name, version in versions().items())
    return "\n".join(
        (
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>Tracker benchmark</title><style>{STYLE}</style>",
            f"<h1>Tracker benchmark</h1><nav>{''.join(links)}</nav><ul>{''.join(failures)}</ul>",
            *(part for n, suite in enumerate(results.suites) for part in _suite(results, suite, n)),
            f"<h2>Metrics</h2><dl>{''.join(definitions)}</dl>",
            f"<footer>One pass from the first box. {escape(software)}.</footer></html>",
        )
    )


def _suite(results: Results, suite: str, number: int) -> Iterator[str]:
    names = results.suites[suite]
    size = f"sequences: {len(names)}, frames: {sum(names.values()):,}"
    yield f'<h2 id="s{number}">{escape(suite)} <small>{size}</small></h2>'
    yield _table(summary_table(results, suite))
    yield f'<div class="grid">{"".join(_image(plot(results, suite)) for plot in PLOTS)}</div>'
    yield "<h3>By sequence</h3>"
    for tracker in results.trackers:
        table = _table(sequence_table(results, suite, tracker))
        shown = " open" * (tracker == results.trackers[0])
        yield f"<details{shown}><summary>{escape(tracker)}</summary>{table}</details>"
    yield (
        '<h3>Over time</h3><p><b class="overlap">Overlap</b> and <b class="confidence">confidence'
        "</b> from 0 to 1, for the first seed. Grey: the target is absent. "
        "Black strip: the tracker does not report it as seen.</p>"
    )
    for name, count in names.items():
        runs = (results.runs(suite, tracker, name)[0] for tracker in results.trackers)
        yield (
            f"<details{' open' * (len(names) <= 3)}>"
            f"<summary>{escape(name)} <small>frames: {count:,}</small></summary>"
            f'<div class="grid">{"".join(map(_timeline, runs))}</div></details>'
        )


def _table(table: Table) -> str:
    heading = "".join(f"<th>{escape(cell)}</th>" for cell in table[0])
    rows = "".join(
        f"<tr><th>{escape(name)}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
        for name, *cells in table[1:]
    )
    return f'<div class="table"><table><thead><tr>{heading}</tr><tbody>{rows}</table></div>'


def _image(figure: Figure) -> str:
    svg = io.BytesIO()
    figure.savefig(svg, format="svg")
    data = base64.b64encode(svg.getvalue()).decode()
    return f'<img alt="{figure.axes[0].get_title()}" src="data:image/svg+xml;base64,{data}">'


def _timeline(run: Run) -> str:
    paths = {
        "absent": _spans(~run.present, -3, 112),
        "half": f"M0 50H{len(run.truth)}",
        "unseen": _spans(~run.tracking, 103, 6),
        "overlap": _line(run.overlap),
        "confidence": _line(run.confidence),
    }
    drawn = "".join(f'<path class="{kind}" d="{steps}"/>' for kind, steps in paths.items())
    return (
        f"<figure><figcaption>{escape(run.tracker)}</figcaption>"
        f'<svg viewBox="0 -3 {len(run.truth)} 112" preserveAspectRatio="none">'
        f"{drawn}</svg></figure>"
    )


def _line(values: Array) -> str:
    starts = np.unique(np.linspace(0, len(values), POINTS, endpoint=False).astype(int))
    means = np.add.reduceat(values, starts) / np.diff(starts, append=len(values))
    points = (f"{x} {100 * (1 - y):.0f}" for x, y in zip(starts, means, strict=True))
    return f"M{' '.join(points)}H{len(values)}"


def _spans(flags: Array, top: int, height: int) -> str:
    """A rectangle for each stretch of frames in which the flag is set."""
    edges = np.flatnonzero(np.diff(flags.astype(int), prepend=0, append=0)).reshape(-1, 2)
    return "".join(f"M{start} {top}H{stop}v{height}H{start}z" for start, stop in edges)
