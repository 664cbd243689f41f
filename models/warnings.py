"""What a result may have to say about itself. The shell puts each into words."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class NotFound:
    """A phrase that was asked about has no use."""

    phrase: str
    corpus: str
    selection: str
    near: list[str]  # known words that are spelled like it


@dataclass(frozen=True)
class PunctuationIgnored:
    """What was counted is not quite what was typed."""

    typed: str
    counted: str


@dataclass(frozen=True)
class TagsNotCounted:
    """A word has forms with #, @ or $, which are words of their own."""

    counts: dict[str, int]


@dataclass(frozen=True)
class Truncated:
    """There are more rows than `top`."""

    kind: Literal["uses", "topics", "groups", "vectors"]
    shown: int
    total: int | None


@dataclass(frozen=True)
class UnequalLengths:
    """One side's documents are far longer than the other's."""

    first: float  # mean words
    second: float


@dataclass(frozen=True)
class Source:
    """One message, or one author."""

    kind: Literal["message", "author"]
    author: str | None
    date: str | None  # of a message


Finding = Literal["mood", "group", "word", "peak"]


@dataclass(frozen=True)
class Dominated:
    """One message or one author supplies most of each of these findings."""

    finding: Finding
    sources: dict[str, Source]  # by the name of the side, spell, group or word


@dataclass(frozen=True)
class NoLongerMe:
    """The user has named another author as themselves, and may have meant both."""

    former: str
    current: str


@dataclass(frozen=True)
class WordsAddedUp:
    """A phrase has no vector of its own."""

    term: str


@dataclass(frozen=True)
class NoVector:
    """One of several words has no vector, so only the others are answered."""

    word: str
    reason: str


@dataclass(frozen=True)
class SharedVector:
    """A possessive has the vector of its word."""

    term: str
    word: str


@dataclass(frozen=True)
class FewUses:
    """The vectors of these terms rest on few uses."""

    counts: dict[str, int]


@dataclass(frozen=True)
class SmallCorpus:
    """Neighbours in so little text share a subject, and are seldom synonyms."""

    words: int


@dataclass(frozen=True)
class PeriodsSkipped:
    """A word is too rare in these periods."""

    periods: list[str]


@dataclass(frozen=True)
class NameUnplaced:
    """No topic fits a name that the user gave to one."""

    name: str


@dataclass(frozen=True)
class Unscored:
    """The lexicon has no list for some languages."""

    lexicon: str
    documents: dict[str, int]  # by language


@dataclass(frozen=True)
class NamesInVectors:
    """Words that pick the documents are in their vectors, so word lists answer where there are any."""

    words: list[str]
    scored: bool  # There are no lists for this text, so the encoder answered all the same.


@dataclass(frozen=True)
class PickingWordsLeftOut:
    """Words that pick the documents are in all of them, so they are not scored."""

    words: list[str]


@dataclass(frozen=True)
class LanguageLeftOut:
    """The other side has no text in a language to compare with."""

    language: str
    other_side: str


@dataclass(frozen=True)
class ReferenceNarrowed:
    """Much of what a side is compared with is left out, being in languages that the side lacks."""

    languages: list[str]
    side: str
    other_side: str


@dataclass(frozen=True)
class FewLanguagesShared:
    """The two sides are mostly in different languages."""


@dataclass(frozen=True)
class NoList:
    """The lexicon has no list for a text's language."""

    lexicon: str


@dataclass(frozen=True)
class TestSampled:
    """Only one in so many documents or passages was tested on."""

    step: int


@dataclass(frozen=True)
class CorpusRepeats:
    """Held-out documents have copies among those trained on."""


@dataclass(frozen=True)
class NotBuilt:
    """A model could not be built from this text."""

    model: str
    reason: str


@dataclass(frozen=True)
class MeaningEstimated:
    """The encoder has read a sample, and the other documents' vectors are estimated from their words."""

    encoded: int
    documents: int
    is_early: bool  # its build had not finished


@dataclass(frozen=True)
class SelectionSearched:
    """Part of a search's text reads as a selection, but was taken as words."""

    selection: str


@dataclass(frozen=True)
class FittedBeforeAdd:
    """The model has learned nothing from the documents that `add` has brought since its fit."""

    model: Literal["vectors", "topics"]
    documents: int


@dataclass(frozen=True)
class InputReused:
    """The corpus has this input already, so it was not read again."""

    corpus: str


@dataclass(frozen=True)
class CopiesRemain:
    """A removed corpus's text is still in these copies."""

    copies: list[str]


@dataclass(frozen=True)
class FilesInUse:
    """Another process has some of a removed corpus's files open. A later clean-up deletes them."""


@dataclass(frozen=True)
class HoldsMessages:
    """An export with nothing left out is enough to rebuild messages."""


Caveat = (
    NotFound
    | PunctuationIgnored
    | TagsNotCounted
    | Truncated
    | UnequalLengths
    | Dominated
    | NoLongerMe
    | WordsAddedUp
    | NoVector
    | SharedVector
    | FewUses
    | SmallCorpus
    | PeriodsSkipped
    | NameUnplaced
    | Unscored
    | NamesInVectors
    | PickingWordsLeftOut
    | LanguageLeftOut
    | ReferenceNarrowed
    | FewLanguagesShared
    | NoList
    | TestSampled
    | CorpusRepeats
    | NotBuilt
    | MeaningEstimated
    | FittedBeforeAdd
    | SelectionSearched
    | InputReused
    | CopiesRemain
    | FilesInUse
    | HoldsMessages
)
