"""Commands about how happy the text is."""

from typing import Any

from wordshell.corpora.selecting.selection import REST
from wordshell.corpora.text.language_names import language_name
from wordshell.corpora.wording import counted, listed
from wordshell.models import Dataset, Library
from wordshell.repl.call import Call
from wordshell.repl.commands.pointers import how_to_read, read_line, titled
from wordshell.repl.language.declaring import command
from wordshell.repl.language.grammar import sides
from wordshell.repl.language.parameters import Sel, Sides, Text
from wordshell.repl.output.geometry import broken_at
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.sentences import sentence
from wordshell.repl.output.shapes import Bar, Bars, Lines, Prose, Series, table

MEASURE = "mood: above 0 is happier than a usual day (shaded: 95% range)"
SHIFT_COLOURS = {"more happy": 2, "less sad": 5, "less happy": 1, "more sad": 3}


def _series(group: Any, colour: int) -> Series:
    if group.is_too_short_for_a_line:
        return Series(group.name, group.days, group.z, colour=colour, band=(group.low, group.high))
    no_line = 0 * group.smooth  # NaN where the days stand alone, so that they get no band
    band = group.low + no_line, group.high + no_line
    return broken_at(Series(group.name, group.days, group.smooth, group.z, colour, band), group.stretches())


def _spell(spell: Any) -> str:
    scores = f"{spell.happiness:.2f} against {spell.reference:.2f}"
    size = counted(spell.documents, "document")
    start = f"  Within it, {spell.kind}" if spell.within else spell.kind.capitalize()
    return f"{start} in {spell.selection}: {scores}, {size}."


def _scored(scope: Any) -> str:
    """Whose words were scored, and how many of them."""
    whose = f"the words of {counted(scope.authors, 'author')}" if scope.authors else "all documents"
    if scope.coverage is None:
        return f"a sample of {whose}" if scope.sampled else whose
    return (
        f"{whose} ({scope.coverage:.0%} have a score)"
        if scope.authors
        else f"{scope.coverage:.0%} of all words"
    )


@command(Dataset.sentiment)
def sentiment(call: Call, selection: Sel, **options: Any) -> Reply:
    """Daily happiness, with a smooth line for each group.

    Each message is scored in its own language. The scale is standard deviations from that language's
    usual day, and the shading is a 95% band. Stretches of days that are clearly happier or sadder are named.

        sentiment
        sentiment 2012..2014 --by author
        sentiment --by word=coffee|work
    """
    found = call.dataset.sentiment(selection, **options)
    scope = found.summary
    change = "A clear change over time" if scope.changing or scope.spells else "No clear change over time"
    change += f" in {listed(scope.changing)}" if scope.changing else ""
    views = [Prose(f"{change}, from {counted(scope.documents, 'document')}.")]
    if len(found.groups) > 1:
        sizes = ", ".join(f"{group.name} {group.documents.sum():,}" for group in found.groups)
        views.append(Prose(f"Documents: {sizes}.", "dim"))
    # By date, and the longer first, so that a spell follows the one that holds it.
    spells = sorted(scope.spells, key=lambda spell: (spell.first, -spell.documents))
    views += [Prose(_spell(spell)) for spell in spells]
    if spells:
        views.append(how_to_read("Read a spell", read_line(found.selection, scope.spells[0].selection)))
    views.append(Prose(f"Scored by {scope.mood_model}: {_scored(scope)}.", "dim"))
    if related := scope.correlations or scope.daily_correlations:
        pairs = listed([f"{pair} {r:.2f}" for pair, r in related.items()], 3)
        views.append(Prose(f"Correlation of the {'lines' if scope.correlations else 'days'}: {pairs}", "dim"))
    series = [_series(group, at) for at, group in enumerate(found.groups)]
    beneath = [view.text for view in views] + [sentence(warning) for warning in found.warnings]
    chart = Lines({MEASURE: series}, level=0, notes=beneath)
    by = options.get("by", "").partition("=")[0] if len(found.groups) > 1 else ""
    title = titled(f"Mood by {by}" if by else "Mood over time", found.selection, scope.documents)
    return Reply.of(found, title, chart, *views)


