"""Commands that move models to and from other tools."""

from typing import Any

from wordshell.corpora.wording import counted
from wordshell.models import Dataset, Library
from wordshell.repl.call import Call
from wordshell.repl.language.declaring import command
from wordshell.repl.language.parameters import File
from wordshell.repl.output.corpus_facts import worded_details
from wordshell.repl.output.reply import Reply

LEFT_OUT = (
    "what is seen under three times, long numbers and codes, addresses, authors' names and blocked words"
)


@command(Library.import_, draws=False)
def import_(call: Call, kind: str, file: File, **options: Any) -> Reply:
    """Read a model made by another tool, as a corpus without text.

    Vectors may be word2vec text or binary, .vec or GloVe, and a predictor ARPA, compressed or not.

        import vectors pretrained.bin --as pretrained
    """
    call.needs_force = True
    found = call.library.import_(kind, file, **options)
    call.workspace.use(str(found.corpus), remember=True)
    details = worded_details({key: value for key, value in vars(found.summary).items() if value})
    reply = Reply.of(
        found, f"Imported {kind}: {', '.join(f'{key} {value:,}' for key, value in details.items())}"
    )
    reply.summary = details
    return reply


@command(Dataset.export, saves=False)
def export(call: Call, kind: str, file: File, **options: Any) -> Reply:
    """Write a model for other tools.

    It leaves out what is seen under three times, long numbers and codes, addresses, authors' names, and
    any word that you `block`. A run of words stays only if several documents, authors and days share it.

        export vectors vectors.bin
        export predictor model.arpa
    """
    call.needs_force = True
    found = call.workspace.dataset().export(kind, file, **options)
    notes = [] if options.get("everything") else [f"Left out {LEFT_OUT}; --everything keeps them."]
    ngrams = getattr(found.summary, "ngrams", None)
    if support := found.support:
        runs = f"runs of up to {len(ngrams)} words" if ngrams else "phrases"
        least = [f"{support.documents} differently worded documents"]
        least += [f"by {support.authors} authors"] if support.authors > 1 else []
        least += [f"on {support.days} days"] if support.days > 1 else []
        notes.append(
            f"It holds words, and {runs} that stand in at least {' '.join(least)}. A secret that "
            "is repeated as "
            "widely as that is in it."
        )
    if support and found.has_authors:
        notes.append("`unblock WORD` keeps a word of someone's name, and `block WORD` leaves out any other.")
    if found.is_from_text:
        notes.append("Its words are in lower case, so look them up in lower case.")
    size = counted(sum(ngrams), "n-gram") if ngrams else counted(vars(found.summary)["entries"], "vector")
    return Reply.of(found, f"Wrote {size} to {found.summary.file}", notes=notes)
