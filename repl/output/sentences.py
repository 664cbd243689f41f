"""The library's warnings, in words."""

from wordshell.corpora.text.language_names import language_name
from wordshell.corpora.wording import counted, documents_by_language, listed, not_in
from wordshell.models import warnings

_TRUNCATIONS = {
    "uses": "The first {shown:,}; --top N shows more.",
    "topics": "The top {shown} of {total}; --top N shows more.",
    "groups": "The {shown} largest groups; --top N shows more.",
    "vectors": "Stopped at the first {shown:,}; --limit N reads more.",
}
_FINDINGS = {
    "mood": "What sets the mood of {} apart comes",
    "group": "The text of {} comes",
    "word": "The uses of {} come",
    "peak": "The peak of {} comes",
}
_UNTIL_REFITTED = {
    "vectors": "vectors and their counts omit the new text",
    "topics": "a new subject has no topic",
}
SOURCES_NAMED = 3


def _source(source: warnings.Source) -> str:
    if source.kind == "author":
        return f"one author, {source.author}"
    details = ", ".join(filter(None, (source.author, source.date)))
    return f"one message ({details})" if details else "one message"


def _dominated(finding: warnings.Finding, sources: dict[str, warnings.Source]) -> str:
    names: dict[str, list[str]] = {}
    for name, source in sources.items():
        names.setdefault(_source(source), []).append(name)
    if len(names) > SOURCES_NAMED:
        each = [
            f"{name} ({source.author or source.date or 'one message'})" for name, source in sources.items()
        ]
        subject = _FINDINGS[finding].format("each of these")
        return f"{subject} mostly from one author or message: {', '.join(each)}."
    return " ".join(
        f"{_FINDINGS[finding].format(', '.join(own))} mostly from {source}." for source, own in names.items()
    )


def sentence(warning: warnings.Caveat) -> str:
    match warning:
        case warnings.NotFound(phrase, corpus, selection, near):
            return not_in(phrase, corpus, selection, near)
        case warnings.PunctuationIgnored(typed, searched):
            return f"Punctuation is not indexed, so '{typed}' counts every '{searched}'."
        case warnings.TagsNotCounted(counts):
            tags = [f"{tag} ({count:,})" for tag, count in counts.items()]
            return f"Not counted, as words of their own: {listed(tags)}."
        case warnings.Truncated(kind, shown, total):
            return _TRUNCATIONS[kind].format(shown=shown, total=total)
        case warnings.UnequalLengths(first, second):
            return (
                f"The first side's documents average {first:.0f} words, the second's {second:.0f}: "
                "that skews this."
            )
        case warnings.Dominated(finding, sources):
            return _dominated(finding, sources)
        case warnings.NoLongerMe(former, current):
            return f'You are no longer {former}. If you are both: `alias author=me "{current}" "{former}"`'
        case warnings.WordsAddedUp(term):
            return f"'{term}' has no vector of its own, so its words are added up."
        case warnings.SharedVector(term, word):
            return f"'{term}' shares the vector of {word}."
        case warnings.FewUses(counts):
            rare = ", ".join(f"'{term}' ({count})" for term, count in counts.items())
            return f"Few uses of {rare}: take this as a hint, and `show` the uses."
        case warnings.SmallCorpus(words):
            return f"From only {words:,} words: expect words of the same subject, not synonyms."
        case warnings.PeriodsSkipped(periods):
            return f"Too few uses in {listed(periods)}."
        case warnings.NameUnplaced(name):
            return f"No topic fits the name '{name}' now; it is kept in case one does again."
        case warnings.Unscored(lexicon, documents):
            sizes = documents_by_language(documents)
            return f"Unscored, as {lexicon} has no list that fits: {sizes}."
        case warnings.NamesInVectors(names, scored):
            outcome = "it counts in the mood" if scored else "word lists answered"
            return f"The encoder cannot leave out what names a group ({listed(names)}), so {outcome}."
        case warnings.PickingWordsLeftOut(left_out):
            return f"Not scored, since it names the selection or a group: {listed(left_out)}."
        case warnings.LanguageLeftOut(language, other_side):
            return f"Its text in {language_name(language)} is left out: {other_side} has none to compare."
        case warnings.ReferenceNarrowed(languages, side, other_side):
            lacking = listed([language_name(language) for language in languages])
            return f"Text in {lacking} is left out of {other_side}: {side} has none to compare."
        case warnings.FewLanguagesShared():
            return (
                "The sides are mostly in different languages, so this rests on the little they "
                "have in common."
            )
        case warnings.NoList(lexicon):
            return f"{lexicon} has no list for this language. --lang names another."
        case warnings.TestSampled(step):
            return f"Tested on one part in {step} of the text, to save time."
        case warnings.CorpusRepeats():
            return "The corpus repeats itself; `load --unique` keeps one of each text."
        case warnings.NotBuilt(_, reason) | warnings.NoVector(_, reason):
            return reason
        case warnings.MeaningEstimated(encoded, documents, is_early):
            more = "`train` reads on, unless a job is at it" if is_early else "`train --encode all` reads all"
            read = f"{encoded:,} of {documents:,} documents"
            return f"The encoder has read {read}, and the rest are estimated. {more}."
        case warnings.FittedBeforeAdd(model, documents):
            added = counted(documents, "document")
            return f"`add` brought {added} after the fit: until `train`, {_UNTIL_REFITTED[model]}."
        case warnings.SelectionSearched(selection):
            return f"{selection} was searched for as words. `--in {selection}` selects by it."
        case warnings.InputReused(corpus):
            return f"{corpus} already holds this input, so it is not read again."
        case warnings.CopiesRemain(copies):
            return (
                f"Its text is still in {listed(copies)}, copied by `train --as`; `remove` takes "
                "one at a time."
            )
        case warnings.FilesInUse():
            return "Another shell has some of its files open. They go when wordshell next starts."
        case warnings.HoldsMessages():
            return "A stranger could rebuild many of the messages from this file."
