"""The first lines of an interactive run: what is open, and three things to try on it."""

from contextlib import suppress

from wordshell.corpora.errors import UserError
from wordshell.corpora.samples import SAMPLES, THINGS_TO_TRY
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Facts, Prose, View
from wordshell.repl.session import Session
from wordshell.repl.suggested import suggest_questions


def banner(session: Session) -> Reply:
    name = session.workspace.name
    about = SAMPLES.get(name, "")
    tries = THINGS_TO_TRY.get(name, ("info", "corpora", "help"))
    to_try: View = Prose(f"Try:  {'     '.join(tries)}", "green")
    with suppress(UserError):
        if (corpus := session.library.opened[name].ready_corpus()) and "sample" not in corpus.meta:
            about = f"{len(corpus):,} documents, {corpus.words:,} words"
            to_try = Facts(suggest_questions(session, name))
    return Reply(
        "wordshell",
        views=[
            Prose(f"{name}: {about}." if about else name, "dim"),
            to_try,
            Prose("Or just type, and watch it predict. `train FILE` reads your own text.", "dim"),
        ],
    )
