"""Commands that teach a corpus words and names, and keep others out of sight."""

from typing import Annotated, Any

from wordshell.corpora.wording import counted
from wordshell.models import Dataset
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import Param, Takes, command
from wordshell.repl.language.parameters import Text, Word
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Prose, table


@command(Dataset.learn, saves=False)
def learn(call: Call, text: Text) -> Reply:
    """Teach the predictor a text, at once and for good.

    It belongs to the current corpus.

        learn meet me at the velodrome
    """
    found = call.dataset_to_change().learn(text)
    note = f"Learned {counted(found.summary.words, 'word')}. `forget WORD` undoes that for a word."
    return Reply.of(found, notes=[note])


@command(Dataset.forget, saves=False, replayable=False)
def forget(
    call: Call, word: Annotated[str | None, Param("WORD", kind="word")] = None, **options: Any
) -> Reply:
    """Remove a word from all that was learned.

    Compounds, addresses and links that hold it go too. The corpus's own text is not touched;
    `block` hides a word of that.

        forget velodrome --force
    """
    found = call.dataset_to_change().forget(word, **options)
    return Reply.of(found, notes=["Forgotten. `learn` teaches it again."])


@command(Dataset.block, saves=False)
def block(call: Call, word: Word) -> Reply:
    """Never suggest a word in this corpus.

    Nor a compound or an address that holds it. Exports leave it out too. Swear words and slurs
    are blocked from the start.

        block pizza
    """
    found = call.dataset_to_change().block(word)
    word = found.summary.word
    return Reply.of(found, notes=[f"'{word}' will never be suggested. `unblock {word}` undoes that."])


@command(Dataset.unblock, saves=False)
def unblock(call: Call, word: Word) -> Reply:
    """Let a blocked word be suggested.

    This works for the built-in list too, and keeps a word of an author's name in exports.

        unblock pizza
    """
    found = call.dataset_to_change().unblock(word)
    word = found.summary.word
    return Reply.of(found, notes=[f"'{word}' may be suggested. `block {word}` undoes that."])


@command(Dataset.alias)
def alias(
    call: Call,
    names: Annotated[list[str], Param("NAME OTHER...", kind="word", takes=Takes.VALUES)],
    **options: Any,
) -> Reply:
    """One name for several words, phrases or people, in every look-up and count.

    author=me says who you are. Alone, it lists the aliases. The text itself is not changed.

        alias instagram insta ig
        alias instagram --remove
    """
    found = (call.dataset_to_change() if names else call.dataset).alias(*names, **options)
    if not found.rows:
        hint = "`alias NAME OTHER...` joins words, and `alias author=NAME OTHER...` people."
        return Reply.of(found, "No aliases", Prose(hint, "dim"))
    listing = table(found.rows, ("name", "name"), ("stands for", lambda row: ", ".join(row.others)))
    return Reply.of(found, "Aliases", listing)


@command(Dataset.ignore, draws=False)
def ignore(
    call: Call, words: Annotated[list[str], Param("WORD...", kind="word", takes=Takes.VALUES)], **options: Any
) -> Reply:
    """Keep words out of labels, clouds, stories and comparisons.

    Topics are fitted without them at the next `train`. Alone, it lists the words.

        ignore lol haha
        ignore lol --remove
    """
    found = (call.dataset_to_change() if words else call.dataset).ignore(*words, **options)
    if not found.rows:
        return Reply.of(found, "No ignored words", Prose("`ignore WORD...` adds some.", "dim"))
    return Reply.of(found, "Ignored words", Prose(", ".join(row.word for row in found.rows)))
