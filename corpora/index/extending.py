"""The token arrays of a corpus that has grown, as `tokenize` gives them, without reading its old text."""

import numpy as np

from wordshell.corpora.compute.arrays import Array, Strings, offsets_of
from wordshell.corpora.compute.work import Work
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.documents import Documents
from wordshell.corpora.index.merging import merged_positions
from wordshell.corpora.index.token_arrays import MAX_TOKENS, tokenize
from wordshell.corpora.vocabulary import BOUNDARY, Vocabulary, vocabulary_arrays

MOST_NEW_SHARE = 0.2  # of the bytes. Beyond it, reading everything again is as quick.
# A word with this many uses, so few of them with a capital, stays in lower case without a recount.
COMMON_USES, FEW_CAPITALS = 2000, 0.2
SHARD_TOKENS = 1 << 22


def _by_frequency(tokens: Array, counts: Array) -> Array:
    """Ids with the boundary first, then the commonest. Equally common words go by their first use."""
    first_uses = np.full(len(counts), len(tokens), np.int32)
    for start in range(0, len(tokens), SHARD_TOKENS):
        shard = tokens[start : start + SHARD_TOKENS]
        np.minimum.at(first_uses, shard, np.arange(start, start + len(shard), dtype=np.int32))
    return np.append(BOUNDARY, np.lexsort([first_uses[1:], -counts[1:]]) + 1)


def _may_settle_capital_i(old: Vocabulary, added: Vocabulary) -> bool:
    """Whether `KIZ` is `kiz` or the Turkish `kız` depends on the uses of all three in the whole text."""
    turkish = (one.words[id] for one in (old, added) for id in one.containing("ı").tolist())
    return not {word.replace("ı", "i") for word in turkish if len(word) > 1}.isdisjoint(
        word.replace("ı", "i") for word in added.words
    )


def _texts_of(documents: Documents, chosen: Array, work: Work) -> Strings:
    return Documents(documents.texts, documents.times, {}).take(np.flatnonzero(chosen), work).texts


def _recounted_spellings(
    before: Corpus, documents: Documents, is_new: Array, disputed: dict[int, int], work: Work
) -> dict[int, str]:
    """Usual spellings by id, from all the documents that have these words. Each comes with its new uses."""
    vocabulary, has_word, recounted = before.vocabulary, np.zeros(len(before), bool), []
    for id, new_uses in disputed.items():
        uses = before.positions.find([id])
        is_common = len(uses) >= COMMON_USES and vocabulary.spellings[id].islower()
        if not (is_common and before.is_capitalised(uses).sum() + new_uses < FEW_CAPITALS * len(uses)):
            has_word[before.documents_at(uses)] = True
            recounted.append(id)
    if not recounted:
        return {}
    chosen = is_new.copy()
    chosen[~is_new] = has_word
    found = Vocabulary(tokenize(_texts_of(documents, chosen, work), work))
    return {id: found.spelling(vocabulary.words[id]) for id in recounted}


def extended_tokens(before: Corpus, documents: Documents, is_new: Array, work: Work) -> dict[str, Array]:
    """`documents` are those of `before`, in their order, with the ones that `is_new` marks among them.

    The arrays of the position index come too, where merging is quicker than sorting.
    """
    texts = _texts_of(documents, is_new, work)
    is_small = len(texts.blob) <= MOST_NEW_SHARE * len(documents.texts.blob)
    if not is_small or len(before.tokens) + 2 * len(texts.blob) > MAX_TOKENS:
        return tokenize(documents.texts, work)
    old, new = before.index.arrays, tokenize(texts, work)
    added = Vocabulary(new)
    if _may_settle_capital_i(before.vocabulary, added):
        return tokenize(documents.texts, work)

    # For now, new words are numbered after the old ones.
    ids = {word: id for id, word in enumerate(before.vocabulary.words)}
    id_of_added = np.array([ids.setdefault(word, len(ids)) for word in added.words], np.int32)
    counts = np.pad(before.vocabulary.counts, (0, len(ids) - len(before.vocabulary)))
    counts[id_of_added] += added.counts
    spellings, disputed = list(before.vocabulary.spellings), {}
    for id, spelling, uses in zip(id_of_added.tolist(), added.spellings, added.counts.tolist(), strict=True):
        if id == len(spellings):
            spellings.append(spelling)
        elif spelling != spellings[id]:
            disputed[id] = uses
    for id, spelling in _recounted_spellings(before, documents, is_new, disputed, work).items():
        spellings[id] = spelling

    next_old = np.flatnonzero(is_new) - np.arange(len(texts))  # the old document after each new one
    places = np.repeat(before.starts[next_old], np.diff(new["starts"]))
    tokens = np.insert(before.tokens, places, id_of_added[new["tokens"][1:]])
    order = _by_frequency(tokens, counts)
    word_ids = np.argsort(order).astype(np.int32)
    tokens = word_ids[tokens]
    is_new_token = np.zeros(len(tokens), bool)
    is_new_token[places + np.arange(len(places))] = True
    words, in_order = list(ids), order.tolist()

    def spliced_bits(name: str) -> Array:
        own, theirs = (np.unpackbits(one[name], count=len(one["tokens"])) for one in (old, new))
        return np.packbits(np.insert(own, places, theirs[1:]))

    return {
        "tokens": tokens,
        **merged_positions(
            before.positions, tokens, is_new_token, word_ids[: len(before.vocabulary)], counts[order]
        ),
        "capitals": spliced_bits("capitals"),
        "pauses": spliced_bits("pauses"),
        "starts": offsets_of(np.insert(np.diff(before.starts), next_old, np.diff(new["starts"]))) + 1,
        "lengths": np.insert(before.lengths, next_old, new["lengths"]),
        **vocabulary_arrays(
            [words[id] for id in in_order], [spellings[id] for id in in_order], counts[order]
        ),
    }
