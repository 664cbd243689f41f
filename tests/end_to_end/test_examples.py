import re
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.wsh"))
# Patterns that each file's text must have. A figure's title does not count.
CONTENTS = {
    "chat-size.md": [r"\| documents \| words \|", r"\| [\d]{4,} \| \d{5,} \|"],
    "chat-people.md": [r"^\| Ximena \| \d{4} \|", r"^\| me \|"],
    "chat-stories.md": ["volcano", "Biscuit"],
    "chat-messages-2013.csv": [r",2013-\d\d-\d\d,.*,Noemí,.*hospital"],
    "chat.html": ["Ximena", "Biscuit", "<svg"],
    "firms-mentions.md": [r"^\| mckinsey \| \d{3} \|", r"^\| kpmg \|"],
    "apps-dances.md": [r"\| score \|", "TikTok"],
    "chat-topics.png": ["bike", "bici", "pizza"],
    "chat-timeline.png": ["topic words", r"share \(%\)", "2016"],
    "chat-mood.png": ["happier than a usual day", "^English$", "^Spanish$", "2016"],
    "chat-topics-2013.png": ["hospital", r"\d% ×[2-9]\.\d"],
    "chat-why-2013.png": ["↑ hospital", "↑ triste", "more sad words"],
    "chat-cloud-2013.png": [],
    "firms-neighbours.png": ["^BCG$", "^PwC$", "^Ernst & Young$"],
    "firms-similarity.png": ["^McKinsey$", "^KPMG$", r"^1\.00$"],
    "firms-map.png": ["^Accenture$", "^Ernst & Young$", "closeness to accounting", "closeness to strategy"],
    "keyboard-corpus.json": [r'"documents": \d{4}', r'"first_date": "20'],
    "keyboard-words.png": ["^the$", "^de$"],
    "keyboard-trigrams.png": [r"^\w+ \w+ \w+$"],
    "keyboard-scores.md": [r"\| top1 \| top3 \|", r"^\| \d+ \| 0\.\d+ \| 0\.\d+ \|"],
    "keyboard.arpa": [r"^ngram 5=[1-9]", r"^-[\d.]+\tthank you\b", r"^\\end\\$"],
    "apps-trend.png": ["per million words", "^tiktok$", "^instagram$"],
    "apps-neighbours.png": ["^Instagram$", "^TikTok$", "^video$"],
    "apps-difference.png": ["^instagram - tiktok$", "^selfie$", "^sunset$"],
    "apps-words.png": ["^word=tiktok$", "^lipsync$", "^selfie$"],
    "apps-collocates.md": [r"\| word \| count \| pmi \|", r"^\| dance \| \d+ \| \d"],
    "apps-first-uses.md": [r"(^\| 20\d\d-.*\| (?i:tiktok) \|.*\n){8}"],
}


@pytest.fixture
def figure_texts(monkeypatch):
    """The text inside each figure, in the order of saving."""
    texts, save = [], Figure.savefig

    def recording(figure, *arguments, **options):
        save(figure, *arguments, **options)
        texts.append("\n".join(text.get_text() for text in figure.findobj(Text) if text not in figure.texts))

    monkeypatch.setattr(Figure, "savefig", recording)
    return texts


def coloured_share(path):
    pixels = np.array(Image.open(path).convert("RGB"))[::3, ::3]
    return (np.ptp(pixels, axis=2) > 30).mean()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_makes_its_report(own_social, figure_texts, path):
    script = path.read_text()
    status, _, err = own_social.main(path, *re.search(r"# Run: \S+ (.*)", script)[1].split())
    assert status == 0, err
    names = re.findall(r"\$\{out\}/(\S+)", script.replace("${year}", "2013"))
    assert {file.name for file in Path("report").iterdir()} == set(names)
    for file in (Path("report", name) for name in names):
        if file.suffix == ".png":
            assert coloured_share(file) > 0.0005, file
        text = figure_texts.pop(0) if file.suffix == ".png" else file.read_text("utf-8")
        missing = [pattern for pattern in CONTENTS[file.name] if not re.search(pattern, text, re.MULTILINE)]
        assert not missing, f"{file}\n{text[:1000]}"
