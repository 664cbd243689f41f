"""What `show`, `ngrams`, `cloud`, `trend`, `collocates` and `compare` return."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.errors import UsageError, UserError
from wordshell.corpora.selecting.periods import periods_of
from wordshell.corpora.selecting.selection import Selection, two_sides
from wordshell.corpora.text.tokenizer import fold, words
from wordshell.corpora.wording import not_in
from wordshell.models.counts.collocates import Collocate, collocates_of
from wordshell.models.counts.concordance import Use, in_context, uses_by_document, uses_in
from wordshell.models.counts.distinctions import distinctions, documents_of_uses
from wordshell.models.counts.frequencies import unequal_lengths, word_counts
from wordshell.models.counts.links import links_in_context, links_with, looks_like_a_link
from wordshell.models.counts.lookups import lookalikes, not_found
from wordshell.models.counts.ngrams import count_ngrams
from wordshell.models.dominance import dominated, main_source
from wordshell.models.results import Result
from wordshell.models.warnings import Caveat, Source, Truncated

WHOLE_TEXT_BYTES = 2000  # A longer document is given as the words around the match.
TREND_PERIODS = 170
PRIOR_PERIODS = 0.25  # of the mean period's words; a judgement


@dataclass(frozen=True)
class Hit:
    date: str | None
    author: str | None
    text: str
    match: str


@dataclass(frozen=True)
class UseCount:
    count: int


@dataclass(frozen=True, kw_only=True)
class Hits(Result[Hit, UseCount]):
    uses: list[Use]  # each row's match in its context


def show(selection: Selection, phrase: str, top: int, newest: bool) -> Hits:
    corpus, texts = selection.corpus, selection.corpus.documents.texts
    is_link = looks_like_a_link(phrase)
    positions, length = (np.zeros(0, int), 0) if is_link and not words(phrase) else uses_in(selection, phrase)
    links = links_with(selection, phrase) if is_link or not len(positions) else np.zeros((0, 3), int)
    documents = np.concatenate([corpus.documents_at(positions), links[:, 0]])
    order = np.argsort(documents, kind="stable")
    if newest:  # Undated documents stay last.
        dated = int(np.count_nonzero(documents < corpus.dated)) or len(order)
        order = np.concatenate([order[:dated][::-1], order[dated:]])
    shown = order[:top]
    is_word = shown < len(positions)
    as_words = iter(in_context(corpus, positions[shown[is_word]], length))
    as_links = iter(links_in_context(corpus, links[shown[~is_word] - len(positions)]))
    uses = [next(as_words if word else as_links) for word in is_word]
    rows = []
    for use in uses:
        is_short = texts.offsets[use.document + 1] - texts.offsets[use.document] <= WHOLE_TEXT_BYTES
        text = texts[use.document] if is_short else use.before + use.match + use.after
        rows.append(Hit(corpus.date_of(use.document), corpus.author_of(use.document), text, use.match))
    warnings: list[Caveat] = [Truncated("uses", top, len(order))] if len(order) > top else []
    if not rows:
        warnings.append(not_found(selection, phrase))
    elif len(positions):
        warnings += lookalikes(corpus, phrase)
    return Hits(rows, UseCount(len(order)), warnings=warnings, selection=selection.text, uses=uses)


@dataclass(frozen=True)
class Ngram:
    ngram: str
    count: int


@dataclass(frozen=True)
class Coverage:
    total: int
    distinct: int
    cover_50: int  # how many of the commonest make up half of all uses
    cover_90: int


class CommonNgrams(Result[Ngram, Coverage]):
    pass


def ngrams(selection: Selection, n: int, top: int, content: bool, starting: str) -> CommonNgrams:
    if starting and n > 1:
        raise UsageError("--starting lists single words, so it goes with `ngrams 1`.")
    found = count_ngrams(selection, n, content, top, fold(starting))
    rows = [Ngram(selection.corpus.spelling_of(ids), count) for ids, count in found.top]
    coverage = Coverage(found.total, found.distinct, found.cover_50, found.cover_90)
    return CommonNgrams(rows, coverage, selection=selection.text)


@dataclass(frozen=True)
class WordCount:
    word: str
    count: int


class CommonWords(Result[WordCount, None]):
    pass


def cloud(selection: Selection, top: int) -> CommonWords:
    spellings = selection.corpus.vocabulary.spellings
    rows = [WordCount(spellings[id], count) for [id], count in count_ngrams(selection, 1, True, top).top]
    return CommonWords(rows, None, selection=selection.text)


@dataclass(frozen=True)
class Rate:
    period: str
    phrase: str
    count: int
    per_million: float  # NaN in a period without text


@dataclass(frozen=True)
class Course:
    count: int
    first: str | None
    peak: str
    undated: int  # further uses, which no period holds


@dataclass(frozen=True)
class Courses:
    phrases: dict[str, Course]
    documents: int  # selected and dated
    words: int


@dataclass(frozen=True, kw_only=True)
class Trend(Result[Rate, Courses]):
    step: str
    starts: Array  # of the periods, as datetime64
    rates: dict[str, Array]  # by phrase


def _peak(counts: Array, sizes: Array) -> int:
    """Rates are pulled towards the overall one, so that a period with next to no text cannot win."""
    prior = PRIOR_PERIODS * sizes[sizes > 0].mean()
    pulled = (counts + prior * counts.sum() / sizes.sum()) / (sizes + prior)
    return int(np.where(counts > 0, pulled, 0).argmax())


def trend(selection: Selection, phrases: Sequence[str], by: str | None) -> Trend:
    corpus, periods = selection.corpus, periods_of(selection, by, TREND_PERIODS)
    sizes, labels = periods.totals(corpus.lengths), periods.labels
    rows: list[Rate] = []
    warnings: list[Caveat] = []
    rates, courses, sources = {}, {}, {}
    for phrase in dict.fromkeys(phrases):
        selected = uses_by_document(corpus, phrase) * selection.mask
        uses = selected * (periods.of_document >= 0)
        counts = periods.totals(uses).astype(int)
        rates[phrase] = 1e6 * counts / np.where(sizes > 0, sizes, np.nan)
        rows += [
            Rate(period, phrase, count, rate)
            for period, count, rate in zip(labels, counts.tolist(), rates[phrase].tolist(), strict=True)
        ]
        if counts.any():
            first, peak = corpus.date_of(int((uses > 0).argmax())), _peak(counts, sizes)
            in_peak = periods.of_document == peak
            sources[phrase] = main_source(
                corpus, np.flatnonzero(in_peak), uses[in_peak], in_peak, selection.mask
            )
            courses[phrase] = Course(
                int(counts.sum()), first, labels[peak], int(selected[corpus.dated :].sum())
            )
        warnings += lookalikes(corpus, phrase) if counts.any() else [not_found(selection, phrase)]
    return Trend(
        rows,
        Courses(courses, int(np.count_nonzero(periods.of_document >= 0)), int(sizes.sum())),
        warnings=[*warnings, *dominated("peak", sources)],
        selection=selection.text,
        step=periods.step,
        starts=periods.starts,
        rates=rates,
    )


class Collocates(Result[Collocate, UseCount]):
    pass


def collocates(selection: Selection, phrase: str, top: int, content: bool) -> Collocates:
    found, uses = collocates_of(selection, phrase, content, top)
    if not uses:
        raise UserError(not_in(**vars(not_found(selection, phrase))))
    return Collocates(found, UseCount(uses), selection=selection.text)


@dataclass(frozen=True)
class Distinction:
    side: str
    word: str
    score: float
    count: int


@dataclass(frozen=True, kw_only=True)
class Comparison(Result[Distinction, None]):
    sides: tuple[str, str]
    documents: list[int]  # on each side


def compare(within: Selection, texts: Sequence[str], top: int, stop_words: bool) -> Comparison:
    corpus, sides = within.corpus, two_sides(within, *texts)
    counts = [word_counts(corpus, side.mask) for side in sides]
    is_picking = corpus.vocabulary.flags(sides[0].picking_words | sides[1].picking_words)
    allowed = (stop_words | ~corpus.is_stop_word) & ~is_picking
    scores = distinctions(corpus, [side.mask for side in sides], counts, allowed, top)
    rows = []
    sources: dict[str, Source | None] = {}
    scope = sides[0].mask | sides[1].mask
    for side, own, leaning in zip(sides, counts, (scores, -scores), strict=True):
        for id in best(np.where((leaning > 0) & (own > 0), leaning, -np.inf), top).tolist():
            word = corpus.vocabulary.spellings[id]
            rows.append(Distinction(side.name, word, float(leaning[id]), int(own[id])))
            documents, uses = np.unique(documents_of_uses(corpus, id), return_counts=True)
            sources[word] = main_source(corpus, documents, uses * side.mask[documents], side.mask, scope)
    warnings: list[Caveat] = [
        *unequal_lengths(corpus, sides[0].mask, sides[1].mask),
        *dominated("word", sources),
    ]
    return Comparison(
        rows,
        None,
        warnings=warnings,
        selection=within.text,
        sides=(sides[0].name, sides[1].name),
        documents=[int(side.mask.sum()) for side in sides],
    )
