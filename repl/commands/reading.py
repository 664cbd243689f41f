"""Commands that list, search and count the documents themselves."""

from typing import Annotated, Any

from wordshell.corpora.wording import counted, short_model_name
from wordshell.models import Dataset
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import Param, Takes, command
from wordshell.repl.language.grammar import Item, selection_text
from wordshell.repl.language.parameters import Sel
from wordshell.repl.output.conversations import context_hint, order_in_words, passages_of, said, sorted_value
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Conversation, NothingFound, Prose, View
from wordshell.repl.output.tallies import tally_title, tally_views

LISTED, LISTED_WHEN_SAVING = 200, 5
LINES_OF_A_HIT = 6


def _mood_credit(found: Any) -> Prose:
    return Prose(f"Mood by {short_model_name(found.summary.mood_model)}.", "dim")


@command(Dataset.read, draws=False)
def read(call: Call, selection: Sel, **options: Any) -> Reply:
    """Whole messages in order, as a conversation.

    It lists the first 200, and --save writes every selected one with its topic, mood and columns.
    Each has an id, which --around takes.

        read last=7d
        read word=tiktok --sort mood --top 5
    """
    saves_all = call.saving and "top" not in options
    if not call.saving:
        options.setdefault("top", LISTED)
    found = call.dataset.read(selection, **options)
    sort, around, total = options.get("sort", "date"), found.summary.around, found.summary.documents
    shown = found.rows[:LISTED_WHEN_SAVING] if saves_all and not around else found.rows
    lines = [
        said(row, found.marks.get(row.id, []), row.id == around, sorted_value(row, sort.removeprefix("-")))
        for row in shown
    ]
    size = counted(total, "message" if found.is_chat else "document")
    views: list[View] = [Conversation([lines])]
    if sort.removeprefix("-") == "mood" or "mood=" in found.selection:
        views.append(_mood_credit(found))
    if around:
        return Reply.of(found, f"Around {around}", *views, Prose("--context N shows more.", "dim"))
    if len(shown) < total:
        more = "the file has all" if saves_all else "--top N shows more, and --save FILE writes all"
        views.append(Prose(f"The first {len(shown):,} of {total:,}; {more}.", "dim"))
    if found.is_chat and (found.selection or sort != "date"):
        views.append(context_hint(shown))
    return Reply.of(found, size + order_in_words(sort), *views)


@command(Dataset.find, draws=False)
def find(
    call: Call,
    text: Annotated[str, Param("TEXT", kind="word", takes=Takes.TEXT, required=True)],
    **options: Any,
) -> Reply:
    """The documents most about something, even in other words.

    It ranks by shared words (BM25) and by the corpus's own vectors, and after `train --pretrained` by
    sense, across languages. In a chat, each hit has its neighbours.

        find short videos
        find trouble at work --in 2020
    """
    found = call.dataset.find(text, **options)
    title = f"About {text.strip()}"
    by_words = ["This matched words alone. After `train` it finds other wordings too."]
    notes = by_words if found.summary.rankers == ["words"] else []
    if found.summary.encoder:
        notes.append(f"By words and by sense, with {short_model_name(found.summary.encoder)}.")
    elif not notes:
        notes = call.workspace.offer_pretrained("searches by sense and across languages")
    if not found.rows:
        return Reply.of(found, title, NothingFound("Nothing is about that."), notes=notes)
    views: list[View] = [Conversation(passages_of(found), LINES_OF_A_HIT)]
    if found.is_chat:
        views.append(context_hint(found.rows))
    return Reply.of(found, f"{title}: the best {len(found.rows):,}", *views, notes=notes)


@command(Dataset.tally)
def tally(
    call: Call,
    items: Annotated[list[Item], Param("BY [SEL]", kind="selection", takes=Takes.ITEMS, required=True)],
    **options: Any,
) -> Reply:
    """Who or what has how much of the text, and in what mood.

    BY is a column, topic, mood, hour, weekday, day, week, month, year or word=a|b. Two give a heat map.
    Authors in chats also get the conversations that they start, after four hours of silence, and the median
    time in which they reply to someone else. The screen has the first groups, and a saved file all.

        tally author
        tally weekday,hour
        tally word=tiktok|instagram 2020
    """
    taken = 1
    while taken < len(items) and (items[taken - 1].raw.endswith(",") or items[taken].raw.startswith(",")):
        taken += 1
    found = call.dataset.tally(selection_text(items[:taken]), selection_text(items[taken:]), **options)
    views = tally_views(found, lists_all="top" in options, with_chart=call.saving)
    return Reply.of(found, tally_title(found), *views, _mood_credit(found))
