"""A short list of swear words and slurs, in English and a few other languages, matched on whole words."""

import re
from functools import lru_cache

from wordshell.corpora.tokens import words

_PROFANE = re.compile(
    r"""
      \w*(?:fu+c+k|fcuk|nig{2,}(?!ard|l)|fag{2,}|bi+t+c+h|biatch|asshole|arsehole)\w*
    | \w*(?:cocksuck|dickhead|bollock)\w*
    | (?:bull|horse|dip|bat|ape|chicken|jack|holy|no|oh)?shi+t(?![az])\w* | cunt\w* | twat\w*
    | wank(?!el)\w*
    | (?:fuc+|fuk+|fck|fkn|effing|f-?ing|mofo|bastard|slut|douche|jizz)(?:s|z|ed|ing?|er|ers|y|ty)?
    | (?:douchebag|dildo|blowjob|handjob)s?
    | (?:god)?dam[nm](?:ed|it)? | crap(?:s|py|ped|ping)? | piss(?:ed|es|ing|y|er)? | whor(?:es?|ing)
    | retard(?:s|ed)?
    | (?:dumb|jack|bad|smart|fat|lazy|kick|half|hard)?(?:ass|arse)(?:es|ed|d|s|hat|wipe)? | puss(?:y|ies)
    | titt(?:y|ies)
    | (?:dick|cock|prick|tit|cum|hoe|skank|fag|dyke|spic|kike|chink|gook|coon|paki|wetback|trann(?:y|ie))s?
    | wtf | stfu | gtfo | omfg | lmf?ao+ | fml | milfs? | (?:hijo?d?e?)?put[ao]s? | putadas? | mierdas?
    | jod(?:er|e|es|ete|id[ao]s?) | coños? | cabr(?:ón|on|ona)(?:es|s)? | gilipollas | pendej\w+
    | ching(?:a|o|ar|as|ad[ao]s?|ón|ue) | maric(?:ón|on|ones|as?) | pollas? | culos? | vergas? | cojones
    | merd[ea]s? | putain | putes? | salope?s? | connard\w* | encul\w+ | caralho | porra | foda
    | fodid[ao] | schei(?:ß|ss)\w* | arsch\w* | fick(?:en|t|er)? | fotze | wichser | hurensohn | cazz[oi]
    | stronz[oaie] | vaffanculo | бля(?:дь|ть)? | сук[аи] | (?:на|по|о)?ху[йеёя]\w* | \w*пизд\w*
    | (?:за|на|у)?[её]б(?:ать|ан|ал)\w*
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=1 << 18)
def is_profane(word: str) -> bool:
    """For a folded word. Each part of a compound or tag counts, but `scunthorpe` and `class` are clean."""
    return any(map(_PROFANE.fullmatch, (word, *re.findall(r"[^\W\d_]+", word))))


@lru_cache(maxsize=1 << 18)
def _piece_is_profane(piece: str) -> bool:
    return any(map(is_profane, words(piece)))


def has_profanity(text: str) -> bool:
    return any(map(_piece_is_profane, text.split()))
