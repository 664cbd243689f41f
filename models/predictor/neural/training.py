"""Training the network by sampled softmax (Jean et al. 2015), and fitting its weight against Kneser-Ney."""

from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np
from threadpoolctl import threadpool_limits

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.predictor.holdout import held_out, tokens_of
from wordshell.models.predictor.layers import PAUSE, NgramLayer
from wordshell.models.predictor.mixing import mixture_weight
from wordshell.models.predictor.neural.network import (
    EVIDENCE_LEVELS,
    FAR_WORDS,
    NEAR_WORDS,
    Network,
    evidence_of,
)
from wordshell.models.predictor.neural.network_kernels import adam_rows, gather_inputs, scatter_inputs
from wordshell.models.predictor.ngram import training
from wordshell.models.predictor.ngram.model import Ngrams
from wordshell.models.predictor.settings import NetworkDetails, NetworkMeta, NetworkSettings

WORDS, WIDTH, HIDDEN = 20_000, 128, 256
HALF_BATCH = 512
ALWAYS_SCORED, SAMPLED = 192, 192  # beside the batch's own targets
PASSES, MOST_EXAMPLES = 4, 10_000_000
RATE, EMBEDDING_RATE, WARM_UP, DECAY = 0.003, 0.01, 200, 0.05
FITTING_WORDS = 12_000
REACH = NEAR_WORDS + FAR_WORDS


