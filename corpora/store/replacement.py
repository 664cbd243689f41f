"""Whether new text under an old name is the same corpus again, and so keeps the user's notes."""

import numpy as np

from wordshell.corpora.documents import Documents, text_meta
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.store.folder import StoredCorpus
from wordshell.corpora.store.pointer import TEXT


def is_same_corpus(stored: StoredCorpus, new: Bundle) -> bool:
    """It is if it comes from the same paths, or if most texts of the smaller one are in the larger."""
    try:
        old = stored.part(TEXT)
    except UserError:
        return True  # Loading again is how damaged text is mended.
    if old is None:
        return False
    if (paths := text_meta(new).get("paths")) and paths == text_meta(old).get("paths"):
        return True
    hashes = [np.unique(Documents.stored(text).text_hashes()) for text in (old, new)]
    shared = np.intersect1d(hashes[0], hashes[1], assume_unique=True)
    return 2 * len(shared) > min(map(len, hashes))
