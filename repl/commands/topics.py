"""Commands that ask about subjects and events."""

import math
from collections.abc import Sequence
from typing import Annotated, Any

from wordshell.corpora.selecting.terms import looks_like_selection, quoted
from wordshell.models import RESOURCE_OPTIONS, Dataset
from wordshell.repl.call import Call
from wordshell.repl.commands.pointers import how_to_read, read_line, title_with_scope
from wordshell.repl.language.declaring import Param, Takes, command
from wordshell.repl.language.grammar import Item, selection_text, sides
from wordshell.repl.language.parameters import Sel
from wordshell.repl.output.palette import COLOURS
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import (
    Bar,
    Bars,
    Concordance,
    Facts,
    Layer,
    Lines,
    NothingFound,
    Prose,
    Quotation,
    Series,
    Stack,
    Tree,
    View,
)

CURVES = {
    "perplexity": "error on unseen text (lower is better)",
    "distance": "average distance between topics",
    "nearest": "distance to the nearest topic",
    "top_ten": "share of a topic in its top ten words",
}


def _numbered(label: Any) -> str:
    """A topic's number, any name, and its words."""
    return f"{label.topic:>2} {f'{label.name}: ' if label.name else ''}{label.words}"


def _with_cluster_legend(reply: Reply, labels: Sequence[Any]) -> Reply:
    """A cluster is described by the first word or the name of its first few topics."""
    members: dict[int, list[str]] = {}
    for label in labels:
        members.setdefault(label.cluster, []).append(label.label.partition(",")[0])
    reply.colour_meanings = [
        (f"cluster {cluster}: {', '.join(words[:3])}", cluster - 1)
        for cluster, words in sorted(members.items())
    ]
    return reply


def _reply(found: Any, title: str, *views: View, notes: Sequence[str] = ()) -> Reply:
    return Reply.of(
        found, title, *views, Prose(f"Topics by the {found.summary.model} model.", "dim"), notes=notes
    )


def _headline(story: Any) -> str:
    return f"{', '.join(story.words)} ({story.documents:,})"


def _dates(story: Any) -> str:
    return "..".join(dict.fromkeys([story.first_date, story.last_date]))


def _against(spell: Any) -> str:
    reference = f"the rest of {spell.within}" if spell.within else "usual"
    return f"{spell.kind} than {reference} ({spell.documents:,})"


def _compared(found: Any) -> Reply:
    views: list[View] = []
    for side, told in found.sides.items():
        if told:
            views += [Prose(side, "bold"), Facts([(story.first_date, _headline(story)) for story in told])]
    names = list(found.sides)
    drawn = [
        Bar(
            _numbered(label),
            row.share,
            f"{row.share:.1%} against {row.other_share:.1%}",
            names.index(row.side),
        )
        for row, label in zip(found.rows, found.labels, strict=True)
    ]
    legend = [(f"more in {name}", colour) for colour, name in enumerate(names)]
    views.append(
        Bars({"": drawn}, "share of words", legend)
        if drawn
        else NothingFound("No clear difference in their topics.")
    )
    if drawn:
        first = found.rows[0]
        views.append(how_to_read("Read one", read_line(first.side, f"topic={first.topic}")))
    return _reply(found, f"Topics: {' against '.join(names)}", *views)


@command(Dataset.topics)
def topics(
    call: Call,
    items: Annotated[list[Item], Param("SEL [vs SEL]", kind="selection", takes=Takes.ITEMS)],
    **options: Any,
) -> Reply:
    """The largest topics, or the main stories of a selection and the topics that set it apart.

    The lift, shown as ×2.5, is a share of the selection over that of the corpus.
    A selection is labelled with its own words. Colours are clusters, as in `tree`.

        topics
        topics 2013
        topics 2013 vs 2017
    """
    found = call.dataset.topics(" vs ".join(sides(items)) if items else "", **options)
    if found.sides:
        return _compared(found)
    shown = "{0.share:.1%} ×{0.lift:.1f}" if found.selection else "{0.share:.1%}"
    drawn = [
        Bar(_numbered(label), row.share, shown.format(row), row.cluster - 1)
        for row, label in zip(found.rows, found.labels, strict=True)
    ]
    views: list[View] = [Bars({"": drawn}, "share of words")]
    if stories := found.summary.stories:
        told = [(story.first_date, _headline(story)) for story in stories]
        views.insert(0, Facts(told))
    if found.is_like_the_rest:
        views.append(Prose("No topic is clearly larger or smaller here than in the rest."))
    if found.rows:
        views.append(how_to_read("Read one", read_line(found.selection, f"topic={found.rows[0].topic}")))
    reply = _reply(found, title_with_scope(call, "Topics", found), *views)
    return _with_cluster_legend(reply, found.labels)


