"""Teams, their squads and venues, and the captain's page."""
