import re
from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.wsh"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_makes_its_report(own_social, path):
    text = path.read_text()
    status, _, err = own_social.main(path, *re.search(r"# Run: \S+ (.*)", text)[1].split())
    assert status == 0, err
    assert len(list(Path("report").iterdir())) == text.count("${out}/")
