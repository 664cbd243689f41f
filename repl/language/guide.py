"""The commands by what a person wants to know. `help` lists this, and a question is matched against it."""

from typing import NamedTuple


class Use(NamedTuple):
    """One thing that a command is for."""

    line: str  # {words} and {selection} are filled from the question
    about: str  # at most 26 characters, so that two fit a line. Without it, `help` leaves this use out.
    cues: str = ""  # words of a question that it answers
    names: str = ""  # what other programs call it

    @property
    def command(self) -> str:
        return self.line.split()[0]


GUIDE = {
    "What was said?": (
        Use("read {selection}", "whole messages, in order", "conversation context", "view cat browse"),
        Use("find {words}", "messages about a subject", "say said mention talk", "search lookup seek query"),
        Use("show {words}", "each use of a word", "contain occurrence example", "grep concordance kwic"),
        Use("where {selection}", "keep to part of the text", "only restrict", "filter select"),
    ),
    "Who, and when?": (
        Use(
            "info {selection}", "size, dates and people", "many big size long message", "stats summary status"
        ),
        Use(
            "tally author {selection}",
            "who talks most, and when",
            "who talk write wrote post send sent active reply fastest people person message",
            "count authors users people",
        ),
        Use("tally weekday,hour {selection}", "", "when busiest busy active hour weekday day talk post"),
        Use("trend {words}", "a word's use over time", "when often popular time first mention", "plot graph"),
        Use("compare {selection}", "words that set sides apart", "differ difference versus vs", "diff"),
    ),
    "What is it about?": (
        Use(
            "topics {selection}", "the main subjects", "what about subject theme talk discuss main", "themes"
        ),
        Use("topic N", "one subject, in depth"),
        Use("stories {selection}", "what happened", "what happen event news", "events news"),
        Use("timeline {selection}", "subjects over time", "topic subject time change"),
        Use("tree", "how subjects are related", "cluster hierarchy", "dendrogram clusters"),
        Use("cloud {selection}", "the commonest words", "word most common frequent top used", "wordcloud"),
    ),
    "How do people feel?": (
        Use(
            "sentiment {selection}",
            "mood over time",
            "mood feel happy happier happiest sad sadder saddest positive negative emotion time worse",
            "mood happiness emotions",
        ),
        Use("sentiment --by author {selection}", "", "who happiest saddest positive negative grumpiest"),
        Use("read {selection} --sort mood", "", "angry angriest worst complaint complain message post"),
        Use("why {selection}", "the words behind a mood", "why happy sad happier sadder mood reason"),
        Use("score {words}", "the mood of one sentence"),
    ),
    "How is a word used?": (
        Use("similar {words}", "words used like it", "like mean related nearest", "synonyms neighbours"),
        Use("similarity {words}", "how alike some words are", "alike close distance", "cosine"),
        Use("competitors {words}", "names of the same kind", "rival compete alternative", "rivals"),
        Use("collocates {words}", "words found beside it", "near beside together", "collocations"),
        Use("map {words}", "words laid out in a plane"),
        Use("drift {words}", "how its meaning changed", "meaning change"),
        Use("ngrams 2", "the commonest phrases", "phrase most common frequent top", "bigrams phrases"),
    ),
    "How do I share it?": (
        Use("report report.html", "one page to send", "share html page summarise summarize pdf"),
        Use("export", "a model, for other tools"),
        Use("history", "your commands, as a script"),
        Use("source FILE", "run a script", "script"),
    ),
    "How do I bring my own text?": (
        Use("train FILE", "read files, build models", "file data own csv whatsapp", "build"),
        Use("load FILE", "only read files", "", "open upload"),
        Use("add FILE", "read more into this corpus", "", "append"),
        Use("import", "another tool's model"),
        Use("alias", "merge names, say who is me", "merge rename same name", "rename merge"),
        Use("ignore {words}", "leave words out of labels", "exclude hide stopword", "stopwords exclude"),
        Use("corpora", "list what is stored", "corpus dataset", "ls dir list datasets"),
        Use("use {words}", "change corpus", "switch corpus", "cd switch"),
        Use("remove {words}", "delete a corpus", "delete corpus", "rm delete"),
    ),
    "What comes next? (Or just type: Tab accepts the grey word.)": (
        Use("type", "a pad that suggests words", "", "pad"),
        Use("generate {words}", "continue a text"),
        Use("predict {words}", "the likeliest next words"),
        Use("complete {words}", "finish a word"),
        Use("learn {words}", "teach it a text", "", "teach"),
        Use("forget {words}", "undo that for a word", "", "unlearn"),
        Use("block {words}", "never suggest a word"),
        Use("unblock {words}", "allow it again"),
    ),
    "How is it going?": (
        Use("jobs", "work in the background", "progress running", "ps progress"),
        Use("wait", "wait for that work"),
        Use("cancel", "stop that work", "stop training job", "kill abort"),
        Use("sweep", "choose how many topics"),
        Use("evaluate", "test a model", "accuracy accurate", "benchmark"),
        Use("help", "explain a command", "command option instruction", "? man usage commands manual"),
        Use("quit", "leave", "exit", "exit q :q :wq logout"),
    ),
}
