"""Time every command at the prompt, through a pipe, from a file and in the library; and every reader.

Each interface runs each line once, so a time includes whatever the command first imports or opens. With a
large file, only the pipe runs the lines that build, exchange or delete. A stored corpus is only asked.
The run fails if a command of the shell has no line here, or is refused by every corpus.
"""

import csv
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from interfaces import Case, File, Pipe, Prompt, Python, Refused

import harness
from wordshell.corpora.compute.work import Work
from wordshell.corpora.ingest.inputs import Files
from wordshell.corpora.ingest.load import load_text
from wordshell.corpora.ingest.options import LoadOptions
from wordshell.models import Library
from wordshell.models.registry import VECTORS
from wordshell.repl.language.dispatch import COMMANDS

INTERFACES = (Prompt, Pipe, File, Python)
LARGE_FILE_BYTES = 10**7
MESSAGES = 20_000  # for each reader
ADDED_MESSAGES, TEST_MESSAGES, TEST_PAIRS = 10, 50, 1000


def building(path):
    return [
        Case(f'load "{path}" --as {{name}}', lambda data: data.library.load(path, name=data.name)),
        Case("train", lambda data: data.train()),
    ]


def asking(a, b, folder):
    """`a` and `b` are words of the corpus. These lines leave it as it was."""
    some = f"word={a}"
    return [
        Case("use {name}", lambda data: data.library.use(data.name)),
        Case("corpora", lambda data: data.library.corpora()),
        Case("info", lambda data: data.info()),
        Case(f"where {some}", lambda data: data.where(some)),
        *map(Case, ("where off", "jobs", "wait", "cancel", "help", "history", f"source {folder}/short.wsh")),
        Case("read", lambda data: data.read(top=200)),
        Case(f"find {a} {b}", lambda data: data.find(f"{a} {b}")),
        Case("tally month", lambda data: data.tally("month")),
        Case("tally topic,mood", lambda data: data.tally("topic,mood")),
        Case(f"show {a}", lambda data: data.show(a)),
        Case("ngrams 3", lambda data: data.ngrams(3)),
        Case(f"ngrams 2 --in {some}", lambda data: data.ngrams(2, in_=some)),
        Case("cloud", lambda data: data.cloud()),
        Case(f"trend {a} {b}", lambda data: data.trend(a, b)),
        Case(f"trend {a} {b} --save {folder}/trend.png --force"),
        Case(f"collocates {a}", lambda data: data.collocates(a)),
        Case(f"compare {some}", lambda data: data.compare(some)),
        Case(f"competitors {a}", lambda data: data.competitors(a)),
        Case(f"similar {a}", lambda data: data.similar(a)),
        Case(f"similar {a} - {b}", lambda data: data.similar(f"{a} - {b}")),
        Case(f"similarity {a} {b}", lambda data: data.similarity(a, b)),
        Case(f"map {a}", lambda data: data.map(a)),
        Case(f"drift {a}", lambda data: data.drift(a)),
        Case("topics", lambda data: data.topics()),
        Case(f"topics {some}", lambda data: data.topics(some)),
        Case("topic 1", lambda data: data.topic(1)),
        Case("tree", lambda data: data.tree()),
        Case("timeline", lambda data: data.timeline()),
        Case("sentiment", lambda data: data.sentiment()),
        Case("stories", lambda data: data.stories()),
        Case(f"why {some}", lambda data: data.why(some)),
        Case(f"score {a}", lambda data: data.score(a)),
        Case(f"report {folder}/r.html --force", lambda data: data.report(folder / "r.html", force=True)),
        Case(f"predict {a}", lambda data: data.predict(a)),
        Case(f"complete {a}", lambda data: data.complete(a)),
        Case(f"generate {a}", lambda data: data.generate(a)),
        Case("type --no-learn", lambda data: data.predictor(everyday=True).suggest("", 3)),
        Case(f"learn {a}", lambda data: data.learn(a)),
        Case(f"forget {a} --force", lambda data: data.forget(a, force=True)),
        Case(f"block {b}", lambda data: data.block(b)),
        Case(f"unblock {b}", lambda data: data.unblock(b)),
        Case(f"alias {a} {b}", lambda data: data.alias(a, b)),
        Case("ngrams 2", lambda data: data.ngrams(2)),
        Case(f"alias {a} --remove", lambda data: data.alias(a, remove=True)),
        Case(f"ignore {b}", lambda data: data.ignore(b)),
        Case(f"ignore {b} --remove", lambda data: data.ignore(b, remove=True)),
        Case(f"evaluate vectors {folder}/pairs", lambda data: data.evaluate("vectors", folder / "pairs")),
        Case(f"evaluate predictor {folder}/test", lambda data: data.evaluate("predictor", folder / "test")),
    ]


