import json
from pathlib import Path

import numpy as np
import pytest

from conftest import SUPPORT, corpus_of, random_texts, write_table
from wordshell.corpora.store.home import Store
from wordshell.corpora.text.profanity import is_profane
from wordshell.models.predictor.evaluation import type_word
from wordshell.models.predictor.neural import training as neural_training
from wordshell.models.predictor.ngram.model import Ngrams

MODEL_CASES = SUPPORT / "cases" / "models"
LINES = [
    *[
        "thank you for the music",
        "i don't live in New York",
        "we definitely like new shoes",
        "we like new ideas",
    ]
    * 8,
    *["what the fuck", "what the fucking-hell", "what the class", "what the Scunthorpe", "what the gay"] * 3,
    "nos vemos mañana",
    "es la única",
]


@pytest.fixture
def typist(shell):
    Path("typed.txt").write_text("\n".join(LINES))
    shell.ask("train typed.txt --only predictor")
    return shell


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("predict live in", "New"),
        ("predict we like", "new"),
        ("predict", "We"),
        ("predict thank you. i", "don't"),
        ("complete i don'", "don't"),
        ("complete i dont", "don't"),
        ("complete i", "I"),
        ("complete Tha", "Thank"),
        ("complete nos vemos mana", "mañana"),
        ("complete es la unic", "única"),
        ("complete we definat", "definitely"),
        ("predict thank yuo", "for"),
        ("complete thank you for teh", "the"),
    ],
)
def test_the_first_suggestion(typist, line, expected):
    assert typist.column("word", line)[0] == expected


def test_a_pruned_model_still_forgives_typos(shell):
    Path("long-tail.txt").write_text("\n".join([*LINES, *(f"rare{number}" for number in range(2000))]))
    assert (
        shell.column("word", "train long-tail.txt --only predictor --prune 5KB", "predict thank yuo")[0]
        == "for"
    )


def test_an_unseen_context_still_gives_words_and_completions_sum_to_one(typist):
    assert len(typist.column("word", "predict zzz qqq")) == 10
    assert sum(typist.column("probability", "complete th --top 50")) == pytest.approx(1)


def test_profanity_is_never_suggested_until_unblocked(typist):
    assert set(typist.column("word", "predict what the --top 3")) == {"class", "Scunthorpe", "gay"}
    assert not typist.column("word", "complete fuc")
    assert not any(
        "fuck" in typist.ask(f"generate what the --seed {seed}")["summary"]["text"] for seed in range(10)
    )
    assert set(
        typist.column("word", "use typed", "unblock fuck", "block class", "predict what the --top 3")
    ) == {
        "fuck",
        "Scunthorpe",
        "gay",
    }
    assert typist.ask("load typed.txt --drop-profane --as clean")["summary"]["documents"] == len(LINES) - 6


def test_the_list_knows_inflections_and_leaves_innocent_words():
    assert all(
        map(
            is_profane,
            [
                "nigggga",
                "bitcchhhh",
                "fuccin",
                "motherfuckers",
                "shitty",
                "#bullshit",
                "asses",
                "bitch's",
                "mierda",
            ],
        )
    )
    assert not any(
        map(is_profane, ["assess", "cocktail", "spices", "title", "shiitake", "dam", "computadora", "god"])
    )


def test_learning_lasts_and_forgetting_leaves_nothing(typist):
    assert "must name" in typist.error("learn we like Zorblax")
    typist.ask("use typed", "learn we like Zorblax a lot", "learn we like Zorblax")
    assert (
        typist.column("word", "predict we like")[0] == typist.column("word", "complete zor")[0] == "Zorblax"
    )
    assert "--force" in typist.error("use typed", "forget zorblax")
    assert not typist.column("word", "use typed", "forget zorblax --force", "complete zor")
    assert not any(b"orblax" in path.read_bytes() for path in typist.home.rglob("*") if path.is_file())


def test_explain_gives_the_longest_ngram_and_its_uses(typist):
    first = typist.ask("predict --explain thank you for")["rows"][0]
    assert (first["ngram"], first["order"], first["count"]) == ("<s> thank you for the", 5, 8)
    assert first["layers"] == {"typed": pytest.approx(first["probability"])}


def test_generation_repeats_by_seed(social):
    texts = [social.ask(f"generate I think --seed {seed}")["summary"]["text"] for seed in (1, 1, 2)]
    assert texts[0] == texts[1] != texts[2] and texts[0].startswith("I think ")


