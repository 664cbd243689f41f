"""The language model's kernels, against a plain version in numpy."""

from pathlib import Path

import numpy as np
import pytest

from tiny_models import HEADS, LAYERS, POSITIONS, write_tiny_language_model
from wordshell.corpora.errors import UserError
from wordshell.models.pretrained.decoder import Decoder
from wordshell.models.pretrained.download import fetch
from wordshell.models.pretrained.llama import LANGUAGE_MODEL
from wordshell.models.pretrained.originals import Weights

TOKENS = list(range(40, 80))


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_tiny_language_model(tmp_path_factory.mktemp("llama"))


def opened(source):
    return Decoder(fetch(source, recipe=LANGUAGE_MODEL))


def softmax(scores):
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def plain_probabilities(source, tokens):
    weights, count = Weights(Path(source), ("model.",)), len(tokens)

    def norm(states, name):
        return states / np.sqrt((states**2).mean(-1, keepdims=True) + 1e-6) * weights[f"{name}.weight"]

    def linear(states, name):
        return states @ weights[f"{name}.weight"].T

    def heads(states):
        split = states.reshape(count, -1, 8).transpose(1, 0, 2)
        return np.repeat(split, HEADS // len(split), axis=0)

    def rotated(states):
        turns = np.exp(1j * np.outer(np.arange(count), 10_000 ** -(np.arange(4) / 4)))
        pairs = (states[..., :4] + 1j * states[..., 4:]) * turns
        return np.concatenate([pairs.real, pairs.imag], axis=-1)

    states = weights["embed_tokens.weight"][tokens]
    for layer in (f"layers.{number}" for number in range(LAYERS)):
        inputs = norm(states, f"{layer}.input_layernorm")
        queries, keys, values = (heads(linear(inputs, f"{layer}.self_attn.{part}_proj")) for part in "qkv")
        scores = rotated(queries) @ rotated(keys).transpose(0, 2, 1) / 8**0.5
        attended = softmax(np.where(np.tri(count), scores, -np.inf)) @ values
        states = states + linear(attended.transpose(1, 0, 2).reshape(count, -1), f"{layer}.self_attn.o_proj")
        inputs = norm(states, f"{layer}.post_attention_layernorm")
        gate, up = linear(inputs, f"{layer}.mlp.gate_proj"), linear(inputs, f"{layer}.mlp.up_proj")
        states = states + linear(gate / (1 + np.exp(-gate)) * up, f"{layer}.mlp.down_proj")
    return softmax(linear(norm(states[-1], "norm"), "lm_head"))


@pytest.mark.parametrize("count", [1, 5, 40])
def test_it_agrees_with_the_plain_version(source, count):
    found, expected = (
        opened(source).probabilities(TOKENS[:count]),
        plain_probabilities(source, TOKENS[:count]),
    )
    assert np.abs(found - expected).sum() < 0.05


def test_what_was_read_before_changes_nothing(source):
    used = opened(source)
    for tokens in (TOKENS[:9], TOKENS, TOKENS[:20], [*TOKENS[:5], 7, *TOKENS[6:]], TOKENS * POSITIONS):
        np.testing.assert_allclose(
            used.probabilities(tokens), opened(source).probabilities(tokens), rtol=1e-4
        )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"model_type": "gpt2"}, "its architecture is gpt2"),
        ({"rope_scaling": {"rope_type": "yarn"}}, "needs code of its own"),
        ({"intermediate_size": 64}, "not of the size"),
        ({"vocab_size": 9}, "more tokens than"),
    ],
)
def test_a_model_that_cannot_be_run_is_refused(tmp_path, change, cause):
    source = write_tiny_language_model(tmp_path, **change)
    with pytest.raises(UserError, match=cause):
        opened(source)
