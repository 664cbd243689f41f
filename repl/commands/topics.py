"""Commands that ask the topic model."""

import re
from typing import Annotated, Any

import numpy as np

from wordshell.corpora.arrays import best
from wordshell.corpora.errors import UserError
from wordshell.corpora.periods import periods_of
from wordshell.corpora.selections import looks_like_selection
from wordshell.models.catalogue import MODELS
from wordshell.models.counts.concordance import uses_by_document
from wordshell.models.topics.clusters import leaf_order
from wordshell.models.topics.names import anchor_of
from wordshell.repl.binding import selection_text
from wordshell.repl.build_options import RESOURCE_OPTIONS
from wordshell.repl.declaring import Param, Takes, command
from wordshell.repl.grammar import Item
from wordshell.repl.parameters import By, Selected, Top, Within, whole
from wordshell.repl.request import Request
from wordshell.repl.session import Session
from wordshell.repl.timelines import cluster_timeline, word_timeline
from wordshell.repl.topic_labels import Labelled
from wordshell.repl.views.result import Result, Row
from wordshell.repl.views.shapes import Bar, Bars, Concordance, Lines, Prose, Quotation, Series, Tree, View
from wordshell.repl.word_notes import absence

MOST_TIMELINE_ROWS = 1_000_000
CURVES = {
    "perplexity": "held-out perplexity",
    "distance": "ΣD/K",
    "nearest": "distance to nearest topic",
    "top_ten": "mass of top ten words",
}
Clusters = Annotated[int | None, Param("N", "Cut the tree into this many clusters", parse=whole(1, 500))]


@command("rows `topic, cluster, label, top_words, share, lift`")
def topics(session: Session, selection: Selected, *, top: Top = 15) -> Result:
    """Topics by their share of a selection, against their overall share.

    The lift, shown as ×2.5, is the one share over the other. Colours are clusters, as in `tree`.

        topics
        topics 2013
    """
    view = Labelled(session)
    model = view.model
    shares = view.model.shares(selection.mask)
    rows = []
    drawn = []
    for topic in best(shares, top).tolist():
        share = float(shares[topic])
        lift = share / max(float(model.overall_shares[topic]), 1e-12)
        rows.append(view.row(topic) | {"top_words": model.top_words(topic), "share": share, "lift": lift})
        shown = f"{share:.1%}" + (f" ×{lift:.1f}" if selection else "")
        drawn.append(Bar(view.numbered(topic), share, shown, int(view.clusters[topic])))
    notes = [f"The top {top} of {len(model)}; --top N shows more."] if top < len(model) else []
    return Result("Topics", rows, views=[Bars({"": drawn}, "share of words")], notes=notes + view.notes)


def _rename(session: Session, view: Labelled, topic: int, name: str) -> None:
    with session.workspace.store[session.workspace.name].editing_notes() as notes:
        anchors = notes.topic_names
        anchors.pop(view.names.get(topic, ""), None)
        if name:
            anchors[name] = anchor_of(view.model, topic)


@command("rows `word, probability`; summary `topic, label, share, life, typical`")
def topic(
    session: Session,
    number: Annotated[int, Param("N", parse=whole(1, 10**6), completes="topic", required=True)],
    *,
    within: Within,
    name: Annotated[str | None, Param("TEXT", 'Name it; "" takes the name away')] = None,
    by: By = None,
    top: Annotated[int, Param("N", "How many words to list", parse=whole(1, 1000))] = 8,
) -> Result:
    """One topic: its words, its life over time and its most typical documents.

    A name follows its topic through retraining.

        topic 3 --name "the big trip"
    """
    view = Labelled(session)
    at = number - 1
    corpus = within.corpus
    if number > len(view.model):
        raise UserError(
            f"{corpus.name} has topics 1 to {len(view.model)}. `train --topics {number}` makes more."
        )
    if name is not None:
        _rename(session, view, at, " ".join(name.split()))
        view = Labelled(session)
    model, colour = view.model, int(view.clusters[at])
    chances = np.sort(model.probabilities[at])[::-1][:top].tolist()
    rows = [
        {"word": word, "probability": p} for word, p in zip(model.top_words(at, top), chances, strict=True)
    ]
    summary: Row = view.row(at) | {"share": float(model.shares(within.mask)[at])}
    drawn = [
        Bar(word, p, f"{p:.1%}", colour) for word, p in zip(model.top_words(at, top), chances, strict=True)
    ]
    views: list[View] = [Bars({"": drawn}, "probability")]
    if within.mask[: corpus.dated].any():
        periods = periods_of(within, by, most=170)
        counts = model.grouped(periods.of_document, len(periods.starts))
        life = counts[:, at] / np.where(counts.any(axis=1), counts.sum(axis=1), np.nan)
        summary["life"] = dict(zip(periods.labels, life.tolist(), strict=True))
        if counts.any():
            views.append(
                Lines(
                    {f"% of each {periods.step}": [Series("", periods.starts, 100 * life, colour=colour)]},
                    tall=False,
                )
            )
    typical = model.typical_documents(at, within.mask, 4)
    summary["typical"] = quoted = [
        {"date": corpus.date_of(d), "author": corpus.author_of(d), "text": corpus.documents.texts[d][:500]}
        for d in typical
    ]
    views.append(Concordance([Quotation(d["date"] or "", "", "", d["text"] or "") for d in quoted]))
    title = (
        f"Topic {number}: {view.names.get(at) or ', '.join(model.top_words(at, 3))} ({summary['share']:.1%})"
    )
    return Result(title, rows, summary, views, view.notes)


