"""The load report: what was recognised, what was kept, and what was skipped and why."""

from dataclasses import dataclass, field
from typing import Self, TypedDict

EXAMPLE_LENGTH = 100


class FormatRead(TypedDict):
    format: str
    choices: str  # what the reader decided, such as which column is the text
    files: int
    documents: int


class SkipCount(TypedDict):
    count: int
    example: str


class StoredReport(TypedDict):
    formats: list[FormatRead]
    skipped: dict[str, SkipCount]  # by reason
    warnings: list[str]


@dataclass
class Report:
    formats: list[FormatRead] = field(default_factory=list)
    skipped: dict[str, SkipCount] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, *reports: StoredReport) -> Self:
        """Several loads' reports as one."""
        whole = cls()
        for report in reports:
            for entry in report["formats"]:
                whole.recognised(**entry)
            for reason, skipped in report["skipped"].items():
                whole.skip(reason, **skipped)
            whole.warnings += report["warnings"]
        return whole

    def recognised(self, format: str, choices: str, documents: int, files: int = 1) -> None:
        for entry in self.formats:
            if (entry["format"], entry["choices"]) == (format, choices):
                entry["files"] += files
                entry["documents"] += documents
                return
        self.formats.append(FormatRead(format=format, choices=choices, files=files, documents=documents))

    def skip(self, reason: str, example: str = "", count: int = 1) -> None:
        if count:
            entry = self.skipped.setdefault(reason, SkipCount(count=0, example=""))
            entry["count"] += count
            entry["example"] = entry["example"] or " ".join(example[:EXAMPLE_LENGTH].split())

    def stored(self) -> StoredReport:
        return StoredReport(formats=self.formats, skipped=self.skipped, warnings=self.warnings)
