"""One corpus, or a selection of it, with a method for each of the shell's commands."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Concatenate, TypeVar, cast

from wordshell.corpora.ingest.paths import find_paths
from wordshell.corpora.options import SEED, Option, choice, decimal, flag, lower_case, whole
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import Terms, looks_like_selection, parse_terms, terms_text, unquoted
from wordshell.models import late
from wordshell.models.building.planning import Sources
from wordshell.models.building.request import BuildLog, OnProgress
from wordshell.models.opened import OpenCorpus
from wordshell.models.options import (
    DEFAULT_LEXICON,
    Arguments,
    By,
    Clusters,
    Content,
    Expression,
    FilePath,
    Force,
    In,
    LexiconName,
    ModelName,
    Name,
    Only,
    Reset,
    Top,
    TopicRange,
    With,
    checked,
    expression_of,
)
from wordshell.models.registry import VECTORS
from wordshell.models.results import Result
from wordshell.models.warnings import NotBuilt

if TYPE_CHECKING:
    from wordshell.models.library import Library
    from wordshell.models.predictor.suggestions.suggesting import Predictor

Answer = TypeVar("Answer", bound=Result[Any, Any])


def question(
    method: Callable[Concatenate["Dataset", Arguments], Answer],
) -> Callable[Concatenate["Dataset", Arguments], Answer]:
    """Check the options, and say on the result which corpus answered and whether it ignored the selection."""
    checked_method = checked(method)

    @wraps(method)
    def ask(self: "Dataset", /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        found = checked_method(self, *arguments, **keywords)
        ignored = "" if found.selection else terms_text(self.terms)
        return replace(found, corpus=found.corpus or self.name, ignored_selection=ignored)

    return ask


@dataclass(frozen=True)
class Dataset:
    """A method has its command's name, and a keyword its option's: `in_` is --in, and `name` is --as."""

    library: "Library" = field(repr=False)
    name: str
    terms: Terms = ()

    @property
    def opened(self) -> OpenCorpus:
        """The stored arrays and models beneath the answers."""
        return self.library.opened[self.name]

    def select(self, selection: str) -> "Dataset":
        """Only these documents. It answers what its corpus does."""
        return replace(self, terms=self.terms + parse_terms(selection))

    def _selected(self, *selections: str) -> Selection:
        terms = self.terms + tuple(term for selection in selections for term in parse_terms(selection))
        return Selection(self.opened.corpus(), terms).require_text()

    # Building

    @checked
    def train(
        self,
        *,
        name: Name = None,
        in_: Annotated[
            str, Option("SELECTION", "With --as: copy only these documents", kind="selection")
        ] = "",
        only: Only = None,
        reset: Reset = False,
        force: Force = False,
        progress: OnProgress = None,
        **options: Any,
    ) -> "late.training.Training":
        """Build the models that are missing or have new settings. With `name`, on a copy of the selection."""
        copied = terms_text(self.select(in_).terms)
        request = self.library.plan.train(
            self.name, name=name, in_=copied, only=only, reset=reset, force=force, **options
        )
        return late.training.training_result(request, self.library.build(request, progress))

    def add(self, sources: Sources, *, progress: OnProgress = None, **options: Any) -> "late.info.Info":
        """Read more text, skipping what the corpus has, and rebuild its models."""
        log = self.library.build(self.library.plan.add(self.name, sources, **options), progress)
        return self.after_adding(log)

    def after_adding(self, log: BuildLog) -> "late.info.Info":
        """What `add` returns, for a build that ran elsewhere."""
        found = late.info.info(self.opened, (), log.added.documents if log.added else 0)
        return replace(
            found, corpus=self.name, warnings=[NotBuilt(*refusal) for refusal in log.refused.items()]
        )

    @question
    def sweep(
        self, /, span: TopicRange = None, *, progress: OnProgress = None, **resources: Any
    ) -> "late.topics.SweepCurves":
        """Fit many numbers of topics, and give the curves that choose between them."""
        if request := self.library.plan.sweep(self.name, cast(tuple[int, int] | None, span), **resources):
            late.training.training_result(request, self.library.build(request, progress))
        return late.topics.sweep(self.opened)

    # The corpus

    @question
    def info(self, selection: str = "", *, in_: In = "") -> "late.info.Info":
        """Size, dates, authors, languages, skipped records and models."""
        return late.info.info(self.opened, self.select(in_).select(selection).terms)

    @question
    def where(self, selection: str = "") -> "late.info.Selected":
        """How many documents a selection picks. `select` gives them to ask about."""
        return late.info.selected(self._selected(selection))

    # Words

    @question
    def show(
        self,
        phrase: str,
        *,
        top: Annotated[int, Option("N", "How many (default 20; 10,000 with --save)", whole(1, 10**7))] = 20,
        newest: Annotated[bool, flag("The newest first")] = False,
        in_: In = "",
    ) -> "late.counts.Hits":
        """The uses of a word or phrase in the original text, oldest first."""
        return late.counts.show(self._selected(in_), phrase, top, newest)

    @question
    def ngrams(
        self,
        n: Annotated[int, Option("N", "", whole(1, 5))] = 1,
        *,
        top: Top = 15,
        content: Content = False,
        starting: Annotated[str, Option("TEXT", "Only words that start with this, such as # or @")] = "",
        in_: In = "",
    ) -> "late.counts.CommonNgrams":
        """The commonest words, or runs of `n` words."""
        return late.counts.ngrams(self._selected(in_), n, top, content, starting)

    @question
    def cloud(self, selection: str = "", *, top: Top = 70, in_: In = "") -> "late.counts.CommonWords":
        """The commonest words, without stop words."""
        return late.counts.cloud(self._selected(in_, selection), top)

    @question
    def trend(self, *phrases: str, by: By = None, in_: In = "") -> "late.counts.Trend":
        """Uses per million words, period by period."""
        return late.counts.trend(self._selected(in_), phrases, by)

    @question
    def collocates(
        self, word: str, *, top: Top = 15, content: Content = False, in_: In = ""
    ) -> "late.counts.Collocates":
        """The words found near a word or phrase more than chance would have it."""
        return late.counts.collocates(self._selected(in_), word, top, content)

    @question
    def compare(
        self,
        *sides: str,
        top: Top = 12,
        stop_words: Annotated[bool, flag("List stop words too, which show style more than subject")] = False,
        in_: In = "",
    ) -> "late.counts.Comparison":
        """The words that set two selections apart, or one from the rest."""
        return late.counts.compare(self._selected(in_), sides, top, stop_words)

    # Vectors

    @question
    def similar(
        self,
        *queries: str | Expression,
        top: Top = 10,
        corpora: Annotated[str, Option("A,B", "Ask these corpora, side by side", kind="corpus")] = "",
        both: Annotated[bool, flag("Show B - A beside A - B")] = False,
        raw: Annotated[
            bool, flag("The textbook result: unnormalised rows, every word, operands too")
        ] = False,
    ) -> "late.vectors.SimilarWords":
        """The nearest words to each word, phrase, or expression such as `king - man + woman`."""
        names = [name.strip().lower() for name in corpora.split(",") if name] or [self.name]
        return late.vectors.similar(
            self.library.opened, names, list(map(expression_of, queries)), top, both, raw
        )

    @question
    def similarity(self, *words: str) -> "late.vectors.Cosines":
        """The cosine between each pair of words."""
        return late.vectors.similarity(self.library.opened, self.name, words)

    @question
    def map(
        self,
        *words: str,
        x: Annotated[
            str | Expression | None,
            Option("EXPR", "Place by closeness to this, across", expression_of, "expression"),
        ] = None,
        y: Annotated[
            str | Expression | None,
            Option("EXPR", "Place by closeness to this, upwards", expression_of, "expression"),
        ] = None,
        top: Annotated[int, Option("N", "How many neighbours a single word brings", whole(1, 200))] = 15,
    ) -> "late.vectors.WordMap":
        """Words on a plane, or one word with its neighbours."""
        return late.vectors.word_map(
            self.library.opened, self.name, words, expression_of(x or []), expression_of(y or []), top
        )

    @question
    def drift(self, word: str, *, by: By = None, top: Top = 8, in_: In = "") -> "late.vectors.Drift":
        """A word's neighbours, period by period."""
        return late.vectors.drift(self.library.opened, self._selected(in_), word, by, top)

    @question
    def competitors(self, name: str, *, top: Top = 5) -> "late.competitors.Competitors":
        """Names of the same kind, such as rival firms, each with a sentence that lists both."""
        return late.competitors.competitors(self.opened.corpus(), name, top)

    # Topics

    @question
    def topics(
        self,
        selection: str = "",
        *,
        top: Top = 15,
        sort: Annotated[
            str, choice("First what sets a selection apart, or the largest", "distinctive", "share")
        ] = "distinctive",
        in_: In = "",
    ) -> "late.topics.TopicShares":
        """The topics that set the selection apart, and its main stories. With no selection, the largest."""
        return late.topics.topics(self.opened, self._selected(in_, selection), top, sort)

    @question
    def stories(self, selection: str = "", *, top: Top = 10, in_: In = "") -> "late.stories.Stories":
        """Bursts of words that belong together, each with its dates and a typical document."""
        selected = self._selected(in_, selection)
        selected.corpus.require_dates()
        return late.stories.stories(selected, top)

    @question
    def topic(
        self,
        number: Annotated[int, Option("N", "", whole(1, 10**6), "topic")],
        *,
        name: Annotated[str | None, Option("TEXT", 'Name it; "" takes the name away')] = None,
        by: By = None,
        top: Annotated[int, Option("N", "How many words to list", whole(1, 1000))] = 8,
        in_: In = "",
    ) -> "late.topics.Topic":
        """One topic's words, its life over time and its most typical documents."""
        return late.topics.topic(self.opened, self._selected(in_), number, name, by, top)

    @question
    def tree(self, *, clusters: Clusters = None) -> "late.topics.TopicTree":
        """The topics as a tree, cut into clusters."""
        return late.topics.tree(self.opened, clusters)

    @question
    def timeline(
        self, *items: str, by: By = None, clusters: Clusters = None, in_: In = ""
    ) -> "late.timelines.Timeline":
        """Clusters of topics over time, or words' uses by topic. An item is a selection, or else a word."""
        selections = [item for item in items if looks_like_selection(item)]
        words = list(dict.fromkeys(unquoted(item).lower() for item in items if item not in selections))
        return late.timelines.timeline(self.opened, self._selected(in_, *selections), words, by, clusters)

    # Mood

    @question
    def sentiment(
        self,
        selection: str = "",
        *,
        by: Annotated[
            str,
            Option(
                "lang|author",
                "A line for each of these, or of any column",
                lower_case,
                choices=("lang", "author"),
            ),
        ] = "lang",
        lexicon: LexiconName = DEFAULT_LEXICON,
        top: Annotated[int, Option("N", "How many groups, the largest first", whole(1, 100))] = 6,
        in_: In = "",
    ) -> "late.mood.Sentiment":
        """Daily happiness, with a smooth line for each group."""
        return late.mood.sentiment(self.opened, self._selected(in_, selection), by, str(lexicon), top)

    @question
    def why(
        self, *sides: str, top: Top = 15, lexicon: LexiconName = DEFAULT_LEXICON, in_: In = ""
    ) -> "late.mood.Why":
        """The words that made a selection happier or sadder than the rest, or than another."""
        return late.mood.why(self.opened, self._selected(in_), sides, str(lexicon), top)

    def score(self, text: str, **options: Any) -> "late.mood.TextScore":
        """As `Library.score`, which needs no corpus."""
        return self.library.score(text, **options)

    # Prediction

    def predictor(self, with_: str | None = None, personal: bool = True) -> "Predictor":
        """What `predict` and `complete` ask, for a program that asks at every key."""
        return late.prediction.assemble(
            self.opened, self.library.opened.existing(with_) if with_ else None, personal
        )

    @question
    def predict(
        self,
        text: str = "",
        *,
        top: Top = 10,
        explain: Annotated[
            bool, flag("Show each word's n-gram, its uses and every layer's probability")
        ] = False,
        with_: With = None,
    ) -> "late.prediction.Suggestions":
        """The likeliest next words."""
        return late.prediction.predict(self.predictor(with_), text, top, explain)

    @question
    def complete(self, text: str = "", *, top: Top = 10, with_: With = None) -> "late.prediction.Suggestions":
        """Completions of the last, unfinished word."""
        return late.prediction.complete(self.predictor(with_), text, top)

    @question
    def generate(
        self,
        text: str = "",
        *,
        seed: Annotated[int, Option("N", "The same seed gives the same text (default 0)", SEED.parse)] = 0,
        temperature: Annotated[
            float, Option("T", "0 takes the likeliest word; more is wilder", decimal(0, 10))
        ] = 1.0,
        words: Annotated[int, Option("N", "At most this many words", whole(1, 10_000))] = 30,
        with_: With = None,
    ) -> "late.prediction.Generated":
        """A text continued with sampled words."""
        return late.prediction.generate(self.predictor(with_), text, words, temperature, seed)

    @checked
    def learn(self, text: str) -> "late.teaching.Learned":
        """Teach the predictor a text, for good."""
        return late.teaching.learn(self.opened, text)

    @checked
    def forget(
        self,
        word: str | None = None,
        *,
        all: Annotated[bool, flag("Forget everything that was learned")] = False,
        force: Force = False,
    ) -> "late.teaching.Forgotten":
        """Remove a word from all that was learned."""
        return late.teaching.forget(self.opened, self.library.history, word, all, force)

    def block(self, word: str) -> "late.teaching.Blocking":
        """Never suggest or export a word."""
        return late.teaching.set_blocked(self.opened, word, True)

    def unblock(self, word: str) -> "late.teaching.Blocking":
        """Let a blocked word be suggested."""
        return late.teaching.set_blocked(self.opened, word, False)

    # Checking and exchange

    @question
    def evaluate(
        self, kind: ModelName, *files: FilePath, with_: With = None, progress: OnProgress = None
    ) -> "late.vectors.VectorScores | late.prediction.PredictorScores":
        """Score the vectors or the predictor on test files."""
        paths = find_paths([os.fspath(file) for file in files])
        if kind == VECTORS.name:
            return late.vectors.evaluate(self.opened, paths)
        return late.prediction.evaluate(self.opened, self.predictor(with_, personal=False), paths, progress)

    @question
    def export(
        self,
        kind: ModelName,
        file: FilePath,
        *,
        format: Annotated[
            str | None, choice("Vectors (default: binary for .bin, else text)", "text", "binary", "glove")
        ] = None,
        everything: Annotated[bool, flag("Leave nothing out, private or not")] = False,
        force: Force = False,
    ) -> "late.exchange.Exported":
        """Write a model for other tools, without what could identify someone."""
        return late.exchange.export_model(self.opened, kind, os.fspath(file), format, everything, force)
