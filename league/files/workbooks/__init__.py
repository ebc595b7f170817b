"""A workbook's sheets as rows of cells: xlsx, ods and xls.

Calamine lays a sheet out in memory as one rectangle, and a failed allocation ends the process.
So each format cuts the workbook down to what is wanted and measures that, and calamine gets
nothing else. That is also why a large sheet that isn't read does no harm.
"""

from league.files.workbooks.gauge import UNSAVED
from league.files.workbooks.sheets import Sheet, is_workbook, read_sheets

__all__ = ["UNSAVED", "Sheet", "is_workbook", "read_sheets"]
