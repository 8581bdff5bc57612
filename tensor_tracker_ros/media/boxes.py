"""Box files, one row per frame, as datasets ship them and as people save them."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..trackers.image import Array

MAX_BYTES = 64 * 2**20
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?")
ABSENT = {"", "nan", "-nan", "na", "n/a", "#n/a", "none", "null", "-"}
COMMENT = re.compile(r"(^|\s)(#(?!n/a|[a-z/0]+[!?]|#+[,;\t])|//|```).*")
"""A comment or a code fence, but not a spreadsheet's error such as #REF!."""
MASK = re.compile(r"m-?\d+,")
CORNER_AND_SIZE = np.eye(4)
TWO_CORNERS = np.array([[1, 0, -1, 0], [0, 1, 0, -1], [0, 0, 1, 0], [0, 0, 0, 1]])
CENTRE_AND_SIZE = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [-0.5, 0, 1, 0], [0, -0.5, 0, 1]])
HEADINGS = (
    (("x|x1|left|xmin", "y|y1|top|ymin", "w|width", "h|height"), CORNER_AND_SIZE),
    (
        ("x|x1|left|xmin|xtl", "y|y1|top|ymin|ytl", "x2|right|xmax|xbr", "y2|bottom|ymax|ybr"),
        TWO_CORNERS,
    ),
    (("x0", "y0", "x1", "y1"), TWO_CORNERS),
    (
        ("cx|xc|xcent..|cent..x", "cy|yc|ycent..|cent..y", "w|width", "h|height"),
        CENTRE_AND_SIZE,
    ),
)
"""Patterns of four column names, and the matrix that takes their values to a box."""
FRAME_HEADING = "frame(id|no|number|index)?"


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def fault(self, problem: str) -> ValueError:
        return ValueError(f"line {self.line}: {problem}")

    def numbers(self, columns: list[int] | None = None) -> list[float]:
        """The values of these cells or of all, with NaN for one that is missing."""
        padded = [*self.cells, *[""] * (max(columns or [0]) + 1 - len(self.cells))]
        chosen = [padded[column] for column in columns] if columns else padded
        for cell in chosen:
            if cell not in ABSENT and not NUMBER.fullmatch(cell):
                raise self.fault(f"{cell[:40]!r} is not a number")
        return [np.nan if cell in ABSENT else float(cell.replace(",", ".")) for cell in chosen]


