"""A short list of swear words and slurs, in English and a few other languages, matched on whole words."""

import re
from functools import lru_cache

from wordshell.corpora.text.tokenizer import words

_PROFANE = re.compile(
    r"""
      \w*(?:fu+c+k|fcuk|phuck|nig{2,}(?!ard|l)|niqq|fag{2,}|b[iy1]+t+c+h|b[ie]y?[ao]tch)\w*
    | \w*(?:asshole|arsehole|cocksuck|dickhead|bollock|muthaf)\w*
    | (?:bull|horse|dip|bat|ape|chicken|jack|holy|no|oh)?sh[iy1]+t(?![az])\w* | cunt\w* | twat\w*
    | wank(?!el)\w*
    | (?:fuc+|fuk+|fuq|fvck|fck|fk|mf|mofo|bastard|slut|douche|jizz)(?:s|z|n|ed|ing?|er|ers|y|ty)?
    | (?:douchebag|dildo|blowjob|handjob|betch)e?s? | effing? | f-?ing
    | (?:god)?dam[nm]+(?:ed|it)? | crap(?:s|py|ped|ping)? | piss(?:ed|es|ing|y|er)? | whor(?:es?|ing)
    | retard(?:s|ed)?
    | (?:dumb|jack|bad|smart|fat|lazy|kick|half|hard)?(?:ass|azz|arse)(?:es|ed|d|s|hat|wipe)? | puss(?:y|ies)
    | tit+(?:y|ies)
    | (?:dick|cock|prick|tit|cum|hoe|skank|fag|dyke|spic|kike|chink|gook|coon|paki|wetback|trann(?:y|ie))s?
    | (?:rag|towel)heads? | (?:beaner|darkie|shemale|cumshot|clit|jigaboo|wop|dago|negroid|poofter)s? | darky
    | sudacas? | hi?j?ue?put[ao]s? | culer[ao]s? | foll(?:ar|ando|ad[ao]s?) | chingu?en | malparid[ao]s?
    | wtf+ | smfh | stfu | gtfo | omfg | lmf?ao+ | fml | milfs?
    | (?:hijo?d?e?)?put[ao]s? | putadas? | mierdas?
    | jod(?:er|e|es|ete|id[ao]s?) | coños? | cabr(?:ón|on|ona)(?:es|s)? | gilipollas | pendej\w+
    | ching(?:a|o|ar|as|ad[ao]s?|ón|ue) | maric(?:ón|on|ones|as?) | pollas? | culos? | vergas? | cojones
    | merd[ea]s? | putain | putes? | salope?s? | connard\w* | encul\w+ | caralho | porra | foda
    | fodid[ao] | schei(?:ß|ss)\w* | arsch\w* | fick(?:en|t|er)? | fotze | wichser | hurensohn | cazz[oi]
    | stronz[oaie] | vaffanculo | бля(?:дь|ть)? | сук[аи] | (?:на|по|о)?ху[йеёя]\w* | \w*пизд\w*
    | (?:за|на|у)?[её]б(?:ать|ан|ал)\w*
    """,
    re.VERBOSE,
)
# Ordinary words that the pattern matches, found by running it over each language's commonest words.
_INNOCENT = {
    "ca": r"retards?|porra",
    "da": r"slut\w*|tit|fag",
    "de": r"dick|fing|damm|wank\w+",
    "es": r"porra",
    "fr": r"retards?|douches?",
    "is": r"fag",
    "it": r"\w*fagg(?:i|io)|verga",
    "la": r"cum|puto",
    "lt": r"vergas|put(?:a|os)",
    "lv": r"putas",
    "nl": r"hoes?|douche[ns]?",
    "nn": r"fag|pute",
    "no": r"fag|pute",
    "ro": r"cum|fag|arse|crap|spic",
    "sv": r"fick|slut\w*|prick|damm",
    "tr": r"cunta\w*",
    "vi": r"hoe",
    **dict.fromkeys(("bs", "hr", "sr"), r"puta|sudaca"),
    **dict.fromkeys(("cs", "sk"), r"fuk|puto"),
    **dict.fromkeys(("id", "ms"), r"dago|pakis"),
    **dict.fromkeys(("pl", "sl", "tl"), r"paki"),
}


@lru_cache(maxsize=1 << 18)
def is_profane(word: str, language: str | None = None) -> bool:
    """For a folded word. Each part of a compound or tag counts, but `scunthorpe` and `class` are clean.

    Swearing is often borrowed, so every language's counts, except what is an ordinary word in `language`.
    """
    innocent = _INNOCENT.get(language or "", "")
    parts = (word, *re.findall(r"[^\W\d_]+", word))
    return any(_PROFANE.fullmatch(part) and not re.fullmatch(innocent, part) for part in parts)


@lru_cache(maxsize=1 << 18)
def _piece_is_profane(piece: str, language: str | None) -> bool:
    return any(is_profane(word, language) for word in words(piece))


def has_profanity(text: str, language: str | None = None) -> bool:
    return any(_piece_is_profane(piece, language) for piece in text.split())
