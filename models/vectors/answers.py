"""What `similar`, `similarity`, `map`, `drift` and `evaluate vectors` return."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import cast

from wordshell.corpora.errors import UsageError, UserError
from wordshell.corpora.selecting.periods import periods_of
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import as_one_item
from wordshell.corpora.text.tokenizer import fold
from wordshell.corpora.wording import counted, not_in
from wordshell.models.metadata import model_meta
from wordshell.models.opened import OpenCorpus, OpenStore
from wordshell.models.options import Expression, expression_text
from wordshell.models.registry import VECTORS
from wordshell.models.results import Result
from wordshell.models.vectors.drift import LEAST_USES, PeriodNeighbours, neighbours_by_period
from wordshell.models.vectors.maps import axis_map, cosine_table, free_map, is_clear_axis
from wordshell.models.vectors.settings import VectorMeta
from wordshell.models.vectors.space import RELIABLE_COUNT, UnknownWord, Vectors
from wordshell.models.warnings import (
    Caveat,
    FewUses,
    FittedBeforeAdd,
    NoVector,
    PeriodsSkipped,
    SharedVector,
    SmallCorpus,
    WordsAddedUp,
)

SMALL_CORPUS = 200_000
DRIFT_PERIODS = 20


def _why_unknown(corpora: OpenStore, opened: OpenCorpus, vectors: Vectors, word: str) -> str:
    if (corpus := vectors.corpus) and word in corpus.vocabulary:
        uses, meta = (
            int(corpus.vocabulary.counts[corpus.vocabulary.id(word)]),
            cast(VectorMeta, vectors.bundle.meta),
        )
        seen = counted(uses, "time")
        if "unseen" in meta and uses >= meta["chosen"]["min_count"] and word not in vectors.vocabulary:
            return f"'{word}' is seen {seen}, but is too new for a vector. `train` gives it one."
        return f"'{word}' is seen {seen}, too rare for a vector: `show` it or lower `--min-count`."
    message = not_in(word, opened.name, "", vectors.vocabulary.spelled_like(word))
    for other in corpora:
        with suppress(UserError):
            if other is not opened and (theirs := other.ready_model(VECTORS)) and word in theirs.vocabulary:
                return f"{message} It is in {other.name}: `use {other.name}`."
    return message


@contextmanager
def asking(corpora: OpenStore, name: str) -> Iterator[Vectors]:
    """A corpus's vectors, with advice about any word that they lack."""
    opened = corpora.existing(name)
    vectors = opened.model(VECTORS)
    try:
        yield vectors
    except UnknownWord as unknown:
        raise UserError(_why_unknown(corpora, opened, vectors, unknown.word)) from None


def _warnings(vectors: Vectors, terms: Sequence[str]) -> list[Caveat]:
    warnings: list[Caveat] = [WordsAddedUp(term) for term in terms if len(vectors.entries(term)) > 1]
    for term in terms:
        if fold(term).endswith("'s") and not vectors.label(term).endswith("'s"):
            warnings.append(SharedVector(term, vectors.label(term)))
    counts = {term: vectors.count(term) for term in terms}
    if rare := {term: count for term, count in counts.items() if 0 < count < RELIABLE_COUNT}:
        warnings.append(FewUses(rare))
    elif vectors.corpus and vectors.corpus.words < SMALL_CORPUS:
        warnings.append(SmallCorpus(vectors.corpus.words))
    if unseen := model_meta(vectors.bundle).get("unseen"):
        warnings.append(FittedBeforeAdd("vectors", unseen["documents"]))
    return warnings


@dataclass(frozen=True)
class SimilarWord:
    query: str
    word: str
    similarity: float
    count: int | None  # None in imported vectors
    corpus: str


@dataclass(frozen=True, kw_only=True)
class SimilarWords(Result[SimilarWord, None]):
    queries: list[str]


def _both_ways(queries: list[Expression]) -> list[Expression]:
    if [sign for sign, _ in queries[0]] != [1, -1]:
        raise UsageError("--both turns A - B round, so it needs two words with a minus between them.")
    (_, left), (_, right) = queries[0]
    return [*queries, [(1, right), (-1, left)]]


