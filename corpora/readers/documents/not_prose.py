"""Telling what a program wrote, or was written for one, from what people write to each other."""

import re
from collections import Counter
from typing import NamedTuple

from wordshell.corpora.readers.documents import markdown
from wordshell.corpora.readers.source import Source

SAMPLE_LINES, SAMPLE_WIDTH = 300, 200
LEAST_LINES = 3  # Fewer may look like anything by chance.


class Kind(NamedTuple):
    name: str
    line: re.Pattern[str]  # matches the start of a line of this kind
    # Of the lines, which makes the file this kind. Tried on source trees, /etc, /var/log and real prose.
    share: float
    suffixes: str = ""


_CLOCK = r"\d\d?:\d\d"
_DATE = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|[A-Z][a-z]{2,8} +\d\d?(?:, \d{4})?|\d\d?[ /]\w{3,9}[ /]\d{4})"
_NAME = r"[^\W\d][\w.'-]*(?: [^\W\d][\w.'-]*){0,2}"
_LEVEL = r"(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|SEVERE|CRITICAL|FATAL)"
LOG_LEVEL = re.compile(rf"\b{_LEVEL}\b")

KINDS = (
    Kind(
        "markup",
        re.compile(r"</?[A-Za-z?!][^<>]*>(?:$|.*</?\w[^<>]*>)|<[\w:]+ [\w:-]+=|\\[a-z]+[{\[]|\.[A-Z]{1,2}\b"),
        0.4,
        ".xml .svg .xsl .xsd .plist .tex .sty .bib",
    ),
    Kind(
        "a log, or a chat in an unknown layout",
        # A bare 3:16 may be a verse, so a time needs a date, seconds, brackets or a name with it.
        re.compile(
            rf"(?!Date: )(?:\S+ ){{0,4}}?[\[(]?{_DATE}(?:[ ,T_:|-]{{1,3}}| at ){_CLOCK}|\[? *\d+\.\d{{6}}\]"
            rf"|\[?{_CLOCK}:\d\d\b|(?:{_NAME},? )?[\[(]{_CLOCK}[^\])]{{0,12}}[\])]"
            rf"|\d\d:\d\d(?: [AP]M)?[ \t|-]+{_NAME}[:>\t]|{_NAME}[ ,—-]+(?:Today at )?{_CLOCK} ?[AP]M$"
            rf"|(?:\S+ ){{0,2}}\[?{_LEVEL}\b[\]: ]"
            r"|[A-Z][a-z]+(?: [a-z]+){0,3} \S*\d.* \.\.\.$"
        ),
        0.3,
        ".log",
    ),
    Kind(
        "source code",
        re.compile(
            r"[\])}]+[;,]?$|[{\[].*[=:].*[}\]],$|.*(?:\{|\w\(|\w\(.*\);)$"
            r"|[\w.\[\]]+ (?:[-+|:]?=|<-) .*[(\[;]"
            r"|(?:def|class|fn|func|function) [\w.]+ ?[(:<]|(?:const|let|var|local|my) [$\w]+ ?[=:]"
            r"|import [\w.]+(?: as \w+)?;?$|from [\w.]+ import |# ?(?:include|define|ifn?def|endif)\b"
            r"|(?:if|elif|for|while|return|raise|assert) .*(?:\w[(\[_]\w|[=!]=|; (?:then|do)$)"
            r"|(?:else:|try:|fi|esac|\"\"\")$|[\w.]+\(.*\)[;,]?$|@[\w.]+\(|.*\$[({]\w"
            r"|(?:SELECT|INSERT INTO|CREATE TABLE) .*[;(,*]"
        ),
        0.35,
        ".py .pyi .js .mjs .ts .tsx .jsx .c .h .cc .cpp .hpp .cs .java .kt .go .rs .rb .pl .pm .php .swift "
        ".lua .r .sh .bash .zsh .fish .bat .ps1 .sql .css .scss .cmake .mk .diff .patch",
    ),
    Kind(
        "settings or keys without prose",
        re.compile(
            r"""\[+[a-z][\w.:" -]*\]+$|(?:export )?["']?[\w.$/\[\]-]+["']? ?[=<>~]?=(?!\))"""
            r"""|(?:- )?["']?[\w@][\w .@/^()-]{0,30}["']?:(?: +\S+(?: \S+){0,2}(?<![.!?])$|(?<=[a-z]:)$)"""
            r"""|[\w.-]+:\S*:\S*:|[\w-]+ ["'][^"']+["']$|\{ ?[\w-]+ = """
        ),
        0.6,
        ".toml .yaml .yml .ini .cfg .conf .cnf .env .properties .lock .sum .service .desktop",
    ),
    Kind(
        "numbers, paths or codes",
        re.compile(
            r"[-+]?\d[-+\d\s.,;:eE]*$|(?:\S+\s+){0,2}(?!https?:)\S*\w/\w\S*(?:\s+\S+){0,2}(?:\s+#.*)?$"
            r"|(?:\S+\s+){0,2}\S*(?=[A-Za-z]*\d)[A-Za-z\d+/]{32}|https?://\S+$"
            # A system's tables: a few fields, with a path, a network address or columns of numbers.
            r"|(?:\S+\s+){0,2}/\w\S*(?:\s+\S+){0,4}$|(?:\d+(?:\.\d+){3}|[\da-f]*::[\da-f]*)\s"
            r"|(?:\S+\s+){2,5}\d+\s+\d+$|\S+\s+\d+\s+\S+\s+# "
        ),
        0.6,
    ),
)
_KIND_BY_SUFFIX = {suffix: kind.name for kind in KINDS for suffix in kind.suffixes.split()}
_COMMENT = re.compile(r"#+(?:\s|$)|//|/?\*|;|--\s")
_FENCED_CODE = re.compile(r"(?ms)^```.*?(?:^```|\Z)")
_SPEAKER = re.compile(rf"({_NAME}): \S")
# A file that is not named as text gets less benefit of the doubt.
PROSE_SUFFIXES = (".txt", ".text", ".rst", *markdown.SUFFIXES)
OTHER_NAMES_FACTOR = 0.6
MIXED_SHARE = 0.7  # of lines of any kind, as where code is part settings