def _reading_of_a_bar(found: Any) -> list[Prose]:
    """For the longest bar of a single word, on the side that uses it more."""
    for row in found.rows:
        side = found.sides[0 if row.kind.is_used_more else 1]
        if side != REST and row.word.isalpha():
            return [how_to_read("Read a bar", read_line(found.selection, side, word=row.word))]
    return []


@command(Dataset.why)
def why(call: Call, items: Sides, **options: Any) -> Reply:
    """The words that made a selection happier or sadder than the rest, or than another.

    A word lifts the mood if it is happy and used more, or sad and used less.

        why 2013
        why 2017 vs 2013
    """
    found = call.dataset.why(*sides(items), **options)
    about, (name, other_name) = found.summary, found.sides
    gap, (low, high) = about.happiness - about.reference, about.interval
    digits = 2 if abs(gap) >= 0.01 or about.verdict == "unclear" else 4
    scores = f"{about.happiness:.{digits}f} against {about.reference:.{digits}f}"
    if about.verdict == "unclear":
        title = f"{name} against {other_name}: no clear difference ({scores})"
    else:
        title = f"Why {name} is {about.verdict} than {other_name}: {scores}"
    sizes = f"{about.documents[0]:,} against {counted(about.documents[1], 'document')}"
    sizes += ", sampled" if found.sampled else ""
    doubt = f"the difference is {low:+.3f} to {high:+.3f} (95%)" if high < float("inf") else "too few to tell"
    is_mixed = len({row.language for row in found.rows}) > 1
    drawn = []
    for row in found.rows:
        label = f"{'↑' if row.kind.is_used_more else '↓'} {row.word}" + (
            f" ({language_name(row.language)})" if is_mixed else ""
        )
        drawn.append(Bar(label, row.shift, f"{row.shift:+.3f}", SHIFT_COLOURS[row.kind]))
    legend = [(f"{kind} words", colour) for kind, colour in SHIFT_COLOURS.items()]
    unscored = f"; distinctive but unscored: {', '.join(about.unscored)}" if about.unscored else ""
    return Reply.of(
        found,
        title,
        Bars({"": drawn}, "effect on the mood (↑ used more, ↓ used less)", legend),
        Prose(f"From {sizes}; {doubt}.", "dim"),
        Prose(f"{about.coverage:.0%} of its words have a score from {about.mood_model}{unscored}.", "dim"),
        *_reading_of_a_bar(found),
    )


@command(Library.score, uses_corpus=False)
def score(call: Call, text: Text, **options: Any) -> Reply:
    """The happiness of a text, word by word.

    With --lexicon auto, negation, emoji and smileys count, and grammar words do not. If the corpus has a
    meaning model, that reads the whole text, and each word shows what it adds.

        score not happy at all
    """
    name = call.workspace.name
    scorer = Dataset(call.library, name) if call.library.store[name].exists() else call.library
    found = scorer.score(text, **options)
    about = found.summary
    parts = [f"{about.verdict.capitalize()} ({language_name(about.language or 'unknown language')})"]
    if about.vader is not None:
        parts.append(f"VADER {about.vader:+.2f}")
    if about.happiness is not None:
        scorer_name = f"by {about.mood_model}" if found.lexicon == "auto" else f"in {found.lexicon}"
        parts.append(f"happiness {about.happiness:.2f} {scorer_name}")
    words = table(
        found.rows,
        ("", "word"),
        ("", "happiness", ".2f"),
        ("", lambda row: "" if row.counted else "unrated" if row.happiness is None else "neutral"),
    )
    return Reply.of(found, ", ".join(parts), *([words] if found.rows else []))
