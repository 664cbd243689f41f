"""Commands that predict words."""

from wordshell.models.predictor.ngrams import Ngrams
from wordshell.models.predictor.suggesting import Predictor
from wordshell.repl.declaring import command
from wordshell.repl.parameters import Text, Top
from wordshell.repl.session import Session
from wordshell.repl.views.result import Result, bars

FAMILY = "Prediction"


def ready_predictor(session: Session) -> Predictor | None:
    ngrams = session.workspace.ready_model("predictor", Ngrams)
    return Predictor(ngrams) if ngrams else None


def _suggestions(session: Session, title: str, text: str, top: int) -> Result:
    rows = [
        vars(found) for found in Predictor(session.workspace.model("predictor", Ngrams)).suggest(text, top)
    ]
    return Result(title, rows, views=[bars(rows, "word", "probability", ".1%")])


@command()
def predict(session: Session, text: Text, *, top: Top = 10) -> Result:
    """The likeliest next words.

    With no text, the likeliest first words of a sentence.

        predict see you
    """
    return _suggestions(
        session, f"After “{text.strip()[-50:]}”" if text.strip() else "First words", text + " ", top
    )


@command()
def complete(session: Session, text: Text, *, top: Top = 10) -> Result:
    """Completions of the last, unfinished word.

    The words before it are its context.

        complete see you tom
    """
    return _suggestions(session, f"Completing “{text.strip()[-50:]}”", text, top)
