"""Commands that ask the word vectors."""

from typing import Annotated, Any

from wordshell.corpora.wording import counted
from wordshell.models import Dataset
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import Param, Takes, command
from wordshell.repl.language.grammar import Item, expression, has_sign
from wordshell.repl.language.parameters import Word, Words
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Matrix, Point, Scatter, bars, table


@command(Dataset.similar)
def similar(
    call: Call,
    items: Annotated[list[Item], Param("WORD...", kind="word", takes=Takes.ITEMS, required=True)],
    **options: Any,
) -> Reply:
    """The nearest words to each word, or to an expression.

    A line of words with + or - between them is an expression, and needs no command. Write a phrase with
    quotes or underscores.

        similar tiktok instagram
        similar "new york" --corpora social,union
        tiktok - instagram --both
    """
    queries = [expression(items)] if has_sign(items) else [[(1, item.value)] for item in items]
    names = options.get("corpora", "").split(",")
    found = call.dataset_with(*names).similar(*queries, **options)
    panel = "{0.query} in {0.corpus}" if len(names) > 1 else "{0.query}"
    chart = bars(found.rows, "word", "similarity", ".2f", panel.format)
    return Reply.of(found, f"Nearest to {', '.join(found.queries)}", chart)


@command(Dataset.similarity)
def similarity(call: Call, words: Words) -> Reply:
    """The cosine between each pair of words.

    1 is the same use, 0 unrelated.

        similarity pizza pasta bike
    """
    found = call.dataset.similarity(*words)
    return Reply.of(found, "Similarity", Matrix(found.labels, found.matrix))


@command(Dataset.map)
def map_(call: Call, words: Words, **options: Any) -> Reply:
    """A 2-D map of words, or of one word with its neighbours.

    Without axes, words that are used alike lie close together.

        map pizza
        map mckinsey bcg bain deloitte pwc kpmg --x accounting --y strategy
    """
    found = call.dataset.map(*words, **options)
    has_centre = len(found.rows) > len(words)
    points = [Point(row.word, row.x, row.y, int(has_centre and at == 0)) for at, row in enumerate(found.rows)]
    title = f"Around {points[0].label}" if has_centre else f"Map of {counted(len(words), 'word')}"
    return Reply.of(found, title, Scatter(points, found.x_axis, found.y_axis))


@command(Dataset.drift)
def drift(call: Call, word: Word, **options: Any) -> Reply:
    """A word's neighbours, period by period.

    Periods in which it is too rare are skipped.

        drift bike --by year
    """
    found = call.dataset.drift(word, **options)
    columns = (found.step, "period"), ("uses", "count", ","), ("nearest to its contexts", "top_words")
    return Reply.of(found, f"Drift of {found.word}", table(found.rows, *columns))
