"""Seasons: their tables, the sums behind them, and what a draw remembers of them."""
