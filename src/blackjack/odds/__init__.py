"""The exact value of every decision. See docs/odds.md.

`position`, `describing`, `insurance`, `stored_edges` and all of `chart` but `building` are light to import.
The rest load Numba.
"""
