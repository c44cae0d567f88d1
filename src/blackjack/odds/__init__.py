"""The exact value of every decision. See docs/odds.md.

`position`, `insurance`, `cells` and `chart_files` are light to import. The rest load NumPy and Numba.
"""