def changing(folder):
    """The last line deletes the corpus."""
    files = {"vectors": folder / "vectors.bin", "predictor": folder / "predictor.arpa"}

    def export(kind):
        file = files[kind]
        return Case(f"export {kind} {file} --force", lambda data: data.export(kind, file, force=True))

    def import_(kind):
        return Case(
            f"import {kind} {files[kind]} --as {{name}}-{kind}",
            lambda data: data.library.import_(kind, files[kind], name=f"{data.name}-{kind}"),
        )

    return [
        Case("sweep 5..8", lambda data: data.sweep((5, 8))),
        Case(f"add {folder}/more.csv", lambda data: data.add(folder / "more.csv")),
        *map(export, files),
        *map(import_, files),
        Case("remove {name} --force", lambda data: data.library.remove(data.name, force=True)),
    ]


LEAVING = [Case("quit")]


def require_every_command(cases, complaint):
    if missing := COMMANDS.keys() - {case.command for case in cases}:
        sys.exit(f"{complaint}: {', '.join(sorted(missing))}")


def write_inputs(corpus, folder):
    """The files that the lines read. Returns two middling words of the corpus."""
    random = np.random.default_rng(0)
    ids = np.flatnonzero(~corpus.is_stop_word)[1:2000].tolist()
    words = [word for id in ids if (word := corpus.vocabulary.words[id]).isalpha()]
    pairs = (f"{a}\t{b}\t{random.random()}\n" for a, b in random.choice(words, (TEST_PAIRS, 2)))
    (folder / "pairs").write_text("".join(pairs), "utf-8")
    texts = sample_texts(corpus)
    (folder / "test").write_text("\n".join(texts), "utf-8")
    (folder / "short.wsh").write_text("jobs\n", "utf-8")
    with (folder / "more.csv").open("w", encoding="utf-8", newline="") as file:
        day = corpus.date_of(max(corpus.dated - 1, 0))
        rows = [(day, f"Once more: {text}") for text in texts[:ADDED_MESSAGES]]
        csv.writer(file).writerows([("date", "text"), *rows])
    return words[40], words[41]


def sample_texts(corpus):
    documents = np.random.default_rng(0).integers(len(corpus), size=TEST_MESSAGES)
    return [corpus.documents.texts[document][:100] for document in documents]


def milliseconds(function, *arguments, **keywords):
    return round(1000 * harness.timed(function, *arguments, **keywords)[1])


def time_cases(cases, interfaces, folder):
    """Prints a row for each case, and returns those that worked. One interface runs all before the next."""
    cells, refusals = {}, {}
    for interface in interfaces:
        for case in filter(interface.takes, cases):
            try:
                cells[case, type(interface)] = round(1000 * interface.run(case))
            except Refused as refusal:
                cells[case, type(interface)] = "refused"
                refusals[case] = f"{interface.title} refused `{case.line}`: {refusal}"
    for case in cases:
        line = case.line.replace(f"{folder}/", "").replace("{name}", "NAME")
        harness.row(f"`{line}`", *(cells.get((case, kind), "") for kind in INTERFACES))
    for refusal in refusals.values():
        print(refusal, file=sys.stderr)
    return [case for case in cases if case not in refusals]