@command(Dataset.stories, draws=False)
def stories(call: Call, selection: Sel, **options: Any) -> Reply:
    """What happened: bursts of words that belong together, with dates and a typical document.

    The strongest come first, each with its number of documents.
    `read FIRST..LAST,word=WORD` gives those with that word, and `read --around ID` its example in context.
    The clearly happier and sadder spells follow, as in `sentiment`.

        stories
        stories 2013
    """
    found = call.dataset.stories(selection, **options)
    views: list[View] = []
    nothing = [] if found.rows else ["No stories: no word is used in a burst that stands out from chance."]
    for row, example in zip(found.rows, found.examples, strict=True):
        views.append(Prose(f"{_dates(row)}  {_headline(row)}", "bold"))
        views.append(Concordance([Quotation(row.example, "", "", example)]))
    for row in found.rows[:1]:
        whole = read_line(found.selection, _dates(row), word=row.words[0])
        views.append(how_to_read("Read one", whole, f"read --around {row.example}"))
    if spells := sorted(found.summary.spells, key=lambda spell: (spell.first, -spell.documents)):
        told = [(one.selection, _against(one)) for one in spells]
        views += [Prose("Spells of mood", "bold"), Facts(told)]
        views.append(how_to_read("Read one", read_line(found.selection, spells[0].selection)))
    return Reply.of(found, title_with_scope(call, "What happened", found), *views, notes=nothing)


@command(Dataset.topic)
def topic(call: Call, number: int, **options: Any) -> Reply:
    """One topic: its words, its life over time and its most typical documents.

    A name follows its topic or cluster through retraining.

        topic 3 --name "the big trip"
        topic 3 --cluster-name travel
    """
    found = call.dataset.topic(number, **options)
    about, colour = found.summary, found.summary.cluster - 1
    drawn = [Bar(row.word, row.probability, f"{row.probability:.1%}", colour) for row in found.rows]
    views: list[View] = [Bars({"": drawn}, "share of the topic's words")]
    if found.periods and not all(map(math.isnan, about.life.values())):
        life = Series("", found.periods.starts, [100 * share for share in about.life.values()], colour=colour)
        views.append(Lines({f"% of each {found.periods.step}": [life]}, tall=False))
    views.append(Concordance([Quotation(one.date or "", "", "", one.text) for one in about.typical]))
    views.append(how_to_read("Read them all", read_line(found.selection, f"topic={number}")))
    return _reply(found, f"Topic {number}: {found.heading} ({about.share:.1%})", *views)


@command(Dataset.tree)
def tree(call: Call, **options: Any) -> Reply:
    """A dendrogram of the topics, coloured by cluster.

    Topics are close if they share words and days or, with a pretrained model, meaning.
    `topic N --cluster-name TEXT` names the cluster that holds a topic.

        tree --clusters 6
    """
    found = call.dataset.tree(**options)
    colours = [label.cluster - 1 for label in found.labels]
    labels = list(map(_numbered, found.labels))
    for row in found.rows:
        if row.cluster_name:
            labels[row.topic - 1] = f"[{row.cluster_name}] {labels[row.topic - 1].lstrip()}"
    chart = Tree(labels, colours, found.merges, [row.topic - 1 for row in found.rows])
    reply = _reply(found, f"{len(found.rows)} topics in {found.clusters} clusters", chart)
    return _with_cluster_legend(reply, found.labels)


@command(Dataset.timeline)
def timeline(
    call: Call,
    items: Annotated[list[Item], Param("SEL WORD...", kind="word", takes=Takes.ITEMS)],
    **options: Any,
) -> Reply:
    """Words per period in each cluster of topics, as they are and as shares.

    With words, it shows their uses split by topic. Quote a word that looks like a year.

        timeline 2012..2014
        timeline bike pizza
    """
    terms = [item for item in items if not item.quoted and looks_like_selection(item.value)]
    words = [quoted(item.value) for item in items if item not in terms]
    found = call.dataset.select(selection_text(terms)).timeline(*words, **options)
    layers = []
    for band in found.bands:
        colour = band.cluster - 1
        if band.topic:
            name = f"{'+'.join(band.words)} in {_numbered(band.topic).strip()}"
            layers.append(Layer(name, band.counts, colour, band.topic.topic - 1))
        else:
            layers.append(Layer(band.label, band.counts, colour, colour + colour // len(COLOURS)))
    measure = f"{'uses' if words else 'topic words'} a {found.periods.step}"
    title = f"Uses of {', '.join(found.words)} by topic" if words else "Subjects over time"
    title = title_with_scope(call, title, found)
    return _reply(found, title, Stack(found.periods.starts, layers, measure, hatched=bool(words)))


@command(Dataset.sweep, RESOURCE_OPTIONS)
def sweep(call: Call, span: tuple[int, int] | None, **resources: Any) -> Reply:
    """Fit many numbers of topics, and show the curves that choose between them.

    At the prompt it runs in the background; ask again to see it. `train --topics auto` takes its pick.

        sweep 5..12
    """
    workspace, dataset = call.workspace, call.dataset
    for job in workspace.jobs.active(dataset.name):
        if job.will_bring("sweep"):
            workspace.wait(job)
    if request := call.library.plan.sweep(dataset.name, span, **resources):
        job = workspace.start(request)
        if call.interactive and not call.saving:
            return Reply(notes=[f"Job {job.number}: sweeping in the background. `sweep` again waits for it."])
        workspace.wait(job, "sweep")
    found = dataset.sweep(span)
    numbers, pick = [row.topics for row in found.rows], found.summary.best
    panels = {
        name: [Series("", numbers, [getattr(row, key) for row in found.rows])] for key, name in CURVES.items()
    }
    advice = Prose(f"`train --topics {pick}` uses it.", "dim")
    at_end = "The best fit is at an end of the range tried, so the best number may lie beyond it."
    notes = [] if found.summary.settled else [at_end]
    return _reply(found, f"About {pick} topics suit this text", Lines(panels, pick), advice, notes=notes)
