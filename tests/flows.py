"""Runs a flow with no console."""

from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.drills.pupil import Pupil
from blackjack.flows.steps import Question, Work
from blackjack.rulebook import load_rules
from blackjack.training.progress import Progress


def pupil(rules=None, questions=30, one_key=False):
    return Pupil(Progress("Ann"), ConsoleStyle(one_key), rules or load_rules(), questions, seed=1)


def run(flow, answer):
    """Plays a flow. `answer` gets the question and the steps so far. Gives the steps."""
    steps, reply = [], None
    while True:
        assert len(steps) < 100_000, f"it goes round in circles: {steps[-2:]}"
        try:
            steps.append(step := flow.send(reply))
        except StopIteration:
            return steps
        reply = (
            step.task()
            if isinstance(step, Work)
            else answer(step, steps)
            if isinstance(step, Question)
            else None
        )


def last(steps, kind):
    return next(step for step in reversed(steps) if isinstance(step, kind))
