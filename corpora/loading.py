"""Paths in, a text bundle out."""

from collections.abc import Sequence
from pathlib import Path

import tzlocal

from wordshell.corpora.bundles import Bundle
from wordshell.corpora.collecting import collect
from wordshell.corpora.documents import Documents
from wordshell.corpora.errors import UserError
from wordshell.corpora.inputs import fingerprint
from wordshell.corpora.options import LoadOptions
from wordshell.corpora.report import Report
from wordshell.corpora.sources import find_sources
from wordshell.corpora.work import Work


def _read(paths: Sequence[Path], options: LoadOptions, zone: str, report: Report, work: Work) -> Documents:
    work.stage("reading", 0.0, 0.55)
    documents = collect(list(find_sources(paths, options)), zone, report, work)
    if not len(documents):
        skipped = ", ".join(f"{entry['count']:,} × {reason}" for reason, entry in report.skipped.items())
        cause = " ".join(report.warnings[:2]) or (f"Skipped: {skipped}." if skipped else "")
        raise UserError(f"Found no text in {', '.join(path.name for path in paths[:3])}. {cause}".strip())
    return documents


def load_text(paths: Sequence[Path], options: LoadOptions, work: Work) -> Bundle:
    report, zone = Report(), options.timezone or tzlocal.get_localzone_name() or "UTC"
    meta = {"inputs": fingerprint(paths, options), "timezone": zone}
    documents = _read(paths, options, zone, report, work)
    return documents.in_time_order(work).bundle(meta | {"report": report.as_json()})
