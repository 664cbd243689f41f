from wordshell.corpora.vocabulary import Vocabulary
from wordshell.models.predictor.ngram.arpa import import_arpa


def test_markers_in_capitals_are_not_words(tmp_path):
    path = tmp_path / "speech.arpa"
    rows = "-0.5\t<UNK>\n-99\t<S>\n-1\t</S>\n-0.8\tBOAT\n"
    path.write_text(f"\\data\\\nngram 1=4\n\n\\1-grams:\n{rows}\n\\end\\\n")
    assert list(Vocabulary(import_arpa(path).arrays).words) == ["", "boat"]
