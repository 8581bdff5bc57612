"""Ctrl-C and SIGTERM, held back so that no file is left with half a frame."""

import signal

SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Interrupts:
    """While `held`, a signal raises KeyboardInterrupt only on `release` or on leaving."""

    def __init__(self) -> None:
        self.held = False
        self._caught = False

    def __enter__(self) -> "Interrupts":
        self._handlers = [signal.signal(number, self._catch) for number in SIGNALS]
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in zip(SIGNALS, self._handlers, strict=True):
            signal.signal(number, handler)
        self.release()

    def release(self) -> None:
        self.held = False
        if self._caught:
            self._caught, self.held = False, True  # A second Ctrl-C waits for the files to close.
            raise KeyboardInterrupt

    def _catch(self, *_: object) -> None:
        self._caught = True
        if not self.held:
            self.release()
