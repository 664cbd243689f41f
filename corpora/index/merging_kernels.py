"""Compiled loops that move some entries of the position index, and leave the rest in their order."""

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel
from wordshell.corpora.compute.simd import prefetch

DISPLACED, STALE = -1, 255  # as a position; as a number of shared words


@kernel
def find_displaced(
    tokens: Array, is_new: Array, has_moved: Array, depth: int, places: Array, is_displaced: Array
) -> None:
    """Mark each position with a new token or a moved word within `depth`. `places` maps the others."""
    reach, old = 0, len(places)
    for position in range(len(tokens) - 1, -1, -1):
        reach = depth if is_new[position] or has_moved[tokens[position]] else max(reach - 1, 0)
        is_displaced[position] = reach > 0
        if not is_new[position]:
            old -= 1
            places[old] = DISPLACED if reach else position


@kernel
def _compare(tokens: Array, one: int, other: int, depth: int) -> tuple[int, bool]:
    """How many words two positions share, and whether the first comes first in the index."""
    for level in range(depth):
        if tokens[one + level] != tokens[other + level]:
            return level, tokens[one + level] < tokens[other + level]
        if level and tokens[one + level] == 0:
            return level + 1, one < other
    return depth, one < other


@kernel
def merge_entries(
    tokens: Array,
    old_positions: Array,
    old_shared: Array,
    places: Array,
    displaced: Array,
    depth: int,
    positions: Array,
    shared: Array,
) -> None:
    """Fill `positions` and `shared` with the old entries that stay and the `displaced`, which are sorted."""
    # Those that stay wait at the end of the output.
    end, follows_gap = len(displaced), False
    for entry in range(len(old_positions)):
        if entry + 32 < len(old_positions):
            prefetch(places, old_positions[entry + 32])
        place = places[old_positions[entry]]
        if place != DISPLACED:
            positions[end], shared[end] = place, STALE if follows_gap else old_shared[entry]
            end += 1
        follows_gap = place == DISPLACED
    out, waiting = 0, len(displaced)
    for position in displaced:
        low, step = waiting, 1
        while low + step <= end and _compare(tokens, positions[low + step - 1], position, depth)[1]:
            low, step = low + step, 2 * step
        high = min(low + step - 1, end)
        while low < high:
            middle = (low + high) // 2
            if _compare(tokens, positions[middle], position, depth)[1]:
                low = middle + 1
            else:
                high = middle
        for entry in range(waiting, low):
            positions[out], shared[out] = positions[entry], shared[entry]
            out += 1
        positions[out], shared[out] = position, STALE
        out, waiting = out + 1, low
        if waiting < end:
            shared[waiting] = STALE
    shared[0] = 0
    for entry in range(1, end):
        if shared[entry] == STALE:
            shared[entry] = _compare(tokens, positions[entry - 1], positions[entry], depth)[0]
