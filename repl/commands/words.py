"""Commands about the words of the text itself."""

from typing import Annotated, Any

from wordshell.corpora.wording import counted, listed
from wordshell.models import Dataset
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import Param, Takes, command
from wordshell.repl.language.grammar import sides
from wordshell.repl.language.parameters import Phrase, Sel, Sides
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import (
    Bar,
    Bars,
    Cloud,
    Concordance,
    Lines,
    NothingFound,
    Prose,
    Quotation,
    Series,
    bars,
    table,
)

SAVED_USES = 10_000


@command(Dataset.show, draws=False)
def show(call: Call, phrase: Phrase, **options: Any) -> Reply:
    """The messages that use a word or phrase, oldest first.

    A trailing * matches any ending, and a|b either. Links are searched for an address, or for a word with no
    other use.

        show new york
        show cycl* --newest --in 2020
    """
    if call.saving:
        options.setdefault("top", SAVED_USES)
    found = call.dataset.show(phrase, **options)
    lines = [
        Quotation(" ".join(filter(None, (row.date, row.author))), use.before, use.match, use.after)
        for row, use in zip(found.rows, found.uses, strict=True)
    ]
    size = found.summary
    title = f"{counted(size.count, 'use')} of {phrase.strip()} in {counted(size.documents, 'document')}"
    hints = [Prose(f"`read --around {row.id}` shows the first in context.", "dim") for row in found.rows[:1]]
    return Reply.of(found, title, Concordance(lines), *hints)


@command(Dataset.ngrams)
def ngrams(call: Call, n: int, **options: Any) -> Reply:
    """The commonest words or runs of up to five, and how few cover most of the text.

    A run never crosses the end of a sentence.

        ngrams 3
        ngrams --starting #
        ngrams 2 --content --in 2013
    """
    found = call.dataset.ngrams(n, **options)
    size = found.summary
    coverage = f"Of {size.distinct:,} distinct, {size.cover_50:,} cover half and {size.cover_90:,} cover 90%."
    title = f"Commonest {n}-word phrases" if n > 1 else "Commonest words"
    title += f" (n = {size.total:,})"
    return Reply.of(found, title, bars(found.rows, "ngram", "count", ","), Prose(coverage, "dim"))


@command(Dataset.cloud)
def cloud(call: Call, selection: Sel, **options: Any) -> Reply:
    """A cloud of the commonest words, without stop words.

    Saved as a figure, its words are sized by their counts.

        cloud 2013
    """
    found = call.dataset.cloud(selection, **options)
    return Reply.of(
        found,
        f"Commonest words in {counted(found.documents, 'document')}",
        Cloud({row.word: row.count for row in found.rows}),
    )


@command(Dataset.trend)
def trend(
    call: Call,
    phrases: Annotated[list[str], Param("PHRASE...", kind="word", takes=Takes.VALUES, required=True)],
    **options: Any,
) -> Reply:
    """Uses per million words over time, with the first use and the peak.

    A rate keeps a growing archive from looking like a growing interest. a|b counts both as one.

        trend tiktok instagram
        trend "new york"|nyc --by year
    """
    found = call.dataset.trend(*phrases, **options)
    series = [
        Series(phrase, found.starts, rates, colour=at)
        for at, (phrase, rates) in enumerate(found.rates.items())
    ]
    courses = [
        Prose(
            f"{phrase}: {counted(course.count, 'use')}, first on {course.first}, peak in {course.peak}"
            + (f"; {course.undated:,} more without a date" if course.undated else ""),
            "dim",
        )
        for phrase, course in found.summary.phrases.items()
    ]
    size = f"From {counted(found.summary.words, 'word')} in {counted(found.summary.documents, 'document')}."
    measure = "% of documents" if found.per == "documents" else "per million words"
    chart = Lines({f"{measure}, by {found.step}": series})
    return Reply.of(
        found, f"Use of {listed(list(found.rates))} over time", chart, *courses, Prose(size, "dim")
    )


@command(Dataset.collocates)
def collocates(
    call: Call,
    word: Annotated[str, Param("WORD", kind="word", takes=Takes.TEXT, required=True)],
    **options: Any,
) -> Reply:
    """Words found within five places of a word or phrase, in its sentence.

    They are ranked by log-likelihood ratio. PMI is in bits.

        collocates tiktok
    """
    found = call.dataset.collocates(word, **options)
    drawn = [Bar(row.word, row.log_likelihood, f"{row.count:,}×  PMI {row.pmi:4.1f}") for row in found.rows]
    title = f"Words used near {word.strip()} ({counted(found.summary.count, 'use')})"
    return Reply.of(found, title, Bars({"": drawn}, "strength of the link (log-likelihood ratio)"))


@command(Dataset.compare)
def compare(call: Call, items: Sides, **options: Any) -> Reply:
    """The words that set two selections apart, or one from the rest.

    Only differences beyond chance are listed, each with its number of uses.

        compare 2013 vs 2017
        compare word=tiktok vs word=instagram
    """
    found = call.dataset.compare(*sides(items), **options)
    title = f"Words that set {found.sides[0]} apart from {found.sides[1]}"
    sizes = f"{found.documents[0]:,} against {counted(found.documents[1], 'document')}"
    if not found.rows:
        return Reply.of(found, title, NothingFound(f"No clear difference in their words, on {sizes}."))
    panels: dict[str, list[Bar]] = {}
    for row in found.rows:
        bar = Bar(row.word, row.score, f"{row.count:,}×", found.sides.index(row.side))
        panels.setdefault(row.side, []).append(bar)
    return Reply.of(found, title, Bars(panels, "strength of the evidence (z)"), Prose(f"On {sizes}.", "dim"))


@command(Dataset.competitors)
def competitors(call: Call, name: Phrase, **options: Any) -> Reply:
    """Names of the same kind, such as rival firms, each with a sentence as evidence.

    The text lists them beside the name, or introduces them by the same word. With one list or none, a name
    may be there by chance, so read its sentence.

        competitors mckinsey
    """
    found = call.dataset.competitors(name, **options)
    title, uses = f"Names of the same kind as {name.strip()}", counted(found.summary.uses, "use")
    if not found.rows:
        return Reply.of(found, title, Prose(f"None of its {uses} is in a list of names. Try `similar`."))
    listing = table(found.rows, ("name", "word"), ("lists", "together", ","), ("for example", "example"))
    basis = f"From {counted(found.summary.lists, 'list')} in {uses}."
    if not all(row.together for row in found.rows):
        basis += " A name with 0 lists is introduced by the same word."
    return Reply.of(found, title, listing, Prose(basis, "dim"))
