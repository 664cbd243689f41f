"""A stay in the typing pad: getting its predictor, and keeping what was typed however the stay ends."""

from contextlib import suppress

from wordshell.corpora.errors import UserError
from wordshell.models.dataset import Dataset
from wordshell.repl.call import Call
from wordshell.repl.interactive.model_offer import ModelOffer
from wordshell.repl.interactive.pad import Pad
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Verbatim
from wordshell.repl.session import Session
from wordshell.repl.signals import on_ending, unwind


def _keep(call: Call, dataset: Dataset, pad: Pad, unshown: bool) -> list[str]:
    typed = pad.text.learnable()
    if not (pad.learning and typed.strip()):
        return []
    finished = pad.predictor.without_half_typed_word(typed)
    try:
        with dataset.opened.stored.editing_notes() as notes:
            notes.learned += [finished.strip()] if finished.strip() else []
            notes.unshown += [typed.strip()] if unshown else []
    except (UserError, OSError) as error:
        return [f"Not learned. {call.workspace.explain(error)}"]
    learned = ["Learned. `forget WORD` undoes that for a word, and `forget --all` for everything."]
    left_out = [f"The last word, '{typed[len(finished) :]}', looks unfinished and was not learned."]
    return (learned if finished.strip() else []) + (left_out if finished != typed else [])


def run_pad(call: Call, other: str | None, learning: bool) -> Reply:
    workspace = call.workspace
    dataset = call.dataset_with(other)
    predictor = dataset.predictor(other, everyday=True)
    offer = ModelOffer(workspace, dataset.name, has_model=predictor.language_model is not None)
    pad = Pad(predictor, learning, offer, lambda: dataset.predictor(other, everyday=True), workspace.explain)
    endings: list[int] = []

    def end(number: int) -> None:
        endings.append(number)
        pad.close()

    with on_ending(end):
        left_by_the_user = False
        try:
            with suppress(EOFError, OSError):  # The terminal has gone.
                pad.run()
                left_by_the_user = not endings
        finally:
            notes = _keep(call, dataset, pad, unshown=not left_by_the_user)
    if not left_by_the_user:
        unwind(endings[0] if endings else 1)
    if not (text := pad.buffer.text.rstrip().lstrip("\n")):
        return Reply()
    summary = {"text": text, "keystrokes_saved": pad.text.saved, "hit_rate": pad.text.hit_rate}
    return Reply(
        f"You saved {pad.text.saved:.0%} of your keystrokes", [Verbatim(text)], notes, summary=summary
    )


def show_unshown(session: Session) -> None:
    """Print what was in the pad when its terminal was closed."""
    stored = session.library.store[session.workspace.name]
    with suppress(UserError, OSError):
        if unshown := stored.notes().unshown:
            typed = Reply("You were typing this when the terminal closed", list(map(Verbatim, unshown)))
            session.terminal.show("", typed, stored.name)
            with stored.editing_notes() as notes:
                notes.unshown.clear()
