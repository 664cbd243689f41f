"""Questions about subjects and events."""

from typing import Annotated

from wordshell.corpora.options import Option, choice, whole
from wordshell.corpora.selecting.selection import refuse_sides_without_vs
from wordshell.corpora.selecting.terms import looks_like_selection, split_outside_quotes, unquoted
from wordshell.models import late
from wordshell.models.options import By, Clusters, In, Top
from wordshell.models.questions.base import Questions, question


class TopicQuestions(Questions):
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
        """The topics that set the selection apart, and its main stories. With no selection, the largest.

        `A vs B` gives the topics that are clearly larger on each side.
        """
        if len(split_outside_quotes(selection, r"\s(?i:vs)\s")) > 1:
            return late.topics.compare(self.opened, self._selected(in_), selection, top, sort)
        refuse_sides_without_vs(self._selected(in_), selection)
        return late.topics.topics(self.opened, self._selected(in_, selection), top, sort)

    @question
    def stories(self, selection: str = "", *, top: Top = 10, in_: In = "") -> "late.stories.Stories":
        """Bursts of words that belong together, with dates and examples, and spells of mood."""
        selected = self._selected(in_, selection)
        selected.corpus.require_dates()
        return late.stories.with_spells(
            late.stories.stories(selected, top), late.mood.spells(self.opened, selected)
        )

    @question
    def topic(
        self,
        number: Annotated[int, Option("N", "", whole(1, 10**6), "topic")],
        *,
        name: Annotated[str | None, Option("TEXT", 'Name it; "" takes the name away')] = None,
        cluster_name: Annotated[
            str | None, Option("TEXT", "Name its cluster, for `tree` and `timeline`")
        ] = None,
        by: By = None,
        top: Annotated[int, Option("N", "How many words to list", whole(1, 1000))] = 8,
        in_: In = "",
    ) -> "late.topics.Topic":
        """One topic's words, its life over time and its most typical documents."""
        return late.topics.topic(self.opened, self._selected(in_), number, name, cluster_name, by, top)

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