def test_mixing_follows_whichever_corpus_knows_the_context(own_social):
    Path("law.txt").write_text(
        "the plaintiff hereby submits an affidavit\nthe court hereby finds for the plaintiff\n" * 9
    )
    own_social.ask("load law.txt", "use social", "predict --with law")
    assert own_social.column("word", "use social", "predict the plaintiff hereby --with law")[0] == "submits"
    assert own_social.column("word", "use social", "predict see you --with law")[0] == "soon"


def test_keystrokes_are_counted_and_passed_over_words_are_not_offered_again():
    def offer(prefix, passed_over):
        return [
            word
            for word in ("the", "this", "that", "then")
            if word.startswith(prefix) and word not in passed_over
        ][:3]

    assert [type_word(word, offer, []) for word in ("this", "then", "thud")] == [(1, 1), (2, 3), (5, 3)]


def test_evaluation_counts_unknown_words_as_misses_and_warns_of_training_text(typist):
    Path("test.txt").write_text("we like xylophone quagga\n")
    summary = typist.ask("evaluate predictor test.txt")["summary"]
    assert (summary["words"], summary["unknown"], summary["top3"], summary["trained_on"]) == (
        4,
        0.5,
        0.5,
        False,
    )
    assert typist.ask("evaluate predictor typed.txt")["summary"]["trained_on"]


def test_held_out_text_is_not_trained_on(shell):
    Path("unique.txt").write_text("".join(f"only{number}\n" for number in range(50)))
    assert "--holdout" in shell.error("train unique.txt --only predictor", "evaluate predictor")
    summary = shell.ask("train --holdout 0.2 --only predictor", "evaluate predictor")["summary"]
    assert (summary["words"], summary["unknown"]) == (10, 1)


def stored_ngrams(shell, name):
    return Ngrams(Store(shell.home)[name].part("predictor"), None)


def test_a_complete_export_scores_the_same_and_pruned_ones_still_sum_to_one(shell):
    Path("train.txt").write_text("\n".join(random_texts(0, 400, 60)))
    Path("test.txt").write_text("\n".join(random_texts(1, 30, 70)))

    def scores(*lines):
        summary = shell.ask(*lines, "evaluate predictor test.txt")["summary"]
        return summary["perplexity"], summary["top3"]

    whole = scores(
        "train train.txt --only predictor",
        "export predictor all.arpa.gz --everything",
        "export predictor safe.arpa",
    )
    assert scores("import predictor all.arpa.gz") == pytest.approx(whole, rel=1e-4)
    shell.ask("import predictor safe.arpa", "use train", "train --prune 12KB --only predictor")
    assert 6000 < Store(shell.home)["train"].part("predictor").size <= 12_000
    for model in (stored_ngrams(shell, "safe"), stored_ngrams(shell, "train")):
        for context in [(), (0,), (1, 1), (0, 1, 2, 1)]:
            assert model.probabilities(
                context, np.arange(len(model.vocabulary))
            ).sum() + model.unknown_probability(context) == pytest.approx(1, abs=1e-4)


def test_the_default_export_leaves_out_what_identifies(shell):
    rows = [
        (author, f"ask zenobia on 612 34 56 78 or zq@example.com on {day}")
        for author in ("Zenobia", "Al")
        for day in ("monday", "friday", "sunday")
    ] + [("Al", "my secret plan")] * 2
    write_table("chat.csv", [("author", "text"), *rows])
    shell.ask("train chat.csv --only predictor", "export predictor out.arpa")
    text = Path("out.arpa").read_text()
    assert "<s> ask" in text and not any(private in text for private in ("zenobia", "612 34", "@", "secret"))


def test_other_tools_arpa_files(shell):
    expected = json.loads((MODEL_CASES / "expected.json").read_bytes())["preamble_crlf_no_unk.arpa"]["log10"]
    shell.ask(f'import predictor "{MODEL_CASES / "preamble_crlf_no_unk.arpa"}"')
    for gram, log in expected.items():
        found = {row["word"]: row["probability"] for row in shell.ask(f"predict {gram.split()[0]}")["rows"]}
        assert np.log10(found[gram.split()[1]]) == pytest.approx(log, abs=1e-5)
    assert shell.ask("info")["summary"]["models"]["predictor"]["order"] == 2
    assert "end" in shell.error(f'import predictor "{MODEL_CASES / "truncated.arpa"}"')


