"""From typed text to suggested words: each layer's best, with typos forgiven and blocked words left out."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import TYPE_CHECKING

from wordshell.corpora.text.tokenizer import fold, scan, unaccented
from wordshell.corpora.vocabulary import Vocabulary
from wordshell.models.block_list import BlockList
from wordshell.models.predictor.layers import History
from wordshell.models.predictor.suggestions.blending import Blend
from wordshell.models.predictor.suggestions.casing import Casing
from wordshell.models.predictor.suggestions.cursor import at_cursor, completed, unfinished_word
from wordshell.models.predictor.suggestions.reading import Reader
from wordshell.models.predictor.suggestions.sentence_language import SentenceLanguage
from wordshell.models.predictor.suggestions.typos import Typos

if TYPE_CHECKING:
    from wordshell.models.predictor.language.forecast import Forecast
    from wordshell.models.predictor.language.layer import LanguageLayer

SPARE_CANDIDATES = 3
LANGUAGE_SEARCH = 20  # candidates read for each one wanted in the language of the sentence
TYPO_IN_PREFIX = 0.01  # how much likelier it is that a prefix was meant as typed
UNLIKELY = 1e-5  # three letters are doubted only when their best completion is this rare
MOST_CONTINUED = 8
# The least probabilities in a continuation. Counts alone overrate what they have seen once, so need more.
LIKELY_FIRST, LIKELY_NEXT, SURE_NEXT, LIKELY_WHOLE = 0.2, 0.3, 0.5, 0.02
# A word that no list has may be half a word or an invented one, so needs this share of its prefix.
UNLISTED_SHARE = 0.15
FINISHED_SHARE = 0.05  # of its completions, above which the last word is taken as finished


@dataclass(frozen=True)
class Suggestion:
    word: str
    probability: float


@dataclass(eq=False)
class Predictor(Blend):
    block_list: BlockList = field(default_factory=BlockList)
    pretrained: "LanguageLayer | None" = None
    lost_language_model: str | None = None  # the one that it was trained with, if that cannot be opened
    language: SentenceLanguage = field(default_factory=SentenceLanguage, kw_only=True)
    dictionary: Vocabulary | None = field(default=None, kw_only=True)  # to check the language model's words

    def __post_init__(self) -> None:
        super().__post_init__()
        self._typos = [Typos(source.layer.vocabulary) for source in self.sources]
        self.reader = Reader(self, self._typos)
        self.casing = Casing(self)

    def _exact(
        self,
        history: History,
        prefix: str,
        count: int,
        passed_over: Collection[str],
        forecast: "Forecast | None",
    ) -> tuple[list[str], bool]:
        """Each layer's best allowed words that start with `prefix`: `count` or more, if there are so many.

        With them, whether a blocked word starts so.
        """
        asked = count + len(passed_over) + SPARE_CANDIDATES
        while True:
            lists = [source.layer.candidates(history, prefix, asked) for source in self.sources]
            lists += [forecast.candidates(prefix, asked)] if forecast else []
            found = list(dict.fromkeys(chain(*lists, self.personal.candidates(history, prefix, asked))))
            found = self._whole_words(found, prefix, forecast) if forecast else found
            blocked = {word for word in found if word in self.block_list}
            allowed = [word for word in found if word not in passed_over and word not in blocked]
            native = self._in_language(history, prefix, allowed)
            searched = len(allowed) >= count and asked > LANGUAGE_SEARCH * count
            if len(native) >= count or searched or max(map(len, lists)) < asked:
                # Letters that begin no word of the sentence's language begin a foreign one.
                return native if self._in_language(history, prefix, found) else allowed, bool(blocked)
            asked *= 4

    def _whole_words(self, words: list[str], prefix: str, forecast: "Forecast") -> list[str]:
        if self.dictionary is None:
            return words
        vocabularies = [self.dictionary, *(source.layer.vocabulary for source in self.sources)]
        least = UNLISTED_SHARE * forecast.mass(prefix)
        return [
            word
            for word, chance in zip(words, forecast.probabilities(words).tolist(), strict=True)
            if chance >= least
            or word in forecast.written
            or any(word in vocabulary for vocabulary in vocabularies)
            or self.personal.knows(word)
        ]

    def _in_language(self, history: History, prefix: str, words: list[str]) -> list[str]:
        foreign = self.language.foreign(history, prefix, words)
        foreign = self.personal.never_after(history, foreign) if foreign else foreign
        return [word for word in words if word not in foreign]

    def _near(self, prefix: str, passed_over: Collection[str]) -> list[str]:
        # Someone still spelling out a word that was offered has made no typo.
        if any(word.startswith(prefix) for word in passed_over):
            return []
        similar = dict.fromkeys(word for typos in self._typos for word in typos.completions_like(prefix))
        return [w for w in similar if not (w.startswith(prefix) or w in passed_over or w in self.block_list)]

    def ranked(
        self,
        history: History,
        prefix: str,
        count: int,
        passed_over: Collection[str] = (),
        forecast: "Forecast | None" = None,
    ) -> list[tuple[str, float]]:
        """Folded words and their probabilities."""
        exact, begins_blocked = self._exact(history, prefix, count, passed_over, forecast)
        doubted = len(prefix) > 3
        if len(prefix) == 3:
            doubted = len(exact) < count or self.probabilities(history, exact[:1])[0] < UNLIKELY
        # With the word that is being typed blocked, any correction would come first.
        doubted = doubted and not (begins_blocked and len(exact) < count)
        near = self._in_language(history, prefix, self._near(prefix, passed_over)) if doubted else []
        words = exact + near
        chances = self.probabilities(history, words, forecast)
        # Leaving out an apostrophe or an accent is a habit rather than a slip.
        chances[len(exact) :] *= [
            1 if word.replace("'", "") == prefix or unaccented(word).startswith(prefix) else TYPO_IN_PREFIX
            for word in near
        ]
        top = (-chances).argsort(kind="stable")[:count].tolist()
        return [(words[at], float(chances[at])) for at in top if chances[at]]

    @property
    def language_model(self) -> str | None:
        """The pretrained model that takes part, if any."""
        return self.pretrained.name if self.pretrained else None

    def forecast(self, history: History, before: str, prefix: str, wait: bool = True) -> "Forecast | None":
        """The language model's view of the word after the text `before`, whose history is given."""
        if self.pretrained is None:
            return None
        if wait:
            return self.pretrained.forecast(self.sources[0].layer.ngram_layer, history, before, prefix)
        return self.pretrained.cached(before, prefix)

    def is_ready(self, text: str) -> bool:
        """Whether `wait=False` would give the full answer."""
        before, typed = at_cursor(text)
        return self.pretrained is None or self.pretrained.is_ready(before, fold(typed))

    def prepare(self, text: str) -> None:
        """Run the language model for the word at the end of `text`. One other thread may call this."""
        before, typed = at_cursor(text)
        if self.pretrained:
            self.forecast(self.reader.history_of(before), before, fold(typed))

    def continuation(
        self, text: str, *, wait: bool = True, is_wanted: Callable[[], bool] = lambda: True
    ) -> str:
        """Several words, the first being the best suggestion for `text`, or "" if none are likely enough."""
        start, said, joint = len(at_cursor(text)[0]), list[str](), 1.0
        while len(said) < MOST_CONTINUED and is_wanted() and (wait or self.is_ready(text)):
            if not (found := self.complete(text, 1, wait=wait)):
                break
            word, chance = found[0].word, found[0].probability
            if said and self.pretrained and (forecast := self.pretrained.cached(text, "")):
                chance *= forecast.word_share
            joint *= chance
            least = LIKELY_FIRST if not said else LIKELY_NEXT if self.pretrained else SURE_NEXT
            is_loop = bool(said) and (said[-1], word) in pairwise(said)
            if chance < least or joint < LIKELY_WHOLE or is_loop:
                break
            said.append(word)
            text = completed(text, word)
        return text[start:].strip() if len(said) > 1 else ""

    def suggest(
        self, text: str, count: int, passed_over: Collection[str] = (), *, wait: bool = True
    ) -> list[Suggestion]:
        """Completions of the last word, or next words if `text` ends between words.

        With `wait=False` the language model is not run, and takes part only if it has answered already.
        """
        return self._suggest(text, count, passed_over, wait)[0]

    def _suggest(
        self, text: str, count: int, passed_over: Collection[str], wait: bool
    ) -> "tuple[list[Suggestion], Forecast | None]":
        before, typed = at_cursor(text)
        history = self.reader.history_of(before)
        forecast = self.forecast(history, before, fold(typed), wait)
        found = self.ranked(history, fold(typed), count, passed_over, forecast)
        return [
            Suggestion(self.casing.spelling(history, word, typed, forecast), p) for word, p in found
        ], forecast

    def complete(
        self, text: str, count: int, passed_over: Collection[str] = (), *, wait: bool = True
    ) -> list[Suggestion]:
        """As `suggest`, with each probability given that the word starts as typed."""
        found, forecast = self._suggest(text, count, passed_over, wait)
        before, typed = at_cursor(text)
        if not typed:
            return found
        history, prefix = self.reader.history_of(before), fold(typed)
        mass = self.mass(history, prefix, forecast)
        mass += sum(s.probability for s in found if not fold(s.word).startswith(prefix))
        return [Suggestion(suggestion.word, suggestion.probability / mass) for suggestion in found]

    def ends_inside_a_word(self, text: str) -> bool:
        """Whether the last letters are far likelier to begin a word than to be one."""
        typed, found = fold(unfinished_word(text)), self.complete(text, 20)
        longer = any(fold(s.word).startswith(typed) and fold(s.word) != typed for s in found)
        return (
            bool(typed)
            and longer
            and sum(s.probability for s in found if fold(s.word) == typed) < FINISHED_SHARE
        )

    def without_half_typed_word(self, text: str) -> str:
        """`text` less its last word, if nothing follows that and it is known from nowhere else."""
        before, typed = at_cursor(text)
        word = fold(typed)
        vocabularies = [self.dictionary or (), *(source.layer.vocabulary for source in self.sources)]
        is_known = any(word in vocabulary for vocabulary in vocabularies) or self.personal.knows(word)
        return text if is_known or any(token.word == word for token in scan(before)) else before
