"""A Markdown note's front matter and code blocks."""

import re
from collections.abc import Iterable, Iterator

SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rmd")
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=[\w-]+ ?[:=])(?s:.*?)\n(?:\1|\.\.\.) *(?:\n|\Z)")
_FIELD = re.compile(r"""(?m)^([\w-]+) ?[:=] *["'\[]?(.+?)["'\]]? *$""")
_RULE_OR_REFERENCE = re.compile(r"[-=*_|: ]{3,}$|\[[^\]]+\]: +\S+$")
_EMBEDDED_FILE = re.compile(r"!\[\[[^\]]*\]\]")


def front_matter(head: str) -> tuple[dict[str, str], int]:
    """The one-line fields of a YAML or TOML block at the top, and how many lines the block takes."""
    if not (block := _FRONT_MATTER.match(head)):
        return {}, 0
    fields = {key.lower(): value for key, value in _FIELD.findall(block[0])}
    return fields, block[0].rstrip("\n").count("\n") + 1


def prose_lines(lines: Iterable[str]) -> Iterator[str]:
    """With blank lines in place of code blocks, rules and the definitions of links."""
    in_code = False
    for line in lines:
        bare = line.strip()
        is_fence = bare.startswith(("```", "~~~")) and not bare.lstrip("`~").endswith("```")
        in_code ^= is_fence
        yield "" if in_code or is_fence or _RULE_OR_REFERENCE.match(bare) else _EMBEDDED_FILE.sub("", line)
