"""Which words a negation turns round."""

from collections.abc import Callable
from functools import cache

import numpy as np

from wordshell.corpora.compute.arrays import Array, places_of
from wordshell.corpora.text.tokenizer import fold
from wordshell.corpora.vocabulary import BOUNDARY

REACH = 3  # words, as in VADER
# "Not happy" is sad, by VADER's factor, but "not bad" is only mildly good.
HAPPY_FACTOR, SAD_FACTOR = -0.74, -0.4
_CONTRACTED = "ai are ca could did does do had has have is must need should was were wo would"
_NEGATORS = {
    "en": "not no never nothing nobody none neither nor without cannot hardly barely "
    + " ".join(f"{verb}n't {verb}nt" for verb in _CONTRACTED.split()),
    "es": "no nunca jamás jamas nada nadie ni sin tampoco ningún ninguna ninguno",
    "pt": "não nao nunca jamais nada ninguém nem sem nenhum nenhuma",
    "fr": "pas ne n' jamais rien aucun aucune ni sans",
    "de": "nicht nichts nix nie niemals niemand kein keine keinen keinem keiner keines ohne weder",
    "ru": "не нет ни никогда ничего без",
    "id": "tidak tak bukan belum jangan tanpa nggak gak enggak",
    "ko": "안 못 않다 않아 않아요 않습니다 않은 않는 없다 없어 없어요 아니다",
    "hi": "नहीं नही न मत",
    "zh": "不 没 没有 不是 别 不太 不会 并不 从不",
}
_PRECEDING_KOREAN = ("안", "못")


@cache
def negators(language: str) -> frozenset[str]:
    return frozenset(map(fold, _NEGATORS.get(language, "").split()))


def negation_label(language: str) -> str:
    """The word that marks a negated entry in results."""
    return _NEGATORS[language].split()[0]


def negated_lean(lean: Array) -> Array:
    """From and to a distance from neutral."""
    return lean * np.where(lean > 0, HAPPY_FACTOR, SAD_FACTOR)


def negated(
    tokens: Array, language: str, id_of: Callable[[str], int], has_pause: Callable[[Array], Array]
) -> Array:
    """A mask of the tokens within reach of a negation in their clause. Boundaries enclose `tokens`."""

    def uses(words: frozenset[str]) -> Array:
        return places_of(tokens, [id for word in words if (id := id_of(word)) > BOUNDARY])

    ahead, behind = uses(negators(language)), np.zeros(0, int)
    if language in ("hi", "ko"):  # The negation mostly follows its word.
        ahead, behind = uses(frozenset(_PRECEDING_KOREAN)), uses(negators(language) - set(_PRECEDING_KOREAN))
    elif language == "de":  # as in "das gefällt mir nicht"
        behind = ahead[(tokens[ahead + 1] == BOUNDARY) | has_pause(ahead)]
    found = np.zeros(len(tokens), bool)
    for places, step in ((ahead, 1), (behind, -1)):
        for _ in range(REACH):
            is_cut = has_pause(np.minimum(places, places + step)) | (tokens[places + step] == BOUNDARY)
            places = places[~is_cut] + step
            found[places] = True
    return found
