"""Tiny models with random weights, laid out as the real ones are published."""

import json
import string
from pathlib import Path

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers

SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]
LAYERS, HEADS, POSITIONS = 2, 4, 66


def tiny_tokenizer(words=()):
    """Unigram, as the default encoder's is. Each of `words` is one token, and other words are spelled out."""
    letters = "▁" + string.ascii_lowercase + string.digits + string.punctuation + "áéíóúñäöü"
    pieces = [(token, 0.0) for token in SPECIAL] + [(letter, -8.0) for letter in letters]
    pieces += [(f"▁{word}", -5.0) for word in sorted({word.lower() for word in words})]
    tokenizer = Tokenizer(models.Unigram(pieces, unk_id=SPECIAL.index("<unk>")))
    tokenizer.add_special_tokens(SPECIAL)
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase()])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return tokenizer


def write_tiny_encoder(folder, seed=0, dimensions=32, words=(), pooling="mean_tokens", **config):
    """Returns the folder as a source. Texts that share tokens get similar vectors."""
    folder = Path(folder)
    (folder / "1_Pooling").mkdir(parents=True, exist_ok=True)
    tokenizer = tiny_tokenizer(words)
    tokenizer.save(str(folder / "tokenizer.json"))
    save_file(_bert_weights(seed, dimensions, tokenizer.get_vocab_size()), folder / "model.safetensors")
    files = {
        "config.json": {
            "model_type": "bert",
            "hidden_act": "gelu",
            "hidden_size": dimensions,
            "intermediate_size": 2 * dimensions,
            "num_hidden_layers": LAYERS,
            "num_attention_heads": HEADS,
            "max_position_embeddings": POSITIONS,
            "vocab_size": tokenizer.get_vocab_size(),
            **config,
        },
        "modules.json": [
            {"path": "", "type": "sentence_transformers.models.Transformer"},
            {"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
        ],
        "sentence_bert_config.json": {"max_seq_length": 64, "do_lower_case": False},
        "1_Pooling/config.json": {"word_embedding_dimension": dimensions, f"pooling_mode_{pooling}": True},
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    return str(folder)


def _bert_weights(seed, width, tokens):
    rng = np.random.default_rng(seed)
    weights = {
        "embeddings.word_embeddings.weight": rng.normal(0, 1, (tokens, width)),
        "embeddings.position_embeddings.weight": rng.normal(0, 0.2, (POSITIONS, width)),
        "embeddings.token_type_embeddings.weight": rng.normal(0, 0.1, (2, width)),
    }
    shapes = {f"attention.self.{part}": (width, width) for part in ("query", "key", "value")}
    shapes["attention.output.dense"] = (width, width)
    shapes["intermediate.dense"] = (2 * width, width)
    shapes["output.dense"] = (width, 2 * width)
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        for name, shape in shapes.items():
            weights[f"{layer}.{name}.weight"] = rng.normal(0, 0.5 / width**0.5, shape)
            weights[f"{layer}.{name}.bias"] = rng.normal(0, 0.02, shape[0])
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = rng.normal(1, 0.05, width)
        weights[f"{name}.LayerNorm.bias"] = rng.normal(0, 0.02, width)
    return {name: values.astype(np.float32) for name, values in weights.items()}


def write_tiny_language_model(folder, seed=0, words=(), **config):
    """A Llama with byte-level pieces, in bfloat16. Each of `words` is one token after a space."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), show_progress=False)
    tokenizer.train_from_iterator([f" {word}" for word in words], trainer)
    tokenizer.save(str(folder / "tokenizer.json"))
    width, inner, tokens = 32, 42, tokenizer.get_vocab_size()
    shapes = {"self_attn.q_proj": (width, width), "self_attn.o_proj": (width, width)}
    shapes |= dict.fromkeys(("self_attn.k_proj", "self_attn.v_proj"), (width // 2, width))
    shapes |= dict.fromkeys(("mlp.gate_proj", "mlp.up_proj"), (inner, width))
    shapes |= {"mlp.down_proj": (width, inner)}
    rng = np.random.default_rng(seed)
    weights = {
        "model.embed_tokens": rng.normal(0, 1, (tokens, width)),
        "model.norm": rng.normal(1, 0.1, width),
        "lm_head": rng.normal(0, 0.3, (tokens, width)),
    }
    for layer in (f"model.layers.{number}" for number in range(LAYERS)):
        weights |= {f"{layer}.{name}": rng.normal(0, 0.2, shape) for name, shape in shapes.items()}
        for norm in ("input", "post_attention"):
            weights[f"{layer}.{norm}_layernorm"] = rng.normal(1, 0.1, width)
    tensors = {f"{name}.weight": values.astype(ml_dtypes.bfloat16) for name, values in weights.items()}
    save_file(tensors, folder / "model.safetensors")
    settings = {
        "model_type": "llama",
        "hidden_size": width,
        "intermediate_size": inner,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": HEADS,
        "num_key_value_heads": HEADS // 2,
        "max_position_embeddings": POSITIONS,
        "vocab_size": tokens,
    }
    (folder / "config.json").write_text(json.dumps(settings | config))
    return str(folder)
