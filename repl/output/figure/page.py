"""A reply's charts as a PNG or SVG figure of a slide's shape."""

import textwrap
import warnings
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from wordshell.corpora.errors import UserError
from wordshell.repl.output.figure import charts
from wordshell.repl.output.figure.fonts import families, font_safe
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import NothingFound

WIDTH, HEIGHT, DPI = 12.8, 7.2, 150
MOST_ROWS = 150
TITLE_LETTERS = 76
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a $ in users' text is a $
    "font.size": 13,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#999999",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "wordshell",
}


def save_figure(reply: Reply, path: Path) -> None:
    drawn = [view for view in reply.views if type(view) in charts.DRAWERS]
    if not drawn or not (reply.rows or isinstance(drawn[0], NothingFound)):
        raise UserError("This reply has no chart. Save it as .csv, .json or .md.")
    rows = max(map(charts.rows_in, drawn))
    if rows > MOST_ROWS:
        raise UserError(f"A figure holds up to {MOST_ROWS} rows. Ask for fewer with --top, or save as .csv.")
    with matplotlib.rc_context(STYLE | {"font.family": families()}), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of letters that no font has, and of crowded layouts
        figure = Figure((WIDTH, max(HEIGHT, 1.5 + 0.24 * rows)), DPI, layout="constrained")
        figure.get_layout_engine().set(w_pad=0.15, h_pad=0.1)  # type: ignore[union-attr, call-arg]
        title = textwrap.fill(font_safe(reply.title, 2 * TITLE_LETTERS), TITLE_LETTERS)
        figure.suptitle(title, x=0.012, ha="left", fontsize=19, fontweight="bold")
        figure.supxlabel(font_safe(reply.source, 120), x=0.988, ha="right", fontsize=11, color="#777777")
        parts: Any = figure.subfigures(len(drawn)) if len(drawn) > 1 else [figure]
        for part, chart in zip(parts, drawn, strict=True):
            charts.DRAWERS[type(chart)](part, chart)
        figure.savefig(path, metadata={"Date": None} if path.suffix.lower() == ".svg" else None)
