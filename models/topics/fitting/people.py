"""Which words of authors' names stand for people in the text, and which are subjects all the same."""

from collections import defaultdict

import numpy as np

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.text.names import name_words, words_of_name
from wordshell.corpora.text.tokenizer import unaccented
from wordshell.models.privacy import LEAST_USES, is_ordinary

# Round numbers, set by judgement.
CROWD = 50  # authors: too many to be talking about one quiet member
MENTIONS_PER_POST = 5  # more than replies to a person explain
LEAST_OWN_RATE = 0.5  # of the rate at which others use the word


class _Namesakes:
    """The authors who have each word in their name."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.author_of = corpus.columns["author"].codes if corpus.authors else np.zeros(0, int)
        self.posts = np.bincount(self.author_of[self.author_of >= 0], minlength=len(corpus.authors))
        self.bearers: dict[str, set[int]] = defaultdict(set)
        self.first_names: set[str] = set()
        for author, name in enumerate(corpus.authors):
            parts = words_of_name(name)
            self.first_names.add(parts[0])
            for part in parts:
                self.bearers[part].add(author)

    def is_subject(self, id: int) -> bool:
        corpus, word = self.corpus, unaccented(self.corpus.vocabulary.words[id])
        bearers = list(self.bearers.get(word, ()))
        if not bearers:  # A copy has left them out, so there is nothing to judge by.
            return False
        writers = self.author_of[corpus.documents_at(corpus.positions.find([id]))]
        own_posts, own_uses = self.posts[bearers].sum(), np.isin(writers, bearers).sum()
        other_uses = len(writers) - own_uses
        # A crowd does not write so much about someone who has hardly posted.
        if len(corpus.authors) >= CROWD and other_uses > MENTIONS_PER_POST * max(own_posts, LEAST_USES):
            return True
        # A note after a contact's name, as in Ann Tennis. People seldom use their own surname.
        if word in self.first_names or not corpus.vocabulary.spellings[id].islower():
            return False
        other_rate = other_uses / max(len(corpus) - own_posts, 1)
        is_shared = min(own_uses, other_uses) >= LEAST_USES
        return bool(is_shared and own_uses >= LEAST_OWN_RATE * other_rate * own_posts)


def people_among(corpus: Corpus, ids: list[int]) -> list[int]:
    named, namesakes = name_words(corpus), _Namesakes(corpus)
    return [
        id
        for id in ids
        if unaccented(corpus.vocabulary.words[id]) in named
        and not (is_ordinary(corpus, id) or namesakes.is_subject(id))
    ]
