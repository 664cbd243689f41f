"""Arrays mapped from files, without keeping the files open.

Before Python 3.13 every `mmap` holds a descriptor, and macOS allows a process 256: four corpora's worth.
"""

import ctypes
import mmap
import os
import weakref
from functools import cache
from pathlib import Path

import numpy as np

from wordshell.corpora.compute.arrays import Array

_MAP_FAILED = ctypes.c_void_p(-1).value


@cache
def _libc() -> ctypes.CDLL:
    libc = ctypes.CDLL(None, use_errno=True)
    libc.mmap.restype = ctypes.c_void_p
    libc.mmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_int64]
    libc.munmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t]
    return libc


def mapped_array(path: Path) -> Array:
    """A .npy file, copy-on-write, because numba would compile every kernel again for read-only arrays."""
    stored = np.load(path, mmap_mode="c", allow_pickle=False)
    if os.name == "nt":  # Windows holds a handle, of which there are millions.
        return np.asarray(stored)
    size = stored.offset + stored.nbytes
    with path.open("rb") as file:
        access = mmap.PROT_READ | mmap.PROT_WRITE
        address = _libc().mmap(None, size, access, mmap.MAP_PRIVATE, file.fileno(), 0)
    if address == _MAP_FAILED:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), str(path))
    memory = (ctypes.c_char * size).from_address(address)
    weakref.finalize(memory, _libc().munmap, address, size).atexit = False
    return np.frombuffer(memory, stored.dtype, offset=stored.offset).reshape(stored.shape)
