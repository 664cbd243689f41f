"""Telling the messages in a service's export from the files that come with them."""

import re

from wordshell.corpora.readers.source import Source

# A path that shows a service's export. What comes before the match is the export's root.
_EXPORT = re.compile(
    r"(?<=/)(?:(?P<with_settings>(?:your_\w+/)?"
    r"messages/(?:inbox|archived_threads|filtered_threads|e2ee_cutover)/"
    r"|html/messages\.htm|data/account\.js|channels\.json|[^/]+/c?\d{12,}/messages\.)"
    r"|result\.json|_chat\.txt|WhatsApp [^/]+\.txt)"
)
_ATTACHMENT = re.compile(
    r"(?i)(?:^|/)(?:(?:files|media|photos|assets|servers)/|readme|no-data|\d{8}-|DOC-\d)"
)
# Beside an export these were sent or generated, where elsewhere they would be read as documents.
_DOCUMENT_SUFFIXES = ("", ".pdf", ".docx", ".epub", ".rtf", ".srt", ".vtt", ".html", ".htm")


def mark_exports(sources: list[Source]) -> None:
    """An export's settings, attachments and read-me files look like any text, but are nobody's messages."""
    found = [match for source in sources if (match := _EXPORT.search(str(source.path)))]
    roots = {match.string[: match.start()] for match in found}
    with_settings = {match.string[: match.start()] for match in found if match["with_settings"]}
    neighbours = {source.path: source for source in sources}
    for source in sources:
        source.neighbours = neighbours
        root = next((root for parent in source.path.parents if (root := f"{parent}/") in roots), None)
        if root and not source.named:
            inside = str(source.path).removeprefix(root)
            is_setting = root in with_settings and source.suffix == ".json"
            is_attachment = source.suffix in _DOCUMENT_SUFFIXES or bool(_ATTACHMENT.search(inside))
            source.part_of_export = is_setting or is_attachment
