"""The words of some documents, and which of them are there for a reason."""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.stories.bursts import Scan, content_words, surprise

# These were set by reading the stories of news and forum headlines.
LEAST_COMPANY, LEAST_LIFT = 0.06, 4
STANDING = 5  # A column's heading has this many times the documents that any one story gives it.
LEAST_LEFT = 3  # documents


class Company:
    def __init__(self, scan: Scan, documents: Array) -> None:
        self.scan, self.documents = scan, documents
        words, self.users = content_words(scan.corpus, documents)
        self.ids, self.places, self.counts = np.unique(words, return_inverse=True, return_counts=True)
        expected = len(words) * scan.counts[self.ids] / scan.total
        self.belongs = self.counts >= np.maximum(
            max(2, LEAST_COMPANY * len(documents)), LEAST_LIFT * expected
        )
        self.scores = surprise(self.counts, expected)
        weights = np.sqrt(self.counts) * np.log1p(len(scan.documents) / scan.counts[self.ids])
        self._weights = weights / np.linalg.norm(weights)

    def likeness(self, other: "Company") -> float:
        """The cosine of the idf-weighted words."""
        _, own, theirs = np.intersect1d(self.ids, other.ids, assume_unique=True, return_indices=True)
        return float(self._weights[own] @ other._weights[theirs])

    def without_digests(self) -> "Company":
        """A daily column lists unrelated events side by side, so it neither names a story nor joins two."""
        is_standing = self.belongs & (self.scan.counts[self.ids] >= STANDING * self.counts)
        headings = list(filter(self.scan.roles.ends_a_heading, self.ids[is_standing].tolist()))
        if not headings:
            return self
        rest = np.setdiff1d(self.documents, self.users[np.isin(self.ids, headings)[self.places]])
        return Company(self.scan, rest) if len(rest) >= LEAST_LEFT else self
