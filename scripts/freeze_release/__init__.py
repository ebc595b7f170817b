"""Keeps this version's public surface and a sample of its data, for later versions to honour.

Run it once for each release: python -m scripts.freeze_release
"""
