"""Chooses the subcommand, and turns its failures into one line and an exit code."""

import argparse
import sys
from collections.abc import Sequence

import cv2

from . import bench

INTERRUPTED = 130


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tensor-tracker", description="Track targets in recordings, and score trackers."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, command in (("bench", bench),):
        options = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        command.add_arguments(options)
        options.set_defaults(run=command.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = build_parser().parse_args(arguments)
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
    try:
        return options.run(options)
    except KeyboardInterrupt:
        print("tensor-tracker: interrupted", file=sys.stderr)
        return INTERRUPTED
    except (ValueError, OSError) as error:
        print(f"tensor-tracker: error: {error}", file=sys.stderr)
        return 1
