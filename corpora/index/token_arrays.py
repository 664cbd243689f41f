"""A whole corpus as an array of word ids: number its pieces, tokenize each distinct one, then expand."""

from threading import Lock

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, offsets_of, split_evenly
from wordshell.corpora.compute.releasing import release_pages
from wordshell.corpora.compute.work import Work
from wordshell.corpora.errors import UserError
from wordshell.corpora.index.piece_words import Parts, words_of_pieces
from wordshell.corpora.index.pieces import (
    SPACE,
    Pieces,
    bounds_of,
    chosen,
    having,
    joined,
    replaced,
    split_shard,
)
from wordshell.corpora.index.token_kernels import (
    CAPITAL,
    DOCUMENT_END,
    MARK_BITS,
    PAUSE,
    RESERVED,
    expand_pieces,
)
from wordshell.corpora.text.tokenizer import PAUSE_MARKS, dotless, fold, tidy
from wordshell.corpora.vocabulary import BOUNDARY, vocabulary_arrays

SHARD_BYTES = 16 << 20
MAX_TOKENS = 2**31 - 64
BYTES_PER_DISTINCT_PIECE = 36  # in a shard of ordinary text


def _with_turkish_i(spellings: Array, words: Array) -> Array:
    """`KIZ` is the Turkish `kız` in a corpus that has that word and no `kiz`."""
    numbers, written = having(spellings, spellings == ord("I"))
    others = chosen(words, np.delete(np.arange(np.count_nonzero(words == SPACE)), numbers))
    dotless_words = set(having(others, others == "ı".encode()[-1])[1])
    # An ASCII spelling needs no normalizing, and most are.
    turkish = [dotless(text).lower() if text.isascii() else fold(dotless(text)) for text in written]
    doubtful = [at for at, word in enumerate(turkish) if word in dotless_words and len(written[at]) > 1]
    usual = np.frombuffer(" ".join([*(fold(written[at]) for at in doubtful), ""]).encode(), np.uint8)
    # Pieces are numbered in order of first use, so a word that the others have gets one of their numbers.
    numbered = split_shard(np.concatenate([others, usual])).sequence
    known, asked = np.split(numbered, [len(numbered) - len(doubtful)])
    settled = np.array(doubtful, int)[asked > known.max(initial=0)]
    return replaced(words, numbers[settled], (turkish[at] for at in settled))


def _folded(spellings: Array) -> Array:
    """Each spelling's word, again as bytes with a space after each. Only what is not ASCII needs Python."""
    numbers, accented = having(spellings, spellings > 127)
    words = replaced(np.frombuffer(spellings.tobytes().lower(), np.uint8), numbers, map(fold, accented))
    return _with_turkish_i(spellings, words) if any("ı" in text for text in accented) else words


def _by_id(pieces: Array) -> Strings:
    """With the boundary's empty word first."""
    return Strings.from_bytes(b"\0" + pieces.tobytes().replace(b" ", b"\0"))


def _usual_spellings(spellings: Array, word_of: Array, votes: Array) -> Array:
    most = np.zeros(word_of.max() + 1)
    np.maximum.at(most, word_of, votes)
    winners = np.zeros(len(most), int)
    tied = np.flatnonzero(votes == most[word_of])[::-1]
    winners[word_of[tied]] = tied
    usual = chosen(spellings, winners[1:] - RESERVED)
    numbers, untidy = having(usual, (usual > 127) | (usual == ord("`")))
    return replaced(usual, numbers, tidy(" ".join([*untidy, ""])).split(" ")[:-1])


def _marks(distinct: Array, parts: Parts) -> Array:
    """The CAPITAL and PAUSE bits of each part of the distinct pieces."""
    starts, stops = bounds_of(parts.spellings)
    initials = np.append(np.full(RESERVED, SPACE, np.uint8), parts.spellings[starts])
    is_upper = (initials >= ord("A")) & (initials <= ord("Z"))
    wide = np.flatnonzero(initials[RESERVED:] > 127)
    texts = joined(parts.spellings, starts[wide], stops[wide]).tobytes().decode().split(" ")[:-1]
    is_upper[wide + RESERVED] = [text[0].isupper() for text in texts]
    is_capital = is_upper[parts.spelling_of_part]
    # Only punctuation can part ASCII words within a piece, as in and/or.
    has_pause = (initials < 128)[parts.spelling_of_part]
    has_parts = np.diff(parts.spans[RESERVED:]).ravel() > 0
    last_bytes = distinct[np.flatnonzero(distinct == SPACE) - 1][has_parts]
    has_pause[parts.spans[RESERVED:, 1][has_parts] - 1] = np.isin(last_bytes, list(PAUSE_MARKS.encode()))
    return np.asarray(CAPITAL * is_capital + PAUSE * has_pause)


