"""Scoring a predictor on text. Every word counts, unknown ones as misses, and nothing is learned."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.text.tokenizer import scan, sentences, spans
from wordshell.models.predictor.layers import History
from wordshell.models.predictor.suggestions.reading import HISTORY_WORDS
from wordshell.models.predictor.suggestions.suggesting import Predictor
from wordshell.models.topics.settings import BUILT_IN

SHOWN = 3
PASSAGE_WORDS = 200
DISTINCTIVE_LENGTH = 7  # a sentence this long is not in two texts by chance
Offer = Callable[[str, set[str]], Sequence[str]]


@dataclass(frozen=True)
class Evaluation:
    words: int
    top1: float
    top3: float
    keystrokes_saved: float
    perplexity: float
    unknown: float
    median_ms: float
    p99_ms: float
    trained_on: bool = False  # much of the test text is in the corpus
    model: str = BUILT_IN  # the language model that took part


def type_word(word: str, offer: Offer, seconds: list[float]) -> tuple[int, int]:
    """Keys pressed for a word and its space, and its rank before the first of them (SHOWN for a miss).

    One key accepts a suggestion and types the space. `offer(prefix, passed_over)` gives the suggestions.
    """
    passed_over, rank = set[str](), SHOWN
    for typed in range(len(word)):
        started = time.perf_counter()
        offered = offer(word[:typed], passed_over)
        seconds.append(time.perf_counter() - started)
        if word in offered:
            return typed + 1, rank if typed else offered.index(word)
        passed_over.update(offered)
    return len(word) + 1, rank


def evaluate(predictor: Predictor, texts: Iterable[str]) -> Evaluation:
    """Perplexity counts each sentence's end, and each unknown word at the probability of `<unk>`."""
    ranks = list[int]()
    chances = list[float]()
    seconds = list[float]()
    keys = characters = unknown = 0

    def offer(history: History, before: str, prefix: str, passed_over: set[str]) -> list[str]:
        forecast = predictor.forecast(history, before, prefix)
        return [word for word, _ in predictor.ranked(history, prefix, SHOWN, passed_over, forecast)]

    for text in texts:
        as_written: History = ("",)  # Perplexity is of the words alone: no typos forgiven, no pauses seen.
        starts = [*(token.start for token in scan(text)), len(text)]
        for (history, word), start in zip(predictor.reader.histories(text), starts, strict=True):
            before, forecast = text[:start] if predictor.pretrained else "", None
            if word:
                pressed, rank = type_word(word, partial(offer, history, before), seconds)
                keys, characters = keys + pressed, characters + len(word) + 1
                ranks.append(rank)
                forecast = predictor.forecast(history, before, "")
            if word or as_written[-1]:
                chance = float(predictor.probabilities(as_written, [word], forecast)[0])
                chances.append(
                    chance
                    or predictor.unknown(as_written)
                    * (1 - (predictor.shares(history, forecast)[-1] if forecast else 0))
                )
                unknown += not chance
                as_written = (*as_written, word)[-HISTORY_WORDS:]
    if not ranks:
        raise UserError("There are no words to test on.")
    median, slowest = np.percentile(seconds, [50, 99]) * 1000
    top1, top3 = (float(np.mean(np.array(ranks) < count)) for count in (1, SHOWN))
    perplexity = float(np.exp(-np.log(np.maximum(chances, 1e-30)).mean()))
    return Evaluation(
        len(ranks),
        top1,
        top3,
        1 - keys / characters,
        perplexity,
        unknown / len(ranks),
        median,
        slowest,
        model=predictor.language_model or BUILT_IN,
    )


def sampled(texts: list[str], most_words: int) -> tuple[list[str], int]:
    """One in so many passages of texts that are too long to test whole, and that number."""
    written = [[start for start, end in spans(text) if end > start] for text in texts]
    if (step := sum(map(len, written)) // most_words + 1) == 1:
        return texts, 1
    passages = [
        text[start:end]
        for text, starts in zip(texts, written, strict=True)
        for start, end in pairwise([*starts[::PASSAGE_WORDS], len(text)])
    ]
    return passages[::step], step


def share_in_corpus(corpus: Corpus, texts: Sequence[str], least: int = 1) -> float:
    """The share of a sample of the texts' sentences that the corpus has at least `least` times."""
    sample = [sentence for text in texts[:: len(texts) // 200 + 1] for sentence in sentences(text)[:5]]
    sample = [sentence for sentence in sample if len(sentence) >= DISTINCTIVE_LENGTH] or sample
    return float(
        np.mean([len(corpus.positions.find(corpus.vocabulary.ids(s).tolist())) >= least for s in sample] or 0)
    )
