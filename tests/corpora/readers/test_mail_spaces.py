from pathlib import Path


def test_spaces_at_the_ends_of_a_mails_lines_change_nothing(shell):
    head = "From ana@example.org Sat Mar 20 09:0{}:00 2021\nFrom: Ana <ana@example.org>\n"
    encoded = head.format(1) + "Content-Transfer-Encoding: base64\n\nVGhlIGZlcnJ5IGxlYXZlcw==\n\n"
    notice = head.format(2) + "\nAn HTML attachment was scrubbed...\nName: none\n"
    Path("a.mbox").write_text((encoded + notice).replace("\n", " \n").replace("\n \n", "\n\n"))
    assert shell.ask("load a.mbox")["summary"]["documents"] == 1
    assert shell.column("text", "use a", "show ferry") == ["The ferry leaves"]
