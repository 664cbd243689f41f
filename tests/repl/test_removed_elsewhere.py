"""A shell whose corpus another shell removes."""

import pytest

from conftest import write_table
from wordshell.models import UserError
from wordshell.repl.language.dispatch import run_line
from wordshell.repl.session import Quit, Session


@pytest.fixture
def bereft(shell):
    for name in ("kept", "gone"):
        write_table(f"{name}.csv", [("text",), (f"this is the corpus that is {name}",)])
    shell.ask("load kept.csv", "load gone.csv")
    session = Session(shell.home)
    run_line(session, "use gone")
    shell.ask("remove gone --force")
    return session


def test_commands_without_a_corpus_run_and_the_next_with_one_is_refused_once(bereft):
    for line in ("help", "corpora", "jobs"):
        run_line(bereft, line)
    with pytest.raises(Quit):
        run_line(bereft, "quit")
    with pytest.raises(UserError, match="Another shell has removed gone"):
        run_line(bereft, "info")
    run_line(bereft, "info")


@pytest.mark.parametrize("line", ["use kept", "load kept.csv"])
def test_choosing_another_corpus_needs_no_warning(bereft, line):
    run_line(bereft, line)
    run_line(bereft, "info")
    assert bereft.workspace.name == "kept"
