"""WhatsApp's exported chats, from Android and iOS, in any locale."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from wordshell.corpora.readers.records import ChatName, Record, Records, Skipped
from wordshell.corpora.readers.source import Source

NAME = "whatsapp"
OLDEST_FIRST = True

_MARKS = "\u200e\u200f"
_DAY = r"(\d{1,4}[\u200e\u200f]?[-/.] ?\d\d?[\u200e\u200f]?[-/.] ?\d{1,4})"
_TIME = r"([^\d\[\]]{1,14})(\d\d?(?:[:.]|\sh\s)\d\d(?:[:.]\d\d)?)([^\d\]:\-–,;|\t]{0,20}?)"
_HEADERS = (
    re.compile(rf"[{_MARKS}]*\[[{_MARKS}]*{_DAY}{_TIME}\]\s?(.*)"),
    re.compile(rf"[{_MARKS}]*{_DAY}{_TIME}\s[-–]\s(.*)"),
    re.compile(rf"[{_MARKS}]*{_DAY}{_TIME}: (.*)"),
)
_SENDER = re.compile(r"(.{1,70}?):(?:\s|$)(.*)")
# A notice has no sender, but may hold a colon.
_NOT_A_NAME = re.compile(
    r"\S (?:changed|created|added|removed|pinned|turned) (?:the|this|group|you|a|on|off)\b|(?:\S+ ){8}"
)
_ATTACHED = "attached|adjunt|anex|angehängt|joint|allegat|bijgevoegd|liite|bifoga|załącz|добавлен|lampir|ekli"
_PLACEHOLDER = re.compile(
    r"<(?:(?![a-z])[^\W\d]+(?:[ '’-][^\W\d]+){1,4}|[^\x00-\x7f]{3,}|[^<>:]+: [^<>]+\.\w+)>|null"
    r"|[A-Z]{3}-\d{8}-WA\d+\.\w* \([^()]+\)|live location shared|\w++: https://maps\.google\.com/\S+"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|Missed (?:group )?(?:voice|video) call|Waiting for this message.*"
    r"|(?:Llamada|Videollamada)(?: de voz)? perdida|Esperando (?:el|este) mensaje.*"
    r"|ubicación en tiempo real compartida"
    r"|Chamada de (?:voz|vídeo) perdida|Verpasster (?:Sprach|Video)anruf|Appel (?:vocal|vidéo) manqué"
)
_POLLS = ("POLL:", "ENCUESTA:", "ENQUETE:", "UMFRAGE:", "SONDAGE :", "SONDAGGIO:")
_NAMED_FILE = re.compile(rf"\.\w{{2,4}} \([^()]*(?:{_ATTACHED})[^()]*\)$")
_DELETED = re.compile(
    r"(?:This message was deleted(?: by admin.*)?|You deleted this message|Se eliminó este mensaje"
    r"|Eliminaste este mensaje"
    r"|Este mensaje fue eliminado|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht"
    r"|Ce message a été supprimé"
    r"|Vous avez supprimé ce message|Mensagem apagada|Ess?[at]a? mensagem foi (?:apagada|eliminada)"
    r"|Você apagou es[st]a mensagem"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio|Dit bericht is verwijderd"
    r"|U hebt dit bericht verwijderd"
    r"|Tämä viesti (?:on )?poistett(?:u|iin)|Poistit tämän viestin|Данное сообщение удалено"
    r"|Вы удалили данное сообщение"
    r"|Bu mesaj silindi|Pesan ini (?:telah )?dihapus|Ta wiadomość została usunięta"
    r"|Detta meddelande (?:har raderats|raderades))\.?"
)
_EDITED = re.compile(
    r"\s*(?:\u200e<[^<>]+>|<[^<>]*(?i:edit|bearbeitet|modifi|bewerkt|muokat|измен|düzenlen|redig|edyt|編集"
    r"|编辑|수정)[^<>]*>)$"
)


def _header_of(source: Source) -> re.Pattern[str] | None:
    """One layout holds for the whole file, so that a pasted chat stays inside its message."""
    opening = [line for line in source.head.split("\n", 8)[:4] if line.strip()]
    return next((header for line in opening for header in _HEADERS if header.match(line)), None)


@lru_cache(maxsize=4096)
def _author(sender: str) -> str | None:
    is_name = sum(map(sender.count, '"“”„«»')) % 2 == 0 and not _NOT_A_NAME.search(sender)
    return sender.lstrip("~\u202f\u00a0 ") if is_name else None


def _has_sender(rest: str) -> bool:
    return bool((sent := _SENDER.match(rest)) and _author(sent[1]))


def recognise(source: Source) -> bool:
    header = _header_of(source)
    found = list(filter(None, map(header.match, source.head.split("\n")[:500]))) if header else []
    return bool(found) and 3 * sum(_has_sender(match[5]) for match in found) >= min(len(found), 30)


def _message(header: re.Match[str], more: list[str], is_ios: bool) -> Record | Skipped:
    day, before, clock, after, rest = header.groups()
    if not (sent := _SENDER.match(rest)) or (author := _author(sent[1])) is None:
        return Skipped("notice", rest)
    first = sent[2]
    if is_ios and not first.isascii():
        # iOS puts a direction mark before whatever it wrote itself.
        if first.startswith(tuple(_MARKS)) and first[1:2] != "@" and not (more and first[1:2] == "<"):
            return Skipped("notice or attachment", first)
        if header.string.startswith(tuple(_MARKS)):
            first = re.sub(rf"^.*\.\w+ (?:• .*)?[{_MARKS}].*|[{_MARKS}][^{_MARKS}]*$", "", first)
    bare = first.strip(_MARKS + " ")
    if _PLACEHOLDER.fullmatch(bare) or (bare.endswith(")") and _NAMED_FILE.search(bare)):
        if not any(more):
            return Skipped("attachment", bare)
        first = ""  # What follows is its caption.
    elif _DELETED.fullmatch(bare) or (bare in _POLLS and more):
        return Skipped("deleted message or poll", bare)
    text = "\n".join([first, *more]).strip() if more else first
    if day[-3] == "/" and "52" <= day[-2:] <= "99":  # No chat is that old: it is Thailand's year 25xx.
        day = f"{day[:-2]}25{day[-2:]}"
    clock = f"{clock[:-5]}:{clock[-2:]}" if "h" in clock else clock.replace(".", ":")
    date = f"{day} {before.strip(' ,')} {clock}{after}"
    if not date.isascii():
        date = date.replace("\u200e", "").replace("\u200f", "")
    return Record(_EDITED.sub("", text) if text.endswith(">") else text, date, author)


def _chat_name(path: PurePosixPath) -> str:
    """From `WhatsApp Chat with Tom (1).txt`, or from the zip or folder around iOS's `_chat.txt`."""
    name = path.parent.name.removesuffix(".zip") if path.name == "_chat.txt" else path.stem
    return re.sub(r"(?i)^.*whatsapp(?:[ -]chat)? (?:-|\w{1,4}) | ?\(\d+\)$|-\d$", "", name) or path.stem


def read(source: Source) -> Records:
    yield ChatName(_chat_name(source.path))
    pattern = _header_of(source) or _HEADERS[1]
    header = None
    more = list[str]()
    is_ios = pattern is not _HEADERS[1]
    for line in source.lines():
        if found := pattern.match(line):
            if header:
                yield _message(header, more, is_ios)
            header, more = found, []
        elif header:
            more.append(line)
        elif line.strip():
            yield Skipped("before the first message", line)
    if header:
        yield _message(header, more, is_ios)
