"""The layout that a chart has on the screen and in a figure alike."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.repl.output.shapes import Series, Stack


def panel_grid(panels: int, most_across: int) -> tuple[int, int]:
    """Rows and columns for some panels, with the rows as even as they can be."""
    rows = ceil(max(panels, 1) / max(most_across, 1))
    return rows, ceil(max(panels, 1) / rows)


def value_range(series: Sequence[Series], dots_left_out: float, level: float | None) -> tuple[float, float]:
    """The lowest and highest value to show.

    A few wild dots would flatten the lines, so this share may fall outside.
    """
    values = [one.line for one in series] + ([] if level is None else [[level]])
    for one in series:
        values += one.band or []
        if one.dots is not None:
            values.append(np.quantile(one.dots, [dots_left_out / 2, 1 - dots_left_out / 2]))
    return float(np.nanmin(np.concatenate(values))), float(np.nanmax(np.concatenate(values)))


def layer_values(view: Stack) -> Array:
    """(layers, periods)."""
    return np.array([layer.values for layer in view.layers], float)


def as_shares(values: Array) -> Array:
    """Each column as percentages of its sum."""
    return np.asarray(100 * values / np.maximum(values.sum(axis=0), 1e-12))


def broken_at(series: Series, stretches: Array) -> Series:
    """With a point of no value before each new stretch, which breaks the line and its band there."""
    gaps = np.flatnonzero(np.diff(stretches)) + 1
    x, dots = (np.insert(values, gaps, values[gaps]) for values in (series.x, series.dots))
    line, *band = (np.insert(values, gaps, np.nan) for values in (series.line, *(series.band or ())))
    return series._replace(x=x, line=line, dots=dots, band=(band[0], band[1]) if band else None)
