"""A whole corpus as an array of word ids: number its pieces, tokenize each distinct one, then expand."""

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, offsets_of, split_evenly
from wordshell.corpora.compute.work import Work
from wordshell.corpora.errors import UserError
from wordshell.corpora.index.piece_words import Parts, words_of_pieces
from wordshell.corpora.index.pieces import SPACE, joined, split_shard, strings_of
from wordshell.corpora.index.token_kernels import CAPITAL, PAUSE, RESERVED, expand_pieces
from wordshell.corpora.text.tokenizer import PAUSE_MARKS, dotless, fold, tidy
from wordshell.corpora.vocabulary import BOUNDARY, vocabulary_arrays

SHARD_BYTES = 16 << 20
MAX_TOKENS = 2**31 - 64
BYTES_PER_DISTINCT_PIECE = 40  # in a shard of ordinary text


def _settle_capital_i(spellings: list[bytes], words: list[bytes]) -> None:
    """`KIZ` is the Turkish `kız` in a corpus that has that word and no `kiz`."""
    certain = {word for spelling, word in zip(spellings, words, strict=True) if b"I" not in spelling}
    for number, spelling in enumerate(spellings):
        if len(spelling) > 1 and words[number] not in certain:
            turkish = fold(dotless(spelling.decode())).encode()
            if turkish in certain:
                words[number] = turkish


def _folded(spellings: Array) -> Array:
    """Each spelling's word, again as bytes with a space after each. Only what is not ASCII needs Python."""
    written = spellings.tobytes()
    words, originals = written.lower().split(b" "), written.split(b" ") if not written.isascii() else []
    accented = np.flatnonzero(spellings == SPACE).searchsorted(np.flatnonzero(spellings > 127))
    for number in np.unique(accented).tolist():
        words[number] = fold(originals[number].decode()).encode()
    if "ı".encode() in written:
        _settle_capital_i(originals, words)
    return np.frombuffer(b" ".join(words), np.uint8)


def _in_order(pieces: Array, order: Array) -> Array:
    stops = np.flatnonzero(pieces == SPACE)
    return joined(pieces, np.append(0, stops + 1)[order], stops[order])


def _usual_spellings(spellings: Array, word_of: Array, votes: Array) -> list[str]:
    most = np.zeros(word_of.max() + 1)
    np.maximum.at(most, word_of, votes)
    winners = np.zeros(len(most), int)
    tied = np.flatnonzero(votes == most[word_of])[::-1]
    winners[word_of[tied]] = tied
    return tidy(_in_order(spellings, winners[1:] - RESERVED).tobytes().decode()).split(" ")[:-1]


def _marks(distinct: Array, parts: Parts) -> Array:
    """The CAPITAL and PAUSE bits of each part of the distinct pieces."""
    initials = [" "] * RESERVED + [spelling[0] for spelling in strings_of(parts.spellings)]
    is_capital = np.fromiter(map(str.isupper, initials), bool)[parts.spelling_of_part]
    # Only punctuation can part ASCII words within a piece, as in and/or.
    has_pause = np.fromiter(map(str.isascii, initials), bool)[parts.spelling_of_part]
    has_parts = np.diff(parts.spans[RESERVED:]).ravel() > 0
    last_bytes = distinct[np.flatnonzero(distinct == SPACE) - 1][has_parts]
    has_pause[parts.spans[RESERVED:, 1][has_parts] - 1] = np.isin(last_bytes, list(PAUSE_MARKS.encode()))
    return np.asarray(CAPITAL * is_capital + PAUSE * has_pause)


def tokenize(texts: Strings, work: Work) -> dict[str, Array]:
    """The arrays `tokens`, `capitals` and `pauses` (bits), `starts`, `lengths`, and the vocabulary's."""
    cuts = split_evenly(texts.offsets, SHARD_BYTES)
    slices = (
        (texts.blob[texts.offsets[first] : texts.offsets[last]], BYTES_PER_DISTINCT_PIECE)
        for first, last in cuts
    )
    shards = list(work.shards(split_shard, slices, len(cuts)))
    merged = split_shard(np.concatenate([shard.distinct for shard in shards]), 12)
    own = np.split(merged.sequence, np.cumsum([len(shard.counts) - RESERVED for shard in shards])[:-1])
    merged_ids = [np.concatenate([np.arange(RESERVED), ids]) for ids in own]
    piece_counts = np.bincount(np.concatenate(merged_ids), np.concatenate([s.counts for s in shards]))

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
    word_of = np.argsort(by_frequency)[word_of]
    counts = counts[by_frequency]
    counts[BOUNDARY] = 0
    marks_of_part = _marks(merged.distinct, Parts(spans, spelling_of_part, spellings))
    parts = np.column_stack([word_of[spelling_of_part], marks_of_part]).astype(np.int32)

    def expand(number: int) -> tuple[Array, Array, Array, Array]:
        shard, ids, (first, last) = shards[number], merged_ids[number], cuts[number]
        most = int(shard.counts @ sizes[ids])
        tokens = np.empty(most, np.int32)
        marks = np.empty(most, np.uint8)
        ends = np.empty(last - first, np.int64)
        votes = np.zeros(len(parts), np.int32)
        count = expand_pieces(shard.sequence, spans[ids], parts, tokens, marks, ends, votes)
        voters = np.flatnonzero(votes)
        tally = np.column_stack([spelling_of_part[voters], votes[voters]])
        return tokens[:count], marks[:count], np.diff(ends, prepend=0), tally

    tokens, marks, extents, tallies = zip(*work.in_place(expand, range(len(shards))), strict=True)
    shards.clear()
    tally = np.concatenate(tallies)
    votes = np.bincount(tally[:, 0], tally[:, 1], len(word_of)) + spelling_counts / 20
    all_tokens = np.concatenate([np.array([BOUNDARY], np.int32), *tokens])
    all_marks = np.concatenate([np.zeros(1, np.uint8), *marks])
    starts = offsets_of(np.concatenate(extents)) + 1
    boundaries_before = np.searchsorted(np.flatnonzero(all_tokens == BOUNDARY), starts)
    return {
        "tokens": all_tokens,
        "capitals": np.packbits(all_marks & CAPITAL),
        "pauses": np.packbits(all_marks & PAUSE),
        "starts": starts,
        "lengths": np.diff(starts - boundaries_before).astype(np.int32),
        **vocabulary_arrays(
            ["", *strings_of(_in_order(folded.distinct, by_frequency[1:] - 1))],
            ["", *_usual_spellings(spellings, word_of, votes)],
            counts,
        ),
    }
