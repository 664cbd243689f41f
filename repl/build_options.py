"""The options that the commands which load and train have in common."""

import codecs
from dataclasses import fields
from typing import Any

from wordshell.corpora.options import LoadOptions
from wordshell.models.catalogue import DEFAULT_MODELS, MODELS
from wordshell.repl.declaring import Param
from wordshell.repl.grammar import UsageError
from wordshell.repl.parameters import byte_size, decimal, flag, whole


def _encoding(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise ValueError("an encoding such as utf-8, cp1252 or shift_jis") from None


def _zone(name: str) -> str:
    import zoneinfo

    zones = {zone.lower(): zone for zone in zoneinfo.available_timezones()}
    if name.lower() not in zones:
        raise ValueError("a time zone such as Europe/Madrid or UTC")
    return zones[name.lower()]


def model_names(text: str) -> list[str]:
    names = text.lower().split(",")
    if not set(names) <= set(DEFAULT_MODELS):
        raise ValueError(f"some of {','.join(DEFAULT_MODELS)}")
    return [name for name in MODELS if name in names]


def _topic_count(text: str) -> int | str:
    return "auto" if text.lower() == "auto" else whole(2, 500)(text)


LOADING_OPTIONS = (
    Param("COLUMN", "The column of text; join several with commas", name="text"),
    Param("COLUMN", "The column of dates", name="date"),
    Param("COLUMN", "The column of authors", name="author"),
    flag("Read 03/04/2021 as 3 April", "day_first"),
    flag("Read 03/04/2021 as March 4", "month_first"),
    Param("NAME", "The files' encoding, if it is detected wrongly", parse=_encoding, name="encoding"),
    Param("NAME", "The files' format, if it is detected wrongly", parse=str.lower, name="format"),
    Param("ZONE", "Where epoch and UTC times were written (default: here)", parse=_zone, name="timezone"),
    Param("SHARE", "Keep this share of each file, such as 0.1", parse=decimal(1e-6, 1), name="sample"),
    flag("Drop documents with swear words or slurs", "drop_profane"),
    flag("Keep only the first of documents with the same text", "unique"),
    Param("N", "The seed of all random choices (default 0)", parse=whole(0, 2**32 - 1), name="seed"),
)
RESOURCE_OPTIONS = (
    Param("N", "Cores to use (default: all)", parse=whole(1, 1024), name="threads"),
    Param(
        "SIZE",
        "Stop the job if it uses more than this (default: 3/4 of the machine's)",
        parse=byte_size,
        name="memory",
    ),
    Param("ADDRESS", "A Dask scheduler to send shards of the text to", name="cluster"),
)
TRAINING_OPTIONS = (
    Param("", "Vectors: how they are made (default svd)", choices=("svd", "word2vec", "pmi"), name="method"),
    flag("Vectors: word2vec by CBOW, not skip-gram", "cbow"),
    Param("N", "Vectors: dimensions", parse=whole(2, 1000), name="dim"),
    Param(
        "N",
        "Vectors: words on each side (default 5); for pmi, the whole width (8)",
        parse=whole(1, 50),
        name="window",
    ),
    Param("N", "Vectors: uses that a word needs", parse=whole(1, 10**9), name="min_count"),
    Param(
        "N|auto", "Topics: how many; auto runs a sweep", parse=_topic_count, choices=("auto",), name="topics"
    ),
    Param("", "Topics: labmt keeps only its rated words", choices=("common", "labmt"), name="vocabulary"),
    Param("", "Topics: what to fit them to", choices=("day", "document"), name="unit"),
    Param("N", "Predictor: the longest n-gram (default 5)", parse=whole(1, 8), name="order"),
    flag("Predictor: also train the small neural network", "neural"),
    Param("SIZE", "Predictor: drop rare n-grams to fit, as in 20MB", parse=byte_size, name="prune"),
    Param("SHARE", "Predictor: keep documents aside for `evaluate`", parse=decimal(0, 0.9), name="holdout"),
)


def take_loading(given: dict[str, Any]) -> dict[str, Any]:
    """Remove the options about reading. The seed serves training too."""
    names = [field.name for field in fields(LoadOptions) if field.name != "seed"]
    loading = {name: given.pop(name) for name in names if name in given}
    if "sample" in loading:
        loading["seed"] = given.get("seed", 0)
    if loading.get("day_first") and loading.get("month_first"):
        raise UsageError("Give either --day-first or --month-first.")
    return loading


def take_resources(given: dict[str, Any]) -> dict[str, Any]:
    return {option.name: given.pop(option.name) for option in RESOURCE_OPTIONS if option.name in given}
