"""The interactive shell: the prompt, its keys and the bottom bar."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.auto_suggest import Suggestion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.styles import Style

from wordshell.corpora.errors import UserError
from wordshell.corpora.samples import SAMPLES
from wordshell.corpora.store.history import Entry
from wordshell.models.dataset import Dataset
from wordshell.models.predictor.suggestions.suggesting import Predictor
from wordshell.models.registry import DEFAULT_MODELS, PREDICTOR
from wordshell.repl.interactive.accepting import Acceptor
from wordshell.repl.interactive.attention import Attention
from wordshell.repl.interactive.banner import banner
from wordshell.repl.interactive.completion import ShellCompleter
from wordshell.repl.interactive.hints import Hint, hint_for
from wordshell.repl.interactive.lookahead import Lookahead
from wordshell.repl.interactive.pad_session import show_unshown
from wordshell.repl.jobs.news import untold_news
from wordshell.repl.language.declaring import COMMANDS
from wordshell.repl.language.dispatch import run_line
from wordshell.repl.language.grammar import is_blank
from wordshell.repl.output.printable import printable
from wordshell.repl.session import Quit, Session

REFRESH_SECONDS = 0.25
STYLE = Style.from_dict(
    {
        "corpus": "ansicyan bold",
        "where": "ansiyellow",
        "command": "ansigreen bold",
        "auto-suggestion": "ansibrightblack",
        "bottom-toolbar": "noreverse",
        "hint": "ansibrightblack",
        "job": "ansiyellow",
    }
)


class CommandLexer(Lexer):
    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        def fragments(number: int) -> StyleAndTextTuples:
            first, space, rest = document.lines[number].partition(" ")
            return [("class:command" if first.lower() in COMMANDS else "", first), ("", space + rest)]

        return fragments


class Prompt:
    def __init__(self, session: Session) -> None:
        self.session, self.hint = session, Hint()
        self.predictor: Predictor | None = None
        self.attention = Attention()
        self.lookahead = Lookahead(self._improve_hint, self._show_error)
        self.reader: PromptSession[str] = PromptSession(
            self._message,
            history=InMemoryHistory(session.library.history.recall()),
            lexer=CommandLexer(),
            completer=ShellCompleter(session),
            complete_while_typing=False,
            reserve_space_for_menu=5,
            bottom_toolbar=self._bottom_bar,
            style=STYLE,
        )
        self.buffer = self.reader.default_buffer
        self.reader.key_bindings = self._keys()
        session.library.history.on_forgetting.append(lambda _: self._recall_again())
        # prompt_toolkit's own suggestions vanish on Backspace, so they are recomputed on every change.
        self.buffer.on_text_changed += lambda _: self._suggest()
        self.buffer.on_cursor_position_changed += lambda _: self._suggest()

    def _recall_again(self) -> None:
        self.buffer.history = InMemoryHistory(self.session.library.history.recall())

    def _message(self) -> StyleAndTextTuples:
        where = f" [{printable(self.session.where)}]" if self.session.where else ""
        return [("class:corpus", self.session.workspace.name), ("class:where", where), ("", "> ")]

    def _bottom_bar(self) -> StyleAndTextTuples:
        width = self.reader.output.get_size().columns - 1
        lines = [("class:job", job.describe()) for job in self.session.workspace.jobs.active()[:3]]
        lines.append(("class:hint", self.hint.bar or "help   Tab completes   Ctrl-D quits"))
        return [(style, "\n" * bool(at) + printable(text)[:width]) for at, (style, text) in enumerate(lines)]

    def _suggest(self) -> None:
        self.attention.move_to(self.buffer.text, "")
        self.lookahead.drop()
        self._show_hint()
        text = self.hint.predicted_from
        # A lone word is most often a query, which is no reason to open the language model.
        if self.predictor and self.predictor.language_model and " " in text.lstrip():
            self.lookahead.prepare(self.predictor, text)

    def _improve_hint(self) -> None:
        self._show_hint()
        self.reader.app.invalidate()

    def _show_error(self, error: Exception) -> None:
        self.hint.bar = self.session.workspace.explain(error)
        self.reader.app.invalidate()

    def _show_hint(self) -> None:
        at_end = self.buffer.document.is_cursor_at_the_end
        try:
            self.hint = hint_for(self.predictor, self.buffer.text) if at_end else Hint()
        except Exception as error:
            self.hint = Hint(bar=self.session.workspace.explain(error))
        self.buffer.suggestion = Suggestion(self.hint.grey) if self.hint.words else None
        self.attention.show(self.hint.words)

    def _keys(self) -> KeyBindings:
        keys, acceptor = KeyBindings(), Acceptor(self.buffer)
        suggesting = Condition(lambda: bool(self.hint.words) and not self.buffer.complete_state)

        @keys.add("tab", filter=suggesting)
        @keys.add("right", filter=suggesting)
        def accept(event: KeyPressEvent) -> None:
            acceptor.accept(self.attention.meant[0])

        acceptor.bind_closing_keys(keys)
        return keys

    def _refresh_predictor(self) -> None:
        library, name = self.session.library, self.session.workspace.name
        try:
            is_ready = library.opened[name].ready_model(PREDICTOR) is not None
            self.predictor = Dataset(library, name).predictor() if is_ready else None
        except Exception as error:
            self.predictor = None
            self.hint = Hint(bar=self.session.workspace.explain(error))

    async def _watch_jobs(self) -> None:
        while True:
            busy = bool(self.session.workspace.jobs.active())
            await asyncio.sleep(REFRESH_SECONDS)
            if news := list(untold_news(self.session)):
                await run_in_terminal(lambda news=news: [say(message) for say, message in news])  # type: ignore[misc]
            if busy or news:
                self._refresh_predictor()
                self._improve_hint()

    def read(self) -> str:
        for say, message in untold_news(self.session):
            say(message)
        self.hint = Hint()
        self._refresh_predictor()

        def watch() -> None:
            self.reader.app.create_background_task(self._watch_jobs())

        try:
            return self.reader.prompt(pre_run=watch)
        finally:
            self.lookahead.drop()
            self.predictor = None  # Its files are mapped, and the line may remove them.


def _begin(session: Session) -> None:
    workspace = session.workspace
    session.terminal.has_prompt = session.terminal.interactive = True
    stored = workspace.store[workspace.name]
    with suppress(UserError):
        if stored.name in SAMPLES and not all(stored.parts(*DEFAULT_MODELS)):
            workspace.start(session.library.plan.missing(stored.name, *DEFAULT_MODELS))
    threading.Thread(target=workspace.store.tidy, daemon=True).start()
    session.terminal.show("", banner(session), workspace.name)
    show_unshown(session)


def _run_typed(session: Session, line: str) -> None:
    try:
        run_line(session, line)
    finally:
        # Afterwards, so that a line which loads a corpus belongs to that corpus.
        session.library.history.store(Entry(session.workspace.name, line))


def run_prompt(session: Session, first_line: str | None = None) -> None:
    _begin(session)
    prompt, workspace = Prompt(session), session.workspace
    while True:
        try:
            try:
                waiting = first_line or session.terminal.typed_ahead
                first_line = session.terminal.typed_ahead = None
                lines = (waiting or prompt.read()).split("\n")
            except EOFError:
                lines = ["quit"]
            for line in lines:
                if not is_blank(line):
                    _run_typed(session, line)
        except KeyboardInterrupt:
            if workspace.jobs.active():
                session.terminal.note("The job goes on in the background; `cancel` stops it.")
        except UserError as error:
            session.terminal.error(str(error))
        except Quit:
            return
