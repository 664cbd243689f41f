"""Words that say nothing of what happened, however often a story's documents have them."""

from functools import cached_property

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.names import name_words
from wordshell.corpora.text.tokenizer import unaccented
from wordshell.corpora.vocabulary import BOUNDARY

# These were set by reading the stories of news headlines and chat rooms.
SAMPLED_USES = 200
LEAST_ADDRESSES = 0.5  # of a name's uses, which open a message
LEAST_HEADINGS, NEARLY_ALL = 50, 0.8
SHORT_NUMBER = 2  # digits; a longer one may be a name, as of an aircraft


class Roles:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    @cached_property
    def _names(self) -> set[str]:
        return name_words(self.corpus)

    def _some_uses(self, id: int) -> Array:
        uses = self.corpus.positions.find([id])
        return uses[:: len(uses) // SAMPLED_USES + 1]

    def _is_address(self, id: int) -> bool:
        """An author's name tells who was spoken to, unless it mostly stands inside messages."""
        corpus, word = self.corpus, unaccented(self.corpus.vocabulary.words[id])
        if word.removeprefix("@") not in self._names:
            return False
        uses = self._some_uses(id)
        opens = uses == corpus.starts[corpus.documents_at(uses)]
        return word.startswith("@") or bool(opens.mean() >= LEAST_ADDRESSES)

    def can_lead(self, id: int) -> bool:
        """A number that bursts is mostly the date itself, and a small letter one person's shorthand."""
        spelling = self.corpus.vocabulary.spellings[id]
        return not (spelling.isdigit() or (len(spelling) == 1 and spelling.islower()) or self._is_address(id))

    def can_follow(self, id: int) -> bool:
        """An initial or a small number means nothing apart from its neighbour."""
        word = self.corpus.vocabulary.words[id]
        is_small_number = word.isdigit() and len(word) <= SHORT_NUMBER
        return not (is_small_number or (len(word) == 1 and word.islower()) or self._is_address(id))

    def ends_a_heading(self, id: int) -> bool:
        """Whether it is common and nearly always closes the same phrase, as the title of a column does."""
        corpus = self.corpus
        if corpus.vocabulary.counts[id] < LEAST_HEADINGS:
            return False
        uses = self._some_uses(id)
        closes = corpus.has_pause(uses) | (corpus.tokens[uses + 1] == BOUNDARY)
        return bool(np.mean(closes & corpus.is_capitalised(uses)) >= NEARLY_ALL)
