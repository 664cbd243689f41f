"""Small tables of words: a lexicon, pairs of words with a rating, analogies."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

from wordshell.corpora.errors import UserError
from wordshell.corpora.ingest.archives import source_at
from wordshell.corpora.readers.records import DAMAGE
from wordshell.corpora.readers.tables import delimited, spreadsheet
from wordshell.corpora.readers.tables.columns import cell_text, plain_name
from wordshell.corpora.wording import listed

_NUMERIC = re.compile(r"\W*\d[\d\W]*(?:[eE][-+]?\d\d?)?")
_RATING_NAME = re.compile("score|rating|valence|sentiment|happs|average|mean|value")


def word_rows(path: Path) -> list[list[str]]:
    """The rows of a workbook or a delimited file. Where no row has two cells, spaces separate them."""
    source = source_at(path)
    try:
        if spreadsheet.recognise(source):
            table = max(spreadsheet.sheets_of(source).values(), key=len)
        else:
            table = list(delimited.rows_of(source))
    except DAMAGE as error:
        raise UserError(f"{path.name} cannot be read: {error}.") from None
    rows = [cells for row in table if any(cells := [cell_text(cell) for cell in row])]
    if 2 * sum(len(row) > 1 for row in rows) < len(rows):
        rows = [row[0].split() for row in rows]
    return [row for row in rows if row and not re.match(r"[#:](?: |$)", row[0])]


def _rating(cell: str, words: list[str]) -> float:
    try:
        return float(unicodedata.normalize("NFKC", cell).replace(",", ".").replace("−", "-"))
    except ValueError:
        raise UserError(
            f"The rating of '{' '.join(words)}' is '{cell}'. Write it as a plain number."
        ) from None


def rated_words(rows: list[list[str]], count: int) -> list[tuple[list[str], float]]:
    """The first `count` columns of words in each row, and its rating. Titles and headers have no rating."""
    numbers = Counter(at for row in rows for at, cell in enumerate(row) if _NUMERIC.fullmatch(cell))
    filled = Counter(at for row in rows for at, cell in enumerate(row) if cell)
    columns = [at for at in sorted(filled) if 2 * filled[at] >= max(filled.values())]
    # Words vary more than their categories do.
    variety = {
        at: len({row[at] for row in rows if at < len(row)}) for at in columns if 2 * numbers[at] < filled[at]
    }
    worded = sorted(sorted(variety, key=lambda at: -variety[at])[:count])
    rated = [at for at in columns if 2 * numbers[at] >= filled[at]]
    if len(worded) < count or not rated:
        return []
    full = [row for row in rows if len(row) > max(*worded, *rated)]
    header = next(
        (row for row in full[:5] if row[rated[-1]] and not _NUMERIC.fullmatch(row[rated[-1]])), None
    )
    named = [at for at in rated if header and _RATING_NAME.search(plain_name(header[at]))]
    if (
        header
        and not named
        and count == 1
        and len(after := [header[at] for at in rated if at > worded[-1]]) > 1
    ):
        raise UserError(f"Cannot tell which of {listed(after)} is the rating. Head that column `score`.")
    # Numbers before the words are more likely the rows' own.
    rating = (named or [at for at in rated if at > worded[-1]] or rated[-1:])[0]
    usable = (row for row in rows if len(row) > max(*worded, rating) and _NUMERIC.fullmatch(row[rating]))
    return [
        (words, _rating(row[rating], words)) for row in usable if all(words := [row[at] for at in worded])
    ]
