"""The command that scores models."""

from pathlib import Path
from typing import Annotated, Any

from wordshell.corpora.wording import counted
from wordshell.models import Dataset, Result
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import Param, Takes, command
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Facts, table


def _vectors_reply(found: Result[Any, Any]) -> Reply:
    columns = ("set", "set"), ("measure", "measure"), ("score", "score", ".3f"), ("covered", "covered", ".0%")
    return Reply.of(found, "Vectors", table(found.rows, *columns, ("of", "questions", ",")))


def _predictor_reply(found: Any, tested: str) -> Reply:
    scores = found.summary
    facts = [
        ("Top 1, top 3", f"{scores.top1:.1%}, {scores.top3:.1%}"),
        ("Keystrokes saved", f"{scores.keystrokes_saved:.1%}"),
        (
            "Perplexity",
            f"{scores.perplexity:,.1f} (it falls with a smaller vocabulary, so compare like with like)",
        ),
        ("Unknown words", f"{scores.unknown:.1%}"),
        ("A keystroke", f"{scores.median_ms:.2f} ms; 99% within {scores.p99_ms:.2f} ms"),
    ]
    if scores.model != "built-in":
        facts.append(("Language model", f"{scores.model}, which may have met public text in its training"))
    if scores.trained_on:
        facts.append(
            ("Warning", f"{found.share_trained_on:.0%} of this text was trained on, so these scores flatter.")
        )
    return Reply.of(found, f"Predictor on {counted(scores.words, 'word')} of {tested}", Facts(facts))


@command(Dataset.evaluate)
def evaluate(
    call: Call,
    kind: str,
    files: Annotated[list[str], Param("FILE...", kind="path", takes=Takes.VALUES)],
    **options: Any,
) -> Reply:
    """Score a model on test files.

    Vectors take lines of two words and a rating, or of the four words of an analogy. The predictor takes
    any text or, with no file, what `train --holdout` kept aside; it leaves out what you taught it.

        evaluate vectors pairs.tsv
        evaluate predictor test.txt
    """
    dataset = call.dataset_with(options.get("with_"))
    with call.terminal.progress_bar() as show:
        found = dataset.evaluate(
            kind, *files, progress=lambda step: show(step.stage, step.fraction), **options
        )
    if kind == "vectors":
        return _vectors_reply(found)
    return _predictor_reply(found, ", ".join(Path(file).name for file in files[:3]) or "held-out text")
