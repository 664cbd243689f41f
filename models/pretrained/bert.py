"""Converting a sentence-transformers model of the BERT family to CTranslate2, in 8 bits and without torch."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from wordshell.models.pretrained.cache import Recipe, Unsupported
from wordshell.models.pretrained.originals import Weights, read_json
from wordshell.models.pretrained.tokenizing import save_tokenizer

SETTINGS = "encoder.json"
POOLING = "1_Pooling/config.json"
# These number their positions from just after the padding token's id.
ROBERTAS = ("roberta", "xlm-roberta", "camembert")
ARCHITECTURES = ("bert", *ROBERTAS)
ACTIVATIONS = {"gelu": "GELU", "gelu_new": "GELUTanh", "gelu_pytorch_tanh": "GELUTanh", "relu": "RELU"}
POOLINGS = {"mean_tokens": "mean", "cls_token": "cls", "max_tokens": "max"}
SIZES = ("hidden_size", "num_hidden_layers", "num_attention_heads", "max_position_embeddings")


@dataclass(frozen=True)
class EncoderSettings:
    dimensions: int
    longest: int  # tokens in a passage, with the special ones
    pooling: str
    lower_case: bool


def read_settings(folder: Path) -> EncoderSettings:
    config = read_json(folder, "config.json")
    if (architecture := config.get("model_type")) not in ARCHITECTURES:
        raise Unsupported(f"its architecture is {architecture}, not one of {', '.join(ARCHITECTURES)}")
    if missing := [key for key in SIZES if key not in config]:
        raise Unsupported(f"its config.json lacks {missing[0]}")
    is_standard = (
        config.get("position_embedding_type", "absolute") == "absolute"
        and config.get("hidden_act") in ACTIVATIONS
        and "auto_map" not in config
    )
    if not is_standard:
        raise Unsupported(f"it is a variant of {architecture} that needs code of its own")
    steps = [module["type"].rpartition(".")[2] for module in read_json(folder, "modules.json")]
    # Rows always have unit length, so a Normalize step changes nothing.
    if [step for step in steps if step != "Normalize"] != ["Transformer", "Pooling"]:
        raise Unsupported(f"its steps are {', '.join(steps)}, and only Transformer and Pooling are run")
    reading = read_json(folder, "sentence_bert_config.json")
    positions = config["max_position_embeddings"] - _first_position(config)
    # sentence-transformers saves the limit in one file or the other, according to its version.
    limit = reading.get("max_seq_length") or read_json(folder, "tokenizer_config.json").get(
        "model_max_length"
    )
    return EncoderSettings(
        dimensions=config["hidden_size"],
        longest=int(min(limit or positions, positions)),
        pooling=_pooling(read_json(folder, POOLING)),
        lower_case=bool(reading.get("do_lower_case")),
    )


def _first_position(config: dict[str, Any]) -> int:
    return int(config.get("pad_token_id", 1)) + 1 if config["model_type"] in ROBERTAS else 0


def _pooling(config: dict[str, Any]) -> str:
    flag = "pooling_mode_"
    flagged = [key.removeprefix(flag) for key, chosen in config.items() if key.startswith(flag) and chosen]
    mode = str(config.get("pooling_mode") or " and ".join(POOLINGS.get(name, name) for name in flagged))
    if mode not in POOLINGS.values():
        raise Unsupported(f"it pools by {mode or 'nothing'}, not by mean, cls or max")
    return mode


def convert(original: Path, folder: Path) -> None:
    settings = read_settings(original)
    spec = _model_spec(read_json(original, "config.json"), Weights(original, ("bert.", "roberta.")))
    tokens = spec.get_vocabulary_size()
    spec.register_vocabulary([""] * tokens)
    spec.validate()
    spec.optimize("int8")
    # The model is given ids, and reading 250,000 spellings would slow every opening.
    spec.register_vocabulary([spec.config.unk_token])
    spec.save(str(folder))
    save_tokenizer(original, folder, tokens)
    (folder / SETTINGS).write_text(json.dumps(asdict(settings)))


def _model_spec(config: dict[str, Any], weights: Weights) -> Any:
    from ctranslate2 import specs

    def fill_linear(linear: Any, *names: str) -> None:
        linear.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        linear.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def fill_norm(norm: Any, name: str) -> None:
        norm.gamma, norm.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation[ACTIVATIONS[config["hidden_act"]]],
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of type 0, so that row is added to the positions once.
    positions = weights["embeddings.position_embeddings.weight"][_first_position(config) :]
    encoder.position_encodings.encodings = positions + weights["embeddings.token_type_embeddings.weight"][0]
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        fill_linear(layer.self_attention.linear[0], *projections)
        fill_linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        fill_norm(layer.self_attention.layer_norm, f"{name}.attention.output")
        fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{name}.output")
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    return spec


SENTENCE_ENCODER = Recipe(
    name="encoder1",
    purpose="a sentence encoder",
    files=(
        "config.json",
        "modules.json",
        "sentence_bert_config.json",
        POOLING,
        "tokenizer_config.json",
        "tokenizer.json",
    ),
    check=read_settings,
    convert=convert,
)
