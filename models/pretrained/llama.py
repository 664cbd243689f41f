"""Converting a language model of the Llama family to arrays of 8-bit weights, without torch."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wordshell.corpora.compute.arrays import Array
from wordshell.models.pretrained.cache import Recipe, Unsupported
from wordshell.models.pretrained.originals import Weights, read_json

SETTINGS, TOKENIZER, PIECES = "decoder.json", "tokenizer.json", "pieces.json"
SIZES = (
    "hidden_size",
    "intermediate_size",
    "num_hidden_layers",
    "num_attention_heads",
    "max_position_embeddings",
    "vocab_size",
)
# Each of a layer's matrices, and the published ones that are stacked to make it.
MATRICES = {
    "attention_in": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "attention_out": ("self_attn.o_proj",),
    "feed_in": ("mlp.gate_proj", "mlp.up_proj"),
    "feed_out": ("mlp.down_proj",),
}
# Text that joins no word. What follows it is tokenized as in the middle of a text, whatever the tokenizer.
ANCHOR = "1"


@dataclass(frozen=True)
class DecoderSettings:
    layers: int
    heads: int
    shared_heads: int  # of keys and values
    head_width: int
    longest: int  # tokens
    rope_base: float
    epsilon: float
    start: int | None  # the token that begins a text
    is_tied: bool  # the embeddings also score the next token


def read_settings(folder: Path) -> DecoderSettings:
    config = read_json(folder, "config.json")
    if (architecture := config.get("model_type")) != "llama":
        raise Unsupported(f"its architecture is {architecture}, not llama")
    if missing := [key for key in SIZES if key not in config]:
        raise Unsupported(f"its config.json lacks {missing[0]}")
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    is_standard = (
        config.get("hidden_act", "silu") == "silu"
        and rope.get("rope_type", rope.get("type", "default")) == "default"
        and not any(map(config.get, ("attention_bias", "mlp_bias", "auto_map", "quantization_config")))
    )
    if not is_standard:
        raise Unsupported("it is a variant of llama that needs code of its own")
    heads = config["num_attention_heads"]
    return DecoderSettings(
        layers=config["num_hidden_layers"],
        heads=heads,
        shared_heads=config.get("num_key_value_heads") or heads,
        head_width=config.get("head_dim") or config["hidden_size"] // heads,
        longest=config["max_position_embeddings"],
        rope_base=float(rope.get("rope_theta") or config.get("rope_theta", 10_000)),
        epsilon=config.get("rms_norm_eps", 1e-6),
        start=config.get("bos_token_id"),
        is_tied=bool(config.get("tie_word_embeddings")),
    )


def read_tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    except Exception:  # The library raises nothing narrower.
        raise Unsupported(f"its {TOKENIZER} is missing or damaged") from None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # Typing a special token's name gives ordinary text.
    return tokenizer


def _quantised(matrix: Array) -> tuple[Array, Array]:
    """Whole numbers, and the scale of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / np.float32(127)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def _pieces(tokenizer: Any, tokens: int) -> list[str]:
    """The text of each token, with its leading space. Special tokens have none."""
    anchor = tokenizer.encode(ANCHOR, add_special_tokens=False).ids
    skipped = len(tokenizer.decode(anchor))
    return [text[skipped:] for text in tokenizer.decode_batch([[*anchor, id] for id in range(tokens)])]


def convert(original: Path, folder: Path) -> None:
    settings, config = read_settings(original), read_json(original, "config.json")
    weights, tokenizer = Weights(original, ("model.",)), read_tokenizer(original)
    width, inner, tokens = config["hidden_size"], config["intermediate_size"], config["vocab_size"]
    if tokenizer.get_vocab_size() > tokens:
        raise Unsupported("its tokenizer has more tokens than its weights")
    queries, keys = settings.heads * settings.head_width, settings.shared_heads * settings.head_width
    shapes = {
        "attention_in": (queries + 2 * keys, width),
        "attention_out": (width, queries),
        "feed_in": (2 * inner, width),
        "feed_out": (width, inner),
    }

    def stacked(names: list[str], shape: tuple[int, ...]) -> Array:
        """The kernels check no bounds, so every shape is checked here."""
        parts = [weights[f"{name}.weight"] for name in names]
        if any(part.shape[1:] != shape[1:] for part in parts) or sum(map(len, parts)) != shape[0]:
            raise Unsupported(f"its {names[0]} is not of the size that config.json gives")
        return np.concatenate(parts)

    def save(name: str, values: Any, scales: Any) -> None:
        np.save(folder / f"{name}.npy", values)
        np.save(folder / f"{name}_scales.npy", scales)

    layers = [f"layers.{number}" for number in range(settings.layers)]
    for name, parts in MATRICES.items():
        matrices = (stacked([f"{layer}.{part}" for part in parts], shapes[name]) for layer in layers)
        save(name, *zip(*map(_quantised, matrices), strict=True))
    save("embeddings", *_quantised(stacked(["embed_tokens"], (tokens, width))))
    if not settings.is_tied:
        save("output", *_quantised(stacked(["lm_head"], (tokens, width))))
    norms = [f"{layer}.{norm}_layernorm" for layer in layers for norm in ("input", "post_attention")]
    np.save(folder / "norms.npy", [stacked([name], (width,)) for name in (*norms, "norm")])
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    (folder / PIECES).write_text(json.dumps(_pieces(tokenizer, tokens)))
    (folder / SETTINGS).write_text(json.dumps(asdict(settings)))


LANGUAGE_MODEL = Recipe(
    name="decoder1",
    purpose="a language model",
    files=("config.json", TOKENIZER),
    check=read_settings,
    convert=convert,
)
