"""What `show`, `ngrams`, `cloud`, `trend`, `collocates` and `compare` return."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from wordshell.corpora.compute.arrays import Array, best
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UsageError, UserError
from wordshell.corpora.selecting.periods import periods_of
from wordshell.corpora.selecting.selection import Selection, two_sides
from wordshell.corpora.text.tokenizer import fold, words
from wordshell.corpora.wording import not_in
from wordshell.models.counts.aliased import AliasedWords
from wordshell.models.counts.collocates import Collocate, collocates_of
from wordshell.models.counts.concordance import Use, in_context, spans_in, uses_by_document, written_exactly
from wordshell.models.counts.distinctions import distinctions
from wordshell.models.counts.frequencies import unequal_lengths
from wordshell.models.counts.links import links_in_context, links_with, looks_like_a_link
from wordshell.models.counts.lookups import lookalikes, not_found
from wordshell.models.counts.ngrams import count_ngrams
from wordshell.models.dominance import dominated, main_source
from wordshell.models.reading.ids import document_ids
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
    match: str  # the first in the document
    id: str
    time: str | None
    chat: str | None


@dataclass(frozen=True)
class UseCount:
    count: int


@dataclass(frozen=True)
class HitCount(UseCount):
    documents: int


@dataclass(frozen=True, kw_only=True)
class Hits(Result[Hit, HitCount]):
    uses: list[Use]  # each row's match in its context


def _words_and_links(selection: Selection, phrases: str, exact: bool) -> tuple[Array, Array, Array]:
    """The positions and lengths of the uses as words, and those in links as `links_with` gives them."""
    corpus, alternatives = selection.corpus, phrases.split("|")
    worded = "|".join(one for one in alternatives if words(one) or not looks_like_a_link(one))
    positions, lengths = spans_in(selection, worded) if worded or not phrases else np.zeros((2, 0), int)
    linked = [one for one in alternatives if looks_like_a_link(one) or not len(positions)]
    links = np.concatenate([np.zeros((0, 3), int), *(links_with(selection, one) for one in linked)])
    if exact:
        is_exact = written_exactly(corpus, worded, positions, lengths)
        positions, lengths = positions[is_exact], lengths[is_exact]
        links = links[np.array([use.match in phrases for use in links_in_context(corpus, links)], bool)]
    return positions, lengths, links


def _hit(corpus: Corpus, use: Use, id: str) -> Hit:
    texts, document = corpus.documents.texts, use.document
    is_short = texts.offsets[document + 1] - texts.offsets[document] <= WHOLE_TEXT_BYTES
    return Hit(
        corpus.date_of(document),
        corpus.author_of(document),
        texts[document] if is_short else use.before + use.match + use.after,
        use.match,
        id,
        corpus.time_of(document),
        corpus.columns["chat"][document] if "chat" in corpus.columns else None,
    )


def show(selection: Selection, phrase: str, top: int, newest: bool, exact: bool = False) -> Hits:
    """A row for each post, at its first use. A long document has one for each use, in its context."""
    corpus = selection.corpus
    positions, lengths, links = _words_and_links(selection, phrase, exact)
    documents = np.concatenate([corpus.documents_at(positions), links[:, 0]])
    order = np.argsort(documents, kind="stable")
    offsets, is_first = corpus.documents.texts.offsets, np.diff(documents[order], prepend=-1) > 0
    order = order[is_first | (offsets[documents + 1] - offsets[documents] > WHOLE_TEXT_BYTES)[order]]
    if newest:  # Undated documents stay last.
        dated = int(np.count_nonzero(documents[order] < corpus.dated)) or len(order)
        order = np.concatenate([order[:dated][::-1], order[dated:]])
    shown = order[:top]
    is_word = shown < len(positions)
    as_words = iter(in_context(corpus, positions[shown[is_word]], lengths[shown[is_word]]))
    as_links = iter(links_in_context(corpus, links[shown[~is_word] - len(positions)]))
    uses = [next(as_words if word else as_links) for word in is_word]
    warnings: list[Caveat] = [Truncated("uses", top, len(order))] if len(order) > top else []
    if not uses:
        warnings.append(not_found(selection, phrase))
    elif len(positions) and not exact:
        warnings += lookalikes(corpus, phrase)
    rows = list(map(_hit, repeat(corpus), uses, document_ids(corpus, documents[shown])))
    size = HitCount(len(documents), int(is_first.sum()))
    return Hits(rows, size, warnings=warnings, selection=selection.text, uses=uses)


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
    rows = [Ngram(found.words.spelling_of(ids), count) for ids, count in found.top]
    coverage = Coverage(found.total, found.distinct, found.cover_50, found.cover_90)
    return CommonNgrams(rows, coverage, selection=selection.text)


@dataclass(frozen=True)
class WordCount:
    word: str
    count: int


@dataclass(frozen=True, kw_only=True)
class CommonWords(Result[WordCount, None]):
    documents: int


def cloud(selection: Selection, top: int) -> CommonWords:
    found = count_ngrams(selection, 1, True, top)
    rows = [WordCount(found.words.spelling(id), count) for [id], count in found.top]
    return CommonWords(rows, None, selection=selection.text, documents=int(selection.mask.sum()))


@dataclass(frozen=True)
class Rate:
    period: str
    phrase: str
    count: int
    per_million: float  # NaN in a period without text


@dataclass(frozen=True)
class DocumentRate(Rate):
    documents: int  # that use the phrase
    share: float  # of the period's documents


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
class Trend(Result[Rate | DocumentRate, Courses]):
    step: str
    starts: Array  # of the periods, as datetime64
    rates: dict[str, Array]  # by phrase: uses per million words, or the percentage of documents
    per: str


def _peak(counts: Array, sizes: Array) -> int:
    """Rates are pulled towards the overall one, so that a period with next to no text cannot win."""
    prior = PRIOR_PERIODS * sizes[sizes > 0].mean()
    pulled = (counts + prior * counts.sum() / sizes.sum()) / (sizes + prior)
    return int(np.where(counts > 0, pulled, 0).argmax())


def trend(selection: Selection, phrases: Sequence[str], by: str | None, per: str = "words") -> Trend:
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
        own = list(map(Rate, labels, repeat(phrase), counts.tolist(), rates[phrase].tolist()))
        measured, bases = counts, sizes
        if per == "documents":
            uses = np.minimum(uses, 1)
            measured, bases = periods.totals(uses).astype(int), periods.totals(selection.mask)
            shares = measured / np.where(bases > 0, bases, np.nan)
            rates[phrase] = 100 * shares
            own = [
                DocumentRate(**vars(rate), documents=documents, share=share)
                for rate, documents, share in zip(own, measured.tolist(), shares.tolist(), strict=True)
            ]
        rows += own
        if counts.any():
            first, peak = corpus.date_of(int((uses > 0).argmax())), _peak(measured, bases)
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
        per=per,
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
    aliased = AliasedWords(corpus)
    counts = [aliased.counts(side.mask) for side in sides]
    picking = sides[0].picking_words | sides[1].picking_words
    picking_aliases = [
        any(picking.issuperset(words(one)) for one in corpus.naming.synonyms(name)) for name in aliased.names
    ]
    is_picking = aliased.flags(corpus.vocabulary.flags(picking), picking_aliases)
    allowed = ~(aliased.is_ignored if stop_words else aliased.is_stop_word) & ~is_picking
    scores = distinctions(aliased, [side.mask for side in sides], counts, allowed, top)
    rows = []
    sources: dict[str, Source | None] = {}
    scope = sides[0].mask | sides[1].mask
    for side, own, leaning in zip(sides, counts, (scores, -scores), strict=True):
        for id in best(np.where((leaning > 0) & (own > 0), leaning, -np.inf), top).tolist():
            word = aliased.spelling(id)
            rows.append(Distinction(side.name, word, float(leaning[id]), int(own[id])))
            documents, uses = np.unique(aliased.documents_of_uses(id), return_counts=True)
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
