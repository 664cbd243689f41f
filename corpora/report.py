"""The load report: what was recognised, what was kept, and what was skipped and why."""

from dataclasses import asdict, dataclass, field
from typing import Any

EXAMPLE_LENGTH = 100


@dataclass
class Report:
    formats: list[dict[str, Any]] = field(default_factory=list)
    skipped: dict[str, dict[str, Any]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def recognised(self, format: str, choices: str, documents: int, files: int = 1) -> None:
        same = (entry for entry in self.formats if (entry["format"], entry["choices"]) == (format, choices))
        if (entry := next(same, None)) is None:
            self.formats.append(entry := {"format": format, "choices": choices, "files": 0, "documents": 0})
        entry["files"] += files
        entry["documents"] += documents

    def skip(self, reason: str, example: str = "", count: int = 1) -> None:
        if count:
            entry = self.skipped.setdefault(reason, {"count": 0, "example": ""})
            entry["count"] += count
            entry["example"] = entry["example"] or " ".join(example[:EXAMPLE_LENGTH].split())

    def absorb(self, other: "Report") -> None:
        for entry in other.formats:
            self.recognised(**entry)
        for reason, skipped in other.skipped.items():
            self.skip(reason, **skipped)
        self.warnings += other.warnings

    def as_json(self) -> dict[str, Any]:
        return asdict(self)
