"""The size and make-up of a selection."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wordshell.corpora.arrays import best
from wordshell.corpora.selections import Selection


@dataclass
class Summary:
    documents: int
    words: int
    first_date: str | None
    last_date: str | None
    undated: int
    authors: list[str]  # the most active first
    languages: dict[str, float]  # shares of the documents
    files: list[dict[str, Any]]


def summarise(selection: Selection) -> Summary:
    corpus, mask = selection.corpus, selection.mask
    dated, words = np.flatnonzero(mask[: corpus.dated]), corpus.lengths * mask

    def ranked(name: str) -> dict[str, int]:
        if name not in corpus.columns:
            return {}
        totals, values = corpus.columns[name].totals(mask), corpus.columns[name].values
        return (
            {values[code]: int(totals[code]) for code in best(totals, int(np.count_nonzero(totals))).tolist()}
            if totals.any()
            else {}
        )

    documents, files = int(mask.sum()), corpus.columns["file"]
    per_file = zip(files.values, files.totals(mask), files.totals(words), strict=True)
    return Summary(
        documents,
        int(words.sum()),
        corpus.date_of(dated[0]) if len(dated) else None,
        corpus.date_of(dated[-1]) if len(dated) else None,
        documents - len(dated),
        list(ranked("author")),
        {language: count / documents for language, count in ranked("lang").items()},
        [
            {"file": name, "documents": int(count), "words": int(size)}
            for name, count, size in per_file
            if count
        ],
    )
