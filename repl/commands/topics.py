"""Commands that ask the topic model."""

from wordshell.corpora.arrays import best
from wordshell.models.topics.model import Topics
from wordshell.repl.declaring import command
from wordshell.repl.parameters import Selected, Top
from wordshell.repl.session import Session
from wordshell.repl.views.result import Bar, Bars, Result

FAMILY = "Topics"


@command()
def topics(session: Session, selection: Selected, *, top: Top = 15) -> Result:
    """Topics by their share of a selection, against their overall share.

    The lift, shown as ×2.5, is the one share over the other.

        topics
        topics 2013
    """
    model = session.workspace.model("topics", Topics)
    shares = model.shares(selection.mask)
    rows, drawn = [], []
    for topic in best(shares, top).tolist():
        share, label = float(shares[topic]), model.label(topic)
        lift = share / max(float(model.overall_shares[topic]), 1e-12)
        rows.append(
            {
                "topic": topic + 1,
                "label": label,
                "top_words": model.top_words(topic),
                "share": share,
                "lift": lift,
            }
        )
        drawn.append(
            Bar(f"{topic + 1:>2} {label}", share, f"{share:.1%}" + (f" ×{lift:.1f}" if selection else ""))
        )
    notes = [f"The top {top} of {len(model)}; --top N shows more."] if top < len(model) else []
    return Result("Topics", rows, views=[Bars({"": drawn}, "share of words")], notes=notes)
