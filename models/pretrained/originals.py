"""Reading a model's files as they are published."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordshell.models.pretrained.cache import WEIGHTS, Unsupported


def read_json(folder: Path, name: str) -> Any:
    try:
        return json.loads((folder / name).read_bytes())
    except FileNotFoundError:
        raise Unsupported(f"it has no {name}") from None
    except ValueError:
        raise Unsupported(f"its {name} is damaged") from None


class Weights:
    """Tensors by name, as float32, each read when it is asked for."""

    def __init__(self, folder: Path, prefixes: tuple[str, ...] = ()) -> None:
        import ml_dtypes  # noqa: F401  Importing it teaches numpy bfloat16.
        from safetensors import SafetensorError, safe_open

        if not (folder / WEIGHTS).is_file():
            raise Unsupported(f"it has no {WEIGHTS}, the only form of weights that is read")
        try:
            self._file: Any = safe_open(folder / WEIGHTS, "numpy")
        except SafetensorError:
            raise Unsupported(f"its {WEIGHTS} is damaged or incomplete") from None
        names = self._file.keys()
        self._names = {name.removeprefix(prefix): name for name in names for prefix in ("", *prefixes)}

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        if name not in self._names:
            raise Unsupported(f"its weights lack {name}")
        return np.require(self._file.get_tensor(self._names[name]), np.float32, "W")
