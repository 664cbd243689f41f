"""Words of several tokens: a short best-first search checks the listed ones, and spells out others."""

import heapq
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import regex

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.text.tokenizer import fold, words
from wordshell.corpora.vocabulary import UNKNOWN
from wordshell.models.predictor.language.forecast import Forecast, Spelled

MOST_PASSES = 3
LONG_PREFIX, MOST_PASSES_IF_LONG = 4, 8  # Its own letters may take several.
BRANCHES, CHECKED = 3, 12
WORTH_A_PASS = 0.1  # of the probability of all the words with the prefix
OUTGROWN_FROM = 3  # letters typed, from which the word may have gone past its first token
GOES_ON = 0.01  # the guess, before a pass, that such a token goes on as typed
IS_FINISHED = 0.1  # the guess that a word ends where the passes ran out
_WITHIN_WORD = regex.compile(r"\p{L}+|'\p{Ll}+")
_STARTS_WORD = regex.compile(r"[\p{L}\p{N}#@]")


class Pieces:
    """A model's tokens, by what they do in a text."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self.ids = {text: id for id, text in enumerate(texts)}
        self.goes_on = np.array([bool(_WITHIN_WORD.fullmatch(text)) for text in texts])
        self.starts_word = np.array(
            [
                [text.startswith(space) and bool(_STARTS_WORD.match(text, len(space))) for text in texts]
                for space in ("", " ")
            ]
        )
        self.ends_sentence = np.array([text.startswith((".", "!", "?", "\n")) for text in texts])
        endings = sorted((texts[id].lower(), id) for id in np.flatnonzero(self.goes_on).tolist())
        self._endings = [text for text, _ in endings]
        self._ending_ids = np.array([id for _, id in endings], int)

    def agreeing_with(self, letters: str) -> Array:
        """The tokens that can go on a word whose next letters are these."""
        start, stop = (bisect_left(self._endings, letters + last) for last in ("", "\U0010ffff"))
        shorter = [self.ids[letters[:end]] for end in range(1, len(letters)) if letters[:end] in self.ids]
        return np.concatenate([self._ending_ids[start:stop], np.array(shorter, int)])


class Stem(NamedTuple):
    order: float  # the lowest is tried first
    probability: float
    spelling: str
    tokens: tuple[int, ...]


def _stem(probability: float, spelling: str, tokens: tuple[int, ...], prefix: str) -> Stem:
    return Stem(-probability * (GOES_ON if len(spelling) < len(prefix) else 1), probability, spelling, tokens)


def doubtful_stems(forecast: Forecast, pieces: Pieces, prefix: str) -> list[Stem]:
    """Likely first tokens that may not be whole words. This does not run the model."""
    stems = []
    for id in forecast.best_ids(prefix, BRANCHES):
        spelling, token = forecast.likeliest_form(id)
        start, order = pieces.texts[token].strip(), -float(forecast.chances[id])
        if start != spelling and start and spelling.startswith(start):
            stems.append(Stem(order, float(forecast.next_tokens[token]) * forecast.scale, start, (token,)))
        elif start == spelling and forecast.lexicon.counted_ids[id] == UNKNOWN:
            stems.append(Stem(order, -order, start, (token,)))
    for end in range(1, len(prefix)) if len(prefix) >= OUTGROWN_FROM else ():
        for spelling in {prefix[:end], prefix[:end].capitalize()}:
            if (first := pieces.ids.get(" " * forecast.is_spaced + spelling)) is not None:
                chance = float(forecast.next_tokens[first]) * forecast.scale
                stems.append(_stem(chance, spelling, (first,), prefix))
    least = WORTH_A_PASS * forecast.mass(prefix) if stems else 0
    likeliest = {stem.tokens: stem for stem in sorted(stems, reverse=True) if -stem.order > least}
    return sorted(likeliest.values())


def spelled_out(
    forecast: Forecast, pieces: Pieces, prefix: str, next_tokens: Callable[[tuple[int, ...]], Array]
) -> dict[str, Spelled]:
    """Words that start with `prefix`, with the probabilities that should replace the forecast's."""
    stems, least = doubtful_stems(forecast, pieces, prefix), WORTH_A_PASS * forecast.mass(prefix)
    found: dict[str, Spelled] = {}

    def record(stem: Stem, ends: float) -> None:
        word, chance = fold(stem.spelling), stem.probability * ends
        if not word.startswith(prefix) or words(stem.spelling) != [word]:
            return
        known = found[word].probability if word in found else forecast.probabilities([word])[0]
        if len(stem.tokens) == 1:  # The other forms of a listed word keep their part.
            chance = min(known, chance + max(known - stem.probability, 0))
        if len(stem.tokens) == 1 or chance > known:
            found[word] = Spelled(stem.spelling, chance)

    def check_listed(stem: Stem, chances: Array) -> None:
        """A corpus's only word in K would otherwise take all of that token, whatever follows it."""
        for id in forecast.best_ids(prefix, CHECKED):
            spelling, token = forecast.likeliest_form(id)
            if (token,) == stem.tokens and (rest := spelling.removeprefix(stem.spelling)):
                word, goes_on = fold(spelling), float(chances[pieces.agreeing_with(rest.lower())].sum())
                listed = forecast.probabilities([word])[0]
                found[word] = Spelled(spelling, min(listed, (listed * stem.probability * goes_on) ** 0.5))

    for _ in range(MOST_PASSES_IF_LONG if len(prefix) >= LONG_PREFIX else MOST_PASSES):
        least = max(least, WORTH_A_PASS * sum(spelled.probability for spelled in found.values()))
        if not stems or -stems[0].order <= least:
            break
        stem = heapq.heappop(stems)
        chances = next_tokens(forecast.context + stem.tokens)
        record(stem, max(1 - float(chances @ pieces.goes_on), 0))
        check_listed(stem, chances)
        tokens = pieces.agreeing_with(prefix[len(stem.spelling) :])
        for token in tokens[best(chances[tokens], BRANCHES)].tolist():
            chance, spelling = stem.probability * float(chances[token]), stem.spelling + pieces.texts[token]
            heapq.heappush(stems, _stem(chance, spelling, (*stem.tokens, token), prefix))
    for stem in stems:
        if len(stem.tokens) > 1:
            record(stem, IS_FINISHED)
    return found
