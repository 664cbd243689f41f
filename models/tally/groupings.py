"""The ways to divide documents into groups."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UsageError, UserError
from wordshell.corpora.naming import spelled_alike
from wordshell.corpora.selecting.columns import CLOCK_KEYS, column_named
from wordshell.corpora.selecting.matching import BUILT_IN_KEYS, term_mask
from wordshell.corpora.selecting.periods import periods_of
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import Term, parse_terms, split_outside_quotes
from wordshell.corpora.wording import did_you_mean
from wordshell.models.document_values import main_topics
from wordshell.models.opened import OpenCorpus
from wordshell.models.topics.labels import LabelledTopics
from wordshell.models.warnings import Caveat

PERIODS = ("day", "week", "month", "year")
BUILT_IN = ("topic", "mood", "hour", "weekday", *PERIODS)
LABEL_WORDS = 3

Value = str | int | None


@dataclass(frozen=True)
class Grouping:
    """Groups are numbered by their places in `values`."""

    key: str  # of the rows
    values: Sequence[Value]  # None stands for the documents that have no value
    members: Array  # each document's group or -1; or, where groups overlap, a mask (groups, documents)
    term: Callable[[int], str]  # the selection that picks a group
    is_ordered: bool = False  # by its values, as times are, rather than by size
    labels: Sequence[str] = ()  # where the values do not speak for themselves
    phrases: Sequence[str] = ()  # that were looked up to make the groups
    warnings: Sequence[Caveat] = ()  # about the model that made them

    def label(self, group: int) -> str:
        if (value := self.values[group]) is None:
            return "(none)"
        return self.labels[group] if self.labels else str(value)

    def split(self, documents: Array) -> tuple[Array, Array]:
        """Each membership of these documents: a place in `documents`, and a group."""
        if self.members.ndim == 2:
            groups, places = np.nonzero(self.members[:, documents])
            return places, groups
        groups = self.members[documents]
        places = np.flatnonzero(groups >= 0)
        return places, groups[places]


def _term(key: str, value: Value) -> str:
    return Term.of(key, ["" if value is None else str(value)]).text


def _by_column(corpus: Corpus, name: str) -> Grouping:
    column = spelled_alike(corpus.columns[name], corpus.columns[name].values)
    values = [None, *column.values]
    key = f"col.{name}" if name in BUILT_IN_KEYS else name
    return Grouping(name, values, column.codes + 1, lambda group: _term(key, values[group]))


def _by_term(corpus: Corpus, term: Term) -> Grouping:
    """A group for each of the values in `word=a|b` or `author=Ana|Luis`."""
    values = list(dict.fromkeys(term.values))
    terms = [Term.of(term.key, [value], term.negated) for value in values]
    masks = np.array([term_mask(corpus, one) for one in terms])
    labels = [f"not {value}" for value in values] if term.negated else values
    phrases = values if term.key == "word" else ()
    return Grouping(term.key, labels, masks, lambda group: terms[group].text, phrases=phrases)


def _by_topic(opened: OpenCorpus, selection: Selection) -> Grouping:
    topics = LabelledTopics(opened, mask=selection.mask)
    numbers = range(1, len(topics.model) + 1)
    labels = [
        f"{number} {topics.names.get(topic) or ', '.join(topics.wording.top_words(topic, LABEL_WORDS))}"
        for topic, number in enumerate(numbers)
    ]
    return Grouping(
        "topic",
        [None, *numbers],
        main_topics(opened),
        "topic={}".format,
        labels=["", *labels],
        warnings=topics.warnings,
    )


def _by_scale(corpus: Corpus, name: str) -> Grouping:
    """By hour, weekday or class of mood, whose values have an order."""
    column = column_named(corpus, name)
    assert column
    values: list[Value] = [int(value) if value.isdigit() else value for value in column.values]
    key = "mood_class" if name == "mood" else name  # Every row has a `mood` already: its mean.
    return Grouping(key, values, column.codes, lambda group: _term(name, values[group]), is_ordered=True)


def _by_period(selection: Selection, step: str) -> Grouping:
    periods = periods_of(selection, step)
    labels = periods.labels

    def term(group: int) -> str:
        return f"{labels[group]}..{periods.starts[group] + 6}" if step == "week" else labels[group]

    return Grouping(step, labels, periods.of_document, term, is_ordered=True)


def _grouping(opened: OpenCorpus, selection: Selection, text: str) -> Grouping:
    corpus, name = selection.corpus, text.lower()
    if "=" in text:
        return _by_term(corpus, parse_terms(text)[0])
    if name.removeprefix("col.") in corpus.columns:  # The user's own column wins over a built-in name.
        return _by_column(corpus, name.removeprefix("col."))
    if name == "topic":
        return _by_topic(opened, selection)
    if name in ("mood", *CLOCK_KEYS):
        return _by_scale(corpus, name)
    if name in PERIODS:
        return _by_period(selection, name)
    choices = list(dict.fromkeys([*corpus.columns, *BUILT_IN]))
    hint = did_you_mean(name, choices) or f" Tally by {', '.join(choices)} or word=a|b."
    raise UserError(f"{corpus.name} has no column '{text}'.{hint}")


def groupings(opened: OpenCorpus, selection: Selection, by: str) -> list[Grouping]:
    """One or two, from text such as `author` or `weekday,hour`."""
    names = split_outside_quotes(by, ",")
    if not 1 <= len(names) <= 2:
        raise UsageError("Tally by one thing or by two, as in `tally author` or `tally weekday,hour`.")
    found = [_grouping(opened, selection, name) for name in names]
    if len({grouping.key for grouping in found}) < len(found):
        raise UsageError(f"Tally by two different things, not by {found[0].key} twice.")
    return found
