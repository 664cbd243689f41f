"""A corpus before and after `add`, and where its documents and words have moved to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordshell.corpora.compute.arrays import Array, offsets_of, ranges
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import MISSING
from wordshell.corpora.index.positions import sort_positions
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.vocabulary import UNKNOWN


@dataclass
class Growth:
    before: Corpus
    after: Corpus
    is_new: Array  # a mask over the documents of `after`. The others are those of `before`, in their order.

    @cached_property
    def new_documents(self) -> Array:
        return np.flatnonzero(self.is_new)

    @property
    def new_words(self) -> int:
        return int(self.after.lengths[self.new_documents].sum())

    @cached_property
    def word_ids(self) -> Array:
        """The id after of each id before. Ids are in order of frequency, so any of them may move."""
        ids = {word: id for id, word in enumerate(self.after.vocabulary.words)}
        return np.array([ids.get(word, UNKNOWN) for word in self.before.vocabulary.words], np.int32)

    @property
    def keeps_words_and_languages(self) -> bool:
        """New text can change how old text is read: it may settle a Turkish I, or bring other stop words."""
        has_same_languages = set(self.before.languages.values) == set(self.after.languages.values)
        return has_same_languages and UNKNOWN not in self.word_ids

    @cached_property
    def changed_language(self) -> Array:
        """A mask of the documents that are new, or are now taken to be in another of the same languages."""
        names = self.after.languages.values
        codes = [names.index(name) for name in self.before.languages.values]
        changed = self.is_new.copy()
        earlier = np.array([*codes, MISSING])[self.before.languages.codes]
        changed[~self.is_new] = earlier != self.after.languages.codes[~self.is_new]
        return changed

    def excerpt(self, documents: Array, work: Work) -> Corpus:
        """Only these documents of `after`, with its word ids, for what is worked out document by document."""
        whole = self.after
        starts, stops = whole.starts[documents], whole.starts[documents + 1]
        places = np.append(0, ranges(starts, stops))
        arrays = {
            **whole.index.arrays,
            **sort_positions(whole.tokens[places], len(whole.vocabulary), work),
            "capitals": np.packbits(whole.is_capitalised(places)),
            "pauses": np.packbits(whole.has_pause(places)),
            "starts": offsets_of(stops - starts) + 1,
            "lengths": whole.lengths[documents],
            "language": whole.languages.codes[documents],
        }
        text = whole.documents.take(documents, work).bundle(whole.meta)
        return Corpus(whole.name, text, Bundle(arrays), whole.naming)
