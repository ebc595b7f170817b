"""A team league: its divisions, its fixture list, its next season and its cups."""
