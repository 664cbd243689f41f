"""The sender's own words in a mail's text: no quotes, earlier mails, signatures or programs' notices."""

import re

from wordshell.corpora.readers.message_text import with_address

MOST_ATTRIBUTION_LINES = 3  # "On <date>, <name> <address> wrote:" is wrapped like any other line.

# Lines after which nothing is the sender's own.
_END = re.compile(
    r"(?m)^(?:-- $|-+ next part -+$|_{20,}\n.* mailing list"
    r"|-{2,} ?(?i:(?:original|forwarded) message|mensaje (?:original|reenviado)"
    r"|mensagem (?:original|encaminhada)|message (?:d'origine|transféré)"
    r"|(?:ursprüngliche|weitergeleitete) nachricht|messaggio (?:originale|inoltrato)"
    r"|(?:oorspronkelijk|doorgestuurd) bericht)"
    r"|(?:Begin forwarded message|Inicio del mensaje reenviado):)"
)
# Outlook puts an earlier mail under its headers, with no quote marks.
_FIELDS = re.compile(r"(?m)^(?:_{10,}\n+)?(?:\*?\w[\w ]{0,14} ?[:：]\*? ?\S.*(?:\n|\Z)){2,}")
_FROM = re.compile(r"(?m)^\*?(?:From|De|Von|Van|Da|Från|Fra|Od|От|Lähettäjä|Kimden|发件人|差出人) ?[:：](.*)")
_SENT_OR_SUBJECT = re.compile(
    r"(?m)^\*?(?:Sent|Subject|Enviad[oa](?: el| em)?|Asunto|Assunto|Envoyé|Objet|Gesendet|Betreff|Verzonden"
    r"|Onderwerp|Inviato|Oggetto|Skickat|Sendt|Wysłano|Отправлено|Lähetetty|发送时间|送信日時) ?[:：]"
)
_DATE = re.compile(r"\b(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d\d")
_TIME = re.compile(r"\d[:.]\d\d\b")
_WHO_WROTE = re.compile(
    r"\w@[\w-]+\.|\b(?:wrote|writes|schrieb|escribió|escreveu|a écrit|ha scritto|schreef)\b ?(?::$|\S+ \S+:$)"
)
_PROGRAM_SIGNATURE = re.compile(
    r"(?m)^(?:Sent from|Get|Enviado desde|Enviado do|Envoyé de|Inviato da|Von|Verzonden vanaf|Obtener) "
    r"(?:my |mi |meu |mon |meinem |mijn )?(?:iPhone|iPad|Galaxy|Samsung|Android|BlackBerry"
    r"|(?:Outlook|Mail|Yahoo Mail)(?:<\S+>)? (?:for|on|para))[^\n.,!?]{0,30}(?: ?<?http\S+)?\.?$"
)
_ADDED_BY_PROGRAMS = re.compile(
    r"(?m)^An? [^\n]* (?:was|were) scrubbed\.\.\.[ \t]*(?:\n[\w-]+ ?: .*)*"
    r"| ?\[(?:cid:|image: )[^\]\n]*\]|<mailto:[^<>\s]*>"
)
_LINK = re.compile(r"(?<!\S)([^\s<]*)<(https?://[^\s<>]+)>")


def _without_earlier_mail(text: str) -> str:
    for ending in (_END, _PROGRAM_SIGNATURE):
        if end := ending.search(text):
            text = text[: end.start()]
    for fields in _FIELDS.finditer(text):
        # A ticket has a From and a Date too, but neither an address nor a subject.
        sender = _FROM.search(fields[0])
        if sender and ("@" in sender[1] or _SENT_OR_SUBJECT.search(fields[0])):
            before = fields[0][: sender.start()].lstrip("_\n")
            return text[: fields.start()] + before
    return text


def _attribution_lines(lines: list[str]) -> int:
    """How many of the last lines before a quote only say who wrote it, and when."""
    if not (lines and lines[-1].rstrip().endswith((":", "：", ">"))):
        return 0
    for count in range(1, min(MOST_ATTRIBUTION_LINES, len(lines)) + 1):
        first, joined = lines[-count], " ".join(lines[-count:]).strip()
        if count > 1 and (not first.strip() or first.rstrip().endswith((".", "!", "?"))):
            break
        if _DATE.search(first) and (_TIME.search(joined) or _WHO_WROTE.search(joined)):
            return count
    last = lines[-1].strip()
    return int(bool(_WHO_WROTE.search(last)) and ("@" in last or len(last.split()) <= 5))


def _without_quotes(text: str) -> str:
    own: list[str] = []
    in_quote = False
    for line in text.split("\n"):
        if not line.startswith(">"):
            own.append(line)
            in_quote = in_quote and not line.strip()
        elif not in_quote:
            while own and not own[-1].strip():
                own.pop()
            own[len(own) - _attribution_lines(own) :] = [""]
            in_quote = True
    return "\n".join(own)


def without_others_words(text: str) -> str:
    own = _ADDED_BY_PROGRAMS.sub("", _without_quotes(_without_earlier_mail(text)))
    if "<http" in own:
        own = _LINK.sub(lambda link: with_address(link[1], link[2]), own)
    return re.sub(r"\n(?<=[^\n]{50}\n)(?=\S)", " ", own).strip()  # Mail is wrapped at about 72 columns.
