"""This folder's readers that know a file by its start, in the order in which they are asked."""

from wordshell.corpora.readers.documents import epub, pdf, rtf, subtitles, web_page, word
from wordshell.corpora.readers.records import Reader

GENERAL: tuple[Reader, ...] = (pdf, word, epub, rtf, subtitles, web_page)
