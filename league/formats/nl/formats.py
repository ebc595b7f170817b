"""Dutch dates. Everything else, such as the decimal comma, is Django's own Dutch."""

DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j F Y, H:i"

# Our own. "M" would give the month a capital, which Dutch doesn't.
BRIEF_DAY = "j b"
BRIEF_DAY_TIME = "j b H:i"
BRIEF_DATE = "j b Y"
BRIEF_DATE_TIME = "j b Y, H:i"
WEEKDAY_DAY = "D j b"
WEEKDAY_DATE = "D j b Y"
WEEKDAY_TIME = "D j b, H:i"
LONG_DATE = "l j F Y"
LONG_DATE_TIME = "l j F Y, H:i"

# Forms show a value in the first of these, and a browser's date picker reads only ISO.
DATE_INPUT_FORMATS = ["%Y-%m-%d", "%d-%m-%Y", "%d/%m/%Y"]
DATETIME_INPUT_FORMATS = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M", "%d-%m-%Y %H:%M"]
