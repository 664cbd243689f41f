"""This folder's readers, in the order in which they are asked."""

from wordshell.corpora.readers.records import Reader
from wordshell.corpora.readers.tables import delimited, json_file, json_lines, spreadsheet

GENERAL: tuple[Reader, ...] = (
    spreadsheet,
    json_lines,
    json_file,
    delimited,
)
