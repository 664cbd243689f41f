"""The stories that lead `topics YEAR`, to be read against what happened in that year."""

from pathlib import Path

from harness import header, library, row, timed

YEARS = {"nyt.csv": ("2012", "2013", "2015", "2018", "2019", ""), "hn.csv": ("2023", "2024", "2025")}


def measure(data: Path, evaluation: Path) -> None:
    header("file", "year", "seconds", "stories")
    for file, years in YEARS.items():
        dataset = library().load(data / file)
        for year in years:
            found, seconds = timed(dataset.stories, year, top=12)
            row(file, year or "all", seconds, " · ".join(", ".join(story.words[:3]) for story in found.rows))