def similar(
    corpora: OpenStore, names: Sequence[str], queries: list[Expression], top: int, both: bool, raw: bool
) -> SimilarWords:
    if not queries:
        raise UsageError("similar needs a word.")
    queries = _both_ways(queries) if both else queries
    rows: list[SimilarWord] = []
    warnings: list[Caveat] = []
    answered: list[str] = []
    for name in names:
        with asking(corpora, name) as vectors:
            unknown: list[UnknownWord] = []
            known_terms: list[str] = []
            for terms in queries:
                try:
                    nearest = vectors.nearest(terms, top, raw)
                except UnknownWord as error:
                    unknown.append(error)
                    continue
                answered.append(expression_text(terms))
                known_terms += [term for _, term in terms]
                rows += [
                    SimilarWord(answered[-1], near.word, near.similarity, near.count, name)
                    for near in nearest
                ]
            if not known_terms:
                raise unknown[0]
            warnings += [
                NoVector(error.word, _why_unknown(corpora, corpora[name], vectors, error.word))
                for error in unknown
            ]
            warnings += _warnings(vectors, known_terms)
    return SimilarWords(
        rows, None, warnings=warnings, corpus=",".join(names), queries=list(dict.fromkeys(answered))
    )


@dataclass(frozen=True)
class Cosine:
    a: str
    b: str
    similarity: float


@dataclass(frozen=True, kw_only=True)
class Cosines(Result[Cosine, None]):
    labels: list[str]
    matrix: list[list[float]]


def similarity(corpora: OpenStore, name: str, words: Sequence[str]) -> Cosines:
    if len(words) < 2:
        raise UsageError("similarity needs two words or more. For one word's neighbours, use `similar`.")
    with asking(corpora, name) as vectors:
        matrix, labels = cosine_table(vectors, words).tolist(), list(map(vectors.label, words))
    rows = [Cosine(labels[a], labels[b], matrix[a][b]) for a, b in combinations(range(len(words)), 2)]
    return Cosines(rows, None, warnings=_warnings(vectors, words), labels=labels, matrix=matrix)


@dataclass(frozen=True)
class Place:
    word: str
    x: float
    y: float
    count: int | None  # None in imported vectors


@dataclass(frozen=True)
class ClearAxes:
    """Whether each axis tells the words apart better than chance. None for a map without axes."""

    x_clear: bool | None
    y_clear: bool | None


@dataclass(frozen=True, kw_only=True)
class WordMap(Result[Place, ClearAxes]):
    x_axis: str  # empty for a map without axes
    y_axis: str


def word_map(
    corpora: OpenStore, name: str, words: Sequence[str], x: Expression, y: Expression, top: int
) -> WordMap:
    if bool(x) != bool(y):
        raise UsageError("Give both --x and --y, or neither.")
    if not words:
        raise UsageError("map needs a word.")
    with asking(corpora, name) as vectors:
        near = vectors.nearest([(1, words[0])], top) if len(words) == 1 else []
        placed = [*words, *(neighbour.word for neighbour in near)]
        places = axis_map(vectors, placed, x, y) if x else free_map(vectors, placed)
        rows = [
            Place(vectors.label(word), across, up, vectors.count(word) or None)
            for word, (across, up) in zip(placed, places.tolist(), strict=True)
        ]
        clear = ClearAxes(*(is_clear_axis(vectors, placed, axis) if axis else None for axis in (x, y)))
    terms = [*words, *(term for _, term in [*x, *y])]
    return WordMap(
        rows, clear, warnings=_warnings(vectors, terms), x_axis=expression_text(x), y_axis=expression_text(y)
    )


@dataclass(frozen=True)
class DriftSummary:
    skipped: list[str]
    changed: list[str]  # the periods that clearly differ from the rest


@dataclass(frozen=True, kw_only=True)
class Drift(Result[PeriodNeighbours, DriftSummary]):
    word: str
    step: str


def drift(corpora: OpenStore, selection: Selection, word: str, by: str | None, top: int) -> Drift:
    periods = periods_of(selection, by, DRIFT_PERIODS)
    with asking(corpora, selection.corpus.name) as vectors:
        found = neighbours_by_period(vectors, selection, word, periods, top)
    if not (rows := [period for period in found if period.top_words]):
        raise UserError(
            f"'{word}' is used under {LEAST_USES} times in every {periods.step}. Try `show "
            f"{as_one_item(word)}`."
        )
    skipped = [period.period for period in found if not period.top_words]
    return Drift(
        rows,
        DriftSummary(skipped, [row.period for row in rows if row.changed]),
        warnings=[PeriodsSkipped(skipped)] if skipped else [],
        selection=selection.text,
        word=vectors.label(word),
        step=periods.step,
    )


@dataclass(frozen=True)
class SetScore:
    set: str
    measure: str
    score: float
    covered: float  # the share of the set whose words all have vectors
    questions: int


class VectorScores(Result[SetScore, None]):
    pass


def evaluate(opened: OpenCorpus, paths: Sequence[Path]) -> VectorScores:
    from wordshell.models.vectors import evaluation

    if not paths:
        raise UsageError("evaluate vectors needs FILE...: word pairs with ratings, or analogies.")
    vectors = opened.model(VECTORS)
    return VectorScores(
        [SetScore(path.stem, **vars(evaluation.evaluate(vectors, path))) for path in paths], None
    )
