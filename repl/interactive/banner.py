"""The first lines of an interactive run: what is open, and three things to try on it."""

from contextlib import suppress
from itertools import islice

from wordshell.corpora.errors import UserError
from wordshell.corpora.samples import SAMPLES, THINGS_TO_TRY
from wordshell.models.block_list import BlockList
from wordshell.models.privacy import PrivateWords
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Prose
from wordshell.repl.session import Session


def banner(session: Session) -> Reply:
    name = session.workspace.name
    about = SAMPLES.get(name, "")
    tries: tuple[str, ...] = THINGS_TO_TRY.get(name, ("info", "corpora", "help"))
    with suppress(UserError):
        if (corpus := session.library.opened[name].ready_corpus()) and "sample" not in corpus.meta:
            about = f"{len(corpus):,} documents, {corpus.words:,} words"
            private = PrivateWords(corpus, BlockList.noted(session.workspace.store[name].notes()))
            common = zip(corpus.vocabulary.words.between(0, 1000), corpus.is_stop_word, strict=False)
            plain = (
                word for word, is_stop in common if word.isalpha() and not is_stop and word not in private
            )
            tries = (*(f"similar {word}" for word in islice(plain, 1)), "topics", "info")
    return Reply(
        "wordshell",
        views=[
            Prose(f"{name}: {about}." if about else name, "dim"),
            Prose(f"Try:  {'     '.join(tries)}", "green"),
            Prose("Or just type, and watch it predict. `train FILE` reads your own text.", "dim"),
        ],
    )
