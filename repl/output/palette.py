"""Colours, the same on the screen and in figures. They read on light and dark backgrounds."""

COLOURS = (
    *("#3b8fd9", "#f08a24", "#3fae5a", "#e0524d", "#a074d1", "#20b2b2", "#e377c2", "#b5a91c"),
    *("#a9745b", "#7f8fa6", "#5f6fe0", "#86c232", "#d9a066", "#c2477e", "#4aa08a", "#999999"),
)


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]
