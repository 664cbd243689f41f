"""A dendrogram in the terminal: a line for each leaf, with the root at the left."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from wordshell.repl.output.palette import colour
from wordshell.repl.output.screen.bars import fitted, whole_words
from wordshell.repl.output.shapes import Tree

LINES_AROUND = 4  # the command, the title, the next prompt and its bar
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"  # by the sum of the directions that a cell reaches


def _shared_line(labels: Sequence[str], width: int) -> str:
    """The first words of several leaves."""
    for shown in range(len(labels), 0, -1):
        more = f" +{len(labels) - shown}" if shown < len(labels) else ""
        for words in (3, 2, 1):
            line = " · ".join(", ".join(label.strip().split(", ")[:words]) for label in labels[:shown]) + more
            if cell_len(line) <= width:
                return line
    return line


def _folded(view: Tree, most: int, width: int) -> Tree:
    """With at most `most` leaves: the smallest twigs share a line, those within a cluster first."""
    count = len(view.labels)
    merges = {
        count + at: (int(a), int(b), height) for at, (a, b, height, _) in enumerate(view.merges.tolist())
    }
    members = {leaf: [leaf] for leaf in range(count)}
    place = {leaf: row for row, leaf in enumerate(view.order)}

    def cost(node: int) -> tuple[int, int]:
        leaves = members[merges[node][0]] + members[merges[node][1]]
        return len({view.colours[leaf] for leaf in leaves}), len(leaves)

    while len(members) > most:
        twig = min((node for node, (a, b, _) in merges.items() if a in members and b in members), key=cost)
        left, right, _ = merges.pop(twig)
        members[twig] = sorted(members.pop(left) + members.pop(right), key=place.__getitem__)
    tips = sorted(members, key=lambda node: place[members[node][0]])
    number = {node: at for at, node in enumerate([*tips, *merges])}
    labels = [[view.labels[leaf] for leaf in members[tip]] for tip in tips]
    return Tree(
        [own[0] if len(own) == 1 else _shared_line(own, width) for own in labels],
        [view.colours[members[tip][0]] for tip in tips],
        np.array([(number[a], number[b], height, 0) for a, b, height in merges.values()]),
        range(len(tips)),
    )


def draw_tree(view: Tree, width: int, height: int) -> Iterator[Text]:
    most = max(height - LINES_AROUND, 4)
    if len(view.labels) <= most:
        yield from _branches(view, width, min(width // 3, 36))
        return
    size = min(width // 5, 36)
    yield from _branches(_folded(view, most - 1, width - size - 1), width, size)
    yield Text("Close topics share a line. `tree --save tree.png` draws every one.", "dim")


def _branches(view: Tree, width: int, size: int) -> Iterator[Text]:
    leaves = len(view.labels)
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
        label = whole_words(view.labels[leaf], width - size - 1)
        yield Text.assemble(*cells, " ", fitted(label, width - size - 1, styles[leaf]))