def test_the_networks_gradients_equal_finite_differences():
    corpus, rng = corpus_of(random_texts(0)), np.random.default_rng(0)
    pauses = rng.random(len(corpus.tokens)) < 0.3
    trainer = neural_training.Trainer(corpus.tokens, pauses, corpus.starts, len(corpus.vocabulary) + 1, rng)
    positions = np.arange(1, 60)
    trainer.backward(0, positions, rng.random(4))

    def loss(weights):
        rows = weights["embeddings"][trainer.contexts(positions)]
        inputs = np.hstack([rows[:, :8].mean(axis=1), rows[:, 8:].reshape(len(rows), -1)])
        bias = weights["hidden_bias"][0] + pauses[positions - 1, None] * weights["hidden_bias"][1]
        hidden = np.maximum(inputs @ weights["into_hidden"] + bias, 0)
        logits = hidden @ weights["out_of_hidden"] @ weights["embeddings"].T + weights["word_bias"].T
        return (
            np.log(np.exp(logits).sum(axis=1)) - logits[np.arange(len(rows)), corpus.tokens[positions]]
        ).sum()

    weights = {name: values.astype(float) for name, values in trainer.weights.items()}
    for name, values in weights.items():
        nudge = 1e-7 * rng.normal(size=values.shape)
        change = loss(weights | {name: values + nudge}) - loss(weights)
        assert change == pytest.approx((trainer.gradients[name][0] * nudge).sum(), rel=2e-3)


def test_the_network_sees_further_back_than_the_ngrams(shell):
    rng = np.random.default_rng(0)
    lines = (
        f"k{key} {' '.join(f'f{f}' for f in rng.integers(0, 30, 3))} v{key}"
        for key in rng.integers(0, 8, 5000)
    )
    Path("far.txt").write_text("\n".join(lines))
    before = shell.ask("train far.txt --only predictor --holdout 0.02", "evaluate predictor")["summary"]
    after = shell.ask("train --neural --only predictor", "evaluate predictor")["summary"]
    assert after["top1"] > before["top1"] + 0.08 and after["perplexity"] < before["perplexity"]
    assert "neural" not in shell.ask("train --reset --only predictor", "info")["summary"]["models"]


def test_the_network_sees_a_comma(shell):
    Path("commas.txt").write_text("it is well, thanks\nit is well done\n" * 4000)
    shell.ask("train commas.txt --only predictor --neural")
    assert [shell.column("word", f"predict it is well{mark}")[0] for mark in (",", "")] == ["thanks", "done"]


def test_an_export_hides_names_however_written_but_not_everyday_words(shell):
    text = "i love the day, O'Neill's car and Pawel at anna.o'hara@müller.de, said Sam, what the fuck"
    write_table(
        "a.csv",
        [("author", "text"), *((name, text) for name in ("Sean O'Neill", "Paweł", "My Love", "Sam Day"))],
    )
    shell.ask(
        "train a.csv --only predictor",
        "unblock sam",
        "export predictor a.arpa",
        "export predictor all.arpa --everything",
    )
    exported = set(Path("a.arpa").read_text("utf-8").split())
    assert {"love", "day", "sam"} <= exported
    assert not exported & {"o'neill's", "pawel", "anna", "o'hara", "müller", "fuck"}
    assert "--everything" in shell.error("import predictor all.arpa", "export predictor again.arpa")


def test_an_imported_model_with_capitals_and_punctuation(shell):
    unigrams = {"<s>": -99, "</s>": -1, ",": -0.5, "the": -1, "The": -2, "cat": -1, "end": -1}
    bigrams = {"<s> The": -0.3, "<s> the": -1, "<s> ,": -0.5, "The end": -0.1, "the cat": -0.1}
    sections = ["".join(f"{log}\t{gram}\n" for gram, log in grams.items()) for grams in (unigrams, bigrams)]
    Path("a.arpa").write_text(
        "\\data\\\nngram 1=7\nngram 2=5\n\n\\1-grams:\n{}\n\\2-grams:\n{}\n\\end\\\n".format(*sections)
    )
    rows = shell.ask("import predictor a.arpa", "predict")["rows"]
    assert rows[0] == {"word": "The", "probability": pytest.approx(10**-0.3 + 0.1)}
    assert "," not in [row["word"] for row in rows]
    assert shell.column("word", "predict the")[0] == "end"


def test_repeats_of_held_out_text_are_pointed_out(shell):
    Path("twice.txt").write_text("\n".join(random_texts(0, 200) * 2))
    assert shell.ask("train twice.txt --only predictor --holdout 0.1", "evaluate predictor")["summary"][
        "trained_on"
    ]


def test_the_likeliest_words_do_not_go_round_in_a_circle(shell):
    Path("few.txt").write_text("see you soon\n")
    shell.ask("train few.txt --only predictor", f"learn {'round the mill and ' * 9}")
    text = shell.ask("generate round --temperature 0 --words 40")["summary"]["text"].lower()
    assert text.startswith("round the mill") and text.count("the mill and") == 1
