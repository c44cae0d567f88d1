"""The question, and the answer as it is being typed."""

from contextlib import suppress
from typing import Final

from rich.style import Style
from rich.text import Text

from blackjack.engine import Refused
from blackjack.engine.money import CHIP, MAX_MONEY, format_money, parse_money
from blackjack.flows.steps import Option, Question
from blackjack.tui.bars import Bar, Key
from blackjack.tui.drawing import palette

_MAX_TYPED: Final = 80
_STARTS_A_NUMBER: Final = "0123456789$.,-+"
_CAPS: Final = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_FIELD: Final = Style(color="#ffffff", bgcolor="#2c3b33", bold=True)
_SUGGESTED: Final = _FIELD + Style(color="#9cc9ad", bold=False)
_CHIP_BUTTON: Final = Style(color="#c9d6cd", underline=True)


def _key_of(option: Option) -> Key:
    label = option.label + f" ({option.also})" * bool(option.also)
    return Key(option.key, _CAPS.get(option.key, option.key.upper()), label)


class Prompt(Bar):
    question: Question | None = None
    typed = ""
    _is_suggested = False
    _status = ""
    _unit = CHIP

    def ask(self, question: Question | None, unit: int = CHIP, status: str = "") -> None:
        """`unit` is what the arrow keys add to an amount. `status` shows where there is no question."""
        self.question, self._unit, self._status, self.typed = question, unit, status, ""
        self._is_suggested = False
        self.refresh()

    def suggest(self, answer: str) -> None:
        self.typed, self._is_suggested = answer, True
        self.refresh()

    @property
    def has_own_answer(self) -> bool:
        return bool(self.typed) and not self._is_suggested

    def keys(self) -> list[Key]:
        if (question := self.question) is None:
            return []
        if self.typed:
            return [Key("enter", "Enter", "OK"), Key("escape", "Esc", "Clear")]
        keys = [_key_of(option) for option in question.options]
        keys += [Key("?", "?", "Hint")] * bool(question.advice)
        if (way_out := question.way_out) and way_out != question.default:
            keys = [*(key for key in keys if key.key != way_out.key), Key("escape", "Esc", way_out.label)]
        if (usual := question.default) and usual.key not in _CAPS:
            return [Key("enter", "Enter", usual.label), *(key for key in keys if key.key != usual.key)]
        return keys

    def edit(self, key: str, character: str | None) -> bool:
        """Gives whether the key was part of typing an answer. Such a key decides nothing."""
        entry = self.question and self.question.entry
        if not entry:
            return False
        if self._is_suggested and character:
            self.typed, self._is_suggested = "", False
            self.refresh()
        if key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "escape" and self.typed:
            self.typed = ""
        elif entry == "money" and key in ("up", "down"):
            self._add(self._unit if key == "up" else -self._unit)
        elif entry == "money" and key.startswith("chip "):
            self._add(int(key.removeprefix("chip ")))
        elif character and (self.typed or entry == "text" or character in _STARTS_A_NUMBER):
            self.typed = (self.typed + character)[:_MAX_TYPED]
        else:
            return False
        self.refresh()
        return True

    def _add(self, cents: int) -> None:
        assert self.question is not None
        amount, times, spots = self.typed.lower().partition("x")
        now = 0
        with suppress(Refused):
            now = parse_money(self.question.resolve(amount))
        self.typed = format_money(min(max(now + cents, self._unit), MAX_MONEY)) + times + spots

    def render(self) -> Text:
        self._buttons = []
        if (question := self.question) is None:
            return Text(self._status, palette.FAINT, no_wrap=True)
        field = self._field(question)
        line = Text(question.text, palette.STRONG, no_wrap=True)
        line.truncate(max(self.size.width - field.cell_len, 1), overflow="ellipsis")
        line.append(field)
        if question.entry == "money":
            self._add_chips(line)
        return line

    def _field(self, question: Question) -> Text:
        if not question.entry:
            return Text()
        suggested = question.default.word if question.default and question.default.word[:1].isdigit() else ""
        content = (self.typed, _FIELD) if self.typed else (suggested, _SUGGESTED)
        return Text.assemble(
            " ", (" ", _FIELD), content, ("_".ljust(6 - len(content[0])), _FIELD + palette.GOLD)
        )

    def _add_chips(self, line: Text) -> None:
        chips = [worth for worth, _ in reversed(palette.CHIPS) if 5 * worth * CHIP > self._unit]
        line.append(" ")
        for worth in chips[:4]:
            if line.cell_len + len(f" +{worth}") <= self.size.width:
                line.append(" ")
                self.add_button(line, f"chip {worth * CHIP}", (f"+{worth}", _CHIP_BUTTON))
        if line.cell_len + len(hint := "  or type, or ↑↓") <= self.size.width:
            line.append(hint, palette.FAINT + Style(bold=False))
