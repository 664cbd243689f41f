"""Word's DOCX: the paragraphs of the body and its tables, with tracked changes accepted."""

import io

from wordshell.corpora.readers.documents.prose import paragraph_records
from wordshell.corpora.readers.records import Records, Unreadable
from wordshell.corpora.readers.source import Source

NAME = "docx"
DECODES_ITSELF = True
# A text box is stored twice, the second time as a fallback for old versions of Word.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_RUNS = "w:r | *[not(self::w:del or self::w:moveFrom)]/w:r"


def recognise(source: Source) -> bool:
    start = source.first_bytes
    return start.startswith(b"PK") and (source.suffix == ".docx" or b"word/document.xml" in start)


def read(source: Source) -> Records:
    import docx
    from lxml.etree import XMLSyntaxError

    try:
        body = docx.Document(io.BytesIO(source.whole_bytes())).element.body
    except (XMLSyntaxError, KeyError, ValueError, AttributeError) as error:  # The last, for a wrong tag.
        raise Unreadable("a damaged Word file", str(error)) from None
    texts = ("".join(run.text for run in paragraph.xpath(_RUNS)) for paragraph in body.xpath(_PARAGRAPHS))
    return paragraph_records(texts, source)
