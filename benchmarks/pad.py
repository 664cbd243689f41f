"""The typing pad in a pseudo-terminal, beside the same predictor with no clock.

A typist presses keys at an even pace, five to a word, and takes a word as soon as the screen lists it in the
right case. Nothing is learned. Afterwards a long text is pasted, with learning on, and more keys are timed.
"""

import re
import select
import sys
import time
from pathlib import Path

import numpy as np
import psutil

import harness
from wordshell.corpora.text.tokenizer import fold, scan
from wordshell.models.predictor.evaluation import SHOWN
from wordshell.models.predictor.suggestions.cursor import completed, followed_by

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("tests", "tests/support")]
from terminals import Terminal

ACCEPT_KEYS = ("\t", "\x1bOQ", "\x1bOR")
UNDO, CTRL_T = "\x1f", "\x14"
FRAME_END = b"\x1b[?25h"  # prompt_toolkit shows the cursor again when it has drawn
PLAIN_LINE = re.compile(r"[A-Za-z]+(?:'[a-z]+)?(?:[,.!?]? [A-Za-z]+(?:'[a-z]+)?){3,}[.!?]")
OPENING_SECONDS, PATIENCE_SECONDS = 4, 1
PASTED, KEYS_AFTER_PASTE = 100_000, 100


def sample_text(lines, characters):
    """Lines of plain words and punctuation, evenly spread."""
    lines = [line for line in lines if PLAIN_LINE.fullmatch(line)]
    step = max(round(sum(len(line) + 1 for line in lines) / characters), 1)
    return " ".join(lines[::step])


def type_text(text, typist):
    """The number of keys. `typist.press(key, text)` says whether the key gave that text."""
    keys, before = 0, ""
    for word, start, end in [*scan(text), ("end", len(text), len(text))]:
        while word and len(before) < end:
            listed = typist.listed(before) if len(before) >= start else []
            if text[start:end] in listed:
                steps = [(ACCEPT_KEYS[listed.index(text[start:end])], completed(before, text[start:end]))]
                if text[end] != " ":
                    steps.append((text[end], followed_by(steps[0][1], text[end])))
            else:
                steps = [(text[len(before)], text[: len(before) + 1])]
            for key, result in steps:
                keys += 1
                if not typist.press(key, result):
                    keys += 1
                    assert typist.press(UNDO, before), f"The pad has lost its place after: {before[-60:]}"
                    break
                before = result
    return keys


class OfflineTypist:
    """Waits for every answer. With `passes_over`, no word is listed twice while one word is typed."""

    def __init__(self, predictor, passes_over):
        self.predictor, self.passes_over = predictor, passes_over
        self.passed_over = set()
        self.seconds = []  # the predictor's part of each key
        self.next_words = {}  # the suggestions after each word's end

    def listed(self, before):
        starts_word = before[-1:] in ("", " ")
        if starts_word or not self.passes_over:
            self.passed_over.clear()
        self.predictor.prepare(before)
        found, seconds = harness.timed(self.predictor.complete, before, SHOWN, self.passed_over, wait=False)
        self.seconds.append(seconds)
        if starts_word:
            self.next_words[before] = found
        self.passed_over.update(fold(suggestion.word) for suggestion in found)
        return [suggestion.word for suggestion in found]

    def press(self, key, result):
        return True


