"""Colours, the same on the screen and in figures. They read on light and dark backgrounds."""

COLOURS = (
    *("#3b8fd9", "#f08a24", "#3fae5a", "#e0524d", "#a074d1", "#20b2b2", "#e377c2", "#b5a91c"),
    *("#a9745b", "#7f8fa6", "#5f6fe0", "#86c232", "#d9a066", "#c2477e", "#4aa08a", "#999999"),
)
SHADE = 0.42  # of the way to black or white


def colour(number: int) -> str:
    """Once the colours run out they come again, darker and lighter in turn."""
    lap, place = divmod(number, len(COLOURS))
    if lap <= 0:
        return COLOURS[place]
    towards, share = 0 if lap % 2 else 255, SHADE / ((lap + 1) // 2)
    channels = bytes.fromhex(COLOURS[place][1:])
    return "#" + bytes(round(value + share * (towards - value)) for value in channels).hex()
