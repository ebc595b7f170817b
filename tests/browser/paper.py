"""Printing a page, and reading the paper back."""

import re
import subprocess

from tests.support.machine import program

MARGIN = 12 * 72 / 25.4 - 3  # in points, less what a letter's box may overhang
WORD = re.compile(r'xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">(.*?)</word>')


def printed(page, url, paper, folder):
    """Each sheet's text. Fails if a word strays into the margin."""
    page.goto(url)
    page.pdf(path=folder / "out.pdf", format=paper)
    command = [program("pdftotext"), "-bbox", "out.pdf", "-"]
    found = subprocess.run(command, cwd=folder, capture_output=True, check=True, encoding="utf-8")
    sheets = []
    for sheet in found.stdout.split("<page ")[1:]:
        width, height = map(float, re.match(r'width="(\S+)" height="(\S+)"', sheet).groups())
        words = WORD.findall(sheet)
        for *box, word in words:
            left, top, right, bottom = map(float, box)
            assert min(left, top, width - right, height - bottom) > MARGIN, word
        sheets.append(" ".join(word for *_box, word in words))
    return sheets


def links_on_paper(folder):
    """What a camera reads from the first sheet that was printed last."""
    draw = [program("pdftoppm"), "-r", "200", "-gray", "-singlefile", "out.pdf", "sheet"]
    subprocess.run(draw, cwd=folder, check=True)
    scan = [program("zbarimg"), "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", "sheet.pgm"]
    return subprocess.run(
        scan, cwd=folder, capture_output=True, check=True, text=True
    ).stdout.split()
