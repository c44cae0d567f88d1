"""The chance of finishing first in a match. See docs/rival.md. Only `standings` is light to import."""
