"""What a bot or the coach would do. See docs/ai.md."""

from blackjack.strategies.bots import Bot, ChartBot, CounterBot, DealerBot, PerfectBot
from blackjack.strategies.rival import RivalBot

__all__ = ["Bot", "ChartBot", "CounterBot", "DealerBot", "PerfectBot", "RivalBot"]
