"""A corpus made from a selection of another. It keeps to that selection, and keeps the rest out."""

from itertools import compress
from typing import Any

import numpy as np

from wordshell.corpora.arrays import Array
from wordshell.corpora.bundles import Bundle
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import MISSING, Documents
from wordshell.corpora.indexing import build_index
from wordshell.corpora.report import Report
from wordshell.corpora.selections import Selection, as_one_item
from wordshell.corpora.work import Work
from wordshell.models.privacy import names_in_use


def copied_text(source: Corpus, selection: str, work: Work) -> Bundle:
    chosen = Selection(source, selection).require_text()
    meta: dict[str, Any] = source.text.meta | {"inputs": None, "paths": None, "copy_of": source.name}
    if selection:
        meta["selection"] = ",".join(filter(None, (meta.get("selection"), chosen.pinned())))
        meta["report"] = Report().as_json()  # It quotes messages.
        meta["other_names"] = names_in_use(chosen, meta["selection"])
    return source.documents.take(np.flatnonzero(chosen.mask), work).bundle(meta)


class Gate:
    """Lets into a copy only the new documents that its selection picks."""

    def __init__(self, copy: Corpus, work: Work) -> None:
        self.copy, self.work = copy, work
        self.selection: str = copy.text.meta["selection"]
        self.other_names: list[str] = copy.text.meta["other_names"]

    def outside(self, new: Documents) -> Array:
        order = np.argsort(new.times, kind="stable")
        ordered = new.take(order, self.work)
        corpus = Corpus(self.copy.name, ordered.bundle(self.copy.text.meta), build_index(ordered, self.work))
        chosen = Selection(corpus, self.selection, is_pinned=True)
        self.other_names = sorted({*self.other_names, *names_in_use(chosen, self.selection)})
        return np.asarray(~chosen.mask[np.argsort(order)])

    def returning(self, new: Documents, copied: Array) -> Array:
        """Messages by someone who was left out and has been renamed since. The new name joins the selection.

        Such a person wrote in a chat during the time that the copy has of it, but is missing from it.
        """
        if "author!=" not in self.selection or not {"author", "chat"} <= new.columns.keys():
            return np.zeros(len(new), bool)
        authors, chats = new.columns["author"], new.columns["chat"]
        times = new.times.astype(np.int64)
        first, last = np.full(len(chats.names) + 1, np.inf), np.full(len(chats.names) + 1, -np.inf)
        in_chats = copied & (chats.codes != MISSING)
        np.minimum.at(first, chats.codes[in_chats], times[in_chats])
        np.maximum.at(last, chats.codes[in_chats], times[in_chats])
        meanwhile = (times >= first[chats.codes]) & (times <= last[chats.codes])
        is_stranger = (authors.totals(meanwhile) > 2 * authors.totals(copied)) & ~np.isin(
            authors.values, self.copy.authors
        )
        self.selection += "".join(
            f",author!={as_one_item(name)}" for name in compress(authors.values, is_stranger)
        )
        return np.asarray(np.append(is_stranger, False)[authors.codes])
