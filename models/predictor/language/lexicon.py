"""The words that a language model's tokens stand for: the corpus's, and each token that looks like one."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.text.tokenizer import fold, words
from wordshell.corpora.vocabulary import UNKNOWN, Vocabulary, vocabulary_arrays

if TYPE_CHECKING:
    from wordshell.models.pretrained.decoder import Decoder

MOST_WORDS = 50_000  # of the corpus; the n-grams still offer the rarer ones
# A form's claim on its first token, where that is not all of it, by whether it is how the word is written.
USUAL_CLAIM, UNUSUAL_CLAIMS = 1.0, (0.05, 0.05, 0.005)


def forms_of(spelling: str) -> tuple[str, str, str]:
    """In lower case, with a capital, and in capitals or as in iPhone."""
    lower, title = spelling.lower(), spelling.capitalize()
    return lower, title, spelling.upper() if spelling in (lower, title) else spelling


def counted_ids(counted: Vocabulary) -> dict[str, int]:
    return {word: id for id, word in enumerate(counted.words.between(1, MOST_WORDS), 1)}


def lexicon_arrays(decoder: "Decoder", counted: Vocabulary) -> dict[str, Array]:
    spellings = {}
    for piece in reversed(decoder.pieces):  # Commoner tokens come first, so their spelling is kept.
        if piece[:1] == " " and piece[1:].isalpha() and words(piece) == [fold(piece[1:])]:
            spellings[fold(piece[1:])] = piece[1:]
    ids = counted_ids(counted)
    spellings |= {word: counted.spellings[id] for word, id in ids.items()}
    listed = sorted(spellings)
    usual = [spellings[word] for word in listed]
    forms = np.array(list(map(forms_of, usual)), object).reshape(-1, 3).T
    claims = np.where(forms == np.array(usual, object), USUAL_CLAIM, np.array(UNUSUAL_CLAIMS)[:, None])
    first_tokens, is_whole = np.zeros((2, *forms.shape), np.int32), np.zeros((2, *forms.shape), bool)
    for is_spaced, space in enumerate(("", " ")):
        for case, row in enumerate(forms):
            tokens = decoder.tokens_within([space + form for form in row])
            first_tokens[is_spaced, case] = [found[0] if found else 0 for found in tokens]
            is_whole[is_spaced, case] = [len(found) == 1 for found in tokens]
    is_repeat = np.stack([np.zeros(len(listed), bool), forms[1] == forms[0], (forms[2] == forms[:2]).any(0)])
    return {
        **vocabulary_arrays(listed, usual, np.zeros(len(listed))),
        "counted_ids": np.array([ids.get(word, UNKNOWN) for word in listed], np.int32),
        "first_tokens": first_tokens,
        "is_whole": is_whole,
        "claims": (np.where(is_whole, 1, claims) * ~is_repeat).astype(np.float32),
    }


class Lexicon:
    """Ids are in alphabetical order, so the words with one prefix are a slice."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.vocabulary = Vocabulary(arrays)
        self.counted_ids = arrays["counted_ids"]  # in the n-grams' vocabulary
        # These three are (2, 3, words): without a space before the word and with one, then its forms.
        self.first_tokens = arrays["first_tokens"]
        self.is_whole = arrays["is_whole"]
        self.claims = arrays["claims"]

    def is_one_token(self, word: str) -> bool:
        id = self.vocabulary.id(word)
        return id != UNKNOWN and bool(self.is_whole[1, :, id].any())
