"""Whether one message or one author supplies most of a finding."""

from collections.abc import Mapping

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.models.warnings import Dominated, Finding, Source

MOST = 0.5


def main_source(corpus: Corpus, documents: Array, parts: Array, side: Array, scope: Array) -> Source | None:
    """`parts` is what each of `documents` adds to a finding about `side`, a mask within `scope`.

    Someone who writes most of everything supplies most of every finding. So an author is named only if
    the others supply under half of what their share of the scope would give.
    """
    if not (total := parts.sum()):
        return None
    shares = parts / total
    if shares.max() > MOST:
        document = int(documents[shares.argmax()])
        return Source("message", corpus.author_of(document), corpus.date_of(document))
    if not corpus.authors:
        return None
    authors = corpus.columns["author"]
    supplied = np.bincount(authors.codes[documents] + 1, shares, 2)[1:]
    code = int(supplied.argmax())
    if supplied[code] <= MOST:
        return None
    own = scope & (authors.codes == code)
    if np.array_equal(own, side) or np.array_equal(own, scope):  # The question was about this author.
        return None
    usual = own.sum() / scope.sum()
    return Source("author", authors.values[code], None) if 1 - supplied[code] < MOST * (1 - usual) else None


def dominated(finding: Finding, sources: Mapping[str, Source | None]) -> list[Dominated]:
    """One warning for all the findings, by name, that have a main source."""
    found = {name: source for name, source in sources.items() if source}
    return [Dominated(finding, found)] if found else []
