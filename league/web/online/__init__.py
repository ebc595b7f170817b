"""Playing online: the way to the table, the boards, the organiser's controls and replays."""
