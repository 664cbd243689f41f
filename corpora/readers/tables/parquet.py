"""Parquet, which needs the `parquet` extra."""

import io

from wordshell.corpora.readers.records import Records, Unreadable
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.nested.choosing import tree_records
from wordshell.corpora.readers.tables.nested.walk import walk
from wordshell.corpora.readers.tables.rows import SAMPLE_ROWS

NAME = "parquet"
DECODES_ITSELF = True
HAS_RETWEETS = True


def recognise(source: Source) -> bool:
    return source.first_bytes.startswith(b"PAR1\x15")


def read(source: Source) -> Records:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise Unreadable("Parquet needs the 'parquet' extra", "install wordshell[parquet]") from None
    batches = ParquetFile(io.BytesIO(b"".join(source.byte_blocks()))).iter_batches(SAMPLE_ROWS)
    objects = (found for batch in batches for found in walk(batch.to_pylist()))
    yield from tree_records(objects, source, look_ahead=10 * SAMPLE_ROWS)
