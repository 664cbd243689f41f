"""The forward pass of a Llama model. A matrix is a pair: 8-bit weights, and a scale for each row.

Activations stay in floating point. Rounding them too raises SmolLM2's perplexity by 15%.
"""

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.corpora.compute.compiling import kernel

Matrix = tuple[Array, Array]


@kernel
def project(inputs: Array, weights: Array, scales: Array) -> Array:
    """(tokens, columns) to (tokens, rows). Four rows share each load, and are read from memory once."""
    rows = len(weights)
    outputs = np.empty((len(inputs), rows), np.float32)
    for first in range(0, rows, 4):
        second, third, fourth = min(first + 1, rows - 1), min(first + 2, rows - 1), min(first + 3, rows - 1)
        for token in range(len(inputs)):
            a = b = c = d = np.float32(0)
            for column in range(weights.shape[1]):
                value = inputs[token, column]
                a += np.float32(weights[first, column]) * value
                b += np.float32(weights[second, column]) * value
                c += np.float32(weights[third, column]) * value
                d += np.float32(weights[fourth, column]) * value
            outputs[token, first] = a * scales[first]
            outputs[token, second] = b * scales[second]
            outputs[token, third] = c * scales[third]
            outputs[token, fourth] = d * scales[fourth]
    return outputs


@kernel
def _normalised(states: Array, gains: Array, epsilon: float) -> Array:
    outputs = np.empty_like(states)
    for token in range(len(states)):
        squares = 0.0
        for value in states[token]:
            squares += value * value
        scale = 1 / np.sqrt(squares / len(gains) + epsilon)
        for column in range(len(gains)):
            outputs[token, column] = states[token, column] * scale * gains[column]
    return outputs


@kernel
def _attend(query: Array, keys: Array, values: Array, output: Array) -> None:
    """One head of one token, over (positions, head width) keys and values."""
    scores = np.empty(len(keys), np.float32)
    highest, total = np.float32(-1e30), np.float32(0)
    for position in range(len(keys)):
        score = np.float32(0)
        for column in range(len(query)):
            score += query[column] * keys[position, column]
        scores[position] = score / np.float32(np.sqrt(len(query)))
        highest = max(highest, scores[position])
    for position in range(len(keys)):
        scores[position] = np.exp(scores[position] - highest)
        total += scores[position]
    for position in range(len(keys)):
        share = scores[position] / total
        for column in range(len(query)):
            output[column] += share * values[position, column]


@kernel
def _attention(projected: Array, start: int, turns: Array, keys: Array, values: Array) -> Array:
    """`projected` has each token's queries, keys and values. The last two are kept at its position."""
    shared_heads, _, width = keys.shape
    heads, half = projected.shape[1] // width - 2 * shared_heads, width // 2
    outputs = np.zeros((len(projected), heads * width), np.float32)
    for token in range(len(projected)):
        position, row = start + token, projected[token]
        for head in range(heads + shared_heads):
            for pair in range(half):
                at = head * width + pair
                cosine, sine = turns[position, 0, pair], turns[position, 1, pair]
                x, y = row[at], row[at + half]
                row[at], row[at + half] = x * cosine - y * sine, y * cosine + x * sine
        for head in range(shared_heads):
            for column in range(width):
                keys[head, position, column] = row[(heads + head) * width + column]
                values[head, position, column] = row[(heads + shared_heads + head) * width + column]
        for head in range(heads):
            shared, first = head * shared_heads // heads, head * width
            _attend(
                row[first : first + width],
                keys[shared][: position + 1],
                values[shared][: position + 1],
                outputs[token][first : first + width],
            )
    return outputs


@kernel
def _gated(projected: Array) -> Array:
    width = projected.shape[1] // 2
    outputs = np.empty((len(projected), width), np.float32)
    for token in range(len(projected)):
        for column in range(width):
            gate = projected[token, column]
            sigmoid = 1 / (1 + np.exp(min(-gate, np.float32(80))))
            outputs[token, column] = gate * sigmoid * projected[token, width + column]
    return outputs


@kernel
def _add(states: Array, changes: Array) -> None:
    for token in range(len(states)):
        for column in range(states.shape[1]):
            states[token, column] += changes[token, column]


@kernel
def forward(
    states: Array,
    start: int,
    matrices: tuple[Matrix, Matrix, Matrix, Matrix],
    norms: Array,
    epsilon: float,
    turns: Array,
    keys: Array,
    values: Array,
) -> Array:
    """The final states of (tokens, width) embeddings that stand from position `start` on.

    `keys` and `values` are (layers, shared heads, positions, head width), and filled before `start`.
    `turns` is (positions, 2, half a head): the cosines and sines of the rotary embedding.
    """
    attention_in, attention_out, feed_in, feed_out = matrices
    for layer in range(len(keys)):
        inputs = _normalised(states, norms[2 * layer], epsilon)
        projected = project(inputs, attention_in[0][layer], attention_in[1][layer])
        attended = _attention(projected, start, turns, keys[layer], values[layer])
        _add(states, project(attended, attention_out[0][layer], attention_out[1][layer]))
        inputs = _normalised(states, norms[2 * layer + 1], epsilon)
        hidden = _gated(project(inputs, feed_in[0][layer], feed_in[1][layer]))
        _add(states, project(hidden, feed_out[0][layer], feed_out[1][layer]))
    final: Array = _normalised(states, norms[-1], epsilon)
    return final
