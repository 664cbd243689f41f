"""When memory goes back to the system: between the stages of a large build, and not within a step."""

import ctypes
import gc
import mmap
import sys
from functools import cache

import numpy as np

from wordshell.corpora.compute.arrays import Array

WORTHWHILE_BYTES = 32 << 20  # With less, fetching the pages again costs more than the room is worth.
LARGE_PROCESS_BYTES = 1 << 30
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
REUSED_BYTES = 32 << 20  # as far as glibc raises its own threshold


@cache
def _libc() -> ctypes.CDLL:
    libc = ctypes.CDLL(None)
    libc.madvise.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
    return libc


def _is_mapped(array: Array) -> bool:
    """From a file: by numpy, or by the store, whose arrays are the only ones over a C buffer."""
    owner: object = array
    while isinstance(owner, np.ndarray):
        owner = owner.base
    owner = owner.obj if isinstance(owner, memoryview) else owner
    return isinstance(owner, mmap.mmap | ctypes.Array)


def release_pages(array: Array) -> None:
    """Stop holding a mapped array, or a stretch of one, in memory. It is read again when it is next used.

    The array must never have been written to. One that is not mapped from a file is left alone.
    """
    if sys.platform != "win32" and array.flags.c_contiguous and _is_mapped(array):
        skipped = -array.ctypes.data % mmap.PAGESIZE
        if (size := (array.nbytes - skipped) // mmap.PAGESIZE * mmap.PAGESIZE) > 0:
            _libc().madvise(array.ctypes.data + skipped, size, mmap.MADV_DONTNEED)


def release_freed() -> None:
    """In a large process. glibc keeps what shards have freed, though a large array cannot use it."""
    import psutil

    is_large = psutil.Process().memory_info().rss > LARGE_PROCESS_BYTES
    if is_large and sys.platform == "linux" and hasattr(_libc(), "malloc_trim"):
        _libc().malloc_trim(0)


def reuse_freed() -> None:
    """Let glibc reuse freed buffers, as it does by default.

    Dask starts its workers with a setting that returns each to the system at once. An encoder then spends
    longer faulting pages in than computing.
    """
    if sys.platform == "linux" and hasattr(_libc(), "mallopt"):
        _libc().mallopt(M_MMAP_THRESHOLD, REUSED_BYTES)
        _libc().mallopt(M_TRIM_THRESHOLD, 2 * REUSED_BYTES)


def release(*arrays: Array) -> None:
    """After a stage that used these arrays: if they are large, their pages and all that it has freed."""
    if sum(array.nbytes for array in arrays) >= WORTHWHILE_BYTES:
        for array in arrays:
            release_pages(array)
        gc.collect()
        release_freed()
