"""Clean-up deletes only what is ours and needless, and damage costs no more than it took."""

import json
import random
import shutil
from pathlib import Path

import numpy as np
import psutil
import pytest

from conftest import SUPPORT, Shell, random_texts, write_table
from terminals import Terminal
from wordshell.corpora.store import bundles
from wordshell.corpora.store import folder as corpus_folder
from wordshell.corpora.store.folder import name_from
from wordshell.corpora.store.home import Store

MODEL_CASES = SUPPORT / "cases" / "models"
RELEASED_STORE = SUPPORT / "stores" / "1"
THEIRS = {
    "corpora/interviews/one.txt": "an interview",
    "corpora/interviews/text-0123456789ab/text.npy": "named like a bundle",
    "corpora/papers/corpus.json": '{"title": "my papers", "format": 1}',
    "corpora/papers/drafts/a.txt": "a draft",
    "corpora/social/notes.json": '{"mine": true}',
    "errors.log": "my own log\n",
    "history.jsonl": '{"my": "history"}\n',
    "recent": "some\nwords",
}


def plant_their_files(home, files=THEIRS):
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(content)


def their_files(home, files=THEIRS):
    return {name: (home / name).read_text() for name in files}


def test_a_home_with_the_users_own_files(shell):
    plant_their_files(shell.home)
    Path("a.txt").write_text("one two three\n")
    with Terminal(shell.home) as terminal:
        terminal.enter("load a.txt --as interviews", "not wordshell's")
        terminal.enter("remove papers --force", "no corpus 'papers'")
        terminal.enter("load a.txt", "3 words")
        plant_their_files(shell.home, inside := {"corpora/a/my notes/todo.txt": "keep me"})
        terminal.enter("remove a --force", "Removed a")
    assert their_files(shell.home, THEIRS | inside) == THEIRS | inside
    assert [path.name for path in (shell.home / "corpora/a").iterdir()] == ["my notes"]
    assert Store(shell.home).names() == []


def kept_files(home):
    """The content of the text and the imported models, by path."""
    folders = [*home.glob("corpora/chat/text-*"), *home.glob("corpora/theirs/*-*")]
    return {path: path.read_bytes() for folder in folders for path in folder.iterdir()}


def flip_a_bit(path, rng):
    data = bytearray(path.read_bytes() or b" ")
    data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    path.write_bytes(data)


def cut_short(path, rng):
    path.write_bytes(path.read_bytes()[: rng.randrange(path.stat().st_size or 1)])


def delete(path, rng):
    path.unlink()


@pytest.mark.parametrize("is_sealed", [False, True], ids=["as released", "as kept now"])
def test_damage_to_any_file_takes_nothing_more(tmp_path, is_sealed):
    sound, rng = tmp_path / "sound", random.Random(0)
    shutil.copytree(RELEASED_STORE, sound)
    notes = Store(sound)["chat"].notes()
    if is_sealed:
        Store(sound).tidy()
    names = sorted(path.relative_to(sound) for path in sound.glob("corpora/**/*") if path.is_file())
    theirs = {name: content for name, content in THEIRS.items() if name != "errors.log"}
    plant_their_files(sound, theirs)
    shell = Shell(tmp_path / "home")
    for name in names:
        is_small_file = len(name.parts) == 3
        for damage in (
            [flip_a_bit, cut_short, delete]
            if is_small_file
            else [rng.choice([flip_a_bit, cut_short, delete])]
        ):
            shutil.rmtree(shell.home, ignore_errors=True)
            shutil.copytree(sound, shell.home)
            damage(shell.home / name, rng)
            left = kept_files(shell.home)
            # Every build starts with the clean-up.
            replies = shell.replies(
                "use chat",
                "train --only predictor",
                "show crème",
                "use theirs",
                "predict otters",
                "similar café",
            )
            assert kept_files(shell.home) == left, (name, damage)
            assert their_files(shell.home, theirs) == theirs
            if is_small_file or name.parts[2].startswith(("index", "topics")):
                assert [reply.get("error") for reply in replies] == [None] * 6, (name, damage)
                assert len(replies[2]["rows"]) == 6
            if is_sealed or name.name != "notes.json":
                assert Store(shell.home)["chat"].notes() == notes, (name, damage)
            if is_sealed:
                assert Store(shell.home)["chat"].pointer().settings["topics"] == 2


@pytest.fixture
def taught(shell):
    for seed, name in enumerate(("kept", "other")):
        Path(f"{name}.txt").write_text("\n".join(f"{name} {text}" for text in random_texts(seed)))
    shell.ask("train kept.txt --only predictor", "learn zorblax again", "block w1")
    return shell


@pytest.mark.parametrize("has_spare", [True, False])
def test_an_older_pointer_is_reported_and_repaired(taught, has_spare):
    pointer = taught.home / "corpora/kept/corpus.json"
    older = pointer.read_bytes()
    taught.ask("use kept", "add other.txt")
    pointer.write_bytes(older)
    if not has_spare:
        pointer.with_suffix(".spare.json").unlink()
    status, out, err = taught.main("-c", "info")
    assert status == 0 and "120 documents" in out and "repaired" in err
    assert "repaired" not in taught.main("-c", "info")[2]


