"""CTranslate2, set up for this processor."""

import os
import sys
from typing import Any

import numpy as np


def import_ctranslate2() -> Any:
    # CTranslate2 uses its AVX-512 kernels only when told to. They encode 15 to 20% faster on an EPYC.
    # Only the Linux wheel has been tried with them.
    extensions = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    if sys.platform == "linux" and {"AVX512_SKX", "X86_V4"} & set(extensions):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
    import ctranslate2

    return ctranslate2