def _sample(source: Source) -> list[str]:
    lines = _FENCED_CODE.sub("", source.head).split("\n", SAMPLE_LINES)[:SAMPLE_LINES]
    return [line[:SAMPLE_WIDTH] for line in map(str.strip, lines) if line and not _COMMENT.match(line)]


def _is_dense_with_symbols(head: str) -> bool:
    """For files with everything on one line. Real posts have under one such sign in a hundred characters."""
    opening = min(head.count("{"), head.count("}")) + min(head.count("</"), head.count(">"))
    return opening >= 10 and sum(map(head.count, "{}<>=")) > 0.04 * len(head)


def _is_mostly_comments(head: str) -> bool:
    """Headings in Markdown, which start the same way, do not follow one another."""
    return head.count("\n#") >= 0.3 * head.count("\n") and bool(re.search(r"(?m)^#[ #].*\n#[ #\n]", head))


def looks_like(source: Source) -> str | None:
    """What the file seems to be, or None if it may be prose."""
    if source.suffix in _KIND_BY_SUFFIX:
        return _KIND_BY_SUFFIX[source.suffix]
    if source.head.startswith("#!/"):
        return "source code"
    is_named_as_text = source.suffix in PROSE_SUFFIXES
    if not is_named_as_text and _is_mostly_comments(source.head):
        return "settings or source code"
    lines = _sample(source)
    bar = len(lines) * (1 if is_named_as_text else OTHER_NAMES_FACTOR)
    found = Counter(next((kind for kind in KINDS if kind.line.match(line)), None) for line in lines)
    prose = found.pop(None, 0)
    if len(lines) - prose >= LEAST_LINES:
        for kind, count in found.most_common():
            if kind and (count >= kind.share * bar or found.total() >= MIXED_SHARE * bar):
                return kind.name
    return "markup or source code" if _is_dense_with_symbols(_FENCED_CODE.sub("", source.head)) else None


def has_speakers(source: Source) -> bool:
    """Whether most lines start with one of a few names, as in a play or a chat without times."""
    lines = _sample(source)
    names = [found[1] for found in map(_SPEAKER.match, lines) if found]
    return len(names) > 0.6 * len(lines) and 2 <= len(set(names)) <= len(names) / 2
