"""Finding the right command: help, the nearest command, suggested questions and completion."""

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from conftest import random_texts
from terminals import Terminal
from wordshell.repl.interactive.completion import ShellCompleter
from wordshell.repl.language.dispatch import COMMANDS, run_line
from wordshell.repl.language.guide import GUIDE
from wordshell.repl.language.nearest import asked_in, nearest_command
from wordshell.repl.session import Session
from wordshell.repl.suggested import suggest_questions


def test_help_has_a_few_words_on_every_command():
    described = {use.command: use.about for uses in GUIDE.values() for use in uses if use.about}
    assert set(COMMANDS) <= set(described) and max(map(len, described.values())) <= 26


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("mood", "sentiment"),
        ("exit", "quit"),
        ("how do I quit?", "quit"),
        ("simlar tiktok", "similar tiktok"),
        ("grep pizza", "show pizza"),
        ("what happened in 2013?", "stories 2013"),
        ("what do we talk about", "topics"),
        ("most common words", "cloud"),
        ("what is similar to pizza", "similar pizza"),
        ("who is the happiest", "sentiment --by author"),
        ("who talks most", "tally author"),
        ("search for lost luggage", "find lost luggage"),
    ],
)
def test_a_request_gets_the_nearest_command(line, meant):
    assert nearest_command(line) == meant


@pytest.mark.parametrize(
    "line",
    [
        *("see you", "what are you doing", "who is coming tonight", "are you happy?", "I feel sad"),
        *("open source is great", "build failed", "news flash", "what did he say", "people say so"),
        *("open the door", "what time is it", "happy birthday", "how was the party", "good news"),
    ],
)
def test_ordinary_typing_is_no_request(line):
    assert nearest_command(line) is None


def test_a_word_of_the_corpus_is_no_misspelling():
    assert nearest_command("sweet dreams", lambda word: word == "sweet") is None


def test_only_a_request_is_kept_from_being_learned():
    assert asked_in("more about topics") == "topics"
    assert asked_in("more tea please") is None and asked_in('"more about topics"') is None


@pytest.fixture
def session(own_social):
    session = Session(own_social.home)
    session.terminal.interactive = True
    return session


def test_the_suggested_questions_suit_the_corpus_and_run(session, own_social):
    lines = [line for line, _ in suggest_questions(session, "social")]
    assert len(lines) == 3 and any(line.startswith("topics 20") for line in lines)
    assert all(own_social.ask("use social", line)["rows"] for line in lines)


def offered(session, line):
    return [one.text for one in ShellCompleter(session).get_completions(Document(line), CompleteEvent())]


def test_completion_offers_what_the_corpus_has(session):
    columns = session.library.opened["social"].corpus().columns
    assert offered(session, "sentiment --by ") == list(columns)
    assert "year" in offered(session, "drift bike --by ") and "lang" not in offered(
        session, "drift bike --by "
    )
    assert offered(session, "info mood=ne") == ["mood=negative", "mood=neutral"]
    assert "topic=2" in offered(session, "info 2013,topic=")


def test_the_ids_on_screen_are_remembered(session, own_social):
    run_line(session, "stories --top 2")
    assert session.ids_on_screen == own_social.column("example", "use social", "stories --top 2") != []


def test_a_command_typed_in_place_of_an_answer_or_at_the_pager_runs(shell, tmp_path):
    (tmp_path / "few.txt").write_text("\n".join(random_texts(0)))
    shell.ask("load few.txt")
    with Terminal(shell.home) as terminal:
        terminal.enter("predict w0", "Build now?")
        terminal.send("jobs\r")
        terminal.until("No jobs")
        terminal.enter("help", "more lines")
        terminal.send("mood\r")
        terminal.until("Did you mean `sentiment`?")


@pytest.mark.parametrize("name", ["compare", "why", "topics"])
def test_two_selections_that_exclude_each_other_get_vs(social, name):
    assert social.error(f"{name} 2013 2017").endswith(": 2013 vs 2017.")
    assert social.error(f"{name} 2013 2017 lang=en").endswith(": 2013,lang=en vs 2017,lang=en.")
    assert " vs " not in social.error(f"{name} 2013 1950")


@pytest.mark.parametrize("line", ["stories", "info", "show bike", "read", "generate I", "ngrams"])
def test_help_offers_a_figure_only_where_one_is_saved(social, tmp_path, line):
    [reply] = social.replies(f'{line} --save "{tmp_path / "a.svg"}"')
    assert (".svg" in social.screen(f"help {line.split()[0]}")) == reply["ok"] == (line == "ngrams")


def test_info_quotes_names_that_hold_commas(shell, tmp_path):
    (tmp_path / "a.csv").write_text('text,author,chat\nsee you soon,"Holm, Bo","Ana, Bo"\nnot yet,Cy,Work\n')
    shown = shell.screen("load a.csv", "info")
    assert '"Ana, Bo"' in shown and '"Holm, Bo" 1' in shown and '"Work"' not in shown
