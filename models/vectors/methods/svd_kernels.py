"""Compiled loops for counting contexts and factorising the counts."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import WIDE_LANES, load_wide, prefetch, splat_wide, store

PANEL = 64  # columns multiplied at once
STRIP = 4 * WIDE_LANES  # the columns in four registers: a panel or half of one


@kernel
def context_totals(stream: Array, sides: Array, weights: Array, totals: Array, side_totals: Array) -> None:
    """Add up the weight of every window around each entry, and its uses on each side. Entry 0 is padding."""
    for at in range(len(weights), len(stream)):
        if stream[at]:
            side_totals[0, sides[at, 0]] += 1
            side_totals[1, sides[at, 1]] += 1
            own = 0.0
            for distance in range(1, len(weights)):
                if stream[at - distance] == 0:
                    break
                own += weights[distance]
                totals[stream[at - distance]] += weights[distance]
            totals[stream[at]] += own


@kernel
def ppmi_rows(
    stream: Array,
    positions: Array,
    starts: Array,
    weights: Array,
    sides: Array,
    left: int,
    right: int,
    row_scales: Array,
    column_scales: Array,
    scratch: Array,
    row_ends: Array,
    columns: Array,
    values: Array,
) -> None:
    """Sparse rows of count × row scale × column scale where that exceeds 1: the ratios under positive PMI.

    A row is counted from its entry's positions into a dense scratch row, which needs no sort or hash.
    Entry 0 is padding. `left` and `right` are the first columns for `sides`, and the window has those before.
    """
    size, reach = 0, len(weights) - 1
    for row in range(len(starts) - 1):
        touched = size
        for use in range(starts[row], starts[row + 1]):
            if use + 8 < len(positions):
                prefetch(stream, positions[use + 8] - reach)
                prefetch(stream, positions[use + 8] + reach)
                prefetch(sides, 2 * np.int64(positions[use + 8]))
            for context in (left + sides[positions[use], 0], right + sides[positions[use], 1]):
                columns[touched] = context
                touched += scratch[context] == 0
                scratch[context] += 1
            for direction in (-1, 1):
                for distance in range(1, reach + 1):
                    context = stream[positions[use] + direction * distance]
                    if context == 0:
                        break
                    if context < left:
                        columns[touched] = context
                        touched += scratch[context] == 0
                        scratch[context] += weights[distance]
        per_use = np.float32(1 / max(starts[row + 1] - starts[row], 1))
        for at in range(size, touched):
            context = columns[at]
            ratio = (
                scratch[context] * (row_scales[row] if context < left else per_use) * column_scales[context]
            )
            scratch[context] = 0
            columns[size], values[size] = context, ratio
            size += ratio > 1
        row_ends[row] = size


@kernel
def sparse_times_panel(
    row_starts: Array, columns: Array, values: Array, panel: Array, out: Array, at: int
) -> None:
    """out[:, at:at + PANEL] = sparse rows × a contiguous (columns, PANEL) panel."""
    for row in range(len(row_starts) - 1):
        s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = splat_wide(0)
        for entry in range(row_starts[row], row_starts[row + 1]):
            value = splat_wide(values[np.uint64(entry)])
            source = np.int64(columns[np.uint64(entry)]) * PANEL
            s0 += value * load_wide(panel, source)
            s1 += value * load_wide(panel, source + WIDE_LANES)
            s2 += value * load_wide(panel, source + 2 * WIDE_LANES)
            s3 += value * load_wide(panel, source + 3 * WIDE_LANES)
            if STRIP < PANEL:
                s4 += value * load_wide(panel, source + 4 * WIDE_LANES)
                s5 += value * load_wide(panel, source + 5 * WIDE_LANES)
                s6 += value * load_wide(panel, source + 6 * WIDE_LANES)
                s7 += value * load_wide(panel, source + 7 * WIDE_LANES)
        target = row * out.shape[1] + at
        store(out, target, s0)
        store(out, target + WIDE_LANES, s1)
        store(out, target + 2 * WIDE_LANES, s2)
        store(out, target + 3 * WIDE_LANES, s3)
        if STRIP < PANEL:
            store(out, target + 4 * WIDE_LANES, s4)
            store(out, target + 5 * WIDE_LANES, s5)
            store(out, target + 6 * WIDE_LANES, s6)
            store(out, target + 7 * WIDE_LANES, s7)


@kernel
def first_use_windows(stream: Array, starts: Array, width: int, last_use: Array, windows: Array) -> None:
    """For each position, the [first, stop) starts of the windows in which it is its entry's first use."""
    for document in range(len(starts) - 1):
        for at in range(starts[document], starts[document + 1]):
            first = max(at - width + 1, starts[document], last_use[stream[at]] + 1)
            windows[at, 0] = first
            windows[at, 1] = max(first, min(at, starts[document + 1] - width) + 1)
            last_use[stream[at]] = at


@kernel
def shared_window_rows(
    stream: Array,
    positions: Array,
    starts: Array,
    windows: Array,
    width: int,
    scratch: Array,
    row_ends: Array,
    columns: Array,
    values: Array,
) -> None:
    """Sparse rows of how many windows hold both entries, without the diagonal. Entry 0 is no word."""
    size = 0
    for row in range(len(starts) - 1):
        first = size
        for at in positions[starts[row] : starts[row + 1]]:
            for other in range(windows[at, 0], min(windows[at, 1] + width - 1, len(stream))):
                both = min(windows[at, 1], windows[other, 1]) - max(windows[at, 0], windows[other, 0])
                if both > 0 and other != at and stream[other]:
                    columns[size] = stream[other]
                    size += scratch[stream[other]] == 0
                    scratch[stream[other]] += both
        for entry in range(first, size):
            values[entry], scratch[columns[entry]] = scratch[columns[entry]], 0
        row_ends[row] = size
