"""Games as plugins. Nothing here knows of Django, a database or a clock."""
