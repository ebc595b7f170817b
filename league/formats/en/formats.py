"""British dates and a 24-hour clock, to go with the wording. Django's English is American."""

DATE_FORMAT = "j F Y"
TIME_FORMAT = "H:i"
DATETIME_FORMAT = "j F Y, H:i"
MONTH_DAY_FORMAT = "j F"
SHORT_DATE_FORMAT = "d/m/Y"
SHORT_DATETIME_FORMAT = "d/m/Y H:i"
FIRST_DAY_OF_WEEK = 1

# Our own. Use them by name: `date:"BRIEF_DATE"`.
BRIEF_DAY = "j M"
BRIEF_DAY_TIME = "j M H:i"
BRIEF_DATE = "j M Y"
BRIEF_DATE_TIME = "j M Y, H:i"
WEEKDAY_DAY = "D j M"
WEEKDAY_DATE = "D j M Y"
WEEKDAY_TIME = "D j M, H:i"
LONG_DATE = "l j F Y"
LONG_DATE_TIME = "l j F Y, H:i"

# Forms show a value in the first of these, and a browser's date picker reads only ISO.
DATE_INPUT_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%d %B %Y"]
DATETIME_INPUT_FORMATS = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M", "%d/%m/%Y %H:%M"]