class Trainer:
    """A batch is always two halves, so the result does not depend on the number of threads."""

    def __init__(
        self, tokens: Array, pauses: Array, document_starts: Array, rows: int, rng: np.random.Generator
    ) -> None:
        self.tokens = np.minimum(tokens, rows - 1)
        self.document_starts = document_starts
        self.pauses = pauses
        shares = (np.bincount(self.tokens, minlength=rows) + 1) / (len(tokens) + rows)
        noise = np.sqrt(shares) * (np.arange(rows) >= min(ALWAYS_SCORED, rows - 1))
        self.noise = np.cumsum(noise / noise.sum())[:-1]
        # A word is scored more often the commoner it is, which its logit must be corrected for.
        chances = 1 - (1 - shares) ** HALF_BATCH * (1 - noise / noise.sum()) ** SAMPLED
        self.corrections = (np.log(chances) * (np.arange(rows) >= ALWAYS_SCORED)).astype(np.float32)
        inputs = (NEAR_WORDS + 1) * WIDTH
        drawn = {
            "embeddings": rng.normal(0, 0.1, (rows, WIDTH)),
            "word_bias": np.log(shares)[:, None],
            "into_hidden": rng.normal(0, (2 / inputs) ** 0.5, (inputs, HIDDEN)),
            "hidden_bias": np.zeros((2, HIDDEN)),
            "out_of_hidden": rng.normal(0, HIDDEN**-0.5, (HIDDEN, WIDTH)),
        }
        self.weights = {name: values.astype(np.float32) for name, values in drawn.items()}
        self.gradients, self.moments = (
            {name: np.zeros((2, *values.shape), np.float32) for name, values in drawn.items()}
            for _ in range(2)
        )

    def contexts(self, positions: Array) -> Array:
        """The words before each position, with boundaries in place of another document's."""
        places = positions[:, None] + np.arange(-REACH, 0)
        own = self.document_starts[self.document_starts.searchsorted(positions, "right") - 1]
        return np.asarray(self.tokens.take(places, mode="clip") * (places >= own[:, None]))

    def backward(self, half: int, positions: Array, draws: Array) -> Array:
        """Leave the summed loss's gradient in `gradients[...][half]`. Returns the rows involved."""
        weights = self.weights
        gradients = {name: both[half] for name, both in self.gradients.items()}
        contexts = self.contexts(positions)
        targets = self.tokens[positions]
        is_scored = np.arange(len(self.corrections)) < ALWAYS_SCORED
        is_scored[targets] = is_scored[self.noise.searchsorted(draws)] = True
        scored = np.flatnonzero(is_scored)

        inputs = np.empty((len(positions), len(weights["into_hidden"])), np.float32)
        gather_inputs(weights["embeddings"], contexts, FAR_WORDS, inputs)
        hidden = inputs @ weights["into_hidden"]
        paused = np.flatnonzero(self.pauses[positions - 1])
        hidden += weights["hidden_bias"][0]
        hidden[paused] += weights["hidden_bias"][1]
        np.maximum(hidden, 0, out=hidden)
        outputs = hidden @ weights["out_of_hidden"]
        candidates = weights["embeddings"][scored]
        errors = outputs @ candidates.T
        errors += weights["word_bias"][scored, 0] - self.corrections[scored]
        errors -= errors.max(axis=1, keepdims=True)
        np.exp(np.maximum(errors, -40, out=errors), out=errors)  # Anything smaller would be a slow denormal.
        errors *= 1 / errors.sum(axis=1, keepdims=True)
        errors[np.arange(len(positions)), scored.searchsorted(targets)] -= 1

        gradients["embeddings"][scored] = errors.T @ outputs
        gradients["word_bias"][scored, 0] = errors.sum(axis=0)
        of_outputs = errors @ candidates
        np.matmul(hidden.T, of_outputs, out=gradients["out_of_hidden"])
        of_hidden = of_outputs @ weights["out_of_hidden"].T
        of_hidden *= hidden > 0
        gradients["hidden_bias"][:] = of_hidden.sum(axis=0), of_hidden[paused].sum(axis=0)
        np.matmul(inputs.T, of_hidden, out=gradients["into_hidden"])
        scatter_inputs(gradients["embeddings"], contexts, FAR_WORDS, of_hidden @ weights["into_hidden"].T)
        is_scored[contexts] = True
        return is_scored

    def update(self, involved: Array, pace: float, half: int) -> None:
        for name, values in self.weights.items():
            by_word = name in ("embeddings", "word_bias")
            rows, rate = (involved, EMBEDDING_RATE) if by_word else (np.arange(len(values)), RATE)
            keep = 1 - pace * rate * DECAY * ("bias" not in name)
            own = rows[half * len(rows) // 2 : (half + 1) * len(rows) // 2]
            adam_rows(values, self.moments[name], self.gradients[name], own, pace * rate, keep)

    def fit(self, rng: np.random.Generator, work: Work) -> None:
        size = len(self.tokens) - 1
        steps = max(min(PASSES * size, MOST_EXAMPLES) // (2 * HALF_BATCH), 20)
        needed = 2 * HALF_BATCH * steps
        passes = [rng.choice(size, min(size, needed), replace=False) for _ in range(ceil(needed / size))]
        for step, positions in enumerate(np.concatenate(passes)[:needed].reshape(steps, 2, -1) + 1):
            halves = zip(range(2), positions, rng.random((2, SAMPLED)), strict=True)
            involved = np.flatnonzero(
                np.logical_or(*work.in_place(lambda half: self.backward(*half), halves))
            )
            pace = min((step + 1) / min(WARM_UP, steps / 10), 1 - step / steps)
            work.in_place(partial(self.update, involved, pace), range(2))
            if step % 50 == 0:
                work.advance(step / steps)


def _mixture(corpus: Corpus, network: Network, ngrams: NgramLayer, documents: Array) -> Array:
    observed, words = [], corpus.vocabulary.words
    for document in documents.tolist():
        positions = np.arange(*corpus.starts[document : document + 2])[:400]
        text = ("", *(words[id] for id in corpus.tokens[positions].tolist()))
        for at, paused in enumerate(corpus.has_pause(positions - 1).tolist(), 1):
            history, word = text[max(at - REACH, 0) : at] + ((PAUSE,) if paused else ()), text[at : at + 1]
            chances = (layer.probabilities(history, word)[0] for layer in (network, ngrams))
            observed.append((evidence_of(ngrams, history), *chances))
    evidence, neural, counted = np.array(observed).reshape(-1, 3).T
    levels = ((evidence == level) & (counted > 0) for level in range(EVIDENCE_LEVELS))
    return np.array([mixture_weight(neural[level], counted[level]) for level in levels])


def train(corpus: Corpus, settings: NetworkSettings, work: Work) -> Bundle:
    work.stage("learning", 0.0, 0.94)
    rng = np.random.default_rng(settings.seed)
    used = ~held_out(corpus, settings.holdout, settings.seed)
    shuffled = rng.permutation(np.flatnonzero(used & (corpus.lengths > 0)))
    enough = np.cumsum(np.minimum(corpus.lengths[shuffled], 400)).searchsorted(FITTING_WORDS)
    fitting = shuffled[: min(enough + 1, len(shuffled) // 20)]
    if not len(fitting):
        raise UserError("Too little text for the network: it needs twenty documents.")
    used[fitting] = False
    tokens, starts = tokens_of(corpus, used)
    pauses = np.append(False, corpus.has_pause(np.flatnonzero(corpus.token_mask(used))))
    trainer = Trainer(tokens, pauses, starts, min(WORDS, len(corpus.vocabulary)) + 1, rng)
    with threadpool_limits(1):
        trainer.fit(rng, work)
        work.stage("weighing against n-grams", 0.94, 1.0)
        quiet = replace(work, on_progress=lambda stage, done: None)
        ngrams = NgramLayer(Ngrams(training.whole_model(corpus, used, settings.order, quiet), corpus))
        mixture = _mixture(corpus, Network(Bundle(trainer.weights), corpus), ngrams, fitting)
    chosen = NetworkDetails(
        words=len(trainer.corrections) - 1,
        hidden=HIDDEN,
        size=Bundle(trainer.weights).size,
        weight=round(float(mixture.mean()), 2),
    )
    return Bundle({**trainer.weights, "mixture": mixture}, NetworkMeta(chosen=chosen))
