"""What `info` and `load` say about a corpus."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from wordshell.corpora.documents import TextMeta
from wordshell.corpora.ingest.report import StoredReport
from wordshell.corpora.samples import SAMPLES
from wordshell.corpora.wording import counted, listed, unmistakable
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import Facts, View, table

if TYPE_CHECKING:
    from wordshell.models.keeping.info import Info

LISTED = 8
Fact = tuple[str, str]
# The details of a model that are shown, and written to JSON, with their unit.
_DETAIL_WORDINGS = {
    "fitted_on": "a {:.0%} sample",
    "pruned_to": "{:,} bytes",
    "size": "{:,} bytes, which --prune does not count",
}
_DETAIL_NAMES = {"unusable": "left_out_for_<unk>_or_a_missing_context"}


def report_facts(report: StoredReport) -> list[Fact]:
    facts = []
    for entry in report["formats"][:LISTED]:
        read = (
            f"{entry['format']}, {counted(entry['files'], 'file')}, {counted(entry['documents'], 'document')}"
        )
        facts.append(("Read", read + (f"; {entry['choices']}" if entry["choices"] else "")))
    for reason, skipped in report["skipped"].items():
        example = f", such as “{skipped['example'][:40]}”" if skipped["example"] else ""
        facts.append(("Skipped", f"{skipped['count']:,} × {reason}{example}"))
    facts += [("Warning", warning) for warning in report["warnings"][:LISTED]]
    if (more := len(report["warnings"]) - LISTED) > 0:
        facts.append(("Warning", f"{more:,} more, which `info --save FILE.json` lists"))
    return facts


def worded_details(details: Mapping[str, Any]) -> dict[str, Any]:
    return {
        _DETAIL_NAMES.get(key, key): _DETAIL_WORDINGS[key].format(value) if key in _DETAIL_WORDINGS else value
        for key, value in details.items()
    }


def _model_facts(found: "Info") -> list[Fact]:
    facts = []
    for name, meta in found.model_metas.items():
        details = ", ".join(
            f"{key.replace('_', ' ')} {value}" for key, value in worded_details(meta["chosen"]).items()
        )
        facts.append(
            (
                name.capitalize(),
                details + (f"; imported from {meta['imported']}" if "imported" in meta else ""),
            )
        )
        if unseen := found.summary.unseen.get(name):
            since = f"{counted(unseen['documents'], 'document')} ({counted(unseen['words'], 'word')})"
            facts.append(("", f"fitted before `add` brought {since}; `train` fits again"))
        if names := meta.get("names_left_out"):
            facts.append(("", f"names left out: {listed(names)}"))
    return facts or [("Models", "none yet; `train` builds them")]


def _text_facts(found: "Info", meta: TextMeta, top: int) -> list[Fact]:
    size = found.summary
    facts = [("Sample", SAMPLES[meta["sample"]])] if meta.get("sample") in SAMPLES else []
    if "copy_of" in meta:
        facts.append(("Copy of", f"{meta['copy_of']} {meta.get('selection', '')}".strip()))
    facts.append(("Size", f"{counted(size.documents, 'document')}, {counted(size.words, 'word')}"))
    kinds = f"{size.distinct_words:,} distinct, {size.words_seen_once:,} seen once"
    facts.append(("Words", f"{kinds}; {size.longest_document:,} in the longest document"))
    if size.first_date:
        undated = f", {size.undated:,} undated" if size.undated else ""
        facts.append(("Dates", f"{size.first_date} to {size.last_date}{undated}"))
        facts.append(("Volume", sparkline(found.volume)))
    if size.chats:
        facts.append(("Chats", listed(list(map(unmistakable, size.chats)), top)))
    shares = ", ".join(f"{language} {share:.0%}" for language, share in size.languages.items())
    facts.append(("Languages", shares or "none recognised"))
    if found.columns:
        facts.append(("Columns", listed(found.columns)))
    return facts if "sample" in meta else facts + report_facts(meta["report"])


def described(found: "Info", top: int = LISTED) -> Reply:
    models = {name: worded_details(details) for name, details in found.summary.models.items()}
    found = replace(found, summary=replace(found.summary, models=models))
    if found.text_meta is None:
        return Reply.of(found, "Imported, without text", Facts(_model_facts(found)))
    views: list[View] = [Facts(_text_facts(found, found.text_meta, top) + _model_facts(found))]
    if len(found.rows) > 1:
        largest = sorted(found.rows, key=lambda file: -file.words)[:top]
        views.append(
            table(
                largest,
                (f"{len(largest)} of {len(found.rows):,} files", lambda row: row.file[-44:]),
                ("documents", "documents", ","),
                ("words", "words", ","),
                ("distinct", "distinct_words", ","),
            )
        )
    if people := found.active_authors:
        each = [
            f"{unmistakable(name)}{' (you)' * (name == found.me)} {count:,}" for name, count in people.items()
        ]
        views.append(Facts([("Authors", listed(each, top))]))
    return Reply.of(found, "Corpus", *views)


def sparkline(values: Sequence[float], width: int = 60) -> str:
    parts = min(width, len(values))
    stretches = (values[at * len(values) // parts : (at + 1) * len(values) // parts] for at in range(parts))
    means = [sum(stretch) / len(stretch) for stretch in stretches]
    return "".join(" ▁▂▃▄▅▆▇█"[math.ceil(mean / (max(means) or 1) * 8)] for mean in means)
