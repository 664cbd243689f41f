"""What `alias` and `ignore` do and return."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UsageError, UserError
from wordshell.corpora.naming import ME, Naming, phrase_key
from wordshell.corpora.selecting.matching import term_mask
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import Term
from wordshell.corpora.store.notes import Groups, Notes
from wordshell.corpora.text.tokenizer import fold_phrase, words
from wordshell.models.counts.lookups import not_found
from wordshell.models.keeping.teaching import one_word
from wordshell.models.opened import OpenCorpus
from wordshell.models.results import Result
from wordshell.models.warnings import Caveat, NoLongerMe

PERSON = "author="


@dataclass(frozen=True)
class Alias:
    name: str  # a person's starts with author=
    others: list[str]


class Aliases(Result[Alias, None]):
    pass


@dataclass(frozen=True)
class IgnoredWord:
    word: str


class Ignored(Result[IgnoredWord, None]):
    pass


def _join(groups: Groups, name: str, others: Sequence[str], key: Callable[[str], str]) -> None:
    """Nothing has two names, so a group that shares a member with the new one becomes part of it."""
    joining = {key(one) for one in (name, *others)}
    members: list[str] = []
    for old in list(groups):
        if not joining.isdisjoint(map(key, (old, *groups[old]))):
            members += [old, *groups.pop(old)]
    distinct = {key(one): one for one in (*members, *others)}
    distinct.pop(key(name), None)
    if not distinct:
        raise UsageError(f"{name} needs another name than its own. Case makes no difference.")
    groups[name] = list(distinct.values())


def _part(groups: Groups, name: str, others: Sequence[str], key: Callable[[str], str]) -> None:
    """Take these others out of a group or, with none, all of them."""
    if (known := next((one for one in groups if key(one) == key(name)), None)) is None:
        raise UserError(f"There is no alias called {name}. `alias` lists them.")
    for other in others:
        if key(other) not in map(key, groups[known]):
            raise UserError(f"{other} is not another name of {known}. `alias` lists them.")
    groups[known] = [one for one in groups[known] if others and key(one) not in map(key, others)]
    if not groups[known]:
        del groups[known]


def _written_names(corpus: Corpus, typed: str) -> list[str]:
    """The names that the text has for the person whom author=TYPED selects."""
    mask = term_mask(corpus, Term.of("author", [typed]))
    return list(corpus.documents.columns["author"].commonest(mask))


def _name_people(corpus: Corpus, notes: Notes, name: str, others: Sequence[str], remove: bool) -> None:
    is_me = fold_phrase(name) == ME
    if remove and is_me:
        if not notes.me:
            raise UserError("You have not said who you are.")
        notes.me = ""
    elif remove:
        _part(notes.people, name, others, fold_phrase)
    else:
        written = [one for other in others for one in _written_names(corpus, other)]
        if is_me:
            # Some services call the owner Me.
            written += [one for one in corpus.authors if fold_phrase(one) == ME]
            notes.me, name = written[0], corpus.naming.person(written[0])
        if not is_me or len(set(map(fold_phrase, written))) > 1:
            spelled = next((one for one in corpus.authors if fold_phrase(one) == fold_phrase(name)), name)
            _join(notes.people, spelled, written, fold_phrase)


def _name_words(notes: Notes, name: str, others: Sequence[str], remove: bool) -> None:
    for phrase in (name, *others):
        if "|" in phrase or "=" in phrase or not words(phrase):
            raise UsageError(
                f"'{phrase}' is not a word or phrase. For people, write alias author=NAME OTHER."
            )
    (_part if remove else _join)(notes.aliases, name, others, phrase_key)


def _refuse_authors(corpus: Corpus, name: str, others: Sequence[str]) -> None:
    """An author's name that the text never uses was meant as a person's."""
    authors = set(map(fold_phrase, [*corpus.authors, *corpus.written_authors]))
    for other in others:
        if fold_phrase(other) in authors and not (words(other) and len(corpus.find_as_typed(other)[0])):
            line = " ".join([Term.of("author", [name]).text, *(f'"{one}"' for one in others)])
            raise UsageError(f"{other} is an author, not a word of the text. For people: `alias {line}`")


def _change_of_me(before: Corpus, after: Naming) -> list[Caveat]:
    if not (before.naming.me and after.me):
        return []
    former, current = after.person(before.naming.me), after.person(after.me)
    return [] if fold_phrase(former) == fold_phrase(current) else [NoLongerMe(former, current)]


def _absent(corpus: Corpus, phrases: Sequence[str]) -> list[Caveat]:
    """They are kept all the same, since text that is added later may have them."""
    return [not_found(Selection(corpus), one) for one in phrases if not len(corpus.find_as_typed(one)[0])]


def alias(opened: OpenCorpus, name: str, others: Sequence[str], remove: bool) -> Aliases:
    corpus, warnings = opened.corpus(), []
    if name or others or remove:
        is_person = name.lower().startswith(PERSON)
        name = " ".join((name[len(PERSON) :] if is_person else name).split())
        if not (name and (others or remove) and all(map(str.strip, others))):
            raise UsageError("alias takes a NAME and its OTHER names, or a NAME and --remove.")
        with opened.stored.editing_notes() as notes:
            if is_person:
                _name_people(corpus, notes, name, others, remove)
                warnings = _change_of_me(corpus, Naming.noted(notes))
            else:
                _refuse_authors(corpus, name, [] if remove else others)
                _name_words(notes, name, others, remove)
                warnings = [] if remove else _absent(corpus, others)
    naming = Naming.noted(opened.stored.notes())
    rows = [Alias(name, others) for name, others in naming.aliases.items()]
    rows += [Alias(PERSON + name, others) for name, others in naming.people.items()]
    rows += [Alias(PERSON + ME, [naming.person(naming.me)])] if naming.me else []
    return Aliases(rows, None, warnings=warnings, corpus=opened.name)


def ignore(opened: OpenCorpus, typed: Sequence[str], remove: bool) -> Ignored:
    corpus, given = opened.corpus(), list(map(one_word, typed))
    if remove and not given:
        raise UsageError("--remove needs the WORD that is no longer to be ignored.")
    if given:
        with opened.stored.editing_notes() as notes:
            if remove and (unknown := [word for word in given if word not in notes.ignored]):
                raise UserError(f"'{unknown[0]}' is not ignored. `ignore` lists the words that are.")
            notes.ignored = sorted({*notes.ignored} - {*given} if remove else {*notes.ignored, *given})
    rows = list(map(IgnoredWord, opened.stored.notes().ignored))
    unused = [word for word in given if not (remove or corpus.naming.alias_of(word))]
    return Ignored(rows, None, warnings=_absent(corpus, unused), corpus=opened.name)


def keep_names_within(copy: Corpus, notes: Notes) -> None:
    """Take out of a copy's notes the people and words that only the text left out of it has."""

    def is_used(phrase: str) -> bool:
        return len(copy.find_as_typed(phrase)[0]) > 0

    naming = Naming.noted(notes)
    present = set(map(fold_phrase, copy.authors))
    is_me = (name for name in copy.authors if notes.me and naming.person(name) == naming.person(notes.me))
    notes.me = next(is_me, "")
    people = {name: [one for one in own if fold_phrase(one) in present] for name, own in notes.people.items()}
    aliases = {name: list(filter(is_used, own)) for name, own in notes.aliases.items()}
    notes.people = {name: own for name, own in people.items() if own}
    notes.aliases = {name: own for name, own in aliases.items() if own}
    notes.ignored = [word for word in notes.ignored if is_used(word) or Naming.noted(notes).alias_of(word)]
