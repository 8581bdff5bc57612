"""Chooses the subcommand, and turns its failures into one line and an exit code."""

import argparse
import gc
import os
import re
import signal
import sys
from collections.abc import Sequence

INTERRUPTED, BROKEN_PIPE = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")
    try:
        options = _parse(sys.argv[1:] if arguments is None else arguments)
        # Collecting among Numba's objects, now and on exit, would be a quarter of a short run.
        gc.freeze()
        code = options.run(options)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        print("tensor-tracker: interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # Python would complain on exit of what it cannot flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except (ValueError, OSError) as error:
        print(f"tensor-tracker: error: {error}", file=sys.stderr)
        return 1
    finally:
        signal.signal(signal.SIGTERM, previous)
        gc.freeze()


def _parse(words: Sequence[str]) -> argparse.Namespace:
    from . import bench, track  # Slow, and so imported where Ctrl-C is handled.

    parser = argparse.ArgumentParser(
        prog="tensor-tracker", description="Track targets in recordings, and score trackers."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, command in (("track", track), ("bench", bench)):
        options = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        command.add_arguments(options)
        options.set_defaults(run=command.run)
    # argparse would take a box with a negative x for an option, unless a space leads it.
    return parser.parse_args([re.sub(r"^(?=-[\d.]+,)", " ", word) for word in words])
