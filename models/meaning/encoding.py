"""Running the encoder over shards of text, here or on a cluster's workers."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.releasing import reuse_freed
from wordshell.corpora.compute.work import Work
from wordshell.corpora.errors import UserError
from wordshell.models.meaning.codes import codes_of
from wordshell.models.pretrained.download import fetch, is_fetched
from wordshell.models.pretrained.encoder import Encoder, open_encoder


@lru_cache(maxsize=1)
def _workers_encoder(source: str, identity: str, may_download: bool) -> Encoder:
    if not (may_download or is_fetched(source)):
        raise UserError(f"A worker of the cluster lacks {source}. With --pretrained, workers download it.")
    fetch(source)
    reuse_freed()
    encoder = open_encoder(source, 1)  # Dask runs a shard on each of a worker's threads.
    if encoder.identity != identity:
        raise UserError(f"A worker of the cluster has another version of {source}.")
    return encoder


def _encode_on_worker(source: str, identity: str, may_download: bool, texts: list[str]) -> Array:
    return codes_of(_workers_encoder(source, identity, may_download).encode(texts))


def encoded_shards(
    encoder: Encoder, shards: Iterable[list[str]], count: int, work: Work, may_download: bool
) -> Iterator[Array]:
    """The codes of each of `count` shards, in order."""
    if work.cluster_threads:
        arguments = ((encoder.name, encoder.identity, may_download, texts) for texts in shards)
        yield from work.shards(_encode_on_worker, arguments, count)
        return
    for done, texts in enumerate(shards, 1):
        yield codes_of(encoder.encode(texts))
        work.advance(done / count)
