"""Readying the process for steady work: compiled kernels, threads, memory."""

import ctypes
import gc
import mmap
import platform
from pathlib import Path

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
    gc.collect()
    gc.freeze()  # A full collection of Numba's objects takes longer than a frame.
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        _keep_freed_memory(libc)
        _release_compiler(libc)


def _keep_freed_memory(libc: ctypes.CDLL) -> None:
    """By default glibc maps each large frame afresh, and the page faults cost milliseconds."""
    libc.mallopt(M_MMAP_THRESHOLD, 32 * MEGABYTE)
    libc.mallopt(M_TRIM_THRESHOLD, 256 * MEGABYTE)


def _release_compiler(libc: ctypes.CDLL) -> None:
    """Hand LLVM's code, whose work is done, back to the page cache. A later use reads it again."""
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, permissions = line.split()[:2]
        if permissions == b"r-xp" and line.endswith(b"/libllvmlite.so"):
            start, end = (int(address, 16) for address in span.split(b"-"))
            libc.madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)