class ScreenTypist:
    def __init__(self, terminal, interval, next_words):
        self.terminal, self.interval, self.next_words = terminal, interval, next_words
        self.echoes = []  # seconds from a key to the frame that shows it
        self.answers = []  # from a word's end to the full answer; infinite if the next key came first
        self.mistakes = self.peak_memory = 0

    def rows(self):
        screen = self.terminal.screen
        listing = (screen.buffer[y] for y in range(screen.lines - 2 - SHOWN, screen.lines - 2))
        rows = ("".join(row[x].data for x in range(screen.columns)).split() for row in listing)
        return [(row[1], float(row[2].removesuffix("%")) / 100) for row in rows if row]

    def listed(self, before):
        return [word for word, _ in self.rows()]

    def shows(self, suggestions):
        """Allowing for the rounding of the screen and of the model's arithmetic."""
        shown = [chance for _, chance in self.rows()]
        wanted = [suggestion.probability for suggestion in suggestions]
        return len(shown) == len(wanted) and np.allclose(shown, wanted, rtol=0.05, atol=0.001)

    def frames(self, seconds):
        """Watch for so long, then put each frame on the screen and yield when it had come."""
        started, child, frames, data = time.perf_counter(), self.terminal.child, [], b""
        while (left := started + seconds - time.perf_counter()) > 0 or data:
            if select.select([child], [], [], left if left > 0 else PATIENCE_SECONDS)[0]:
                data += child.read_nonblocking(1 << 16, 0)
                if FRAME_END not in data[-20:]:
                    continue
            if data:
                frames.append((time.perf_counter(), data))
            data = b""
        for moment, data in frames:
            self.terminal.stream.feed(data)
            yield moment

    def wait(self, seconds):
        list(self.frames(seconds))

    def press(self, key, result):
        row = self.terminal.typed
        pressed, echo, answer = time.perf_counter(), None, np.inf
        self.terminal.send(key)
        while echo is None and time.perf_counter() < pressed + PATIENCE_SECONDS:
            for moment in self.frames(self.interval):
                if echo is None and self.terminal.typed != row and result.endswith(self.terminal.typed):
                    echo = moment - pressed
                if echo and result in self.next_words and self.shows(self.next_words[result]):
                    answer = min(answer, moment - pressed)
        if echo is None:
            self.mistakes += 1
            return False
        self.echoes.append(echo)
        if result in self.next_words:
            self.answers.append(answer)
        self.peak_memory = max(self.peak_memory, psutil.Process(self.terminal.child.pid).memory_info().rss)
        return True


def milliseconds(name, seconds):
    harness.row(name, len(seconds), *(1000 * np.percentile(seconds, [50, 90, 99], method="higher")))


def main():
    parser = harness.parser(__doc__)
    parser.add_argument("corpus")
    parser.add_argument("tests", nargs="+", type=Path)
    parser.add_argument("--pretrained", action="store_true", help="use the language model; it is downloaded")
    parser.add_argument("--characters", type=int, default=1200, help="about how much to type")
    parser.add_argument("--words-a-minute", type=float, default=80)
    arguments = parser.parse_args()
    lines = [line.strip() for path in arguments.tests for line in path.read_text("utf-8").splitlines()]
    text = sample_text(lines, arguments.characters)
    library = harness.library()
    dataset = library.load(arguments.corpus)
    dataset.train(only=["predictor"], pretrained=arguments.pretrained)

    offline = OfflineTypist(dataset.predictor(everyday=True), passes_over=True)
    keys = {
        "Offline": type_text(text, offline),
        "Offline, words listed again": type_text(text, OfflineTypist(offline.predictor, passes_over=False)),
    }
    interval = 60 / (5 * arguments.words_a_minute)
    with Terminal(library.store.home, "--corpus", dataset.name, "--type") as terminal:
        terminal.until("learning what you type")
        terminal.send(CTRL_T)
        typist = ScreenTypist(terminal, interval, offline.next_words)
        typist.wait(OPENING_SECONDS)
        keys[f"The pad, a key every {1000 * interval:.0f} ms"] = type_text(text, typist)

        pasted = " ".join(lines)[:PASTED]
        terminal.send(f"{CTRL_T}\x1b[200~{pasted}\n\x1b[201~")
        after_paste = ScreenTypist(terminal, interval, {})
        after_paste.wait(OPENING_SECONDS)
        for length in range(1, min(KEYS_AFTER_PASTE, len(text)) + 1):
            assert after_paste.press(text[length - 1], text[:length])

    harness.header(f"{len(text):,} characters", "Keys", "Keystrokes saved", "Of the offline saving")
    for name, count in keys.items():
        saved = len(text) - count
        harness.row(name, count, f"{saved / len(text):.1%}", f"{saved / (len(text) - keys['Offline']):.1%}")
    harness.header("Milliseconds", "Times", "Median", "90th percentile", "99th percentile")
    milliseconds("The predictor's part of a key, offline", offline.seconds)
    milliseconds("Key to screen, with suggestions", typist.echoes)
    milliseconds(f"The same after pasting {len(pasted) // 1000} KB", after_paste.echoes)
    milliseconds("Word's end to the full answer on screen", typist.answers)
    print(f"\nFull answers that missed the next key: {np.isinf(typist.answers).sum()}")
    print(f"Wrong words accepted, and undone: {typist.mistakes}")
    print(f"Peak resident memory: {max(typist.peak_memory, after_paste.peak_memory) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
