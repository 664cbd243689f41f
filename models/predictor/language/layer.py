"""A corpus's language model: one forward pass turns the text before a word into a `Forecast`."""

import threading
from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.tokenizer import scan
from wordshell.corpora.vocabulary import BOUNDARY, UNKNOWN
from wordshell.models.predictor.language import weighing
from wordshell.models.predictor.language.finishing import Pieces, doubtful_stems, spelled_out
from wordshell.models.predictor.language.forecast import Forecast, Spelled
from wordshell.models.predictor.language.lexicon import MOST_WORDS, Lexicon
from wordshell.models.predictor.layers import History, NgramLayer
from wordshell.models.predictor.settings import LanguageMeta
from wordshell.models.predictor.suggestions.cursor import needs_space
from wordshell.models.pretrained.cache import identity_of
from wordshell.models.pretrained.download import converted_folder
from wordshell.models.pretrained.llama import LANGUAGE_MODEL

if TYPE_CHECKING:
    from wordshell.models.pretrained.decoder import Decoder

# The context's start moves in long steps, since each move makes the model read it all again.
LEAST_CONTEXT, CONTEXT_STEP = 200, 1200  # characters
KEPT_FORECASTS = 24
NO_HISTORY: History = ("\0",)  # after which the n-grams know only how common each word is
# On tweets and chat, a tenth or ten times these does as well.
UNSEEN_CLAIM = 1.0  # of a token that is a word by itself, in units of the n-grams' unknown word
RECENT_CLAIM = 3e-4  # of each use of a word in the text so far


@lru_cache(maxsize=1)
def open_decoder(folder: Path) -> "tuple[Decoder, Pieces, threading.Lock]":
    """One for the process, however many corpora use it."""
    from wordshell.models.pretrained.decoder import Decoder

    decoder = Decoder(folder)
    return decoder, Pieces(decoder.pieces), threading.Lock()


