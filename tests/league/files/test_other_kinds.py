import io
import zipfile

import pytest

from league.files import UnreadableFile, read_players, read_results
from tests.league.files.helpers import sample


def zipped(*names):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "Ada")
    return content.getvalue()


KINDS = {
    "chess tournament report": sample("lists/chess-report.trf"),
    "PDF": b"%PDF-1.7\nAda",
    "Word": zipped("[Content_Types].xml", "word/document.xml"),
    "word processor": b"{\\rtf1 Ada}",
    "with a password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "an image": b"\xff\xd8\xff\xe0\0\x10JFIF",
    "web page": "<!DOCTYPE html><p>Ada".encode("utf-16"),
    "JSON": '[\n {"name": "Ada"}]',
    "BG Stats": sample("bg-stats.json"),
    "a backup": zipped("manifest.json", "league_player.jsonl"),
    "archive": zipped("members.csv"),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("read", [read_players, read_results])
def test_a_file_of_another_kind_is_named_for_what_it_is(read, kind):
    with pytest.raises(UnreadableFile, match=f"This is .*{kind}"):
        read(KINDS[kind])
