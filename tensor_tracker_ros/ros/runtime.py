"""Readying the process for steady work: compiled kernels, threads, memory."""

import ctypes
import gc
import platform

from ..pipeline.config import ProcessConfig
from ..pipeline.settings import Settings
from ..pipeline.threads import limit_threads
from ..trackers.catalogue import TRACKERS, warm_up

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
MEGABYTE = 1 << 20


def prepare(settings: Settings) -> None:
    """Do now whatever would otherwise stall a live track."""
    limit_threads(settings[ProcessConfig].threads)
    defaults = Settings()
    for name, family in TRACKERS.items():
        if family.ours:
            # The defaults too, because the parameters may come back to them at run time.
            warm_up(name)
            if settings.tracker_options(name) != defaults.tracker_options(name):
                warm_up(name, **settings.tracker_options(name))
    _keep_freed_memory()
    gc.collect()
    gc.freeze()  # A full collection of Numba's objects takes longer than a frame.


def _keep_freed_memory() -> None:
    """By default glibc maps each large frame afresh, and the page faults cost milliseconds."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 32 * MEGABYTE)
        libc.mallopt(M_TRIM_THRESHOLD, 256 * MEGABYTE)
