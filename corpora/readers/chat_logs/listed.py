"""The layouts of chat logs, in the order in which they are asked. docs/formats.md says which were checked."""

from wordshell.corpora.readers.chat_logs import whatsapp
from wordshell.corpora.readers.chat_logs.layouts import Layout, LogReader
from wordshell.corpora.readers.records import OWNER, Reader

_CLOCK = r"(?:(?:[AP]M|[上下]午|午[前後]|오[전후]) ?)?\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_ISO_DAY = r"\d{4}-\d\d-\d\d"
_TEXT = r"(?P<text>.*)"

_WEEKDAY = r"[^\d\s,()（）]{1,10}"
LINE = LogReader(
    "line",
    Layout(
        header=rf"{_CLOCK}\t",
        message=rf'(?P<clock>{_CLOCK})\t(?P<author>[^\t\n]+)\t(?P<quote>"(?=.*\n.*"\Z))?{_TEXT}(?(quote)")',
        day_line=rf"(?:{_WEEKDAY}, )?(?P<day>\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|[A-Z][a-z]+ \d\d?, \d{{4}})"
        rf"(?: ?[(（]{_WEEKDAY}[)）]| \w+day| \w+(?:曜日|요일)| 星期\w)?$",
        not_typed=r"\A(?:\[[^\[\]\n]{1,20}\]|☎.*)\Z",
        opening=r"\[LINE\]|[^\t]{0,12}\d{4}[^\t]{0,20}$",  # A table has no line that is only a day.
    ),
    title=r"\[LINE\] ?(?:Chat (?:history )?(?:with|in) |與)?(?P<name>.+?)(?:と?のトーク履歴|的聊天記錄)?\n",
)

_KOREAN_DAY = r"\d{4}(?:년|\.) \d\d?(?:월|\.) \d\d?(?:일|\.)"
_KAKAO_PLACEHOLDER = r"\A(?:사진(?: \d+장)?|동영상|이모티콘|음성메시지|파일: .*|삭제된 메시지입니다\.)\Z"
_KAKAO_NOTICE = r".*님(?:이 들어왔|이 나갔|을 초대했|을 초대하였|을 내보냈)습니다\.$"
KAKAOTALK = LogReader(
    "kakaotalk",
    Layout(  # on a computer
        header=rf"\[[^\]]+\] \[{_CLOCK}\] ",
        message=rf"\[(?P<author>[^\]]+)\] \[(?P<clock>{_CLOCK})\] {_TEXT}",
        day_line=rf"-{{5,}} (?:[A-Z][a-z]+day, )?(?P<day>{_KOREAN_DAY}|\w+ \d\d?, \d{{4}}).* -{{5,}}$",
        not_typed=rf"\n{_KAKAO_NOTICE}|{_KAKAO_PLACEHOLDER}",
    ),
    Layout(  # on a phone
        header=rf"{_KOREAN_DAY} (?:{_CLOCK}(?:[,:] |$)|\w요일$)",
        message=rf"(?P<day>{_KOREAN_DAY}) (?P<clock>{_CLOCK}), (?P<author>[^\n]+?) : {_TEXT}",
        not_typed=_KAKAO_PLACEHOLDER,
    ),
    title=r"(?P<name>.+?) ?님과 카카오톡 대화",
)

_APPLE_DAY = r"[A-Z][a-z]{2} \d\d?, \d{4}"
IMESSAGE = LogReader(
    "imessage-text",
    Layout(
        header=rf"{_APPLE_DAY} +\d\d?:\d\d:\d\d\s[AP]M",
        message=rf"(?P<day>{_APPLE_DAY}) +(?P<clock>{_CLOCK})(?: \([^\n]*\))?\n(?P<author>[^\n]+)\n{_TEXT}",
        # A reply is indented under the message that it answers, and comes again in its own place.
        not_typed=rf"^(?:(?:Tapbacks|Reactions):$| {{4}}{_APPLE_DAY} )(?s:.*)"
        r"|^This message (?:responded to an earlier message\.|was deleted from the conversation!)$"
        r"|^(?:Sticker from .*: )?(?:[/~]|[A-Z]:\\|attachments/).*[/\\].*\.\w{2,25}$"
        r"|^Sent with [A-Z]\w+(?: [A-Z]\w+)?$",
    ),
)

_PHONE_OR_ID = r"(?: \([^()\n]*\))?"
SIGNAL = LogReader(
    "signal",
    Layout(  # sigtop
        header=r"From: ",
        message=rf"From: (?P<author>[^\n]+?){_PHONE_OR_ID}\nType: (?:incoming|outgoing)\n"
        rf"Sent: (?P<day>[^\n]+)(?:\n[^\n]+)*+{_TEXT}",
        not_typed=r"^>.*",
    ),
    Layout(  # signal-export
        header=rf"\[{_ISO_DAY},? {_CLOCK}\] ",
        message=rf"\[(?P<day>{_ISO_DAY}),? (?P<clock>{_CLOCK})\] (?P<author>[^\n]+?): ?{_TEXT}",
        not_typed=r"^>.*|^\(- .* -\)|^\(\( .* \)\)|!?\[[^\]\n]*\]\(\.\.?/[^\n]*?\)(?= |$)",
        suffix=".md",
    ),
    title=rf"Conversation: (?P<name>.+?){_PHONE_OR_ID}\n",
)

TIKTOK = LogReader(
    "tiktok-text",
    Layout(
        header=rf"Date: {_ISO_DAY}",
        message=rf"Date: (?P<day>[^\n]+)\n(?:[\w ]+:[^\n]*\n)*?Comment: ?{_TEXT}",
        not_typed=r"\n(?:Photo|Sticker|Url|URL|Link|Original Post Link):.*",
        author=OWNER,
    ),
    Layout(  # direct messages
        header=rf">>> Chat History with |{_ISO_DAY} {_CLOCK}(?: UTC)? [\w.]+: ",
        message=rf"(?P<day>{_ISO_DAY} {_CLOCK}(?: UTC)?) (?P<author>[\w.]+): {_TEXT}",
        opening=">>> Chat History with ",
    ),
    is_chat=False,
)

_IRC_STAMP = rf"\[?(?:(?P<day>{_ISO_DAY})[ T])?(?P<clock>{_CLOCK}Z?)\]?\s+"
IRC = LogReader(
    "irc",
    Layout(
        header=rf"\[?(?:{_ISO_DAY}[ T])?{_CLOCK}Z?\]?\s|===|\*\*\*|--- Log closed",
        message=rf"{_IRC_STAMP}<[ @+%~&]?(?P<author>[^\s<>]+)>\s{_TEXT}",
        day_line=r"(?:--- (?:Log opened|Day changed)|Session (?:Start|Time):) \w+ (?P<day>\w+ \d.*\d{4})$",
    ),
)

SERVICES: tuple[Reader, ...] = (LINE, KAKAOTALK, IMESSAGE, SIGNAL, TIKTOK, IRC, whatsapp)