def read_boxes(path: Path, frames: int | None = None) -> Array:
    """N x 4 boxes (x, y, width, height), NaN where the target is absent.

    Rows of bare separators are frames without a target if that makes `frames` rows, and otherwise
    padding. Raises ValueError, naming the line, for anything that is not clearly a box.
    """
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path}: a box file may hold at most {MAX_BYTES // 2**20} MB")
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    try:
        if "\0" in text:
            raise ValueError("line 1: this is not UTF-8 text: save it as CSV or plain text")
        heading, rows = _table(text)
        if len(rows) != frames:
            rows = [row for row in rows if row.cells]
        boxes = _boxes(heading, rows)
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from None
    boxes[~(boxes[:, 2:] > 0).all(axis=1)] = np.nan
    return boxes


def _table(text: str) -> tuple[list[str], list[_Row]]:
    """The last line of words above the data, and the rows of data."""
    heading: list[str] = []
    rows: list[_Row] = []
    started = False
    for number, raw in enumerate(text.lower().replace("\u2212", "-").split("\n"), 1):
        line = COMMENT.sub("", raw).strip()
        cells = _cells(line)
        started = started or _is_data(cells)
        if line and (started or not cells):
            rows.append(_Row(number, cells))
        elif line:  # A row of units does not displace the names above it.
            heading = cells if _named_columns(cells) or not _named_columns(heading) else heading
            rows = []
        elif not started and _named_columns(commented := _cells(raw.strip("#/ "))):
            heading = commented
    if not started:
        raise ValueError("it holds no boxes: each line should be x,y,width,height")
    return heading, rows


def _cells(line: str) -> list[str]:
    line = line.strip("[](),") if line.startswith(("[", "(")) else line
    if MASK.match(line):  # VOT's run-length masks begin with their bounding box.
        return line[1:].split(",")[:4]
    words = line.split()
    if delimiter := next((each for each in ";|" if each in line), None):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    elif len(words) >= 4 and all(NUMBER.fullmatch(word) for word in words):
        cells = words  # Any comma here is a decimal mark.
    elif re.fullmatch(r"[-+\d.,\s]*", line):
        cells = re.split(r"\s*,\s*|\s+", line)
    else:
        delimiter = next((each for each in ",\t" if each in line), " ")
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    cells = [cell.strip().strip("'") for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_data(cells: list[str]) -> bool:
    """A row with one slip in it is still data, so that the slip is reported."""
    values = [cell for cell in cells if cell and (cell in ABSENT or NUMBER.fullmatch(cell))]
    return len(values) >= 3 or (bool(values) and len(values) == len(cells))


def _column(pattern: str, heading: list[str]) -> int | None:
    names = (re.sub(r"\(.*\)|\[.*\]|\W|_|bbox|bb|box|px$", "", cell) for cell in heading)
    return next((index for index, name in enumerate(names) if re.fullmatch(pattern, name)), None)


def _named_columns(heading: list[str]) -> tuple[list[int], Array] | None:
    if _column("x4", heading) is not None:  # The corners of a polygon
        return None
    for patterns, to_box in HEADINGS:
        found = [_column(pattern, heading) for pattern in patterns]
        if None not in found:
            return [column for column in found if column is not None], to_box
    return None


def _boxes(heading: list[str], rows: list[_Row]) -> Array:
    _refuse_thousands(rows)
    columns, to_box = _named_columns(heading) or ([], CORNER_AND_SIZE)
    counter = _column(FRAME_HEADING, heading)
    if not columns and all(len(row.cells) == 5 for row in rows[:2]) and len(rows) > 1:
        columns, counter = [1, 2, 3, 4], 0
    if counter is not None:
        _check_counting(rows, counter)
    width = max(len(heading), 5 if counter == 0 else 0)
    boxes = []
    for row in rows:
        if columns and len(row.cells) > width:
            raise row.fault(f"it has {len(row.cells)} values, where {width} are expected")
        boxes.append(_box(row, row.numbers(columns)))
    return np.array(boxes) @ to_box


def _box(row: _Row, values: list[float]) -> list[float]:
    missing = np.isnan(values)
    if missing.all() or values == [0]:  # VOT writes a lone 0.
        return [np.nan] * 4
    if missing.any() or len(values) not in (4, 8):
        raise row.fault(f"expected x,y,width,height, but found {(~missing).sum()} numbers")
    if len(values) == 8:
        xs, ys = values[::2], values[1::2]
        return [min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)]
    return values


def _check_counting(rows: list[_Row], column: int) -> None:
    (first,) = rows[0].numbers([column])
    if np.isnan(first):
        raise rows[0].fault(f"column {column + 1} holds no frame number")
    for offset, row in enumerate(rows):
        if row.numbers([column]) != [first + offset]:
            raise row.fault(
                f"column {column + 1} should hold frame number {first + offset:g}: give one row "
                "for each frame, in order, with nan where the target is absent"
            )


def _refuse_thousands(rows: list[_Row]) -> None:
    """1,234 may be a thousand and more, unless another cell shows commas to be decimal marks."""
    marked = [(row, c) for row in rows for c in row.cells if "," in c and NUMBER.fullmatch(c)]
    if marked and all(re.fullmatch(r"-?[1-9],\d{3}", cell) for _, cell in marked):
        row, cell = marked[0]
        raise row.fault(f"{cell} is ambiguous: use a decimal point, and no thousands separator")