def _split(texts: Strings, work: Work) -> list[Pieces]:
    cuts = split_evenly(texts.offsets, SHARD_BYTES)
    stretches = [texts.blob[texts.offsets[first] : texts.offsets[last]] for first, last in cuts]
    arguments = ((stretch, BYTES_PER_DISTINCT_PIECE) for stretch in stretches)
    shards = []
    for shard, stretch in zip(work.shards(split_shard, arguments, len(cuts)), stretches, strict=True):
        shards.append(shard)
        release_pages(stretch)
    return shards


def _expand(
    shards: list[Pieces], merged_ids: list[Array], spans: Array, parts: Array, work: Work
) -> tuple[dict[str, Array], Array]:
    """The arrays with an element for each token or document, and each part's votes. Empties `shards`."""
    sizes = spans[:, 1] - spans[:, 0]
    # A shard has room for every sentence end that it might write, and the gaps are closed afterwards.
    room = (
        offsets_of(np.array([s.counts @ sizes[ids] for s, ids in zip(shards, merged_ids, strict=True)])) + 1
    )
    tokens, marks = np.empty(room[-1], np.int32), np.empty(room[-1], np.uint8)
    tokens[0], marks[0] = BOUNDARY, 0
    votes, voting = np.zeros(len(parts), np.int64), Lock()
    waiting = dict(enumerate(shards))
    shards.clear()

    def expand(number: int) -> tuple[Array, Array]:
        shard, own = waiting.pop(number), slice(room[number], room[number + 1])
        ends = np.zeros(shard.counts[DOCUMENT_END] + 1, np.int64)
        own_votes, own_spans = np.zeros(len(parts), np.int32), spans.take(merged_ids[number], axis=0).ravel()
        count = expand_pieces(shard.sequence, own_spans, parts, tokens[own], marks[own], ends[1:], own_votes)
        with voting:
            np.add(votes, own_votes, out=votes)
        boundaries_before = np.flatnonzero(tokens[own][:count] == BOUNDARY).searchsorted(ends)
        return np.diff(ends), np.diff(ends - boundaries_before).astype(np.int32)

    extents, lengths = zip(*work.in_place(expand, range(len(waiting))), strict=True)
    size = 1
    for start, extent in zip(room, map(np.sum, extents), strict=False):
        for array in (tokens, marks):
            array[size : size + extent] = array[start : start + extent]
        size += extent
    return {
        "tokens": tokens[:size],
        "capitals": np.packbits(marks[:size] & CAPITAL),
        "pauses": np.packbits(marks[:size] & PAUSE),
        "starts": offsets_of(np.concatenate(extents)) + 1,
        "lengths": np.concatenate(lengths),
    }, votes


def tokenize(texts: Strings, work: Work) -> dict[str, Array]:
    """The arrays `tokens`, `capitals` and `pauses` (bits), `starts`, `lengths`, and the vocabulary's."""
    shards = _split(texts, work)
    merged = split_shard(np.concatenate([shard.distinct for shard in shards]), 12)
    own = np.split(merged.sequence, np.cumsum([len(shard.counts) - RESERVED for shard in shards])[:-1])
    merged_ids = [np.concatenate([np.arange(RESERVED, dtype=np.int32), ids]) for ids in own]
    piece_counts = np.zeros(len(merged.counts), np.int64)
    for number, ids in enumerate(merged_ids):
        piece_counts[ids] += shards[number].counts

    spans, spelling_of_part, spellings = words_of_pieces(merged.distinct)
    sizes = spans[:, 1] - spans[:, 0]
    part_counts = np.concatenate([[0], np.repeat(piece_counts[RESERVED:], sizes[RESERVED:])])
    if piece_counts @ sizes > MAX_TOKENS:
        raise UserError("A corpus holds at most two billion words. Load a part of it with --sample.")
    folded = split_shard(_folded(spellings))
    # Spellings and words are numbered from RESERVED on. From here, a word is numbered from 1.
    word_of = np.concatenate([np.full(RESERVED, BOUNDARY), folded.sequence - RESERVED + 1])
    spelling_counts = np.bincount(spelling_of_part, part_counts, len(word_of))
    counts = np.bincount(word_of, spelling_counts)
    counts[BOUNDARY] = np.inf
    by_frequency = np.argsort(-counts, kind="stable")
    id_of = np.empty_like(by_frequency)
    id_of[by_frequency] = np.arange(len(id_of))
    word_of = id_of[word_of]
    counts = counts[by_frequency]
    counts[BOUNDARY] = 0
    marks_of_part = _marks(merged.distinct, Parts(spans, spelling_of_part, spellings))
    parts = (word_of[spelling_of_part] << MARK_BITS | marks_of_part).astype(np.int32)

    arrays, part_votes = _expand(shards, merged_ids, spans, parts, work)
    votes = np.bincount(spelling_of_part, part_votes, len(word_of)) + spelling_counts / 20
    words = chosen(folded.distinct, by_frequency[1:] - 1)
    return arrays | vocabulary_arrays(
        _by_id(words), _by_id(_usual_spellings(spellings, word_of, votes)), counts
    )
