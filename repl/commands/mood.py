"""Commands about how happy the text is."""

from itertools import combinations
from typing import Any

from wordshell.corpora.selecting.selection import REST
from wordshell.corpora.text.language_names import language_name
from wordshell.corpora.wording import counted, listed, short_model_name
from wordshell.models import WORD_LISTS, Dataset, Library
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


def _series(group: Any, name: str, colour: int) -> Series:
    if group.is_too_short_for_a_line:
        return Series(name, group.days, group.z, colour=colour, band=(group.low, group.high))
    no_line = 0 * group.smooth  # NaN where the days stand alone, so that they get no band
    band = group.low + no_line, group.high + no_line
    return broken_at(Series(name, group.days, group.smooth, group.z, colour, band), group.stretches())


def _spell(spell: Any, whose: str) -> Prose:
    scores = f"{spell.happiness:.2f} against {spell.reference:.2f}"
    size = counted(spell.documents, "document")
    start = f"{whose}: {spell.kind}" if whose else spell.kind.capitalize()
    start = f"  Within it, {spell.kind}" if spell.within else start
    return Prose(f"{start} in {spell.selection}: {scores}, {size}.")


def _spells(found: Any, names: dict[str, str]) -> list[Prose]:
    """Each changing group's own, and then those of all the text."""
    scope = found.summary
    views = [_spell(spell, names[name]) for name, spell in scope.group_spells.items()]
    # By date, and the longer first, so that a spell follows the one that holds it.
    together = sorted(scope.spells, key=lambda spell: (spell.first, -spell.documents))
    views += [_spell(spell, "All" if len(names) > 1 else "") for spell in together]
    lines = [read_line(found.selections[name], spell.selection) for name, spell in scope.group_spells.items()]
    lines += [read_line(found.selection, spell.selection) for spell in scope.spells]
    return [*views, how_to_read("Read a spell", lines[0])] if lines else []


def _correlations(scope: Any, names: dict[str, str]) -> list[Prose]:
    """The strongest first, and the clear ones alone if there are any."""
    if not (values := scope.correlations or scope.daily_correlations):
        return []
    labels = {
        f"{one} and {other}": f"{names[one]} and {names[other]}" for one, other in combinations(names, 2)
    }
    pairs = sorted(scope.related or values, key=lambda pair: -abs(values[pair]))
    shown = listed([f"{labels[pair]} {values[pair]:z.2f}" for pair in pairs], 3 if scope.related else 1)
    doubt = "" if scope.related else " (could be chance)"
    return [Prose(f"Correlation of the {'lines' if scope.correlations else 'days'}: {shown}{doubt}", "dim")]


def _scored(scope: Any) -> str:
    """By what, and how much of the text. An encoder reads all of it."""
    scorer = f"Scored by {short_model_name(scope.mood_model)}"
    if scope.lexicon == "auto" and scope.mood_model != WORD_LISTS:
        return f"{scorer}."
    whose = f"the words of {counted(scope.authors, 'author')}" if scope.authors else "all documents"
    if scope.coverage is None:
        return f"{scorer}: {'a sample of ' * scope.sampled}{whose}."
    if scope.authors:
        return f"{scorer}: {whose} ({scope.coverage:.0%} have a score)."
    return f"{scorer}: {scope.coverage:.0%} of all words."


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
    by_language = options.get("by", "lang").lower() == "lang"
    names = {group.name: language_name(group.name) if by_language else group.name for group in found.groups}
    change = "A clear change over time" if scope.changing or scope.spells else "No clear change over time"
    change += f" in {listed([names[name] for name in scope.changing])}" if scope.changing else ""
    views = [Prose(f"{change}, from {counted(scope.documents, 'document')}.")]
    if len(found.groups) > 1:
        sizes = ", ".join(f"{names[group.name]} {group.documents.sum():,}" for group in found.groups)
        views.append(Prose(f"Documents: {sizes}.", "dim"))
    views += [*_spells(found, names), Prose(_scored(scope), "dim"), *_correlations(scope, names)]
    series = [_series(group, names[group.name], at) for at, group in enumerate(found.groups)]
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
    scorer = short_model_name(about.mood_model)
    coverage = f"{about.coverage:.0%} of its words have a score from {scorer}{unscored}."
    return Reply.of(
        found,
        title,
        Bars({"": drawn}, "effect on the mood (↑ used more, ↓ used less)", legend),
        Prose(f"From {sizes}; {doubt}.", "dim"),
        Prose(coverage if about.coverage < 1 else f"Scored by {scorer}.", "dim"),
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
        scorer_name = (
            f"by {short_model_name(about.mood_model)}" if found.lexicon == "auto" else f"in {found.lexicon}"
        )
        parts.append(f"happiness {about.happiness:.2f} {scorer_name}")
    words = table(
        found.rows,
        ("", "word"),
        ("", "happiness", ".2f"),
        ("", lambda row: "" if row.counted else "unrated" if row.happiness is None else "neutral"),
    )
    return Reply.of(found, ", ".join(parts), *([words] if found.rows else []))
