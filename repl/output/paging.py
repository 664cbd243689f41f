"""Long output, a screen at a time."""

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent


def page(text: str, height: int) -> None:
    keys = KeyBindings()
    for key in (" ", "enter"):
        keys.add(key, eager=True)(lambda event: event.app.exit(result=True))
    for key in ("q", "escape", "c-c", "c-d"):
        keys.add(key, eager=True)(lambda event: event.app.exit(result=False))

    @keys.add("<any>")
    def start_the_next_line(event: KeyPressEvent) -> None:
        if event.data.isalpha():
            event.app.exit(result=False)
            event.app.key_processor.feed(event.key_sequence[0], first=True)

    asking: PromptSession[bool] = PromptSession(key_bindings=keys, erase_when_done=True)
    lines, size = text.splitlines(), max(height - 2, 1)
    for start in range(0, len(lines), size):
        print("\n".join(lines[start : start + size]), flush=True)
        left = len(lines) - start - size
        if left > 0 and not asking.prompt([("reverse", f" {left:,} more lines: Space goes on, q stops ")]):
            return
