"""Live next-word completion: what to suggest for the line being typed."""

from dataclasses import dataclass, field

from wordshell.models.predictor.suggestions.cursor import needs_space, unfinished_word
from wordshell.models.predictor.suggestions.suggesting import Predictor
from wordshell.repl.language.binding import next_param
from wordshell.repl.language.declaring import COMMANDS
from wordshell.repl.language.grammar import is_blank, split
from wordshell.repl.output.printable import printable

SHOWN = 3


@dataclass
class Hint:
    """Words that could replace the `typed` end of the line, and a line for the bottom bar."""

    words: list[str] = field(default_factory=list)
    typed: str = ""
    bar: str = ""
    spaced: bool = False  # a space would be typed first
    predicted_from: str = ""  # the running text, if the words are the predictor's

    @property
    def grey(self) -> str:
        if not self.words:
            return ""
        word = printable(self.words[0])
        if self.spaced:
            return f" {word}"
        return word[len(self.typed) :] if word.startswith(self.typed) else f" → {word}"


def _free_text(line: str) -> str | None:
    """The part of the line that is running text, if the cursor is in one."""
    items = split(line)
    command = None if line[0].isspace() else COMMANDS.get(items[0].raw.lower())
    if command is None:
        return line
    current = items.pop() if items[-1].end == len(line) else None
    param = next_param(command, items[1:]) if items else None
    if param is None or param.kind != "text" or (current and current.raw.startswith("-")):
        return None
    return line[items[0].end :]


def hint_for(predictor: Predictor | None, line: str) -> Hint:
    if not line or (is_blank(line) and line.strip()):
        return Hint()
    if (text := _free_text(line)) is None:
        command = COMMANDS[line.split()[0].lower()]
        return Hint(bar=f"{command.usage}   {command.summary}")
    if len(line) > 1 and (names := [name for name in COMMANDS if name.startswith(line.lower())]):
        return Hint(names, line, "   ".join(names))
    found = predictor.suggest(text, SHOWN, wait=False) if predictor else []
    typed = unfinished_word(text)
    bar = "   ".join(s.word if typed else f"{s.word} {s.probability:.0%}" for s in found)
    return Hint([suggestion.word for suggestion in found], typed, bar, needs_space(text), text)
