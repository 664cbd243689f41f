"""Sending shard work to a Dask cluster that the user has named."""

from collections.abc import Iterator
from contextlib import contextmanager

from wordshell.corpora.errors import UserError

CONNECT_SECONDS = 10


@contextmanager
def on_cluster(address: str) -> Iterator[int]:
    """Within the block `Work.shards` runs on the cluster. Yields its number of threads."""
    import joblib

    try:
        from distributed import Client
    except ImportError:
        raise UserError(
            "--cluster needs Dask. Install wordshell with its extra: pip install '.[cluster]'."
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler with a worker answers at {address}: {error}") from None
    with client, joblib.parallel_config(backend="dask"):
        yield sum(client.nthreads().values())
