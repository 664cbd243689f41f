"""What WhatsApp writes under a person's name. Most is known by its shape, the rest by its wording."""

import re

_ATTACHED = "attached|adjunt|anex|angehängt|joint|allegat|bijgevoegd|liite|bifoga|załącz|добавлен|lampir|ekli"
_WORD = r"""[^\s\d<>=/"!?]+"""  # \w would miss the vowel signs of Indic scripts
_PLACEHOLDER = re.compile(
    # People write <sighs loudly>, so a phrase in lower case has to speak of media.
    rf"< ?(?:(?![a-z])|(?=.*(?:m[eé]dia|omit))){_WORD}(?:[ -]{_WORD}){{1,4}}+ ?>"
    r"|<(?:[^\x00-\x7f]{3,}|[^<>:]+: [^<>]+\.\w+)>|null"
    r"|[A-Z]{3}-\d{8}-WA\d+\.\w* \([^()]+\)|\w++: https://maps\.google\.com/\S+"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|(?:Waiting for this message|Esperando (?:el|este) mensaje|This message was deleted by admin).*"
)
_NAMED_FILE = re.compile(rf"\.\w{{2,4}} \([^()]*(?:{_ATTACHED})[^()]*\)$")
_POLL_OPTION = re.compile(r"([^:]{2,15}): ?.* \(\D*\d+\D*\)")
_ENCRYPTION = re.compile(
    r"(?i)(?:end-to-end|extremo a extremo|ponta a ponta|bout en bout|Ende-zu-Ende|сквозн|uçtan uca)"
)
# Android marks none of these: a message deleted or awaited, a live location, a missed call.
_WORDINGS = """
This message was deleted|You deleted this message|Message deleted|live location shared
Missed voice call|Missed video call|Missed group voice call|Missed group video call
Se eliminó este mensaje|Eliminaste este mensaje|Este mensaje fue eliminado|Mensaje eliminado
ubicación en tiempo real compartida|Llamada perdida|Llamada de voz perdida|Videollamada perdida
Mensagem apagada|Essa mensagem foi apagada|Esta mensagem foi apagada|Esta mensagem foi eliminada
Essa mensagem foi eliminada|Você apagou essa mensagem|Você apagou esta mensagem|Aguardando mensagem
Aguardando esta mensagem|localização em tempo real compartilhada|Chamada de voz perdida
Chamada de vídeo perdida
Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Warte auf diese Nachricht
Live-Standort wird geteilt|Verpasster Sprachanruf|Verpasster Videoanruf
Ce message a été supprimé|Vous avez supprimé ce message|En attente de ce message
localisation en direct partagée|Appel vocal manqué|Appel vidéo manqué
Questo messaggio è stato eliminato|Hai eliminato questo messaggio|In attesa del messaggio
posizione in tempo reale condivisa|Chiamata vocale persa|Videochiamata persa
Dit bericht is verwijderd|U hebt dit bericht verwijderd|Je hebt dit bericht verwijderd
Wachten op dit bericht|live locatie gedeeld|Gemiste spraakoproep|Gemiste video-oproep
Tämä viesti poistettiin|Tämä viesti on poistettu|Poistit tämän viestin
Данное сообщение удалено|Вы удалили данное сообщение|Ожидание сообщения|Пропущенный аудиозвонок
Bu mesaj silindi|Bu mesajı sildiniz|Mesaj bekleniyor|Cevapsız sesli arama|Cevapsız görüntülü arama
Pesan ini dihapus|Pesan ini telah dihapus|Anda menghapus pesan ini|Menunggu pesan ini
Ta wiadomość została usunięta|Usunąłeś tę wiadomość|Usunęłaś tę wiadomość
Detta meddelande har raderats|Detta meddelande raderades|Du raderade detta meddelande
"""
_NOTICES = frozenset(re.split(r"[|\n]", _WORDINGS.strip()))


def is_attachment(line: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(line) or (line.endswith(")") and _NAMED_FILE.search(line)))


def is_notice(line: str) -> bool:
    if line.removesuffix(".") in _NOTICES:
        return True
    # The notice of encryption names the service only after it has named the method.
    return " WhatsApp" in line and len(line) > 110 and bool(_ENCRYPTION.search(line.partition(". ")[0][:70]))


def is_poll(line: str, more: list[str]) -> bool:
    """A word in capitals and a colon, then a question, then options with their votes."""
    return line.endswith(":") and line == line.upper() and any(map(_POLL_OPTION.fullmatch, more))
