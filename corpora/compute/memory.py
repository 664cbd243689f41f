"""Whether a corpus of some size can be built in the memory allowed."""

from wordshell.corpora.errors import UserError

# Fitted to the peaks of benchmarks/scale.py. Text itself is streamed; the arrays of tokens are not.
BASE_BYTES = 400e6
BYTES_PER_WORD = 16
BYTES_PER_WORD_WHILE_SMALL = 105
SMALL_WORDS = 12e6
TEXT_BYTES_PER_WORD = 6
ADVICE_MARGIN = 1.8  # Topics of news text took up to 1.5 times the estimate, and advice has to hold.


def default_memory() -> int:
    import psutil

    return int(0.75 * psutil.virtual_memory().total)


def needed(words: float) -> float:
    return BASE_BYTES + BYTES_PER_WORD * words + BYTES_PER_WORD_WHILE_SMALL * min(words, SMALL_WORDS)


def require_memory(words: float, allowed: int, sample: float = 1.0, doubt: float = 1.0) -> None:
    """Refuse a `sample` of `words` that cannot fit, even if there are `doubt` times fewer than guessed."""
    if needed(sample * words / doubt) <= allowed:
        return
    shares = (scale * digit for scale in (0.1, 0.01, 0.001) for digit in range(9, 0, -1))
    fitting = next((share for share in shares if needed(ADVICE_MARGIN * share * words) <= allowed), None)
    way_out = f"; or loading --sample {fitting:.1g} of it would fit" if fitting and fitting < sample else ""
    raise UserError(
        f"About {sample * words:,.0f} words need {needed(sample * words) / 1e9:.1f} GB, and --memory is "
        f"{allowed / 1e9:.1f} GB. Raise it{way_out}."
    )


def over_the_cap(cap: int, stage: str) -> str:
    return (
        f"The job passed its --memory of {cap / 1e9:.2g} GB while {stage}, and was stopped. "
        "Nothing stored was "
        f"lost. Raise --memory, or {smaller_job(stage)}."
    )


def smaller_job(stage: str) -> str:
    """What would make a job need less memory at this stage."""
    if stage in ("starting", "reading", "sorting"):  # A sample is drawn after all has been read.
        return "load fewer or smaller files"
    return "load a part of the text with --sample"
