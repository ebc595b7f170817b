"""Columns as a spreadsheet names them: index 0 is A, and 26 is AA."""


def letter(column: int) -> str:
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    return sum((int(each, 36) - 9) * 26**power for power, each in enumerate(reversed(letters))) - 1
