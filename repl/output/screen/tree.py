"""A dendrogram in the terminal: a line for each leaf, with the root at the left."""

from collections import defaultdict
from collections.abc import Iterator

from rich.text import Text

from wordshell.repl.output.palette import colour
from wordshell.repl.output.screen.bars import fitted
from wordshell.repl.output.shapes import Tree

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"  # by the sum of the directions that a cell reaches


def draw_tree(view: Tree, width: int) -> Iterator[Text]:
    size, leaves = min(width // 3, 36), len(view.labels)
    merges = [(int(left), int(right), height) for left, right, height, _ in view.merges.tolist()]
    tallest = max((height for *_, height in merges), default=0) or 1
    rows = {leaf: row for row, leaf in enumerate(view.order)}
    columns = [size] * leaves
    styles = [colour(number) for number in view.colours]
    reach = defaultdict[tuple[int, int], int](int)
    painted = dict[tuple[int, int], str]()

    def join(start: tuple[int, int], end: tuple[int, int], style: str) -> None:
        """A straight line from `start` rightwards or downwards to `end`."""
        (x, y), is_level = start, start[1] == end[1]
        while (x, y) != end:
            reach[x, y] |= RIGHT if is_level else DOWN
            painted[x, y] = style
            x, y = x + is_level, y + (not is_level)
            reach[x, y] |= LEFT if is_level else UP
            painted.setdefault((x, y), style)

    for left, right, height in merges:
        x = max(min(round((1 - height / tallest) * (size - 2)), columns[left] - 1, columns[right] - 1), 0)
        style = styles[left] if styles[left] == styles[right] else "dim"
        for child in (left, right):
            join((x, rows[child]), (columns[child], rows[child]), styles[child])
        top, bottom = sorted((rows[left], rows[right]))
        join((x, top), (x, bottom), style)
        rows[len(columns)] = (top + bottom) // 2
        columns.append(x)
        styles.append(style)
    for y, leaf in enumerate(view.order):
        cells = ((JOINTS[reach[x, y]], painted.get((x, y), "")) for x in range(size))
        yield Text.assemble(*cells, " ", fitted(view.labels[leaf], width - size - 1, styles[leaf]))
