"""Fit the mood head again: python benchmarks/fit_mood_head.py RATINGS.tsv

Each row has an id, a rating from -4 to 4 and a text. The default encoder must have been downloaded.
The word lists' score is no input: VADER's list was developed with these tweets, so they overrate it.
"""

import html
import sys
import textwrap
from itertools import product
from pathlib import Path

import numpy as np

from wordshell.models.mood.head import HEAD_FILE
from wordshell.models.pretrained.encoder import DEFAULT_ENCODER, open_encoder

FOLDS = 5
PENALTIES = (0.1, 0.3, 1, 3, 10, 30)
NEUTRAL_RATING = 0.5  # Within this, people's mean rating rounds to 0.


def ridge(vectors, ratings, penalty):
    centre = vectors.mean(axis=0)
    centred = vectors - centre
    weights = np.linalg.solve(centred.T @ centred + penalty * np.eye(len(centre)), centred.T @ ratings)
    return weights, ratings.mean() - centre @ weights


def held_out(vectors, ratings, penalty):
    """Each text's lean from a fit to the other folds."""
    folds, leans = np.arange(len(ratings)) % FOLDS, np.empty(len(ratings))
    for fold in range(FOLDS):
        weights, bias = ridge(vectors[folds != fold], ratings[folds != fold], penalty)
        leans[folds == fold] = vectors[folds == fold] @ weights + bias
    return leans


def best_penalty(vectors, ratings):
    """The largest within a standard error of the best, since the head must serve other kinds of text."""
    errors = {penalty: (held_out(vectors, ratings, penalty) - ratings) ** 2 for penalty in PENALTIES}
    least = min(errors.values(), key=np.mean)
    limit = least.mean() + least.std() / np.sqrt(len(least))
    return max(penalty for penalty, own in errors.items() if own.mean() <= limit)


def best_thresholds(leans, ratings):
    """By mean recall, which does not depend on how many of these texts are happy."""

    def classes(values, low, high):
        return 1 + (values > high) - (values < low)

    people = classes(ratings, -NEUTRAL_RATING, NEUTRAL_RATING)

    def mean_recall(pair):
        return np.mean(np.bincount(people, classes(leans, *pair) == people) / np.bincount(people))

    steps = np.arange(31) / 20
    return max(product(-steps, steps), key=mean_recall)


def main(path):
    rows = [line.split("\t") for line in Path(path).read_text("utf-8").split("\n") if line]
    ratings = np.array([float(row[1]) for row in rows])
    encoder = open_encoder(DEFAULT_ENCODER, 2)
    vectors = encoder.encode([html.unescape(row[2]) for row in rows]).astype(float)
    penalty = best_penalty(vectors, ratings)
    low, high = best_thresholds(held_out(vectors, ratings, penalty), ratings)
    weights, bias = ridge(vectors, ratings, penalty)
    numbers = textwrap.fill(", ".join(f"{weight:.4f}" for weight in weights), 100)
    HEAD_FILE.write_text(
        f"# Written by benchmarks/fit_mood_head.py: ridge regression, penalty {penalty}. See LICENSE.md.\n"
        f'encoder = "{encoder.name}"\nidentity = "{encoder.identity}"\nbias = {bias:.4f}\n'
        f"negative_below = {low:.2f}\npositive_above = {high:.2f}\nweights = [\n{numbers}\n]\n",
        "utf-8",
    )


if __name__ == "__main__":
    main(sys.argv[1])
