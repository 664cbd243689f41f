"""The evidence behind a prediction."""

from dataclasses import dataclass

import numpy as np

from wordshell.corpora.text.tokenizer import fold
from wordshell.corpora.vocabulary import UNKNOWN
from wordshell.models.predictor.layers import sentence_so_far
from wordshell.models.predictor.neural.network import NeuralLayer
from wordshell.models.predictor.suggestions.suggesting import Predictor, Suggestion


@dataclass(frozen=True)
class ExplainedSuggestion(Suggestion):
    order: int
    ngram: str
    count: int | None
    layers: dict[str, float]


def explained(predictor: Predictor, text: str, suggestion: Suggestion) -> ExplainedSuggestion:
    """The longest n-gram that the main model has for a word, its uses, and each layer's own probability."""
    history, word, layers = predictor.reader.history_of(text), fold(suggestion.word), {}
    for source in predictor.sources:
        layers[source.name] = float(source.layer.ngram_layer.probabilities(history, [word])[0])
        if isinstance(source.layer, NeuralLayer):
            layers[f"{source.name} network"] = float(source.layer.network.probabilities(history, [word])[0])
    if forecast := predictor.forecast(history, text + " ", ""):
        layers["language model"] = float(forecast.probabilities([word])[0])
    if not predictor.personal.is_empty():
        layers["learned"] = float(predictor.personal.adjust(history, [word], np.zeros(1))[0])

    main = predictor.sources[0]
    ngrams = main.layer.ngram_layer
    id = ngrams.vocabulary.id(word)
    context = ngrams.context(history)
    levels = ngrams.ngrams.levels(context) if id != UNKNOWN else ()
    order = max((n for n, level in enumerate(levels, 1) if (level.keys == level.base + id).any()), default=0)
    gram = [*sentence_so_far(history, order - 1), word] if order else []
    count = None
    if main.corpus and gram:
        index = ngrams.ngrams.index or main.corpus.positions
        count = len(index.find(main.corpus.vocabulary.ids(gram).tolist()))
    ngram = " ".join(part or "<s>" for part in gram)
    return ExplainedSuggestion(suggestion.word, suggestion.probability, order, ngram, count, layers)
