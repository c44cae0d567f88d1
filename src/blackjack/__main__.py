import gc
import os
import sys


def main() -> None:
    try:
        # Start-up makes many objects that live for good; looking through them for garbage only slows it.
        gc.set_threshold(100_000)
        # Else NumPy keeps every core busy as it loads, for matrices far larger than any of ours.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        from blackjack.interrupts import run_interruptibly

        run_interruptibly(_run)
        gc.freeze()  # nor is there any need to look as the program ends
    except KeyboardInterrupt:
        sys.exit(130)


def _run() -> None:
    from blackjack.cli import run

    run()


if __name__ == "__main__":
    main()
