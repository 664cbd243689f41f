"""Fitting a language model to a corpus: its lexicon, and its weight against the n-grams."""

from pathlib import Path
from typing import cast

import numpy as np

from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.store.bundles import Bundle
from wordshell.corpora.text.tokenizer import scan
from wordshell.models.predictor.holdout import held_out
from wordshell.models.predictor.language.layer import NO_HISTORY, LanguageLayer, open_decoder
from wordshell.models.predictor.language.lexicon import lexicon_arrays
from wordshell.models.predictor.language.weighing import USUAL_WEIGHT, shifted
from wordshell.models.predictor.layers import NgramLayer
from wordshell.models.predictor.mixing import left_out_probability
from wordshell.models.predictor.settings import LanguageDetails, LanguageMeta, LanguageSettings

SAMPLE_WORDS, WORDS_OF_A_DOCUMENT = 300, 20
# The sample is the corpus's own text, and what is typed is less like the corpus than that.
WEIGHTS = np.linspace(0.4, 0.9, 11)
PRIOR_WORDS = 100


def _sample(corpus: Corpus, settings: LanguageSettings) -> list[tuple[str, str, int]]:
    """Words of a few documents, each with the text before it and its place among the corpus's tokens."""
    usable = np.flatnonzero(~held_out(corpus, settings.holdout, settings.seed) & (corpus.lengths > 0))
    sample: list[tuple[str, str, int]] = []
    for document in np.random.default_rng(settings.seed).permutation(usable)[:SAMPLE_WORDS].tolist():
        text, start = corpus.documents.texts[document][:1000], int(corpus.starts[document])
        places = start + np.flatnonzero(corpus.tokens[start : corpus.starts[document + 1]])
        written = (token for token in scan(text) if token.word)
        for token, place in zip(written, places[:WORDS_OF_A_DOCUMENT].tolist(), strict=False):
            if corpus.vocabulary.words[corpus.tokens[place]] == token.word:
                sample.append((text[: token.start], token.word, place))
    return sample[:SAMPLE_WORDS]


def _fitted_weight(
    layer: LanguageLayer, ngrams: NgramLayer, corpus: Corpus, settings: LanguageSettings, work: Work
) -> float:
    """The weight that makes sampled words likeliest, each being left out of the counts."""
    likelihoods = PRIOR_WORDS * (USUAL_WEIGHT * np.log(WEIGHTS) + (1 - USUAL_WEIGHT) * np.log(1 - WEIGHTS))
    sample = _sample(corpus, settings)
    for done, (before, word, place) in enumerate(sample):
        work.on_progress("weighing the language model", 0.4 + 0.6 * done / len(sample))
        # With no history, tokens are shared out by word counts alone, which barely recall this use.
        forecast = layer.forecast(ngrams, NO_HISTORY, before, "")
        shift = np.log(forecast.weight / (1 - forecast.weight + 1e-12))
        weights = np.array([shifted(weight, shift) for weight in WEIGHTS])
        own, counted = forecast.probabilities([word])[0], left_out_probability(corpus, place)
        if counted:
            likelihoods += np.log(weights * own + (1 - weights) * counted)
    return round(float(WEIGHTS[likelihoods.argmax()]), 2)


def train(corpus: Corpus, settings: LanguageSettings, work: Work, ngrams: NgramLayer, folder: Path) -> Bundle:
    work.on_progress("matching words to tokens", 0.1)
    meta = LanguageMeta(
        chosen=LanguageDetails(model=str(settings.language_model), weight=0.5),
        identity=str(settings.identity),
        counted_words=len(ngrams.vocabulary),
    )
    bundle = Bundle(lexicon_arrays(open_decoder(folder)[0], ngrams.vocabulary), meta)
    weight = _fitted_weight(LanguageLayer(bundle, corpus), ngrams, corpus, settings, work)
    cast(LanguageMeta, bundle.meta)["chosen"]["weight"] = weight
    return bundle
