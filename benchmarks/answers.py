"""How true the answers are on real text, against people's labels and on shuffled text."""

from importlib import import_module
from pathlib import Path

import harness

PARTS = sorted(path.stem.removeprefix("answers_") for path in Path(__file__).parent.glob("answers_*.py"))

if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("evaluation", type=Path, help="the folder of labelled sets")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    for part in arguments.only:
        import_module(f"answers_{part}").measure(arguments.data, arguments.evaluation)
