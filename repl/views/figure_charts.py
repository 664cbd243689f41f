"""Each kind of chart, drawn with matplotlib."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import dates
from matplotlib.patches import Patch

from wordshell.repl.views.canvas import Canvas
from wordshell.repl.views.lettering import characters_of, families, font_path, lettered
from wordshell.repl.views.palette import COLOURS, colour
from wordshell.repl.views.shapes import Bars, Cloud, Lines, Matrix, Scatter, Series, Stack, Table, Tree, View

PANELS_ACROSS = 4
LEGEND_LETTERS = 110
HATCHES = ["", *r".. // xx \\ oo -- ++ || ** /// ... xxx OO --- |||".split()]  # noqa: SIM905
LABEL_GRID = 110, 26  # about as many letters and lines as fit a figure's axes


def _grid_of(view: Bars) -> tuple[int, int]:
    across = max(min(len(view.panels), PANELS_ACROSS), 1)
    return -(-len(view.panels) // across), across


def rows_in(view: View) -> int:
    """Lines of text that the chart needs from top to bottom."""
    match view:
        case Bars():
            return _grid_of(view)[0] * (max(map(len, view.panels.values()), default=0) + 2)
        case Table():
            return len(view.cells)
        case Matrix() | Tree():
            return len(view.labels)
    return 0


def _bars(figure: Any, view: Bars) -> None:
    grid = figure.subplots(*_grid_of(view), squeeze=False, sharex=True).ravel()
    for axes in grid[len(view.panels) :]:
        axes.remove()
    for axes, (title, bars) in zip(grid, view.panels.items(), strict=False):
        drawn = axes.barh(
            range(len(bars)), [bar.value for bar in bars], color=[colour(bar.colour) for bar in bars]
        )
        axes.bar_label(drawn, [bar.shown for bar in bars], padding=4, color="#555555", fontsize=11)
        axes.set_yticks(range(len(bars)), [lettered(bar.label, 66 // _grid_of(view)[1] + 4) for bar in bars])
        axes.set(ylim=(max(map(len, view.panels.values())) - 0.4, -0.6), xlabel=view.measure, xticks=[])
        axes.tick_params(length=0)
        axes.spines["bottom"].set_visible(False)
        axes.margins(x=0.16)
        if view.legend:
            patches = [Patch(color=colour(number), label=name) for name, number in view.legend]
            figure.legend(handles=patches, loc="outside upper right", ncols=len(patches))
        if len(view.panels) > 1:
            axes.set_title(lettered(title, 90 // _grid_of(view)[1]), fontweight="bold")


def _scatter(figure: Any, view: Scatter) -> None:
    axes = figure.subplots()
    places = np.array([(point.x, point.y) for point in view.points])
    axes.scatter(*places.T, s=70, color=[colour(point.colour) for point in view.points], zorder=3)
    axes.margins(0.1)
    for name, label in ((view.x_axis, axes.set_xlabel), (view.y_axis, axes.set_ylabel)):
        label(f"closeness to {lettered(name)} →" if name else "")
    axes.grid(color="#eeeeee")
    low, high = np.array([axes.get_xlim(), axes.get_ylim()]).T
    canvas = Canvas(*LABEL_GRID)
    cell = (high - low) / LABEL_GRID
    cells = ((places - low) // cell).astype(int).tolist()
    for x, y in cells:
        canvas.write(x, y, "o")
    for point, (x, y) in zip(view.points, cells, strict=True):
        label = lettered(point.label, 30)
        size = len(label) + 1
        to_x, to_y, shift = canvas.room_near(x, y, size, (2, -1 - size)) or (x, y, 2)
        canvas.write(to_x + shift, to_y, "x" * size)
        side = np.sign(shift)
        moved = abs(to_x - x) > 1 or to_y != y
        axes.annotate(
            label,
            (point.x, point.y),
            (point.x + (to_x - x + side) * cell[0], low[1] + (to_y + 0.5) * cell[1]),
            ha="left" if side > 0 else "right",
            va="center",
            arrowprops={"arrowstyle": "-", "color": "#aaaaaa"} if moved else None,
        )


def _matrix(figure: Any, view: Matrix) -> None:
    axes = figure.subplots()
    labels = [lettered(label, 24) for label in view.labels]
    axes.imshow(view.values, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    axes.set_xticks(
        range(len(labels)),
        labels,
        rotation=30 * (len(labels) > 6),
        ha="right" if len(labels) > 6 else "center",
    )
    axes.set_yticks(range(len(labels)), labels)
    for (row, column), value in np.ndenumerate(np.array(view.values)):
        axes.text(
            column, row, f"{value:.2f}", ha="center", va="center", color="white" if value > 0.6 else "black"
        )


def _table(figure: Any, view: Table) -> None:
    axes = figure.subplots()
    axes.axis("off")
    rows = [[lettered(cell, 100) for cell in row] for row in (view.headers, *view.cells)]
    widths = np.array([max(map(len, column)) + 3 for column in zip(*rows, strict=True)])
    for y, row in enumerate(rows):
        for x, cell in zip((np.cumsum(widths) - widths) / max(widths.sum(), 110), row, strict=True):
            axes.text(
                x, 1 - (y + 0.5) / max(len(rows), 12), cell, va="center", color="black" if y else "#777777"
            )


def _fit_to_lines(axes: Any, series: list[Series]) -> None:
    """A few wild days would flatten the lines, so the outermost dots may fall outside."""
    dots = np.concatenate([[], *(one.dots for one in series if one.dots is not None)])
    if len(dots) > 100:
        shown = np.concatenate([np.percentile(dots, [2, 98]), *(one.line for one in series)])
        low, high = np.nanmin(shown), np.nanmax(shown)
        margin = 0.05 * (high - low) or 1
        axes.set_ylim(low - margin, high + margin)


def _lines(figure: Any, view: Lines) -> None:
    across = min(len(view.panels), 2)
    grid = figure.subplots(-(-len(view.panels) // across), across, squeeze=False).ravel()
    for axes, (measure, series) in zip(grid, view.panels.items(), strict=False):
        drawn = []
        for one in series:
            x = one.x.astype("datetime64[D]") if one.x.dtype.kind == "M" else one.x
            if one.dots is not None:
                faint = min(0.7, 10 / len(x) ** 0.5)
                axes.scatter(
                    x, one.dots, s=9, color=colour(one.colour), alpha=faint, linewidths=0, rasterized=True
                )
            drawn += axes.plot(
                x,
                one.line,
                color=colour(one.colour),
                linewidth=2.5,
                marker="o" if len(x) < 40 and one.dots is None else "",
                zorder=3,
            )
        if view.mark is not None:
            axes.axvline(view.mark, color="#999999", linestyle=":")
        axes.set_title(measure, color="#555555", fontsize=13)
        axes.grid(axis="y", color="#eeeeee")
        _date_axis(axes, series[0].x)
        if series[0].name:
            names = [lettered(one.name, 30) for one in series]
            columns = min(len(names), LEGEND_LETTERS // (max(map(len, names)) + 8))
            figure.legend(drawn, names, loc="outside lower left", ncols=columns)
        _fit_to_lines(axes, series)


def _date_axis(axes: Any, x: Any) -> None:
    """Dates are written as selections are, and never split a day."""
    if x.dtype.kind == "M":
        days = np.ptp(x.astype("datetime64[D]")).astype(int)
        axes.xaxis.set_major_locator(dates.DayLocator() if days < 7 else dates.AutoDateLocator(None, 3, 8))  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_formatter(dates.AutoDateFormatter(axes.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]


def _stack(figure: Any, view: Stack) -> None:
    values = np.array([layer.values for layer in view.layers], float)
    step = np.diff(view.starts)[-1] if len(view.starts) > 1 else 1
    edges = np.append(view.starts, view.starts[-1] + step).astype("datetime64[D]")
    shares = 100 * values / np.maximum(values.sum(axis=0), 1e-12)
    for axes, heights, name in zip(
        figure.subplots(2, sharex=True), (values, shares), (view.measure, "share (%)"), strict=True
    ):
        colours = [colour(layer.colour) for layer in view.layers]
        areas = axes.stackplot(edges, np.pad(heights, ((0, 0), (0, 1)), "edge"), colors=colours, step="post")
        for area, layer in zip(areas, view.layers, strict=True):
            texture = layer.texture if view.hatched else layer.colour // len(COLOURS)  # once colours repeat
            area.set(
                hatch=HATCHES[texture % len(HATCHES)],
                edgecolor="white",
                linewidth=0,
            )
        axes.set(ylabel=name, xlim=edges[[0, -1]], ymargin=0)
    _date_axis(axes, edges)
    names = [lettered(layer.name, 40) for layer in view.layers]
    figure.legend(areas[::-1], names[::-1], loc="outside right center", fontsize=11, handleheight=1.4)


def _tree(figure: Any, view: Tree) -> None:
    axes = figure.subplots()
    rows = {leaf: float(row) for row, leaf in enumerate(view.order)}
    heights = [0.0] * len(view.labels)
    colours = [colour(number) for number in view.colours]
    for left, right, height in view.merges:
        shade = colours[left] if colours[left] == colours[right] else "#bbbbbb"
        axes.plot([height, height], [rows[left], rows[right]], color=shade)
        for child in (left, right):
            axes.plot([heights[child], height], [rows[child]] * 2, color=colours[child])
        rows[len(heights)] = (rows[left] + rows[right]) / 2
        heights.append(height)
        colours.append(shade)
    axes.set_yticks(
        range(len(view.order)), [lettered(view.labels[leaf], 60) for leaf in view.order], fontsize=11
    )
    for label, leaf in zip(axes.get_yticklabels(), view.order, strict=True):
        label.set_color(colours[leaf])
    axes.set(ylim=(len(view.order) - 0.5, -0.5), xlim=(0, None), xlabel="distance")


def _cloud(figure: Any, view: Cloud) -> None:
    from wordcloud import WordCloud

    # The library takes one font, so take the one that has most of the letters.
    family = max(
        families(), key=lambda name: sum(ord(c) in characters_of(name) for word in view.counts for c in word)
    )
    # A phone number typed in groups is several words, none of them long enough to be masked.
    counts = {
        lettered(word, 30) or "?": count
        for word, count in reversed(view.counts.items())
        if not re.fullmatch(r"(?!(?:19|20)\d\d$)\d{3,6}", word)
    }
    counts = dict(sorted(counts.items(), key=lambda item: -item[1])) or {"•••": 1}
    ranks = {word: rank for rank, word in enumerate(counts)}
    shade = {"background_color": "white", "color_func": lambda word, **_: colour(ranks[word] % 7)}
    cloud = WordCloud(font_path(family), 900, 450, scale=2, max_words=len(counts), random_state=0, **shade)
    axes = figure.subplots()
    axes.imshow(cloud.generate_from_frequencies(counts).to_array())
    axes.axis("off")


DRAWERS: dict[type, Callable[[Any, Any], None]] = {
    Cloud: _cloud,
    Lines: _lines,
    Stack: _stack,
    Tree: _tree,
    Bars: _bars,
    Scatter: _scatter,
    Matrix: _matrix,
    Table: _table,
}
