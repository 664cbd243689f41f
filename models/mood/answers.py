"""What `sentiment`, `why` and `score` return."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.errors import UserError
from wordshell.corpora.selecting.selection import Selection, two_sides
from wordshell.corpora.wording import documents_by_language
from wordshell.models.counts.frequencies import unequal_lengths
from wordshell.models.mood.daily import Group, daily_correlations, daily_groups, line_correlations
from wordshell.models.mood.lexicons import Lexicon, lexicon_named
from wordshell.models.mood.scoring import VADER_WORDS, Mood
from wordshell.models.mood.shifts import MoodGap, Shift, word_shifts
from wordshell.models.mood.single_text import TextScore as TextScore
from wordshell.models.mood.single_text import score_text
from wordshell.models.opened import OpenCorpus
from wordshell.models.results import Result
from wordshell.models.warnings import (
    Caveat,
    FewLanguagesShared,
    LanguageLeftOut,
    PickingWordsLeftOut,
    Truncated,
    Unscored,
)

FEW_LANGUAGES_SHARED = 0.5


def _mood(opened: OpenCorpus, lexicon: Lexicon, picking: set[str]) -> Mood:
    """A word that picks the documents is in all of them, and would decide their score."""
    corpus = opened.corpus()
    scored = [lexicon.scored(language) for language in corpus.languages.values] if picking else []
    lexicon = replace(
        lexicon, left_out=frozenset(word for word in picking if any(word in own for own in scored))
    )
    if lexicon.own or lexicon.left_out:
        return Mood(corpus, lexicon)
    return opened.cached(lexicon.name, lambda corpus: Mood(corpus, lexicon), corpus)


def _warnings(mood: Mood, mask: Array) -> list[Caveat]:
    """It is an error if nothing at all can be scored."""
    unscored = mood.unscored_languages(mask)
    if not mood.has_list[mood.corpus.languages.codes[mask]].any():
        sizes = documents_by_language(unscored)
        cause = (
            f"{mood.lexicon.name} has no list that fits: {sizes}."
            if unscored
            else "No language was recognised."
        )
        raise UserError(f"{cause} --lexicon FILE gives your own.")
    warnings: list[Caveat] = [Unscored(mood.lexicon.name, unscored)] if unscored else []
    if mood.lexicon.left_out:
        warnings.append(PickingWordsLeftOut(sorted(mood.lexicon.left_out)))
    return warnings


@dataclass(frozen=True)
class DayMood:
    date: str
    group: str
    happiness: float
    z: float
    smooth: float  # NaN where there is too little text
    documents: int
    low: float  # with `high`, the 95% band of `smooth`, or of `z` where there is no line
    high: float


@dataclass(frozen=True)
class MoodScope:
    lexicon: str
    authors: int
    unscored: dict[str, int]  # documents, by language
    sampled: bool
    coverage: float | None  # the share of words with a score, for a scorer of words
    correlations: dict[str, float]
    daily_correlations: dict[str, float]
    documents: int
    changing: list[str]  # the groups whose mood clearly changes


@dataclass(frozen=True, kw_only=True)
class Sentiment(Result[DayMood, MoodScope]):
    groups: list[Group]


def sentiment(opened: OpenCorpus, selection: Selection, by: str, lexicon_name: str, top: int) -> Sentiment:
    corpus, mask, lexicon = selection.corpus, selection.mask, lexicon_named(lexicon_name)
    if not (parts := selection.largest_groups(by, top + 1)):
        raise UserError(f"None of those documents has a {by}.")
    largest = dict(islice(parts.items(), top))
    picking = set[str]().union(*(part.picking_words() for part in largest.values()))
    mood = _mood(opened, lexicon, picking)
    warnings = _warnings(mood, mask)
    warnings += [Truncated("groups", top, None)] if len(parts) > top else []
    if not (groups := daily_groups(mood, mask, {name: part.mask for name, part in largest.items()})):
        raise UserError("No day has a scored word. Widen the selection, or try another --lexicon.")
    rows = [
        DayMood(
            str(day),
            group.name,
            *(
                values[at].item()
                for values in (group.happiness, group.z, group.smooth, group.documents, group.low, group.high)
            ),
        )
        for group in groups
        for at, day in enumerate(group.days)
    ]
    words = int(corpus.lengths[mask].sum())
    scope = MoodScope(
        lexicon.name,
        authors=len(corpus.columns["author"].commonest(mask)) if corpus.authors else 0,
        unscored=mood.unscored_languages(mask),
        sampled=lexicon.reads_sentences and words >= VADER_WORDS,
        coverage=None if lexicon.reads_sentences else mood.coverage(mask),
        correlations=line_correlations(groups),
        daily_correlations=daily_correlations(groups),
        documents=sum(row.documents for row in rows),
        changing=[group.name for group in groups if group.changes],
    )
    return Sentiment(rows, scope, warnings=warnings, selection=selection.text, groups=groups)


@dataclass(frozen=True, kw_only=True)
class Why(Result[Shift, MoodGap]):
    sides: tuple[str, str]
    sampled: bool  # VADER read only part of a side


def why(opened: OpenCorpus, within: Selection, texts: Sequence[str], lexicon_name: str, top: int) -> Why:
    one, other = two_sides(within, *texts)
    mood = _mood(opened, lexicon_named(lexicon_name), one.picking_words | other.picking_words)
    warnings = _warnings(mood, one.mask)
    shifts, gap = word_shifts(mood, one.mask, other.mask, top)
    warnings += [LanguageLeftOut(language, other.name) for language in gap.left_out]
    warnings += [FewLanguagesShared()] if gap.alike < FEW_LANGUAGES_SHARED else []
    warnings += unequal_lengths(within.corpus, one.mask, other.mask)
    most_words = max(int(within.corpus.lengths[side.mask].sum()) for side in (one, other))
    sampled = mood.lexicon.reads_sentences and most_words >= VADER_WORDS
    return Why(
        shifts, gap, warnings=warnings, selection=within.text, sides=(one.name, other.name), sampled=sampled
    )


def score(text: str, lexicon_name: str, language: str | None) -> TextScore:
    return score_text(text, lexicon_named(lexicon_name), language)
