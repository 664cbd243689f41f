"""Choosing the number of topics by fitting many."""

from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.meaning.model import Meaning
from wordshell.models.topics.fitting import by_meaning, kmeans, lda, short_posts
from wordshell.models.topics.fitting.distances import divergences
from wordshell.models.topics.fitting.units import Bags, bags_of, training_data
from wordshell.models.topics.settings import (
    SweepDetails,
    SweepMeta,
    SweepPoint,
    SweepSettings,
    first_good_fit,
)

SAMPLE_WORDS = 600_000
SAMPLE_DOCUMENTS = 10_000  # for topics by meaning
HELD_OUT = 0.15
GROWTH = 1.17  # from one number of topics to the next
RESTARTS = 2
SAME_TOPIC = 0.6  # the cosine above which two topics are halves of one
NEGLIGIBLE_TOPIC = 0.15  # of an even share


@dataclass
class Sweep:
    curves: list[SweepPoint]
    best: int
    encoder: str | None = None


def _distinct_topics(word_topics: Array) -> int:
    """Given too many topics, a fit leaves some all but empty and splits others in two."""
    sizes = word_topics.sum(axis=0)
    used = word_topics[:, sizes >= NEGLIGIBLE_TOPIC * sizes.mean()]
    used = used / np.linalg.norm(used, axis=0)
    return int((~np.triu(used.T @ used > SAME_TOPIC, 1).any(axis=0)).sum())


def _fit(bags: Bags, topics: int, seed: int, method: str, points: Array | None) -> lda.Fit:
    """As training fits topics and places documents in them. `points` has the meaning of each bag."""
    if method == "lda":
        return lda.fit(bags, topics, seed, Work(1))
    bags = bags.without_zeros()  # k-means asks only whether a word is there, so it would see the held-out
    if points is None:
        word_topics = short_posts.fit(bags, topics, seed)
    else:
        # The encoder read the held-out words too, so documents are placed by their other words alone.
        members = kmeans.membership(kmeans.groups_of(points, topics, seed), topics)
        word_topics = (members @ bags.matrix()).toarray().T
    return lda.Fit(word_topics, lda.Inference(word_topics)(bags))


def try_topics(
    seen: Bags, held_out: Array, topics: int, seed: int, method: str, points: Array | None = None
) -> SweepPoint:
    """One fit's point on every curve. A pure function, so that any joblib back end can run it."""
    fit = _fit(seen, topics, seed, method, points)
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


def sweep_bags(
    bags: Bags,
    fewest: int,
    most: int,
    seed: int,
    work: Work,
    method: str = "lda",
    points: Array | None = None,
) -> Sweep:
    """The pick is the number of distinct topics in the smallest fit that predicts nearly as well as any."""
    held_out = np.random.default_rng(seed).binomial(bags.counts.astype(int), HELD_OUT).astype(np.float32)
    seen = replace(bags, counts=bags.counts - held_out)
    steps = int(np.log(most / fewest) / np.log(GROWTH)) + 2
    numbers = np.unique(np.rint(np.geomspace(fewest, most, steps))).astype(int).tolist()
    trials = [
        (seen, held_out, topics, seed + restart, method, points)
        for topics in numbers
        for restart in range(RESTARTS)
    ]
    with threadpool_limits(1):
        fits = list(work.shards(try_topics, trials, len(trials)))
    curves = [
        min((p for p in fits if p["topics"] == topics), key=lambda p: p["perplexity"]) for topics in numbers
    ]
    return Sweep(curves, max(first_good_fit(curves)["distinct"], fewest))


def sweep_corpus(
    corpus: Corpus, settings: SweepSettings, work: Work, meaning: Meaning | None = None
) -> Sweep:
    data = training_data(corpus, settings, SAMPLE_WORDS)
    if meaning is None or not by_meaning.is_suited(settings.topic_method, data):
        method = settings.topic_method or short_posts.suited_method(data.bags)
        return sweep_bags(data.bags, settings.fewest, settings.most, settings.seed, work, method)
    space = by_meaning.Space(corpus, meaning, data, SAMPLE_DOCUMENTS, settings.seed)
    bags = bags_of(corpus, space.sample, np.arange(len(corpus)), data.vocabulary)
    found = sweep_bags(
        bags, settings.fewest, settings.most, settings.seed, work, "meaning", space.sample_points
    )
    return replace(found, encoder=meaning.name)


def train(corpus: Corpus, settings: SweepSettings, work: Work, meaning: Meaning | None = None) -> Bundle:
    work.stage("trying numbers of topics", 0.0, 1.0)
    found = sweep_corpus(corpus, settings, work, meaning)
    chosen: SweepDetails = {"from": settings.fewest, "to": settings.most, "best": found.best}
    if found.encoder:
        chosen["encoder"] = found.encoder
    return Bundle({}, SweepMeta(curves=found.curves, chosen=chosen))
