"""The personal layer of a corpus's learned texts. Their counts are stored, so only new text is read."""

import io
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from zipfile import BadZipFile

import numpy as np

from wordshell.corpora.errors import UserError
from wordshell.corpora.store.folder import DERIVED_VERSION, StoredCorpus
from wordshell.models.opened import OpenCorpus
from wordshell.models.predictor.suggestions.personal import SHORT_TEXT, Personal
from wordshell.models.predictor.suggestions.phrase_counts import PhraseCounts, read_words


@dataclass
class _Counted:
    texts: Sequence[str] = ()
    counts: PhraseCounts = field(default_factory=PhraseCounts)
    spellings: dict[str, str] = field(default_factory=dict)


def _digest(texts: Sequence[str]) -> str:
    return sha256(json.dumps([DERIVED_VERSION, texts]).encode()).hexdigest()


def _read(stored: StoredCorpus, texts: Sequence[str]) -> _Counted:
    """The stored counts, if they are whole and are those of the first so many texts."""
    damage = OSError, BadZipFile, ValueError, KeyError, EOFError, RuntimeError
    with suppress(*damage), stored.learned_counts.open("rb") as file, np.load(file) as arrays:
        about = json.loads(arrays["about"].tobytes())
        if about["digest"] == _digest(counted := texts[: about["texts"]]):
            counts = PhraseCounts(about["words"], arrays["keys"], arrays["uses"])
            return _Counted(counted, counts, about["spellings"])
    return _Counted()


def _write(stored: StoredCorpus, counted: _Counted) -> None:
    texts, counts, file = counted.texts, counted.counts, io.BytesIO()
    about = {
        "texts": len(texts),
        "digest": _digest(texts),
        "words": counts.words,
        "spellings": counted.spellings,
    }
    np.savez(
        file, about=np.frombuffer(json.dumps(about).encode(), np.uint8), keys=counts.keys, uses=counts.uses
    )
    with suppress(OSError, UserError):  # In a read-only store, they are counted at each launch.
        stored.keep_learned_counts(texts, file.getvalue())


def personal_layer(opened: OpenCorpus, texts: Sequence[str]) -> Personal:
    """A layer of its own for each caller, who may teach it more."""
    in_memory: list[_Counted] = opened.cached("learned", lambda: [_Counted()])
    counted = in_memory[0]
    if not counted.texts or texts[: len(counted.texts)] != counted.texts:
        counted = _read(opened.stored, texts)
    if sum(map(len, new := texts[len(counted.texts) :])) > SHORT_TEXT:
        spellings = dict(counted.spellings)
        counts = counted.counts.plus((read_words(text, spellings), 1) for text in new)
        _write(opened.stored, counted := _Counted(texts, counts, spellings))
    in_memory[0] = counted
    return Personal(texts[len(counted.texts) :], counted.counts, counted.spellings)
