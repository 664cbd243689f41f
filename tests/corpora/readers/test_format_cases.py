import json
import shutil
import zipfile

import pytest

from conftest import SUPPORT

CASES = SUPPORT / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())
READABLE = [name for name in EXPECTED if "documents" in EXPECTED[name]]


@pytest.mark.parametrize("name", READABLE)
def test_each_case_gives_its_expected_values(shell, name):
    expected = EXPECTED[name]
    words = [*expected["contains"], *expected["absent"]]
    loaded, *shown = shell.replies(
        f'load "{CASES / name}" --timezone UTC', *(f"show {word}" for word in words)
    )
    keys = ("documents", "first_date", "last_date", "authors")
    assert {key: loaded["summary"][key] for key in keys} == {key: expected[key] for key in keys}
    assert [word for word, reply in zip(words, shown, strict=True) if reply["rows"]] == expected["contains"]
    assert not loaded["summary"]["warnings"]


def test_ambiguous_dates_name_both_options(shell):
    load = f'load "{CASES / "wa_ambiguous_dates.txt"}"'
    assert "--day-first or --month-first" in shell.error(load)
    assert shell.ask(f"{load} --day-first --as day")["summary"]["first_date"] == "2021-04-03"
    assert shell.ask(f"{load} --month-first --as month")["summary"]["first_date"] == "2021-03-04"


def test_services_merge_from_a_zip_of_files_and_zips(shell):
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name in READABLE:
            archive.write(CASES / name, f"exports/{name}")
        archive.writestr("exports/photo.jpg", b"\xff\xd8\xff\xe0")
        archive.writestr("exports/broken.zip", b"PK\x03\x04 and no more")
        archive.writestr("../../escape.txt", "outside")
    summary = shell.ask("load all.zip")["summary"]
    assert summary["documents"] == sum(EXPECTED[name]["documents"] for name in READABLE) + 1
    assert ["broken.zip" in warning for warning in summary["warnings"]] == [True]
    assert not list(shell.home.parent.parent.rglob("escape.txt"))


def test_an_unpacked_export_beside_its_zip_counts_once(shell):
    shutil.copy(CASES / "messenger_multipart.zip", "export.zip")
    shutil.unpack_archive("export.zip", "export")
    assert shell.ask("load export export.zip")["summary"]["documents"] == 4
