"""What a league's pages show: tables, fixtures, averages and late cards."""
