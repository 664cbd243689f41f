"""`notes.json`: what the user has typed for a corpus, none of which can be built again."""

from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from wordshell.corpora.errors import UserError
from wordshell.corpora.store.checksummed_json import Json, read_sealed, spare_of

NOTES = "notes.json"
TopicNames = dict[str, dict[str, float]]  # by name: the topic's likeliest words, with their probabilities
Groups = dict[str, list[str]]  # by name: its other names
# Release 1.0.0 does not know these keys, so they are written only when they hold something.
_LATER_KEYS = ("aliases", "people", "me", "ignored")


@dataclass
class Notes:
    learned: list[str] = field(default_factory=list)
    blocked: list[str] = field(default_factory=list)
    unblocked: list[str] = field(default_factory=list)
    topic_names: TopicNames = field(default_factory=dict)
    unshown: list[str] = field(default_factory=list)  # typed in the pad when its terminal was closed
    aliases: Groups = field(default_factory=dict)  # of words and phrases
    people: Groups = field(default_factory=dict)  # of authors
    me: str = ""  # the user, as an author is named in the text
    ignored: list[str] = field(default_factory=list)

    def as_json(self) -> Json:
        return {key: value for key, value in asdict(self).items() if value or key not in _LATER_KEYS}

    def merged_with(self, other: "Notes") -> "Notes":
        """Both sets of notes. Where they disagree, these win."""
        return Notes(
            self.learned + [text for text in other.learned if text not in self.learned],
            sorted({*self.blocked, *other.blocked} - {*self.unblocked}),
            sorted({*self.unblocked, *other.unblocked} - {*self.blocked}),
            other.topic_names | self.topic_names,
            self.unshown,
            other.aliases | self.aliases,
            other.people | self.people,
            self.me or other.me,
            sorted({*self.ignored, *other.ignored}),
        )


def _is_well_formed(content: Json) -> bool:
    kinds = {entry.name: type(getattr(Notes(), entry.name)) for entry in fields(Notes)}
    return all(type(value) is kinds.get(key) for key, value in content.items())


def read_notes(folder: Path) -> tuple[Notes, bool]:
    """The notes in a folder, and whether they had to be taken from the spare copy."""
    copies = folder / NOTES, spare_of(folder / NOTES)
    for path in copies:
        if (content := read_sealed(path, _is_well_formed)) is not None:
            return Notes(**content), path.name != NOTES
    if any(map(Path.exists, copies)):
        raise UserError(
            f"{copies[0]} is damaged, so the block list and learned text cannot be trusted. Mend or restore "
            "it, or move it and any spare copy away to go on without them."
        )
    return Notes(), False
