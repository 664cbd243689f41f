"""This folder's readers, in the order in which they are asked."""

from wordshell.corpora.readers.records import Reader
from wordshell.corpora.readers.tables import delimited, imessage, json_lines, parquet, spreadsheet
from wordshell.corpora.readers.tables.nested import json_file, services, xml_file

SERVICES: tuple[Reader, ...] = services.SERVICES
GENERAL: tuple[Reader, ...] = (
    *services.PUBLICATIONS,
    imessage,
    parquet,
    spreadsheet,
    json_lines,
    json_file,
    xml_file,
    delimited,
)
