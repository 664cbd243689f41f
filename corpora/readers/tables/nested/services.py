"""The services whose exports are JSON or XML. docs/tables.md says which layouts were checked."""

import re
from contextlib import suppress

from wordshell.corpora.readers.message_text import Markup
from wordshell.corpora.readers.records import OWNER
from wordshell.corpora.readers.tables.nested.service import Service
from wordshell.corpora.readers.tables.nested.walk import Found

_NOTICE, _BOT = "notice", "bot"


def _all_keys(*keys: str) -> str:
    """A mark for JSON that has each of these keys, in any order."""
    return r"(?s)\A" + "".join(rf'(?=.*?"(?:{key})"\s*:)' for key in keys)


def _tiktok(found: Found) -> None:
    fields = found.fields
    if partner := re.search(r"Chat History with (.+?):?$", found.place[-1]):
        fields["chat"] = partner[1]
    elif found.place[-1].endswith("CommentsList"):  # An export has only its owner's comments.
        fields.setdefault("From", OWNER)
    for name in fields.keys() & {"Date", "date"}:
        fields[name] = f"{str(fields[name]).removesuffix(' UTC')}Z"


def _mastodon(found: Found) -> None:
    found.fields["handle"] = str(found.fields.get("actor", "")).rpartition("/")[2]
    for name in [name for name in found.fields if name.startswith("object.contentMap")]:
        del found.fields[name]  # the text again


def _skype(found: Found) -> None:
    # A quoted message is someone else's, and an emoticon's text is its code.
    content = str(found.fields.get("content", ""))
    found.fields["content"] = re.sub(r"(?s)<(quote|ss)\b.*?</\1>", " ", content)


def _facebook(found: Found) -> None:
    """Each byte of UTF-8 is written as a character."""
    for name, value in found.fields.items():
        if isinstance(value, str):
            with suppress(UnicodeError):
                found.fields[name] = value.encode("latin-1").decode()


def _sms(found: Found) -> None:
    fields = found.fields
    prefix = "parent." if "ct" in fields else ""  # a part of an MMS
    contact, address = fields.get(f"{prefix}contact_name"), fields.get(f"{prefix}address", "")
    fields["chat"] = address if contact in (None, "", "(Unknown)", "null") else contact
    fields["box"] = fields.get("parent.msg_box" if prefix else "type", "1")
    if fields["box"] != "1":
        fields["sender"] = OWNER
    elif not (prefix and re.search("~|, ", f"{address}{contact}")):  # A group's MMS names all its members.
        fields["sender"] = fields["chat"]
    if fields.get("ct", "text/plain") != "text/plain":
        fields.pop("text", None)


def _signal(found: Found) -> None:
    if found.fields.get("type") == "outgoing" or any(".outgoing." in name for name in found.fields):
        found.fields["sender"] = OWNER


SERVICES = (
    Service(
        "tiktok",
        r'"(?:(?:VideoList|CommentsList|LoginHistoryList|ItemFavoriteList|FavoriteVideoList)"\s*:'
        r'|Chat History with |(?:Ads and data|App Settings|Your Activity|Direct Messages?)"\s*:\s*\{)',
        text="Comment comment Content",
        date="Date date",
        author="From",
        chat="chat",
        place="CommentsList|Chat History with",
        adjust=_tiktok,
    ),
    Service(
        "google-chat",
        _all_keys("creator", "created_date", "topic_id"),
        text="text",
        date="created_date updated_date",
        author="creator.name creator.email",
        place="^messages$",
        only={"creator.user_type": ("(?!Bot$).*", _BOT)},
    ),
    Service(
        "skype",
        _all_keys("conversations", "MessageList"),
        text="content",
        date="originalarrivaltime",
        author="displayName from",
        chat="parent.displayName conversationid",
        place="MessageList$",
        only={"messagetype": ("RichText|Text", _NOTICE)},
        markup=Markup.HTML,
        adjust=_skype,
    ),
    Service(
        "teams",
        _all_keys("messageType", "createdDateTime", "contentType"),
        text="body.content",
        date="createdDateTime",
        author="from.user.displayName",
        chat="chatId channelIdentity.channelId",
        only={"messageType": ("message", _NOTICE), "from.application.id": ("", _BOT)},
        markup=Markup.HTML,
    ),
    Service(
        "mastodon",
        _all_keys("orderedItems", "actor"),
        text="object.content",
        date="object.published published",
        author="handle",
        place="^orderedItems$",
        markup=Markup.HTML,
        adjust=_mastodon,
    ),
    Service(
        "bluesky",
        r'"\$type"\s*:\s*"app\.bsky\.feed\.post"',
        text="post.record.text record.text value.text commit.record.text text",
        date="post.record.createdAt record.createdAt value.createdAt commit.record.createdAt createdAt",
        author="post.author.displayName author.displayName post.author.handle author.handle did",
        only={"reason.$type": (".*reasonPin", "retweet")},
    ),
    Service(
        "youtube",
        _all_keys("cid", "votes", "time_parsed"),
        text="text",
        date="time_parsed",
        author="author",
    ),
    Service(
        "facebook-posts",
        _all_keys("timestamp") + r'.*?"data"\s*:\s*\[\s*\{\s*"(?:post|comment|update_timestamp)"',
        text="post comment.comment",
        date="comment.timestamp parent.timestamp",
        author="comment.author",
        place="(?<!attachments)(?:^|\\.)data$",
        adjust=_facebook,
    ),
    Service(
        "chatgpt",
        _all_keys("mapping", "create_time", "children|parent"),
        text="message.content.parts",
        date="message.create_time parent.create_time",
        chat="parent.title",
        only={"message.author.role": ("user", _BOT)},
    ),
    Service(
        "claude",
        _all_keys("uuid", "chat_messages"),
        text="text",
        date="created_at",
        chat="parent.name",
        place="chat_messages$",
        only={"sender": ("human", _BOT)},
    ),
    Service(
        "signal",
        _all_keys("conversationId", "sent_at", "received_at") + '|"backupTimeMs"\\s*:',
        text="body chatItem.standardMessage.text.body",
        date="sent_at chatItem.dateSent",
        author="sender source sourceServiceId sourceUuid chatItem.authorId",
        chat="conversationId chatItem.chatId",
        place="^(?:messages)?$",
        only={"type": ("incoming|outgoing", _NOTICE)},
        adjust=_signal,
    ),
    Service(
        "sms",
        r"<smses\b",
        text="body text",
        date="date parent.date",
        author="sender",
        chat="chat",
        place="sms$|part$",
        only={"box": ("1|2", "unsent")},
        adjust=_sms,
        is_xml=True,
    ),
)
# Inside a service's export, these are attachments.
PUBLICATIONS = (
    Service(
        "feed",
        r"<rss\b|<rdf:RDF[^>]*purl\.org/rss|<feed\b[^>]*/Atom",
        text="encoded content description summary title",
        date="pubDate published date updated",
        author="creator author.name author",
        place=r"(?:item|entry)$",
        markup=Markup.HTML,
        is_xml=True,
    ),
    Service(
        "tei",
        r"<(?:TEI|teiCorpus)\b",
        text="p",
        author="who parent.speaker",
        place=r"^(?!.*teiHeader)",
        is_xml=True,
    ),
)