@command("rows `topic, cluster, label`")
def tree(session: Session, *, clusters: Clusters = None) -> Result:
    """A dendrogram of the topics, coloured by cluster.

    Topics are close if they share words and are used on the same days.

        tree --clusters 6
    """
    view = Labelled(session, clusters)
    order = leaf_order(view.merges)
    merges = [(int(a), int(b), float(d)) for a, b, d, _ in view.merges]
    chart = Tree([view.numbered(topic) for topic in range(len(order))], view.clusters.tolist(), merges, order)
    title = f"{len(order)} topics in {len(view.cluster_labels)} clusters"
    return Result(title, [view.row(topic) for topic in order], views=[chart], notes=view.notes)


@command("rows `period, cluster, count, share`; with words also `word, topic`")
def timeline(
    session: Session,
    items: Annotated[list[Item], Param("SEL WORD...", takes=Takes.ITEMS, completes="word")],
    *,
    within: Within,
    by: By = None,
    clusters: Clusters = None,
) -> Result:
    """Words per period in each cluster of topics, as they are and as shares.

    With words, it shows their uses split by topic. Quote a word that looks like a year.

        timeline 2012..2014
        timeline bike pizza
    """
    terms = [item for item in items if not item.quoted and looks_like_selection(item.value)]
    words = list(dict.fromkeys(item.value.lower() for item in items if item not in terms))
    selection = within.narrowed(selection_text(terms)).require_text()
    view = Labelled(session, clusters)
    for word in words:
        if not uses_by_document(selection.corpus, word)[selection.mask].any():
            view.notes.append(absence(selection, word))
    periods = periods_of(selection, by, most=60 if words else 170)
    rows = len(periods.starts) * (len(words) * len(view.model) or len(view.cluster_labels))
    if rows > MOST_TIMELINE_ROWS:
        raise UserError(
            f"That is {rows:,} rows, and the limit is {MOST_TIMELINE_ROWS:,}. Take a longer period with "
            "--by, or fewer dates with --in."
        )
    result = word_timeline(view, periods, words) if words else cluster_timeline(view, periods)
    result.selection, result.notes = selection.text, view.notes
    return result


def _topic_range(text: str) -> tuple[int, int]:
    if (
        not (match := re.fullmatch(r"([0-9]{1,3})\.\.([0-9]{1,3})", text))
        or not 2 <= int(match[1]) < int(match[2]) <= 200
    ):
        raise ValueError("a range of topics within 2..200, such as 5..60")
    return int(match[1]), int(match[2])


@command("rows `topics, distance, perplexity, nearest, top_ten`; summary `best`", options=RESOURCE_OPTIONS)
def sweep(
    session: Session,
    span: Annotated[tuple[int, int] | None, Param("5..60", parse=_topic_range)] = None,
    **resources: Any,
) -> Result:
    """Fit many numbers of topics, and show the curves that choose between them.

    At the prompt it runs in the background; ask again to see it. `train --topics auto` takes its pick.

        sweep 5..12
    """
    workspace = session.workspace
    stored = workspace.store[workspace.corpus().name]
    asked = dict(zip(("fewest", "most"), span or (), strict=False))
    running = [job for job in workspace.jobs.active(stored.name) if job.will_bring("sweep")]
    for job in running:
        workspace.wait(job)
    if not MODELS["sweep"].is_current(stored.part("sweep"), stored.pointer().settings | asked):
        job = workspace.start(Request(stored.name, models=["sweep"], settings=asked, **resources))
        if session.interactive and not session.saving:
            return Result(
                notes=[f"Job {job.number}: sweeping in the background. `sweep` again waits for it."]
            )
        workspace.wait(job, "sweep")
    meta = workspace.model("sweep", lambda bundle, _: bundle.meta)
    rows, pick = meta["curves"], meta["chosen"]["best"]
    x = np.array([row["topics"] for row in rows])
    panels = {name: [Series("", x, np.array([row[key] for row in rows]))] for key, name in CURVES.items()}
    views: list[View] = [Lines(panels, pick), Prose(f"`train --topics {pick}` uses it.", "dim")]
    return Result(f"Sweep: about {pick} topics", rows, {"best": pick}, views)
