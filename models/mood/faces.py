"""Emoji and smileys. Their ratings, from 1 to 9, are model-labelled."""

import re

import numpy as np

from wordshell.corpora.compute.arrays import Array

_EMOJI_BY_RATING = {
    8.0: "😍🥰😘😻❤♥💕💖💗💓💞💘💝💙💚💛💜🧡🤍🤩🥳🎉🎊😊😁😄😃😀☺🤗",
    7.0: "😂🤣😆😹😸😺🙂😉😎😋😜😝😛😇😌😚😙👍👏🙌👌💪🙏✨🌟💯🏆🎁🎂🌹🌸💐🌞🥂🍻✌😅",
    3.5: "😕😐😑🙄😬😓😥😪😳😷🤒🤕🤦😱😨😰",
    2.5: "😢😭😞😔😟🙁☹😣😖😩😫😒😤😧😦😿👎🤢",
    1.5: "😡😠🤬👿💔🤮🖕😾",
}
EMOJI = {emoji: rating for rating, group in _EMOJI_BY_RATING.items() for emoji in group}
SMILEYS = {":)": 7.0, ":D": 7.5, ":(": 2.5}  # by the mouth; other eyes and a nose change nothing
_MOUTHS = "".join(smiley[-1] for smiley in SMILEYS).encode()
_SMILEY = re.compile(rb"(?:[:;]['-]?|(?<!\S)=)(\)+|\(+|D+)(?![\w(])")


def smileys_in(text: Array, offsets: Array) -> tuple[Array, Array]:
    """Each smiley's document and its number in SMILEYS. `offsets` cut the UTF-8 bytes into documents."""
    eyes = np.concatenate([np.flatnonzero(text == mark) for mark in b":;="])
    eyes = eyes[np.isin(text.take(eyes + 1, mode="clip"), list(_MOUTHS + b"'-"))]
    documents = offsets.searchsorted(eyes, side="right") - 1
    found = [
        (document, _MOUTHS.index(face[1][0]))
        for at, document in zip(eyes.tolist(), documents.tolist(), strict=True)
        if (face := _SMILEY.match(text.data, at, int(offsets[document + 1])))
    ]
    documents, numbers = np.array(found, int).reshape(-1, 2).T
    return documents, numbers
