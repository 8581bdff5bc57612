"""Values and checks that the subcommands share."""

import argparse
import math
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

Number = TypeVar("Number", int, float)


def at_least(low: Number) -> Callable[[str], Number]:
    """An argument type: a finite number of the type of `low`, and no less."""

    def number(text: str) -> Number:
        value = type(low)(text)
        if not low <= value < math.inf:
            raise argparse.ArgumentTypeError(f"must be at least {low:g}, not {text}")
        return value

    return number


def user_path(text: str) -> Path:
    """A shell leaves the ~ in --option=~/file as it is."""
    return Path(text).expanduser()


def check_outputs(outputs: list[Path], inputs: Iterable[Path | None]) -> None:
    """Raise ValueError, before any work is done, for an output that cannot or must not be made."""
    sources = [each for each in inputs if each and each.exists()]
    for output in outputs:
        if output.exists() and any(output.samefile(source) for source in sources):
            raise ValueError(f"{output} is an input, and is never overwritten")
        if [each.resolve() for each in outputs].count(output.resolve()) > 1:
            raise ValueError(f"{output} is named twice")
        if output.is_dir():
            raise ValueError(f"{output} is a folder that exists: choose another name")
        if not output.parent.is_dir():
            raise ValueError(f"cannot write {output}: there is no folder {output.parent}")
        if not os.access(output if output.exists() else output.parent, os.W_OK):
            raise ValueError(f"cannot write {output}: permission denied")
