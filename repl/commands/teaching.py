"""Commands that teach the predictor words, and keep others from it."""

from typing import Annotated, Any

from wordshell.corpora.wording import counted
from wordshell.models import Dataset
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import Param, command
from wordshell.repl.language.parameters import Text, Word
from wordshell.repl.output.reply import Reply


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

    The corpus's own text is not touched; `block` hides a word of that.

        forget velodrome --force
    """
    found = call.dataset_to_change().forget(word, **options)
    return Reply.of(found, notes=["Forgotten. `learn` teaches it again."])


@command(Dataset.block, saves=False)
def block(call: Call, word: Word) -> Reply:
    """Never suggest a word in this corpus.

    Exports leave it out too. Swear words and slurs are blocked from the start.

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
