"""Happiness and word shifts against shifterator, and lowess against statsmodels, on dated English."""

import collections
import collections.abc

import numpy as np
from statsmodels.nonparametric.smoothers_lowess import lowess

import harness
from wordshell.corpora.selecting.selection import Selection
from wordshell.corpora.selecting.terms import parse_terms
from wordshell.corpora.text.tokenizer import words
from wordshell.models.mood import daily

collections.Mapping = collections.abc.Mapping  # shifterator predates Python 3.10


def main():
    import shifterator

    parser = harness.parser(__doc__)
    parser.add_argument("corpus")
    parser.add_argument("selections", nargs=2)
    arguments = parser.parse_args()
    dataset = harness.library().load(arguments.corpus)
    corpus = dataset.opened.corpus()
    masks = [Selection(corpus, parse_terms(text)).mask for text in arguments.selections]
    ours = dataset.why(*arguments.selections, top=10**6, lexicon="labmt")
    own, reference = (
        collections.Counter(
            w for d in np.flatnonzero(mask).tolist() for w in words(corpus.documents.texts[d])
        )
        for mask in masks
    )
    # shifterator's lens includes its ends, and ours keeps a word rated exactly 4 or 6.
    peer = shifterator.WeightedAvgShift(
        reference, own, "labMT_English", reference_value="average", stop_lens=[(4.001, 5.999)]
    )
    expected = {
        word: (peer.type2score_1[word] - peer.reference_value) * change
        for word, change in peer.type2p_diff.items()
    }
    harness.header("Check", "Largest difference")
    harness.row(
        "Happiness",
        abs(ours.summary.happiness - peer.get_weighted_score(peer.type2freq_2, peer.type2score_2)),
    )
    harness.row("Shifts", max(abs(shift.shift - expected[shift.word.lower()]) for shift in ours.rows))
    harness.row("Sum of shifts", abs(sum(shift.shift for shift in ours.rows) - peer.diff))
    [group] = dataset.sentiment(by="file", lexicon="labmt").groups
    lined = ~np.isnan(group.smooth)
    share = max(daily.SMOOTHED_SHARE, daily.SMOOTHED_DAYS / lined.sum())
    line = lowess(group.z[lined], group.days[lined].astype(float), frac=share, return_sorted=False)
    harness.row("Lowess", float(np.abs(line - group.smooth[lined]).max()))


if __name__ == "__main__":
    main()
