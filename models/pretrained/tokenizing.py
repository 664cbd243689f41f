"""A model's own tokenizer, made quick to open.

Loading a Unigram vocabulary of 250,000 pieces costs far more than encoding a query. Unigram can choose only
among pieces that occur in the text, so a tokenizer built from just those gives the same tokens.
"""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from wordshell.models.pretrained.cache import Unsupported
from wordshell.models.pretrained.originals import read_json

WHOLE = "tokenizer.json"
OUTLINE = "tokenizer_outline.json"  # the same, with only the pieces that every text needs
SPELLINGS = "piece_spellings.npy"  # UTF-8, sorted
PIECES = "pieces.npy"  # the id and score of each spelling
# Up to here, picking out the pieces takes a small part of the time that loading them all does.
FEW_CHARACTERS = 2000


def save_tokenizer(original: Path, folder: Path, model_tokens: int) -> None:
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_str(json.dumps(read_json(original, WHOLE)))
    except Unsupported:
        raise
    except Exception as error:  # tokenizers raises nothing narrower.
        raise Unsupported(f"its {WHOLE} cannot be read ({error})") from error
    if tokenizer.get_vocab_size() > model_tokens:
        raise Unsupported("its tokenizer has more tokens than its weights")
    tokenizer.no_padding()
    tokenizer.no_truncation()
    text = tokenizer.to_str()
    (folder / WHOLE).write_text(text, encoding="utf-8")
    description = json.loads(text)
    model = description["model"]
    if model["type"] == "Unigram" and not model.get("byte_fallback") and model["unk_id"] is not None:
        _save_pieces(description, folder)


def _save_pieces(description: dict[str, Any], folder: Path) -> None:
    model = description["model"]
    vocabulary = model["vocab"]
    added = [token["id"] for token in description["added_tokens"]]
    if max(added, default=0) >= len(vocabulary):
        return
    spellings = np.array([spelling.encode() for spelling, _ in vocabulary])
    pieces = np.array(
        [(number, score) for number, (_, score) in enumerate(vocabulary)], [("id", "<i4"), ("score", "<f8")]
    )
    order = np.argsort(spellings, kind="stable")
    np.save(folder / SPELLINGS, spellings[order])
    np.save(folder / PIECES, pieces[order])
    # The lowest score sets the cost of an unknown character.
    ids = list(dict.fromkeys([model["unk_id"], int(pieces["score"].argmin()), *added]))
    outline = {
        "tokenizer": {**description, "model": {**model, "unk_id": 0, "vocab": [vocabulary[i] for i in ids]}},
        "ids": ids,
        "longest_piece": max(len(spelling) for spelling, _ in vocabulary),
    }
    (folder / OUTLINE).write_text(json.dumps(outline))


class PieceTokenizer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._outline = read_json(folder, OUTLINE) if (folder / OUTLINE).exists() else None

    def ids(self, texts: Sequence[str]) -> list[list[int]]:
        """The tokens of each text, without the special ones around it."""
        is_loaded = "_whole" in vars(self)
        if self._outline and not is_loaded and sum(map(len, texts)) <= FEW_CHARACTERS:
            return self._ids_from_own_pieces(texts, self._outline)
        return [found.ids for found in self._whole.encode_batch_fast(texts, add_special_tokens=False)]

    @cached_property
    def frame(self) -> tuple[list[int], list[int]]:
        """The special tokens before and after a passage."""
        framed = (self._bare if self._outline else self._whole).encode("a")
        inside = [place for place, sequence in enumerate(framed.sequence_ids) if sequence is not None]
        return framed.ids[: inside[0]], framed.ids[inside[-1] + 1 :]

    @cached_property
    def _whole(self) -> Any:
        from tokenizers import Tokenizer

        return Tokenizer.from_file(str(self._folder / WHOLE))

    @cached_property
    def _bare(self) -> Any:
        return self._with_pieces([])

    def _with_pieces(self, pieces: list[tuple[str, float]]) -> Any:
        from tokenizers import Tokenizer

        assert self._outline
        description = self._outline["tokenizer"]
        model = {**description["model"], "vocab": description["model"]["vocab"] + pieces}
        return Tokenizer.from_str(json.dumps({**description, "model": model}))

    def _ids_from_own_pieces(self, texts: Sequence[str], outline: dict[str, Any]) -> list[list[int]]:
        # With no pieces to choose from, the tokens spell out the text as the model would be given it.
        spelled = ["".join(self._bare.encode(text, add_special_tokens=False).tokens) for text in texts]
        stretches = {
            text[start : start + length].encode()
            for text in spelled
            for start in range(len(text))
            for length in range(1, outline["longest_piece"] + 1)
        }
        spellings = np.load(self._folder / SPELLINGS, mmap_mode="r")
        wanted = np.array([each for each in stretches if len(each) <= spellings.itemsize], spellings.dtype)
        places = np.searchsorted(spellings, wanted).clip(max=len(spellings) - 1)
        places = np.unique(places[spellings[places] == wanted])
        pieces = np.load(self._folder / PIECES, mmap_mode="r")[places]
        names = [spelling.decode() for spelling in spellings[places]]
        tokenizer = self._with_pieces(list(zip(names, pieces["score"].tolist(), strict=True)))
        model_ids = outline["ids"] + pieces["id"].tolist()
        return [
            [model_ids[i] for i in tokenizer.encode(text, add_special_tokens=False).ids] for text in texts
        ]
