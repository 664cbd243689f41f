"""Where each entry is used in a stream, for counting a sparse matrix row by row."""

from typing import Any

import numpy as np
from scipy import sparse

from wordshell.corpora.compute.arrays import Array, offsets_of, split_evenly
from wordshell.corpora.compute.compiling import Kernel
from wordshell.corpora.index.position_kernels import bucket_positions

SHARD_USES = 1 << 18


class Uses:
    def __init__(self, stream: Array, entries: int) -> None:
        """The last element of `stream` is padding."""
        self.stream = stream
        self.starts = offsets_of(np.bincount(stream[:-1], minlength=entries))
        self.positions = np.empty(len(stream) - 1, np.int32)
        bucket_positions(stream, self.starts[:-1].copy(), self.positions)

    def shards(self, first: int, stop: int) -> list[tuple[int, int]]:
        cuts = split_evenly(self.starts[first : stop + 1] - self.starts[first], SHARD_USES)
        return [(first + start, first + end) for start, end in cuts]

    def rows(self, count: Kernel, shard: tuple[int, int], width: int, reach: int, *arguments: Any) -> Any:
        """A shard's CSR rows, from a kernel that looks at most `reach` places to each side of a use."""
        starts = self.starts[shard[0] : shard[1] + 1]
        most = int(np.minimum(np.diff(starts) * 2 * reach, width).sum()) + 1
        ends = np.zeros(len(starts), np.int32)
        columns = np.empty(most, np.int32)
        values = np.empty(most, np.float32)
        count(
            self.stream,
            self.positions,
            starts,
            *arguments,
            np.zeros(width, np.float32),
            ends[1:],
            columns,
            values,
        )
        return sparse.csr_array(
            (values[: ends[-1]].copy(), columns[: ends[-1]].copy(), ends), (len(ends) - 1, width)
        )