def context_of(text: str) -> str:
    """The end of `text` that the model reads, from the start of a word."""
    start = max(len(text) - LEAST_CONTEXT, 0) // CONTEXT_STEP * CONTEXT_STEP
    return text[text.find(" ", start, start + LEAST_CONTEXT // 2) + 1 or start :] if start else text


def tokens_before_word(decoder: "Decoder", text: str) -> tuple[int, ...]:
    """The last line break is a token of its own when a word follows.

    Left to itself, a blank line at the end is one token, which the model has seen only before digits.
    """
    if len(text) > 1 and text.endswith("\n"):
        return (*decoder.tokens(text[:-1]), *decoder.tokens_within(["\n"])[0])
    return tuple(decoder.tokens(text))


def _counted_distribution(ngrams: NgramLayer, history: History) -> Array:
    """By word id, for the commonest words, and then a zero for UNKNOWN to index."""
    unigrams, *levels = ngrams.ngrams.levels(ngrams.context(history))
    chances = np.append(unigrams.probabilities[:MOST_WORDS], 0).astype(np.float32)
    for level in levels:
        chances *= level.backoff
        common = level.keys.searchsorted(level.base + MOST_WORDS)
        chances[level.keys[:common] - level.base] = level.probabilities[:common]
    return chances


class LanguageLayer:
    """`cached` and `is_ready` never wait, and may be called while another thread is in `forecast`."""

    def __init__(self, bundle: Bundle, corpus: Corpus | None) -> None:
        self.meta = cast(LanguageMeta, bundle.meta)
        self.name = self.meta["chosen"]["model"]
        self.lexicon = Lexicon(bundle.arrays)
        self._forecasts: dict[str, Forecast] = {}
        self._next_tokens = lru_cache(maxsize=KEPT_FORECASTS)(self._run)
        self._first_token = lru_cache(maxsize=4096)(self._tokenize_first)
        self._is_one_token = lru_cache(maxsize=4096)(self.lexicon.is_one_token)
        self._lock = threading.Lock()

    def is_available(self) -> bool:
        """Whether the model that it was built with is still on this computer."""
        return identity_of(converted_folder(self.name, LANGUAGE_MODEL)) == self.meta["identity"]

    def fits(self, ngrams: NgramLayer) -> bool:
        return len(ngrams.vocabulary) == self.meta["counted_words"]

    @cached_property
    def _opened(self) -> "tuple[Decoder, Pieces, threading.Lock]":
        return open_decoder(converted_folder(self.name, LANGUAGE_MODEL))

    def _run(self, tokens: tuple[int, ...]) -> Array:
        decoder, _, lock = self._opened
        with lock:
            return decoder.probabilities(tokens)

    def _tokenize_first(self, spelling: str) -> int:
        return [*self._opened[0].tokens_within([spelling])[0], 0][0]

    def cached(self, before: str, prefix: str) -> Forecast | None:
        """The best that is at hand for a word that starts with `prefix`, after the text `before`."""
        if (forecast := self._forecasts.get(context_of(before))) is None:
            return None
        refined = (forecast.refined.get(prefix[:end]) for end in range(len(prefix), -1, -1))
        return next(filter(None, refined), forecast)

    def is_ready(self, before: str, prefix: str) -> bool:
        if (forecast := self._forecasts.get(context_of(before))) is None:
            return False
        if prefix in forecast.refined:
            return True
        return not doubtful_stems(forecast, self._opened[1], prefix) and (
            self.cached(before, prefix) is forecast
        )

    def forecast(self, ngrams: NgramLayer, history: History, before: str, prefix: str) -> Forecast:
        context = context_of(before)
        with self._lock:
            forecast = self._forecasts.get(context) or self._forecast(ngrams, history, context)
            others = [(text, kept) for text, kept in self._forecasts.items() if text != context]
            self._forecasts = dict([*others[1 - KEPT_FORECASTS :], (context, forecast)])
            if prefix not in forecast.refined:
                found = spelled_out(forecast, self._opened[1], prefix, self._next_tokens)
                forecast.refined[prefix] = replace(forecast, extra=forecast.extra | found, refined={})
            return forecast.refined[prefix]

    def _forecast(self, ngrams: NgramLayer, history: History, context: str) -> Forecast:
        """Each token's probability is shared among the words that begin with it, as the n-grams rate them."""
        decoder, pieces, _ = self._opened
        lexicon, text = self.lexicon, context.rstrip(" ")
        is_spaced = bool(text) and text[-1] != "\n" and (text != context or needs_space(text))
        tokens = tokens_before_word(decoder, "\n" + text)
        next_tokens = self._next_tokens(tokens)

        counted, spaced = _counted_distribution(ngrams, history), int(is_spaced)
        first_tokens = lexicon.first_tokens[spaced]
        unseen = np.float32(UNSEEN_CLAIM * ngrams.unknown(history) + 1e-12)
        claims = lexicon.claims[spaced] * (counted[lexicon.counted_ids] + unseen * lexicon.is_whole[spaced])
        totals = np.bincount(first_tokens.ravel(), claims.ravel(), len(next_tokens))

        written = [(token.word, text[token.start : token.end]) for token in scan(text) if token.word]
        spellings = dict(written)
        uses = Counter(word for word, _ in written if not self._is_one_token(word))
        starts = {word: self._first_token(" " * is_spaced + spellings[word]) for word in uses}
        for word, token in starts.items():
            totals[token] += RECENT_CLAIM * uses[word]

        # The n-grams say whether the sentence ends, and the model which word comes if it does not.
        word_share = float(next_tokens @ pieces.starts_word[spaced])
        scale = (1 - float(counted[BOUNDARY])) / max(float(next_tokens @ (totals > 0)), 1e-9)
        per_claim = (scale * next_tokens / np.maximum(totals, 1e-20)).astype(np.float32)
        chances = (claims * per_claim[first_tokens]).sum(axis=0)
        extra = {}
        for word, token in starts.items():
            id = lexicon.vocabulary.id(word)
            chance = RECENT_CLAIM * uses[word] * per_claim[token] + (0 if id == UNKNOWN else chances[id])
            extra[word] = Spelled(spellings[word], float(chance))
        recent = [word for word, _ in written[-weighing.JUDGED_WORDS :] if word.isalpha()]
        split_words = sum(not self._is_one_token(word) for word in recent)
        evidence = weighing.model_evidence(float(chances.max(initial=0)), len(written), split_words)
        counted_best = weighing.USUAL_COUNTS_BEST if history == NO_HISTORY else float(counted[1:].max())
        against_corpus = evidence + weighing.corpus_evidence(counted_best, recent, ngrams.vocabulary)
        return Forecast(
            lexicon=lexicon,
            context=tokens,
            is_spaced=is_spaced,
            next_tokens=next_tokens,
            per_claim=per_claim,
            chances=chances,
            scale=scale,
            word_share=word_share,
            end_share=float(next_tokens @ pieces.ends_sentence),
            weight=weighing.shifted(self.meta["chosen"]["weight"], against_corpus),
            usual_weight=weighing.shifted(weighing.USUAL_WEIGHT, evidence),
            written=spellings.keys(),
            extra=extra,
        )
