"""A suite's results as Matplotlib figures."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from ..trackers.image import Array
from . import metrics
from .results import Results

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
"""Okabe and Ito's, which most colour-blind readers can tell apart."""
DASHES = ("-", "--", ":")


def success_plot(results: Results, suite: str) -> Figure:
    figure, axes = _figure("Success", "Overlap threshold", "Share of frames above it")
    _curves(axes, results, suite, metrics.OVERLAP_THRESHOLDS, metrics.success_curve, "auc")
    _legend(axes, "AUC", "lower left")
    return figure


def precision_plot(results: Results, suite: str) -> Figure:
    figure, axes = _figure("Precision", "Centre error threshold, px", "Share of frames within it")
    _curves(axes, results, suite, metrics.PIXEL_THRESHOLDS, metrics.precision_curve, "precision")
    _legend(axes, f"At {metrics.NEAR} px", "lower right")
    return figure


def speed_plot(results: Results, suite: str) -> Figure:
    figure, axes = _figure("Accuracy against speed", "Frames per second, one thread", "AUC")
    axes.set_xscale("log")
    for index, tracker in enumerate(results.trackers):
        scores = results.scores(suite, tracker)
        if scores.mean_ms > 0:
            marker = "osD"[index // len(COLOURS) % 3]
            style = _style(index, tracker, scores.auc) | {"linestyle": "none"}
            axes.plot(1000 / scores.mean_ms, scores.auc, marker=marker, markersize=8, **style)
    axes.margins(x=0.15)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    _legend(axes, "AUC", "best")
    return figure


def reliability_plot(results: Results, suite: str) -> Figure:
    """Each point is a bin of confidence, and its area grows with the bin's share of the frames."""
    figure, axes = _figure("Reliability", "Confidence", f"Share with overlap above {metrics.HIT}")
    axes.plot((0, 1), (0, 1), color="#bbbbbb", linewidth=1)
    for index, tracker in enumerate(results.trackers):
        bins = metrics.reliability(results.runs(suite, tracker))
        style = _style(index, tracker, bins.error)
        axes.plot(bins.confidence, bins.hit_rate, linewidth=1, **style)
        areas = 8 + 120 * bins.frames / max(bins.frames.sum(), 1)
        axes.scatter(bins.confidence, bins.hit_rate, areas, style["color"], clip_on=False)
    axes.set_xlim(0, 1)
    _legend(axes, "ECE", "upper left")
    return figure


def _figure(title: str, across: str, up: str) -> tuple[Figure, Any]:
    figure = Figure(figsize=(5.4, 4), constrained_layout=True)
    axes = figure.subplots()
    axes.set(title=title, xlabel=across, ylabel=up, ylim=(0, 1.01))
    axes.grid(color="#e8e8e8")
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _curves(
    axes: Any,
    results: Results,
    suite: str,
    thresholds: Array,
    curve: Callable[[metrics.Run], Array],
    metric: str,
) -> None:
    for index, tracker in enumerate(results.trackers):
        mean = np.mean([curve(run) for run in results.runs(suite, tracker)], axis=0)
        value = getattr(results.scores(suite, tracker), metric)
        axes.plot(thresholds, mean, **_style(index, tracker, value))
    axes.set_xlim(thresholds[0], thresholds[-1])


def _style(index: int, tracker: str, value: float) -> dict[str, Any]:
    name = tracker if len(tracker) <= 36 else f"{tracker[:17]}…{tracker[-18:]}"
    return {
        "color": COLOURS[index % len(COLOURS)],
        "linestyle": DASHES[index // len(COLOURS) % len(DASHES)],
        "label": f"{value:.3f}  {name}".replace("$", r"\$"),  # Dollars would start mathematics.
    }


def _legend(axes: Any, title: str, place: str) -> None:
    if axes.get_legend_handles_labels()[0]:
        axes.legend(title=title, loc=place, fontsize="small", title_fontsize="small")
