"""Continuing a text with sampled words."""

import numpy as np

from wordshell.corpora.text.tokenizer import joins_next
from wordshell.models.predictor.suggestions.suggesting import Predictor

CHOICES = 50
LEAST_WORDS = 8


def continued(predictor: Predictor, text: str, most_words: int, temperature: float, seed: int) -> str:
    """Each word is drawn from the likeliest few. It stops at a sentence's end, once it has said something.

    No run of three words comes twice, or the likeliest words would go round in a circle.
    """
    rng, text = np.random.default_rng(seed), text.strip()
    history, said = predictor.reader.history_of(text), 0
    runs = set[tuple[str, ...]]()
    while said < most_words:
        forecast = predictor.forecast(history, text if joins_next(text) else text + " ", "")
        options = predictor.ranked(history, "", CHOICES, forecast=forecast)
        options = [(word, chance) for word, chance in options if (*history[-2:], word) not in runs]
        if history[-1] and said:
            ends = float(predictor.probabilities(history, [""])[0])
            if forecast:
                ends += predictor.shares(history, forecast)[-1] * (forecast.end_share - ends)
                options = [(word, chance * forecast.word_share) for word, chance in options]
            options.append(("", ends + 1e-30))
        if not options:
            break
        logs = np.log([chance for _, chance in options])
        word = options[int(np.argmax(logs + temperature * rng.gumbel(size=len(logs))))][0]
        runs.add((*history[-2:], word))
        space = "" if joins_next(text) else " "
        text += space + predictor.casing.spelling(history, word, forecast=forecast) if word else "."
        history = predictor.reader.extended(history, word)
        said = said + bool(word)
        if not word and said >= LEAST_WORDS:
            break
    return text.strip()
