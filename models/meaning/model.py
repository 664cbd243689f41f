"""The documents' vectors, opened."""

import os
from functools import cached_property
from typing import TYPE_CHECKING, cast

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.meaning.settings import MeaningMeta
from wordshell.models.warnings import Caveat, MeaningEstimated

if TYPE_CHECKING:
    from wordshell.models.pretrained.encoder import Encoder

BLOCK = 256  # rows widened at once, which then stay in the processor's cache
MOST_QUERY_THREADS = 4


class Meaning:
    def __init__(self, bundle: Bundle, corpus: Corpus) -> None:
        self.corpus, self._meta = corpus, cast(MeaningMeta, bundle.meta)
        self.name = self._meta["chosen"]["encoder"]
        self.identity = self._meta["encoder_identity"]
        self.dimensions = self._meta["chosen"]["dimensions"]
        self.encoded = bundle.arrays["encoded"]  # a mask; the other documents' vectors are estimates
        self.centre = bundle.arrays["centre"]  # the mean vector
        self._codes, self._scales = bundle.arrays["codes"], bundle.arrays["scales"]

    @property
    def edition(self) -> str:
        """Changes with the encoder, and with how much of the text it has read."""
        return self.identity if self.encoded.all() else f"{self.identity}:{np.count_nonzero(self.encoded)}"

    @property
    def caveats(self) -> list[Caveat]:
        """For any result that rests on these vectors."""
        read = int(np.count_nonzero(self.encoded))
        documents = len(self.encoded)
        return [MeaningEstimated(read, documents, self._meta["is_early"])] if read < documents else []

    @cached_property
    def encoder(self) -> "Encoder":
        """Raises UserError if it is no longer on this computer as it was. It never uses the network."""
        from wordshell.models.pretrained.encoder import open_encoder

        encoder = open_encoder(self.name, min(os.cpu_count() or 1, MOST_QUERY_THREADS))
        if encoder.identity != self.identity:
            raise UserError(
                f"{self.name} has changed since it read {self.corpus.name}. `train` reads it again."
            )
        return encoder

    def vectors(self, documents: Array) -> Array:
        """Unit rows of float32."""
        return np.asarray(self._codes[documents] * self._scales[documents][..., None], np.float32)

    def exact_vectors(self, documents: Array) -> Array:
        """As `vectors`, but the encoder now reads those that were estimated. For the few that are shown."""
        vectors, estimated = self.vectors(documents), np.flatnonzero(~self.encoded[documents])
        if len(estimated):
            texts = self.corpus.documents.texts
            vectors[estimated] = self.encoder.encode([texts[one] for one in documents[estimated].tolist()])
        return vectors

    def project(self, direction: Array) -> Array:
        """Every document's dot product with `direction`."""
        direction = np.asarray(direction, np.float32)
        products = np.empty(len(self._codes), np.float32)
        for start in range(0, len(products), BLOCK):
            rows = slice(start, start + BLOCK)
            products[rows] = self._codes[rows].astype(np.float32) @ direction
        return np.asarray(products * self._scales)

    @cached_property
    def distances_from_centre(self) -> Array:
        squares = 1 - 2 * self.project(self.centre) + self.centre @ self.centre
        return np.asarray(np.sqrt(np.maximum(squares, 1e-6)))
