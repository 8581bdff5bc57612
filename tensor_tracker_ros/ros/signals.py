"""Ctrl-C and SIGTERM, which every program here treats alike."""

import signal
from collections.abc import Callable
from types import FrameType


def on_signals(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)
