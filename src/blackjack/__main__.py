import gc


def main() -> None:
    # Start-up makes many objects that live for good; looking through them for garbage only slows it.
    gc.set_threshold(100_000)
    from blackjack.cli import run

    run()


if __name__ == "__main__":
    main()
