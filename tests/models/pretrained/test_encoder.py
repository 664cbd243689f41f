import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from conftest import SUPPORT
from tiny_models import HEADS, LAYERS, tiny_tokenizer, write_tiny_encoder
from wordshell.corpora.errors import UserError
from wordshell.models.pretrained.download import fetch
from wordshell.models.pretrained.encoder import DEFAULT_ENCODER, MOST_PASSAGES, Encoder, open_encoder
from wordshell.models.pretrained.hub import DownloadFailed
from wordshell.models.pretrained.tokenizing import PieceTokenizer

WORDS = ["rain", "rainbow", "sun", "año"]
TEXTS = ["rain", "Sun and rain!", "", "el año 2020", "sun", "rain"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_tiny_encoder(tmp_path_factory.mktemp("tiny"), words=WORDS)


def plain_bert(weights, ids, first_position):
    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    x = (
        weights["embeddings.word_embeddings.weight"][ids]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    x = norm(x + weights["embeddings.position_embeddings.weight"][first_position:][: len(ids)], "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (
            linear(x, f"{layer}.attention.self.{part}").reshape(len(ids), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(1, 2) / key.shape[-1] ** 0.5, axis=-1)
        mixed = (attention @ value).swapaxes(0, 1).reshape(x.shape)
        x = norm(x + linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = linear(x, f"{layer}.intermediate.dense")
        x = norm(
            x + linear(inner * (1 + erf(inner / 2**0.5)) / 2, f"{layer}.output.dense"), f"{layer}.output"
        )
    return x


@pytest.mark.parametrize(
    ("architecture", "first_position", "pooling", "pool"),
    [
        ("bert", 0, "mean_tokens", lambda states: states.mean(0)),
        ("bert", 0, "max_tokens", lambda states: states.max(0)),
        ("xlm-roberta", 2, "cls_token", lambda states: states[0]),
    ],
)
def test_vectors_are_those_of_a_plain_bert(tmp_path, architecture, first_position, pooling, pool):
    source = write_tiny_encoder(tmp_path, words=WORDS, pooling=pooling, model_type=architecture)
    weights, tokenizer = load_file(tmp_path / "model.safetensors"), tiny_tokenizer(WORDS)
    plain = np.array(
        [pool(plain_bert(weights, tokenizer.encode(text).ids, first_position)) for text in TEXTS]
    )
    found = open_encoder(source, 2).encode(TEXTS)
    assert found.dtype == np.float32
    np.testing.assert_allclose(found, plain / np.linalg.norm(plain, axis=1, keepdims=True), atol=0.01)


def test_a_vector_depends_on_neither_company_nor_threads(source):
    alone = np.concatenate([open_encoder(source, 1).encode([text]) for text in TEXTS])
    np.testing.assert_allclose(
        open_encoder(source, 2).encode([*TEXTS, "filler " * 400])[:-1], alone, atol=1e-5
    )


def test_no_texts_and_broken_characters(source):
    encoder = open_encoder(source, 1)
    assert encoder.encode([]).shape == (0, 32)
    np.testing.assert_allclose(np.linalg.norm(encoder.encode(["\ud83d", "\0", " "]), axis=1), 1, atol=1e-5)


def test_a_long_text_is_read_to_its_end_with_bounded_work(source, monkeypatch):
    encoder = open_encoder(source, 1)
    rain, sun = encoder.encode(["rain " * 60, "sun " * 60])
    passages, pooled = [], Encoder._pooled
    monkeypatch.setattr(Encoder, "_pooled", lambda self, batch: passages.extend(batch) or pooled(self, batch))
    (both,) = encoder.encode(["rain " * 80_000 + "sun " * 100_000])
    assert len(passages) <= MOST_PASSAGES
    assert both @ (rain + sun) / np.linalg.norm(rain + sun) > max(0.95, both @ rain)


@given(st.lists(st.sampled_from([*WORDS, " ", "  ", "bow", "<s>", "Ａ", "😀", "\n", "x"])).map("".join))
def test_a_query_gets_the_tokens_of_the_whole_vocabulary(source, text):
    expected = tiny_tokenizer(WORDS).encode(text, add_special_tokens=False).ids
    assert PieceTokenizer(fetch(source)).ids([text]) == [expected]


def test_identity_follows_the_weights(tmp_path):
    first, other, again = (open_encoder(write_tiny_encoder(tmp_path, seed), 1).identity for seed in (0, 1, 0))
    assert first == again != other


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.safetensors", None, "no model.safetensors"),
        ("model.safetensors", "version 1", "damaged or incomplete"),
        ("modules.json", None, "no modules.json"),
        ("modules.json", '[{"type": "Transformer"}, {"type": "Pooling"}, {"type": "Dense"}]', "Dense"),
        ("1_Pooling/config.json", '{"pooling_mode": "lasttoken"}', "pools by lasttoken"),
        ("config.json", "{", "config.json is damaged"),
        ("tokenizer.json", "{}", "tokenizer.json cannot be read"),
    ],
)
def test_a_folder_that_cannot_be_run_is_refused_with_the_cause(tmp_path, name, content, cause):
    source = write_tiny_encoder(tmp_path)
    (tmp_path / name).unlink()
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(UserError, match=cause):
        open_encoder(source, 1)


@pytest.mark.real_model
def test_the_default_encoder_agrees_with_sentence_transformers():
    try:
        fetch(DEFAULT_ENCODER)
    except DownloadFailed as refusal:
        pytest.skip(str(refusal))
    reference = json.loads((SUPPORT / "reference_vectors.json").read_bytes())["vectors"]
    texts, expected = list(reference), np.array(list(reference.values()))
    encoder = open_encoder(DEFAULT_ENCODER, 2)
    as_queries = encoder.encode(texts)
    in_bulk = encoder.encode([*texts, "filler " * 400])[:-1]
    assert (as_queries * expected).sum(axis=1).min() > 0.99
    np.testing.assert_allclose(in_bulk, as_queries, atol=0.01)
