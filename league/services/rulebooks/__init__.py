"""Rule books: named set-ups, which games offer and clubs save."""
