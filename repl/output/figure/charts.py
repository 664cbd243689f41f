"""Each kind of chart, drawn with matplotlib."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any

import numpy as np
from matplotlib import dates, rc_context
from matplotlib.artist import setp
from matplotlib.patches import Patch

from wordshell.corpora.errors import UserError
from wordshell.models.privacy import is_digit_group
from wordshell.repl.output.figure.fonts import characters_of, families_in_use, font_path, font_safe
from wordshell.repl.output.geometry import as_shares, layer_values, panel_grid
from wordshell.repl.output.palette import COLOURS, colour
from wordshell.repl.output.shapes import (
    Bars,
    Cloud,
    HeatMap,
    Lines,
    Matrix,
    NothingFound,
    Scatter,
    Stack,
    Table,
    Tree,
    View,
)

PANELS_ACROSS = 4
LEGEND_LETTERS = 110
HEAT_MAP_GROUPS = 40  # named along one side
HEAT_MAP_CELLS = 1_000_000
HATCHES = ["", *r".. // xx \\ oo -- ++ || ** /// ... xxx OO --- |||".split()]  # noqa: SIM905


def _grid_of(view: Bars) -> tuple[int, int]:
    return panel_grid(len(view.panels), PANELS_ACROSS)


def rows_in(view: View) -> int:
    """Lines of text that the chart needs from top to bottom."""
    match view:
        case Bars():
            return _grid_of(view)[0] * (max(map(len, view.panels.values()), default=0) + 2)
        case Table():
            return len(view.cells)
        case Matrix() | Tree():
            return len(view.labels)
        case HeatMap():
            return min(len(view.rows), HEAT_MAP_GROUPS) + 6
    return 0


def _legend(figure: Any, handles: Sequence[Any], names: Sequence[str]) -> None:
    names = [font_safe(name, 45) for name in names]
    columns = min(len(names), max(LEGEND_LETTERS // (max(map(len, names)) + 8), 1))
    figure.legend(handles, names, loc="outside lower left", ncols=columns)


def colour_legend(figure: Any, meanings: Sequence[tuple[str, int]]) -> None:
    if meanings:
        _legend(
            figure, [Patch(color=colour(number)) for _, number in meanings], [name for name, _ in meanings]
        )


def _bars(figure: Any, view: Bars) -> None:
    grid = figure.subplots(*_grid_of(view), squeeze=False, sharex=True).ravel()
    for axes in grid[len(view.panels) :]:
        axes.remove()
    for axes, (title, bars) in zip(grid, view.panels.items(), strict=False):
        drawn = axes.barh(
            range(len(bars)), [bar.value for bar in bars], color=[colour(bar.colour) for bar in bars]
        )
        axes.bar_label(drawn, [bar.shown for bar in bars], padding=4, color="#555555", fontsize=11)
        axes.set_yticks(range(len(bars)), [font_safe(bar.label, 66 // _grid_of(view)[1] + 4) for bar in bars])
        axes.set(ylim=(max(map(len, view.panels.values())) - 0.4, -0.6), xlabel=view.measure, xticks=[])
        axes.tick_params(length=0)
        axes.spines["bottom"].set_visible(False)
        axes.margins(x=0.16)
        if len(view.panels) > 1:
            axes.set_title(font_safe(title, 90 // _grid_of(view)[1]), fontweight="bold")
    colour_legend(figure, view.legend)


def _scatter(figure: Any, view: Scatter) -> None:
    import textalloc

    axes = figure.subplots()
    places = np.array([(point.x, point.y) for point in view.points])
    axes.scatter(*places.T, s=70, color=[colour(point.colour) for point in view.points], zorder=3)
    axes.margins(0.1)
    for name, label in ((view.x_axis, axes.set_xlabel), (view.y_axis, axes.set_ylabel)):
        label(f"closeness to {font_safe(name)} →" if name else "")
    axes.grid(color="#eeeeee")
    # The labels are placed within these limits.
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    labels = [font_safe(point.label, 30) for point in view.points]
    x, y = places.T
    textalloc.allocate(
        axes,
        x,
        y,
        labels,
        x_scatter=x,
        y_scatter=y,
        textsize=13,
        linecolor="#aaaaaa",
        avoid_label_lines_overlap=True,
        avoid_crossing_label_lines=True,
    )
    # Where a crowded map leaves a line no way around a label, it passes behind.
    for text in axes.texts:
        text.set(zorder=2.5, bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.5})


def _matrix(figure: Any, view: Matrix) -> None:
    axes = figure.subplots()
    labels = [font_safe(label, 24) for label in view.labels]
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


def _heat_map(figure: Any, view: HeatMap) -> None:
    shape = len(view.rows), len(view.columns)
    if shape[0] * shape[1] > HEAT_MAP_CELLS:
        raise UserError("There are too many groups to draw. Ask for fewer with --top, or save as .csv.")
    counts = np.zeros(shape, int)
    for place, count in view.values.items():
        counts[place] = count
    axes = figure.subplots()
    figure.colorbar(axes.imshow(counts, cmap="Blues", vmin=0, aspect="auto"), label=view.measure, pad=0.02)
    for axis, labels in ((axes.yaxis, view.rows), (axes.xaxis, view.columns)):
        named = range(0, len(labels), ceil(len(labels) / HEAT_MAP_GROUPS))
        axis.set_ticks(named, [font_safe(labels[at], 30) for at in named])
    if len(view.columns) * (max(map(len, view.columns)) + 1) > 80:  # letters that fit across
        setp(axes.get_xticklabels(), rotation=45, ha="right", rotation_mode="anchor", fontsize=11)
    if shape[0] <= HEAT_MAP_GROUPS and shape[1] * (len(str(counts.max())) + 1) <= 100:
        for (row, column), count in view.values.items():
            shade = "white" if count > 0.6 * counts.max() else "black"
            axes.text(column, row, count, ha="center", va="center", color=shade, fontsize=10)


def _table(figure: Any, view: Table) -> None:
    axes = figure.subplots()
    axes.axis("off")
    rows = [[font_safe(cell, 100) for cell in row] for row in (view.headers, *view.cells)]
    widths = np.array([max(map(len, column)) + 3 for column in zip(*rows, strict=True)])
    for y, row in enumerate(rows):
        for x, cell in zip((np.cumsum(widths) - widths) / max(widths.sum(), 110), row, strict=True):
            axes.text(
                x, 1 - (y + 0.5) / max(len(rows), 8), cell, va="center", color="black" if y else "#777777"
            )


def _lines(figure: Any, view: Lines) -> None:
    grid = figure.subplots(*panel_grid(len(view.panels), 2), squeeze=False).ravel()
    for axes, (measure, series) in zip(grid, view.panels.items(), strict=False):
        drawn = []
        for one in series:
            x = np.asarray(one.x)
            x = x.astype("datetime64[s]") if x.dtype.kind == "M" else x
            if one.dots is not None:
                faint = min(0.7, 10 / len(x) ** 0.5)
                axes.scatter(
                    x, one.dots, s=9, color=colour(one.colour), alpha=faint, linewidths=0, rasterized=True
                )
            if one.band is not None:
                axes.fill_between(x, *one.band, color=colour(one.colour), alpha=0.18, linewidth=0)
            drawn += axes.plot(
                x,
                one.line,
                color=colour(one.colour),
                linewidth=2.5,
                marker="o" if len(x) < 40 and one.dots is None else "",
                zorder=3,
            )
        if view.level is not None:
            axes.axhline(view.level, color="#555555", linewidth=1)
        if view.mark is not None:
            axes.axvline(view.mark, color="#999999", linestyle=":")
        axes.set_title(measure, color="#555555", fontsize=13)
        axes.grid(axis="y", color="#eeeeee")
        _date_axis(axes, np.asarray(series[0].x))
        if series[0].name:
            _legend(figure, drawn, [one.name for one in series])


def _date_axis(axes: Any, x: Any) -> None:
    """Dates are written as selections are, and never split a day."""
    if x.dtype.kind == "M":
        days = np.ptp(x.astype("datetime64[D]")).astype(int)
        axes.xaxis.set_major_locator(dates.DayLocator() if days < 7 else dates.AutoDateLocator(None, 3, 8))  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_formatter(dates.AutoDateFormatter(axes.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]


def _stack(figure: Any, view: Stack) -> None:
    values = layer_values(view)
    step = np.diff(view.starts)[-1] if len(view.starts) > 1 else 1
    edges = np.append(view.starts, view.starts[-1] + step).astype("datetime64[D]")
    shares = as_shares(values)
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
    names = [font_safe(layer.name, 40) for layer in view.layers]
    figure.legend(areas[::-1], names[::-1], loc="outside right center", fontsize=11, handleheight=1.4)


def _tree(figure: Any, view: Tree) -> None:
    from scipy.cluster.hierarchy import dendrogram

    axes = figure.subplots()
    colours = [colour(number) for number in view.colours]  # of each node
    for left, right in view.merges[:, :2].astype(int).tolist():
        colours.append(colours[left] if colours[left] == colours[right] else "#bbbbbb")
    labels = [font_safe(label, 60) for label in view.labels]
    drawn = dendrogram(
        view.merges,
        orientation="right",
        labels=labels,
        leaf_font_size=11,
        link_color_func=colours.__getitem__,
        ax=axes,
    )
    for label, leaf in zip(axes.get_yticklabels(), drawn["leaves"], strict=True):
        label.set_color(colours[leaf])
    axes.invert_yaxis()
    axes.set_xlabel("distance")


def _cloud_family(view: Cloud) -> str:
    """The library takes one font, so take the one that has most of the letters."""
    letters = [ord(letter) for word in view.counts for letter in word]
    return max(families_in_use(), key=lambda name: sum(letter in characters_of(name) for letter in letters))


def families_of(view: View) -> list[str]:
    """The fonts that a chart can draw with."""
    return [_cloud_family(view)] if isinstance(view, Cloud) else families_in_use()


def _cloud(figure: Any, view: Cloud) -> None:
    from wordcloud import WordCloud

    family = _cloud_family(view)
    with rc_context({"font.family": [family]}):
        counts = {
            font_safe(word, 30) or "?": count
            for word, count in reversed(view.counts.items())
            if not is_digit_group(word)
        }
    counts = dict(sorted(counts.items(), key=lambda item: -item[1])) or {"•••": 1}
    ranks = {word: rank for rank, word in enumerate(counts)}
    shade = {"background_color": "white", "color_func": lambda word, **_: colour(ranks[word] % 7)}
    cloud = WordCloud(font_path(family), 900, 450, scale=2, max_words=len(counts), random_state=0, **shade)
    axes = figure.subplots()
    axes.imshow(cloud.generate_from_frequencies(counts).to_array())
    axes.axis("off")


def _nothing_found(figure: Any, view: NothingFound) -> None:
    figure.text(0.5, 0.5, view.text, ha="center", va="center", fontsize=17)


DRAWERS: dict[type, Callable[[Any, Any], None]] = {
    Cloud: _cloud,
    HeatMap: _heat_map,
    Lines: _lines,
    Stack: _stack,
    Tree: _tree,
    Bars: _bars,
    Scatter: _scatter,
    Matrix: _matrix,
    Table: _table,
    NothingFound: _nothing_found,
}
