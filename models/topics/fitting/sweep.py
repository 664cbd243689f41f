"""Choosing the number of topics by fitting many."""

from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.meaning.model import Meaning
from wordshell.models.topics.fitting import lda, short_posts
from wordshell.models.topics.fitting.distances import divergences
from wordshell.models.topics.fitting.units import Bags, training_data
from wordshell.models.topics.settings import (
    SweepDetails,
    SweepMeta,
    SweepPoint,
    SweepSettings,
    first_good_fit,
)

SAMPLE_WORDS = 600_000
HELD_OUT = 0.15
GROWTH = 1.17  # from one number of topics to the next
RESTARTS = 2
SAME_TOPIC = 0.6  # the cosine above which two topics are halves of one
NEGLIGIBLE_TOPIC = 0.15  # of an even share


@dataclass
class Sweep:
    curves: list[SweepPoint]
    best: int


def _distinct_topics(word_topics: Array) -> int:
    """Given too many topics, a fit leaves some all but empty and splits others in two."""
    sizes = word_topics.sum(axis=0)
    used = word_topics[:, sizes >= NEGLIGIBLE_TOPIC * sizes.mean()]
    used = used / np.linalg.norm(used, axis=0)
    return int((~np.triu(used.T @ used > SAME_TOPIC, 1).any(axis=0)).sum())


def _fit(bags: Bags, topics: int, seed: int, method: str) -> lda.Fit:
    """As training fits topics and places documents in them."""
    if method == "lda":
        return lda.fit(bags, topics, seed, Work(1))
    bags = bags.without_zeros()  # k-means asks only whether a word is there, so it would see the held-out
    word_topics = short_posts.fit(bags, topics, seed)
    return lda.Fit(word_topics, lda.Inference(word_topics)(bags))


def try_topics(seen: Bags, held_out: Array, topics: int, seed: int, method: str) -> SweepPoint:
    """One fit's point on every curve. A pure function, so that any joblib back end can run it."""
    fit = _fit(seen, topics, seed, method)
    phi, theta = fit.word_topics + lda.BETA, fit.unit_topics + lda.ALPHA
    phi = phi / phi.sum(axis=0)
    theta = theta / theta.sum(axis=1, keepdims=True)
    tested = np.flatnonzero(held_out)
    likelihoods = np.einsum(
        "ij,ij->i", phi[seen.words[tested]], theta[seen.starts.searchsorted(tested, "right") - 1]
    )
    distances = divergences(phi.T) * divergences(fit.unit_topics[:20_000].T)
    return {
        "topics": topics,
        "distance": float(distances.sum() / topics),
        "top_ten": float(np.sort(phi, axis=0)[-10:].sum(axis=0).mean()),
        "nearest": float(np.sort(distances, axis=1)[:, 1].mean()),
        "perplexity": float(np.exp(-np.log(likelihoods) @ held_out[tested] / max(held_out.sum(), 1))),
        "distinct": _distinct_topics(fit.word_topics),
    }


def sweep_bags(bags: Bags, fewest: int, most: int, seed: int, work: Work, method: str = "lda") -> Sweep:
    """The pick is the number of distinct topics in the smallest fit that predicts nearly as well as any."""
    held_out = np.random.default_rng(seed).binomial(bags.counts.astype(int), HELD_OUT).astype(np.float32)
    seen = replace(bags, counts=bags.counts - held_out)
    steps = int(np.log(most / fewest) / np.log(GROWTH)) + 2
    numbers = np.unique(np.rint(np.geomspace(fewest, most, steps))).astype(int).tolist()
    trials = [
        (seen, held_out, topics, seed + restart, method) for topics in numbers for restart in range(RESTARTS)
    ]
    with threadpool_limits(1):
        points = list(work.shards(try_topics, trials, len(trials)))
    curves = [
        min((p for p in points if p["topics"] == topics), key=lambda p: p["perplexity"]) for topics in numbers
    ]
    return Sweep(curves, max(first_good_fit(curves)["distinct"], fewest))


def sweep_corpus(corpus: Corpus, settings: SweepSettings, work: Work) -> Sweep:
    bags = training_data(corpus, settings, SAMPLE_WORDS).bags
    method = settings.topic_method or short_posts.suited_method(bags)
    return sweep_bags(bags, settings.fewest, settings.most, settings.seed, work, method)


def train(corpus: Corpus, settings: SweepSettings, work: Work, meaning: Meaning | None = None) -> Bundle:
    work.stage("trying numbers of topics", 0.0, 1.0)
    found = sweep_corpus(corpus, settings, work)
    chosen: SweepDetails = {"from": settings.fewest, "to": settings.most, "best": found.best}
    return Bundle({}, SweepMeta(curves=found.curves, chosen=chosen))
