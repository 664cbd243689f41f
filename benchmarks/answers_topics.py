"""How well topics recover known labels, given the true number."""

from pathlib import Path

import numpy as np
from scipy import sparse

import harness
from wordshell.models.registry import TOPICS


def nmi(labels, topics):
    joint = sparse.coo_array((np.ones(len(labels)), (labels, topics))).toarray() / len(labels)
    rows, columns, both = (-(p[p > 0] @ np.log(p[p > 0])) for p in (joint.sum(1), joint.sum(0), joint))
    return float(2 * (rows + columns - both) / (rows + columns))


def measure(data: Path, evaluation: Path) -> None:
    """Topics are fitted to all the text, without labels. Settings were chosen on the even documents."""
    harness.header("Corpus", "Topics", "NMI, odd documents", "NMI, all")
    for name in ("stackoverflow", "googlenews", "bbc"):
        dataset = harness.library().load(data / f"{name}.csv")
        labels = dataset.opened.corpus().columns["label"]
        dataset.train(only=["topics"], topics=len(labels.values))
        documents = np.arange(len(labels.codes))
        found = dataset.opened.model(TOPICS).grouped(documents, len(documents)).argmax(axis=1)
        harness.row(name, len(labels.values), nmi(labels.codes[1::2], found[1::2]), nmi(labels.codes, found))