def time_commands(source, home, folder, with_gensim):
    """`source` is a file, or the name of a corpus in `home`. Returns the cases that worked."""
    path = Path(source).resolve()
    is_file = path.is_file()
    is_small = is_file and path.stat().st_size < LARGE_FILE_BYTES
    name = f"timed-{path.stem}" if is_file else source
    harness.header(f"{path.name}, ms", *(kind.title for kind in INTERFACES))
    with ExitStack() as stack:
        interfaces = [
            stack.enter_context(closing(kind(home, f"{name}-{kind.title.lower()}" if is_small else name)))
            for kind in INTERFACES
        ]
        builders = [one for one in interfaces if is_small or isinstance(one, Pipe)]
        worked = time_cases(building(path), builders, folder) if is_file else []
        dataset = Library(home)[interfaces[0].name]
        corpus = dataset.opened.corpus()
        a, b = write_inputs(corpus, folder)
        worked += time_cases(asking(a, b, folder), interfaces, folder)
        notes = [f"{corpus.words:,} words.", time_keystrokes(dataset)]
        if with_gensim:
            notes.append(time_cold_query(home, dataset.name, a, folder))
        if is_file:
            worked += time_cases(changing(folder), builders, folder)
        worked += time_cases(LEAVING, interfaces, folder)
    print("", *notes, sep="\n")
    return worked


def time_keystrokes(dataset):
    predictor = dataset.predictor()
    keys = [
        harness.timed(predictor.suggest, text[:end], 3)[1] * 1000
        for text in sample_texts(dataset.opened.corpus())
        for end in range(len(text))
    ]
    return f"A keystroke: median {np.median(keys):.2f} ms, 99th percentile {np.percentile(keys, 99):.2f} ms"


def warm_up():
    """Compile the kernels into the user's cache before any clock starts."""
    sample = harness.library()["social"]
    sample.train()
    sample.sweep((5, 6))


def time_readers(folder):
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "corpora" / "readers"))
    from test_chat_round_trips import WRITERS

    start = datetime(2019, 1, 13)
    chat = [
        (start + timedelta(minutes=7 * n), f"Person {n % 5}", f"message {n} about the café")
        for n in range(MESSAGES)
    ]
    harness.header("Reader", "Microseconds a message")
    for name, write in WRITERS.items():
        content = write(chat[: (count := MESSAGES // 10 if name == "mail" else MESSAGES)])
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        harness.row(
            name,
            round(1e6 * harness.timed(load_text, Files([folder / name]), LoadOptions(), Work())[1] / count),
        )


def time_launch(folder):
    started = time.perf_counter()
    with closing(Prompt(folder / "first", NUMBA_CACHE_DIR=str(folder / "cache"))) as prompt:
        shown = time.perf_counter() - started
        prompt.enter("similar tiktok")
        answered = time.perf_counter() - started
    print(f"\nFirst launch: a prompt in {shown:.2f} s, an answer in {answered:.1f} s")


def time_cold_query(home, name, word, folder):
    from gensim.models import KeyedVectors

    ours = Library(home)[name].opened.model(VECTORS)
    theirs = KeyedVectors(ours.units.shape[1])
    theirs.add_vectors(list(ours.vocabulary.words), ours.units)
    theirs.save(str(folder / "vectors"), separately=["vectors"])
    program = "from gensim.models import KeyedVectors\n"
    program += f"KeyedVectors.load('{folder}/vectors', mmap='r').most_similar('{word}')"
    commands = (
        [harness.WORDSHELL, "--home", home, "--corpus", name, "-c", f"similar {word}"],
        [sys.executable, "-c", program],
    )
    own, peer = (
        np.median([milliseconds(subprocess.run, c, capture_output=True, check=True) for _ in range(5)])
        for c in commands
    )
    return f"A cold `similar {word}`: {own:.0f} ms, gensim {peer:.0f} ms, {own / peer:.0%}"


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("corpora", nargs="+", help="files, or names of trained corpora that --home has")
    parser.add_argument("--home", type=Path)
    parser.add_argument("--commands-only", action="store_true", help="no readers, first launch or gensim")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        cases = [*building("file"), *asking("a", "b", folder), *changing(folder), *LEAVING]
        require_every_command(cases, "No line times these commands")
        warm_up()
        home, worked = arguments.home or folder / "home", []
        for number, source in enumerate(arguments.corpora, 1):
            with_gensim = number == len(arguments.corpora) and not arguments.commands_only
            worked += time_commands(source, home, folder, with_gensim)
        if not arguments.commands_only:
            time_launch(folder)
            time_readers(folder)
    if not any(Path(source).is_file() for source in arguments.corpora):
        worked += [*building("file"), *changing(folder)]  # which a stored corpus is spared
    require_every_command(worked, "Every corpus refused these commands")


if __name__ == "__main__":
    main()
