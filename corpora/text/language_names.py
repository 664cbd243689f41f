"""The English names of languages, by their ISO 639-1 codes."""

_NAMES = (
    "af Afrikaans, am Amharic, ar Arabic, az Azerbaijani, be Belarusian, bg Bulgarian, bn Bengali, "
    "bs Bosnian, ca Catalan, cs Czech, cy Welsh, da Danish, de German, el Greek, en English, eo Esperanto, "
    "es Spanish, et Estonian, eu Basque, fa Persian, fi Finnish, fr French, ga Irish, gl Galician, "
    "gu Gujarati, ha Hausa, he Hebrew, hi Hindi, hr Croatian, hu Hungarian, hy Armenian, id Indonesian, "
    "is Icelandic, it Italian, ja Japanese, ka Georgian, kk Kazakh, km Khmer, kn Kannada, ko Korean, "
    "ku Kurdish, la Latin, lt Lithuanian, lv Latvian, mk Macedonian, ml Malayalam, mn Mongolian, mr Marathi, "
    "ms Malay, mt Maltese, ne Nepali, nl Dutch, no Norwegian, pa Punjabi, pl Polish, pt Portuguese, "
    "ro Romanian, ru Russian, si Sinhala, sk Slovak, sl Slovene, sn Shona, so Somali, sq Albanian, "
    "sr Serbian, sv Swedish, sw Swahili, ta Tamil, te Telugu, th Thai, tl Tagalog, tr Turkish, uk Ukrainian, "
    "ur Urdu, vi Vietnamese, xh Xhosa, yo Yoruba, zh Chinese, zu Zulu"
)
_BY_CODE = dict(pair.split() for pair in _NAMES.split(", "))


def language_name(code: str) -> str:
    """The code itself, for a language that is not listed."""
    return _BY_CODE.get(code, code)