def test_a_damaged_key_in_the_notes_is_noticed(taught):
    path = taught.home / "corpora/kept/notes.json"
    path.write_text(path.read_text().replace('"blocked"', '"blockud"'))
    status, out, err = taught.main("-c", "predict w0")
    assert status == 0 and "w2" in out and "w1 " not in out and "repaired" in err
    path.with_suffix(".spare.json").unlink()
    path.write_text(json.dumps({"blockud": ["w1"]}))
    assert "block list" in taught.error("predict w0") and "block list" in taught.error(
        "export predictor a.arpa"
    )


def test_loading_again_mends_damaged_text_and_keeps_the_notes(taught):
    [text] = taught.home.glob("corpora/kept/text-*/text.npy")
    text.write_bytes(text.read_bytes().replace(b"w1", b"w2"))
    assert "--force" in taught.error("show w1")
    assert taught.column("word", "train kept.txt --only predictor --force", "complete zor") == ["zorblax"]
    assert not text.exists()


def test_a_changed_byte_order_is_damage(taught):
    [times] = taught.home.glob("corpora/kept/text-*/text_offsets.npy")
    times.write_bytes(times.read_bytes().replace(b"'<i8'", b"'>i8'"))
    assert "damaged" in taught.error("show w1")


def test_notes_go_with_their_text(taught):
    Path("newer.txt").write_text(Path("kept.txt").read_text() + "\none more line")
    assert taught.column("word", "load newer.txt --as kept --force", "complete zor") == ["zorblax"]
    assert not taught.column("word", "load other.txt --as kept --force", "complete zor")
    assert not any(b"zorblax" in path.read_bytes() for path in taught.home.rglob("*") if path.is_file())


def test_notes_arrive_with_their_text_though_the_process_dies(taught, monkeypatch):
    monkeypatch.setattr(corpus_folder.StoredCorpus, "_tidy", lambda self: None)
    assert not taught.column("word", "load other.txt --as kept --force", "complete zor")


def test_one_imported_model_replaces_only_its_own_kind(shell):
    vectors = f'import vectors "{MODEL_CASES / "trailing_space.vec"}" --as theirs --force'
    shell.ask(f'import predictor "{MODEL_CASES / "preamble_crlf_no_unk.arpa"}" --as theirs', vectors, vectors)
    assert set(shell.ask("info")["summary"]["models"]) == {"vectors", "predictor"}
    assert len(list(shell.home.glob("corpora/theirs/*-*"))) == 2


@pytest.mark.parametrize("line", ["block w2", "unblock w1"])
def test_a_script_must_name_the_corpus_whose_block_list_it_changes(taught, line):
    assert "must name" in taught.error(line)


def test_nothing_that_a_left_out_person_wrote_remains(shell):
    rng = np.random.default_rng(0)
    said = {"Ines": "biopsy oncologist scan results", "Lu": "ferry harbour picnic blanket"}
    rows = [
        (who, " and the ".join(rng.choice(words.split(), 8)))
        for who, words in said.items()
        for _ in range(40)
    ]
    write_table("a.csv", [("author", "text"), *rows])
    shell.ask("train a.csv --only topics --topics 2")
    for row in shell.ask("topics")["rows"]:
        shell.ask(
            f"topic {row['topic']} --name {'outings' if 'ferry' in row['top_words'][:4] else 'illness'}"
        )
    shell.ask("use a", "train --as clean --in author!=Ines --only predictor", "remove a --force")
    left = b"".join(path.read_bytes() for path in shell.home.rglob("*") if path.is_file())
    assert b"outings" in left and not any(
        word.encode() in left for word in ["illness", *said["Ines"].split()]
    )


def test_hundreds_of_corpora_need_few_open_files(taught, monkeypatch):
    for number in range(200):
        shutil.copytree(taught.home / "corpora/kept", taught.home / f"corpora/c{number}")
    monkeypatch.setattr(bundles, "ALWAYS_CHECKED_BYTES", 0)  # so that every array is mapped
    opened, before = Store(taught.home), psutil.Process().num_fds()
    texts = [opened[name].parts("text", "index", "predictor")[0].arrays["text"] for name in opened.names()]
    assert len(texts) == 201 and bytes(texts[-1][:4]) == b"kept"
    assert psutil.Process().num_fds() <= before


def test_removal_first_lets_go_of_mapped_files(taught, monkeypatch):
    mapped = []

    def delete_bundle(folder):
        mapped.extend(found.path for found in psutil.Process().memory_maps() if str(folder) in found.path)
        return bundles.delete_bundle(folder)

    monkeypatch.setattr(bundles, "ALWAYS_CHECKED_BYTES", 0)
    monkeypatch.setattr(corpus_folder, "delete_bundle", delete_bundle)
    taught.ask("use kept", "predict w0", "show w1", "remove kept --force")
    assert not mapped and not (taught.home / "corpora/kept").exists()


@pytest.mark.parametrize("name", ["con", "NUL", "com1", "aux.old"])
def test_windows_device_names_are_refused(taught, name):
    assert "cannot name" in taught.error(f"load other.txt --as {name}")
    Path("con.txt").write_text("some words\n")
    assert taught.ask("load con.txt")["corpus"] == "con-text"


def test_a_file_name_with_decomposed_accents_names_the_same_corpus():
    assert name_from("Mu\u0308ller") == "müller"
