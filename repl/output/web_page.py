"""A reply as a web page: its chart, if it has one, and its rows."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

from jinja2 import Template

from wordshell.repl.output.data_formats import cell_text, grid
from wordshell.repl.output.figure.page import can_draw, draw_figure
from wordshell.repl.output.printable import printable
from wordshell.repl.output.reply import Reply

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{{ title }}</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1f2733; margin: 2rem auto; padding: 0 1rem;
  max-width: 75rem }
img { width: 100% }
div { overflow-x: auto }
table { border-collapse: collapse }
th, td { padding: .3rem .7rem; border-bottom: 1px solid #ddd; text-align: start; vertical-align: top;
  white-space: pre-wrap; unicode-bidi: plaintext }
</style>
<h1>{{ title }}</h1>
{% if source %}<p>From {{ source }}.</p>{% endif %}
{% if chart %}<img alt="A chart of the rows below" src="data:image/svg+xml;base64,{{ chart }}">{% endif %}
{% for note in notes %}<p>{{ note }}</p>{% endfor %}
<div><table>
<tr>{% for key in keys %}<th>{{ key }}</th>{% endfor %}</tr>
{% for row in rows %}<tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>
{% endfor %}</table></div>
</html>
"""


def save_web_page(reply: Reply, path: Path) -> list[str]:
    """Returns notes on what the chart could not draw."""
    keys, rows = grid(reply)
    chart = BytesIO()
    notes = draw_figure(reply, chart, "svg") if can_draw(reply) else []
    page = Template(_PAGE, autoescape=True, finalize=lambda value: printable(cell_text(value))).stream(
        title=reply.title,
        source=reply.source,
        chart=b64encode(chart.getvalue()).decode(),
        notes=reply.notes,
        keys=keys,
        rows=rows,
    )
    page.dump(str(path), "utf-8", "replace")
    return notes
