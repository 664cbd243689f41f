"""A whole corpus through the tokenizer: intern its pieces, tokenize each distinct one, expand."""

from typing import NamedTuple

import numpy as np

from wordshell.corpora.arrays import Array, Strings, offsets_of, split_evenly
from wordshell.corpora.errors import UserError
from wordshell.corpora.token_kernels import BATCH, CAPITAL, PAUSE, RESERVED, expand_pieces, intern_pieces
from wordshell.corpora.tokens import SENTENCE_END, TOKEN, fold, tidy
from wordshell.corpora.vocabulary import BOUNDARY, vocabulary_arrays
from wordshell.corpora.work import Work

SHARD_BYTES = 16 << 20
MAX_TOKENS = 2**31 - 64
_PADDING = np.full(8, ord(" "), np.uint8)


class Pieces(NamedTuple):
    sequence: Array
    counts: Array  # of each distinct piece
    distinct: Array  # their bytes, with a space after each


def split_shard(text: Array) -> Pieces:
    text = np.concatenate([text, _PADDING])
    sequence, distinct = np.empty(len(text), np.int32), np.empty(len(text), np.uint8)
    batch, slots = np.empty((BATCH + 1, 4), np.int64), 1 << max(10, (len(text) // 32).bit_length())
    while True:
        table, starts = np.zeros((slots, 2), np.int64), np.zeros(slots, np.int64)
        count, known = intern_pieces(text, table, batch, sequence, distinct, starts)
        if count >= 0:
            sequence = sequence[:count].copy()
            return Pieces(sequence, np.bincount(sequence, minlength=known), distinct[: starts[known]].copy())
        slots *= 4


def _number(strings: list[str]) -> tuple[Array, list[str]]:
    """Each string's number in order of first use, and the distinct strings."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(string, len(numbers)) for string in strings]), list(numbers)


def _spell_out(distinct: Array) -> tuple[Array, Array, list[str]]:
    """Tokenize distinct pieces: (start, stop) of each piece's parts, each part's spelling, the spellings."""
    found = TOKEN.findall(distinct.tobytes().decode().replace(" ", "\n"))
    spelled, spellings = _number([SENTENCE_END, "\n", *found])
    is_mark = spelled[2:] == 1
    stops = np.flatnonzero(is_mark) - np.arange(is_mark.sum()) + 1
    spans = np.column_stack([np.concatenate([[1], stops])[:-1], stops])
    # Part 0 is the sentence end that both reserved pieces stand for.
    spans = np.concatenate([np.tile([0, 1], (RESERVED, 1)), spans]).astype(np.int32)
    spellings[1] = SENTENCE_END
    return spans, np.concatenate([[0], spelled[2:][~is_mark]]), spellings


def _usual_spellings(spellings: list[str], word_of: Array, votes: Array) -> list[str]:
    order = np.lexsort([-votes, word_of])
    winners = order[np.flatnonzero(np.diff(word_of[order], prepend=-1))]
    return [tidy(spellings[winner]) for winner in winners.tolist()]


def tokenize(texts: Strings, work: Work) -> dict[str, Array]:
    """The arrays `tokens`, `capitals` and `pauses` (bits), `starts`, `lengths`, and the vocabulary's."""
    cuts = split_evenly(texts.offsets, SHARD_BYTES)
    slices = ((texts.blob[texts.offsets[first] : texts.offsets[last]],) for first, last in cuts)
    shards = list(work.shards(split_shard, slices, len(cuts)))
    merged = split_shard(np.concatenate([shard.distinct for shard in shards]))
    own = np.split(merged.sequence, np.cumsum([len(shard.counts) - RESERVED for shard in shards])[:-1])
    merged_ids = [np.concatenate([np.arange(RESERVED), ids]) for ids in own]
    piece_counts = np.bincount(np.concatenate(merged_ids), np.concatenate([s.counts for s in shards]))

    spans, spelling_of_part, spellings = _spell_out(merged.distinct)
    sizes = spans[:, 1] - spans[:, 0]
    part_counts = np.concatenate([[0], np.repeat(piece_counts[RESERVED:], sizes[RESERVED:])])
    if piece_counts @ sizes > MAX_TOKENS:
        raise UserError("A corpus holds at most two billion words. Load a part of it with --sample.")
    spelling_counts = np.bincount(spelling_of_part, part_counts, len(spellings))
    word_of, words = _number([fold(spelling) for spelling in spellings])
    counts = np.bincount(word_of, spelling_counts)
    counts[BOUNDARY] = np.inf
    by_frequency = np.argsort(-counts, kind="stable")
    word_of, counts = np.argsort(by_frequency)[word_of], counts[by_frequency]
    counts[BOUNDARY] = 0
    capitalised = np.array([spelling[:1].isupper() for spelling in spellings])
    parts = np.column_stack([word_of, capitalised]).astype(np.int32)[spelling_of_part]
    last_bytes = merged.distinct[np.flatnonzero(merged.distinct == ord(" ")) - 1]
    parts[spans[RESERVED:, 1][np.isin(last_bytes, list(b',;:)]"-|/'))] - 1, 1] |= PAUSE

    def expand(number: int) -> tuple[Array, Array, Array, Array]:
        shard, ids, (first, last) = shards[number], merged_ids[number], cuts[number]
        most = int(shard.counts @ sizes[ids])
        tokens, marks = np.empty(most, np.int32), np.empty(most, np.uint8)
        ends, votes = np.empty(last - first, np.int64), np.zeros(len(parts), np.int32)
        count = expand_pieces(shard.sequence, spans[ids], parts, tokens, marks, ends, votes)
        voters = np.flatnonzero(votes)
        tally = np.column_stack([spelling_of_part[voters], votes[voters]])
        return tokens[:count], marks[:count], np.diff(ends, prepend=0), tally

    tokens, marks, extents, tallies = zip(*work.in_place(expand, range(len(shards))), strict=True)
    tally = np.concatenate(tallies)
    votes = np.bincount(tally[:, 0], tally[:, 1], len(spellings)) + spelling_counts / 20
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
            [words[index] for index in by_frequency.tolist()],
            _usual_spellings(spellings, word_of, votes),
            counts,
        ),
    }
