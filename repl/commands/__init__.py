"""One file per family of commands. A command is one declared function."""

# In the order in which `help` lists them.
FAMILIES = (
    "building",
    "jobs",
    "corpora",
    "reading",
    "words",
    "vectors",
    "topics",
    "mood",
    "report",
    "prediction",
    "teaching",
    "checking",
    "exchange",
    "shell",
)
