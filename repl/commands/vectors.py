"""Commands that ask the word vectors."""

from collections.abc import Sequence
from typing import Annotated, Any

from wordshell.corpora.wording import counted, listed
from wordshell.models import Dataset
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import Param, Takes, command
from wordshell.repl.language.grammar import Item, expression, has_sign
from wordshell.repl.language.parameters import Word, Words
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Bars, Matrix, Point, Prose, Scatter, bars, table


def _with_counts(chart: Bars, rows: Sequence[Any]) -> Bars:
    """The chart of these neighbours, with each one's uses after its value."""
    counts = {(row.word, row.similarity): f" {row.count:,}×" if row.count else "" for row in rows}
    panels = {}
    for title, panel in chart.panels.items():
        width = max(len(counts[bar.label, bar.value]) for bar in panel)
        panels[title] = [
            bar._replace(shown=bar.shown + counts[bar.label, bar.value].rjust(width)) for bar in panel
        ]
    return chart._replace(panels=panels)


def _axis_title(axis: str, clear: bool | None) -> str:
    return f"{axis} (noise)" if clear is False else axis


@command(Dataset.similar)
def similar(
    call: Call,
    items: Annotated[list[Item], Param("WORD...", kind="word", takes=Takes.ITEMS, required=True)],
    **options: Any,
) -> Reply:
    """The nearest words to each word, or to an expression.

    A line of words with + or - between them is an expression, and needs no command. Write a phrase with
    quotes or underscores. Beside each word are its similarity and its uses.

        similar tiktok instagram
        similar "new york" --corpora social,union
        tiktok - instagram --both
    """
    queries = [expression(items)] if has_sign(items) else [[(1, item.value)] for item in items]
    names = options.get("corpora", "").split(",")
    found = call.dataset_with(*names).similar(*queries, **options)
    panel = "{0.query} in {0.corpus}" if len(names) > 1 else "{0.query}"
    chart = bars(found.rows, "word", "similarity", ".2f", panel.format)
    return Reply.of(found, f"Words used like {', '.join(found.queries)}", _with_counts(chart, found.rows))


@command(Dataset.similarity)
def similarity(call: Call, words: Words) -> Reply:
    """The cosine between each pair of words.

    1 is the same use, 0 unrelated.

        similarity pizza pasta bike
    """
    found = call.dataset.similarity(*words)
    return Reply.of(
        found, "How alike they are used (1 the same, 0 unrelated)", Matrix(found.labels, found.matrix)
    )


@command(Dataset.map)
def map_(call: Call, words: Words, **options: Any) -> Reply:
    """A 2-D map of words, or of one word with its neighbours.

    Without axes, words that are used alike lie close together. An axis that spreads the words no more
    than chance would is marked as noise.

        map pizza
        map mckinsey bcg bain deloitte pwc kpmg --x accounting --y strategy
    """
    found = call.dataset.map(*words, **options)
    has_centre = len(found.rows) > len(words)
    points = [Point(row.word, row.x, row.y, int(has_centre and at == 0)) for at, row in enumerate(found.rows)]
    title = f"Around {points[0].label}" if has_centre else f"Map of {counted(len(words), 'word')}"
    axes = (found.x_axis, found.summary.x_clear), (found.y_axis, found.summary.y_clear)
    chart = Scatter(points, *(_axis_title(axis, clear) for axis, clear in axes))
    uses = [f"{row.word} {row.count:,}" for row in found.rows if row.count]
    evidence = [Prose(f"Uses: {', '.join(uses)}.", "dim")] if uses else []
    notes = [
        f"The axis '{axis}' is noise: it spreads these words no more than chance, so ignore their order."
        for axis, clear in axes
        if clear is False
    ]
    return Reply.of(found, title, chart, *evidence, notes=notes)


@command(Dataset.drift)
def drift(call: Call, word: Word, **options: Any) -> Reply:
    """A word's neighbours, period by period.

    Periods in which it is too rare are skipped. Neighbours vary by chance too, so the last line says which
    periods clearly differ from the rest.

        drift bike --by year
    """
    found = call.dataset.drift(word, **options)
    periods = table(
        found.rows,
        (found.step, "period"),
        ("uses", "count", ","),
        ("documents", "documents", ","),
        ("words of the same contexts", "top_words"),
    )
    documents = counted(sum(row.documents for row in found.rows), "document")
    if changed := found.summary.changed:
        verdict = f"A clear change, from {documents}. Unlike the rest: {listed(changed, len(changed))}."
    elif len(found.rows) == 1:
        verdict = f"No clear change: only one {found.step} has enough uses, in {documents}."
    else:
        verdict = f"No clear change, from {documents}: chance could explain how the lists differ."
    return Reply.of(
        found, f"How {found.word} was used, by {found.step} ({documents})", periods, Prose(verdict)
    )
