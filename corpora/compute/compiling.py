"""How kernels are compiled and cached. Importing this imports numba, so queries never do."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs

Kernel = Callable[..., Any]


def _cache_folder() -> str:
    # numba notices an edit only to a kernel's own file, so the files that kernels share key the folder.
    shared = Path(__file__).read_bytes() + Path(__file__).with_name("simd.py").read_bytes()
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("wordshell")
    folder = Path(root) / f"kernels-{hashlib.sha256(shared).hexdigest()[:12]}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return str(folder) if os.access(folder, os.W_OK) else tempfile.mkdtemp(prefix="wordshell-kernels-")


_CACHE_FOLDER = _cache_folder()


def kernel(function: Kernel) -> Kernel:
    """Compile on first call, cache on disk and release the GIL."""
    options: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    # numba reads this setting as a function is decorated. Other users of numba in the process keep theirs.
    config = vars(numba.config)
    usual, config["CACHE_DIR"] = config["CACHE_DIR"], _CACHE_FOLDER
    try:
        compiled: Kernel = numba.njit(cache=True, nogil=True, **options)(function)
    finally:
        config["CACHE_DIR"] = usual
    return compiled
