"""A corpus made from a selection of another. Text that is added later must fit that selection too."""

from itertools import compress

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import MISSING, Documents
from wordshell.corpora.errors import UserError
from wordshell.corpora.index.build import build_index
from wordshell.corpora.ingest.report import Report
from wordshell.corpora.selecting.matching import pinned
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import Term, parse_terms, terms_text
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.names import names_in_use


def copied_text(chosen: Selection, work: Work) -> Bundle:
    source = chosen.corpus
    meta = source.meta.copy()
    meta.update({"inputs": None, "paths": None, "copy_of": source.name})
    if chosen:
        own = terms_text(tuple(pinned(source, term) for term in chosen.terms))
        meta["selection"] = ",".join(filter(None, (meta.get("selection"), own)))
        meta["report"] = Report().stored()  # It quotes messages.
        meta["other_names"] = names_in_use(chosen, meta["selection"])
    return source.documents.take(np.flatnonzero(chosen.mask), work).bundle(meta)


class CopyFilter:
    """Decides which incoming documents a copy must drop. It learns the new names of people left out."""

    def __init__(self, copy: Corpus, work: Work) -> None:
        self.copy, self.work = copy, work
        self.terms = parse_terms(copy.meta["selection"])
        self.other_names = copy.meta["other_names"]
        if "topic" not in copy.columns and any(term.key == "topic" for term in self.terms):
            raise UserError(
                f"{copy.name} was copied by topic, which new text does not have. Add it to "
                f"{copy.meta['copy_of']} and copy again."
            )

    @property
    def selection(self) -> str:
        return terms_text(self.terms)

    def outside_selection(self, new: Documents) -> Array:
        order = np.argsort(new.times, kind="stable")
        ordered = new.take(order, self.work)
        index = build_index(ordered, self.work, self.copy.meta.get("languages", []))
        corpus = Corpus(self.copy.name, ordered.bundle(self.copy.meta), index, computed=self.copy.computed)
        chosen = Selection(corpus, self.terms, is_pinned=True)
        self.other_names = sorted({*self.other_names, *names_in_use(chosen, self.selection)})
        return np.asarray(~chosen.mask[np.argsort(order)])

    def by_renamed_outsiders(self, new: Documents, is_duplicate: Array) -> Array:
        """Messages by someone who was left out and has been renamed since.

        Such a person wrote in a chat during the time that the copy has of it, but is missing from the copy.
        """
        leaves_people_out = any(term.key == "author" and term.negated for term in self.terms)
        if not (leaves_people_out and {"author", "chat"} <= new.columns.keys()):
            return np.zeros(len(new), bool)
        authors, chats = new.columns["author"], new.columns["chat"]
        times = new.times.astype(np.int64)
        # For each chat, the first and last time that the copy has. The extra place is for MISSING.
        first = np.full(len(chats.names) + 1, np.inf)
        last = np.full(len(chats.names) + 1, -np.inf)
        known = is_duplicate & (chats.codes != MISSING)
        np.minimum.at(first, chats.codes[known], times[known])
        np.maximum.at(last, chats.codes[known], times[known])
        meanwhile = (times >= first[chats.codes]) & (times <= last[chats.codes])
        mostly_missing = authors.totals(meanwhile) > 2 * authors.totals(is_duplicate)
        is_outsider = mostly_missing & ~np.isin(authors.values, self.copy.written_authors)
        self.terms += tuple(Term.of("author", [name], True) for name in compress(authors.values, is_outsider))
        return np.asarray(np.append(is_outsider, False)[authors.codes])
