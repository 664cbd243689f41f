"""How well topics recover known labels, given the true number."""

from pathlib import Path

import numpy as np
from scipy import sparse

import harness
from wordshell.models.pretrained.download import is_fetched
from wordshell.models.pretrained.encoder import DEFAULT_ENCODER
from wordshell.models.registry import TOPICS


def nmi(labels, topics):
    joint = sparse.coo_array((np.ones(len(labels)), (labels, topics))).toarray() / len(labels)
    rows, columns, both = (-(p[p > 0] @ np.log(p[p > 0])) for p in (joint.sum(1), joint.sum(0), joint))
    return float(2 * (rows + columns - both) / (rows + columns))


def fitted(dataset, topics, pretrained):
    if pretrained:
        dataset.train(only=["meaning", "topics"], pretrained=True, topics=topics)
    else:
        dataset.train(only=["topics"], topics=topics)
    return dataset.opened.model(TOPICS)


def measure(data: Path, evaluation: Path) -> None:
    """Topics are fitted to all the text, without labels. Settings were chosen on the even documents."""
    harness.header("Corpus", "Topics", "Model", "NMI, odd documents", "NMI, all")
    for name in ("stackoverflow", "googlenews", "bbc"):
        dataset = harness.library().load(data / f"{name}.csv", name=f"{name}-topics")
        labels = dataset.opened.corpus().columns["label"]
        count = len(labels.values)
        for pretrained in (False, True) if is_fetched(DEFAULT_ENCODER) else (False,):
            model = fitted(dataset, count, pretrained)
            found = model.grouped(np.arange(len(labels.codes)), len(labels.codes)).argmax(axis=1)
            harness.row(
                name, count, model.name, nmi(labels.codes[1::2], found[1::2]), nmi(labels.codes, found)
            )
