"""The notices that Messenger and Instagram store as if someone had typed them."""

import re
from collections.abc import Container
from functools import lru_cache

_SOMEONE = r"(?:You|[^\sa-z]\S*(?: [^\sa-z]\S*){0,3}|[a-z]+[\d_.][\w.]*)"
_NOTICE = re.compile(
    rf"(?:{_SOMEONE} )?(?:[Rr]eacted [^\sa-z]+ to (?:your|a) message ?|[Ll]iked a message)"
    r"|You are now connected on Messenger\.?|Say hi to your new Facebook friend, .+"
    r"|This poll is no longer available\.|This message was unsent\.?|A contact (?:left|joined) the group\."
    r"|You can now (?:message and call|call and message) each other.*"
    r"|The (?:video |audio )?(?:call|chat) ended\.|(?:Audio|Video) (?:call|chat) (?:ended|started)\.?"
    r"|You missed an? (?:video |audio )?(?:call|chat) (?:from|with) .+\."
    r"|You (?:set the (?:emoji|quick reaction) to \S+|took a screenshot|pinned a message"
    r"|turned (?:on|off) disappearing messages|cleared (?:the|your) nickname.*)\."
    rf"|(?!I ){_SOMEONE} (?:sent (?:an attachment|a (?:photo|video|sticker|GIF|link|voice message"
    r"|live location)|\d+ photos)"
    r"|(?:left|joined) the (?:group|call|video chat)|(?:added|removed) .+ (?:to|from) the group"
    r"|shared a (?:story|post)"
    r"|(?:created|named) the group.*|changed the (?:group photo|theme|chat theme).*|set (?:the|your|his"
    r"|her|their own) nickname.*"
    r"|created a poll: .+|voted for \".+\" in the poll.*|started an? (?:video chat|audio call|call)"
    r"|unsent a message"
    r"|missed (?:a|your) (?:call|video chat).*)\."
)


_TRANSLATED_NOTICE = re.compile(
    rf"(?:{_SOMEONE} )?(?:[Rr]eaccionó con \S+ a (?:tu|un) mensaje|[Ll]e gustó un mensaje"
    r"|[Rr]eagiu com \S+ à sua mensagem|[Aa] réagi (?:avec |par )?\S+ à votre message)\.? ?"
    r"|Ahora están conectados en Messenger\.?|(?:Enviaste|Vous avez envoyé) (?:un archivo adjunto"
    r"|une pièce jointe)\."
    rf"|{_SOMEONE} (?:envió un archivo adjunto|ha enviado un archivo adjunto|cambió el nombre del grupo a .+"
    r"|salió del grupo|enviou um anexo|a envoyé une pièce jointe|hat einen Anhang gesendet)\."
)
_EVERYDAY = re.compile(r" (?:sent a (?:photo|video|link)|(?:left|joined|missed|started) (?:the|an?|your) )")

# What follows the sender's own name in a notice: a deed, done to a part of the app. The name alone is not
# enough, since Will may write "Will you call me".
_DEED = re.compile(
    r"(?:[a-z]{2,}ed|sent|unsent|set|left|took|made|wasn't|is now) (?:.* )?"
    r"(?:messages?|attachment|call|video|chat|poll|group|nicknames?|theme|emoji|reaction|screenshot|story"
    r"|location|admin)\b.*|waved (?:at|hello to) .+"
    r"|(?:a|ha|hat|heeft|[a-zà-ÿ]+(?:ó|ou|iu)) (?:.* )?(?:message|mensaje|mensagem|messaggio|Nachricht"
    r"|bericht|adjunto|anexo|allegato|Anhang|bijlage|pièce jointe|appel|llamada|chamada|chiamata|Anruf"
    r"|groupe|grupo|gruppo|Gruppe|groep|sondage|encuesta|enquete|Umfrage|pseudo|apodo|apelido|Spitznamen)\b.*"
)


@lru_cache(maxsize=4096)
def _ways_to_name(sender: str) -> tuple[str, ...]:
    """Each with a space after it: the whole name, the first name, and a likely user name."""
    words = sender.split()
    return tuple(f"{name} " for name in (sender, *words[:1], "".join(words).lower()))


def is_notice(text: str, sender: str, people: Container[str]) -> bool:
    """`people` are the thread's first names. What anyone might type is a notice only if it is about them."""
    names = _ways_to_name(sender)
    # People do not report their own doings in the third person.
    if text.startswith(names) and any(
        text.startswith(name) and _DEED.fullmatch(text, len(name)) for name in names
    ):
        return True
    could_be = text.endswith(
        (".", "message", "mensaje", "mensagem", "Messenger", " ", "unsent", "ended", "started")
    )
    if not (could_be and (_NOTICE.fullmatch(text) or _TRANSLATED_NOTICE.fullmatch(text))):
        return False
    return not _EVERYDAY.search(text) or text.startswith("A contact ") or text.partition(" ")[0] in people
