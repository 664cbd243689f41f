"""A reply's charts as a PNG or SVG figure of a slide's shape."""

import textwrap
import warnings
from pathlib import Path
from typing import IO, Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.text import Annotation

from wordshell.corpora.errors import UserError
from wordshell.repl.output.figure import charts
from wordshell.repl.output.figure.fonts import families_for, font_notes, font_safe, lacking
from wordshell.repl.output.reply import Reply
from wordshell.repl.output.shapes import NothingFound, View

WIDTH, HEIGHT, DPI = 12.8, 7.2, 150
MOST_ROWS = 150
TITLE_LETTERS, SOURCE_LETTERS = 76, 105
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


def _charts_of(reply: Reply) -> list[View]:
    drawn = [view for view in reply.views if type(view) in charts.DRAWERS]
    return drawn if drawn and (reply.rows or isinstance(drawn[0], NothingFound)) else []


def _text_in(part: object) -> str:
    """Every string in a view, end to end."""
    if isinstance(part, dict):
        return _text_in(list(part.items()))
    if isinstance(part, list | tuple):
        return "".join(map(_text_in, part))
    return part if isinstance(part, str) else ""


def can_draw(reply: Reply) -> bool:
    drawn = _charts_of(reply)
    return bool(drawn) and max(map(charts.rows_in, drawn)) <= MOST_ROWS


def _add_heading(figure: Figure, reply: Reply) -> None:
    """The title, and under it the corpus, selection and n."""
    title = textwrap.fill(font_safe(reply.title, 2 * TITLE_LETTERS), TITLE_LETTERS)
    source = textwrap.fill(font_safe(reply.source, 3 * SOURCE_LETTERS), SOURCE_LETTERS)
    # The layout makes room only for the title, so that has an empty line for each line of the source.
    room = "\n " * len(source.splitlines())
    heading = figure.suptitle(title + room, x=0.012, ha="left", fontsize=19, fontweight="bold")
    figure.add_artist(Annotation(source, (0, 0), xycoords=heading, va="bottom", fontsize=15, color="#444444"))


def draw_figure(reply: Reply, file: Path | IO[bytes], format: str) -> list[str]:
    """Returns notes on the characters that could not be drawn."""
    if not (drawn := _charts_of(reply)):
        raise UserError("This reply has no chart. Save it as .csv, .json, .md, .html or .xlsx.")
    if not can_draw(reply):
        raise UserError(f"A figure holds up to {MOST_ROWS} rows. Ask for fewer with --top, or save as .csv.")
    rows = len(drawn) * max(map(charts.rows_in, drawn)) + len(reply.colour_meanings) // 2
    heading = reply.title + reply.source
    families = families_for(heading + _text_in(drawn))
    with matplotlib.rc_context(STYLE | {"font.family": families}), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of letters that no font has, and of crowded layouts
        figure = Figure((WIDTH, max(HEIGHT, 1.8 + 0.24 * rows)), DPI, layout="constrained")
        figure.get_layout_engine().set(w_pad=0.15, h_pad=0.1)  # type: ignore[union-attr, call-arg]
        _add_heading(figure, reply)
        parts: Any = figure.subfigures(len(drawn)) if len(drawn) > 1 else [figure]
        missing = lacking(heading, families)
        for part, chart in zip(parts, drawn, strict=True):
            charts.DRAWERS[type(chart)](part, chart)
            missing += lacking(_text_in(chart), charts.families_of(chart))
        charts.colour_legend(figure, reply.colour_meanings)
        figure.savefig(file, format=format, metadata={"Date": None} if format == "svg" else None)
    return font_notes(list(dict.fromkeys(missing)))
