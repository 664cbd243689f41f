"""What `sentiment`, `why` and `score` return."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UsageError, UserError
from wordshell.corpora.selecting.selection import Selection, Side, two_sides
from wordshell.corpora.selecting.terms import Term, parse_terms
from wordshell.corpora.text.language_names import language_name
from wordshell.corpora.wording import documents_by_language
from wordshell.models.counts.frequencies import unequal_lengths
from wordshell.models.document_values import encoded_leans, mood_caveats, mood_meaning, mood_model
from wordshell.models.dominance import dominated, main_source
from wordshell.models.mood.daily import (
    Group,
    beyond_chance,
    daily_correlations,
    daily_groups,
    line_correlations,
)
from wordshell.models.mood.encoded import EncodedMood
from wordshell.models.mood.lexicons import Lexicon, lexicon_named
from wordshell.models.mood.scoring import VADER_WORDS, Mood
from wordshell.models.mood.shifts import MoodGap, Shift, word_shifts
from wordshell.models.mood.single_text import TextScore as TextScore
from wordshell.models.mood.single_text import score_by_encoder, score_text
from wordshell.models.mood.spells import Spell, spells_in
from wordshell.models.opened import OpenCorpus
from wordshell.models.options import DEFAULT_LEXICON
from wordshell.models.results import Result
from wordshell.models.warnings import (
    Caveat,
    Dominated,
    FewLanguagesShared,
    LanguageLeftOut,
    NamesInVectors,
    PickingWordsLeftOut,
    ReferenceNarrowed,
    Truncated,
    Unscored,
)

FEW_LEFT_OUT = 0.05  # of the reference's documents, which stray languages can reach
FEW_LANGUAGES_SHARED = 0.5
NAMED_SHARE = 0.25  # of a group's documents: a name in fewer moves its mean by under a tenth of a point


def _written_names(corpus: Corpus, groups: Sequence[tuple[Array, set[str]]]) -> list[str]:
    """The words that pick a group and are written in much of it, alone or as a mention or tag."""
    names = set()
    for mask, picking in groups:
        for word in picking:
            if (id := corpus.vocabulary.id(word)) > 0 and corpus.is_stop_word[id]:
                continue
            places = np.concatenate([corpus.find_exactly([mark + word]) for mark in ("", "@", "#")])
            if mask[np.unique(corpus.documents_at(places))].sum() > NAMED_SHARE * mask.sum():
                names.add(word)
    return sorted(names)


def _mood(
    opened: OpenCorpus, lexicon: Lexicon, groups: Sequence[tuple[Array, set[str]]]
) -> tuple[Mood, list[Caveat]]:
    """A group is a mask and its picking words, which are in all its documents and would decide its score.

    Word lists can leave such a word out. A stored vector cannot, so there the lists answer.
    """
    corpus = opened.corpus()
    warnings: list[Caveat] = []
    if lexicon.is_auto and (leans := encoded_leans(opened, corpus)) is not None:
        encoded = opened.cached("encoded mood", partial(EncodedMood, corpus, mood_model(opened)), leans)
        names = _written_names(corpus, groups)
        if not names:
            return encoded, mood_caveats(opened)
        in_groups = np.any([mask for mask, _ in groups], axis=0)
        if Mood(corpus, lexicon).has_list[corpus.languages.codes[in_groups]].mean() < 0.5:
            return encoded, [*mood_caveats(opened), NamesInVectors(names, scored=True)]
        warnings.append(NamesInVectors(names, scored=False))
    return _listed_mood(opened, lexicon, set[str]().union(*(words for _, words in groups))), warnings


def _listed_mood(opened: OpenCorpus, lexicon: Lexicon, picking: set[str]) -> Mood:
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
    spells: list[Spell]  # of the groups together, the clearest first
    mood_model: str
    related: list[str]  # the pairs whose correlation is beyond chance: of the lines, or else of the days
    group_spells: dict[str, Spell]  # among several groups, the clearest of each that changes


@dataclass(frozen=True, kw_only=True)
class Sentiment(Result[DayMood, MoodScope]):
    groups: list[Group]
    selections: dict[str, str]  # that pick each group's documents


def spells(opened: OpenCorpus, selection: Selection, lexicon_name: str = DEFAULT_LEXICON) -> list[Spell]:
    """The clearly best and worst stretches of days. There are none without dates or scored words."""
    mood, _ = _mood(opened, lexicon_named(lexicon_name), [(selection.mask, selection.picking_words())])
    return spells_in(mood, selection.mask)


def _parts(selection: Selection, by: str, count: int) -> dict[str, Selection]:
    """By the values of a column, or by those that a term lists, as in word=tea|coffee."""
    if "=" not in by:
        if not (parts := selection.largest_groups(by, count)):
            raise UserError(f"None of those documents has a {by}.")
        return parts
    term, *others = parse_terms(by)
    if others or term.negated:
        raise UsageError("--by takes one column, or one list such as word=tea|coffee.")
    parts = {value: selection.narrowed((Term.of(term.key, [value]),)).require_text() for value in term.values}
    return dict(sorted(parts.items(), key=lambda part: -part[1].mask.sum()))


def _group_warnings(mood: Mood, masks: dict[str, Array], scope: Array) -> list[Dominated]:
    counts, sources = mood.totals(scope)[1], {}
    for name, mask in masks.items():
        sources[name] = main_source(mood.corpus, np.flatnonzero(mask), counts[mask], mask, scope)
    return dominated("group", sources)


def sentiment(opened: OpenCorpus, selection: Selection, by: str, lexicon_name: str, top: int) -> Sentiment:
    corpus, mask, lexicon = selection.corpus, selection.mask, lexicon_named(lexicon_name)
    parts = _parts(selection, by, top + 1)
    largest = dict(islice(parts.items(), top))
    mood, warnings = _mood(opened, lexicon, [(part.mask, part.picking_words()) for part in largest.values()])
    warnings += _warnings(mood, mask)
    warnings += [Truncated("groups", top, None)] if len(parts) > top else []
    masks = {name: part.mask for name, part in largest.items()}
    if not (groups := daily_groups(mood, mask, masks)):
        raise UserError("No day has a scored word. Widen the selection, or try another --lexicon.")
    drawn = np.any(list(masks.values()), axis=0)
    found = spells_in(mood, *masks.values())
    named = {language_name(name): own for name, own in masks.items()} if by.lower() == "lang" else masks
    warnings += _group_warnings(mood, named, mask)
    warnings += dominated("mood", {spell.selection: spell.source for spell in found})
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
    of_lines, of_days = line_correlations(groups), daily_correlations(groups)
    changing = [group.name for group in groups if group.changes]
    own_spells = {name: spells_in(mood, masks[name]) for name in changing if len(groups) > 1}
    scope = MoodScope(
        lexicon.name,
        authors=len(corpus.columns["author"].commonest(mask)) if corpus.authors else 0,
        unscored=mood.unscored_languages(mask),
        sampled=lexicon.reads_sentences and words >= VADER_WORDS,
        coverage=None if lexicon.reads_sentences else mood.coverage(mask),
        correlations=of_lines,
        daily_correlations=of_days,
        documents=int(np.count_nonzero((drawn & (mood.totals(mask)[1] > 0))[: corpus.dated])),
        changing=changing,
        spells=found,
        mood_model=mood.model,
        related=beyond_chance(groups, of_lines or of_days, bool(of_lines)),
        group_spells={name: own[0] for name, own in own_spells.items() if own},
    )
    selections = {name: part.text for name, part in largest.items()}
    return Sentiment(
        rows, scope, warnings=warnings, selection=selection.text, groups=groups, selections=selections
    )


@dataclass(frozen=True, kw_only=True)
class Why(Result[Shift, MoodGap]):
    sides: tuple[str, str]
    sampled: bool  # VADER read only part of a side


def _side_warnings(mood: Mood, one: Side, other: Side) -> list[Dominated]:
    """A document's part in the gap is how far it lies from the other side's mean in its language."""
    corpus, sources = mood.corpus, {}
    languages = corpus.languages.codes + 1
    for side, opposite in ((one, other), (other, one)):
        opposite_sums, opposite_counts = (
            np.bincount(languages, totals * opposite.mask) for totals in mood.totals(opposite.mask)
        )
        sums, counts = mood.totals(side.mask)
        documents = np.flatnonzero(side.mask & (opposite_counts > 0)[languages])
        means = opposite_sums / np.maximum(opposite_counts, 1)
        parts = sums[documents] - counts[documents] * means[languages[documents]]
        sources[side.name] = main_source(corpus, documents, parts, side.mask, one.mask | other.mask)
    if sources[one.name] == sources[other.name]:  # One gap has one cause, said once.
        sources = {one.name: sources[one.name]}
    return dominated("mood", sources)


def _narrowed(mood: Mood, one: Side, other: Side) -> list[ReferenceNarrowed]:
    codes = mood.corpus.languages.codes
    own, others = (codes[side.mask & (mood.totals(side.mask)[1] > 0) & (codes >= 0)] for side in (one, other))
    lacking = others[~np.isin(others, own)]
    if len(lacking) <= FEW_LEFT_OUT * len(others):
        return []
    return [ReferenceNarrowed([mood.languages[code] for code in np.unique(lacking)], one.name, other.name)]


def why(opened: OpenCorpus, within: Selection, texts: Sequence[str], lexicon_name: str, top: int) -> Why:
    one, other = two_sides(within, *texts)
    groups = [(side.mask, side.picking_words) for side in (one, other)]
    mood, warnings = _mood(opened, lexicon_named(lexicon_name), groups)
    warnings += _warnings(mood, one.mask)
    shifts, gap = word_shifts(mood, one.mask, other.mask, top)
    warnings += [LanguageLeftOut(language, other.name) for language in gap.left_out]
    warnings += _narrowed(mood, one, other)
    warnings += [FewLanguagesShared()] if gap.alike < FEW_LANGUAGES_SHARED else []
    warnings += unequal_lengths(within.corpus, one.mask, other.mask)
    if gap.verdict != "unclear":
        warnings += _side_warnings(mood, one, other)
    most_words = max(int(within.corpus.lengths[side.mask].sum()) for side in (one, other))
    sampled = mood.lexicon.reads_sentences and most_words >= VADER_WORDS
    return Why(
        shifts, gap, warnings=warnings, selection=within.text, sides=(one.name, other.name), sampled=sampled
    )


def score(text: str, lexicon_name: str, language: str | None, opened: OpenCorpus | None = None) -> TextScore:
    lexicon = lexicon_named(lexicon_name)
    if opened is not None and lexicon.is_auto and (meaning := mood_meaning(opened)) is not None:
        return score_by_encoder(text, meaning.encoder, language)
    return score_text(text, lexicon, language)
