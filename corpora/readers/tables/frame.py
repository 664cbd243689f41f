"""A pandas DataFrame, read as any other table."""

from wordshell.corpora.readers.records import Records
from wordshell.corpora.readers.source import Source
from wordshell.corpora.readers.tables.rows import table_records

NAME = "dataframe"
HAS_RETWEETS = True


def recognise(source: Source) -> bool:
    return source.frame is not None


def read(source: Source) -> Records:
    frame = source.frame
    if any(frame.index.names) or frame.index.dtype.kind == "M":
        frame = frame.reset_index(allow_duplicates=True)
    cells = frame.astype(object).where(frame.notna(), None)
    return table_records(list(map(str, frame.columns)), cells.itertuples(index=False, name=None), source)
