"""The manual is true: its commands and examples run and print what it shows, and what it names is there."""

import doctest
import re
import shlex
import shutil
import signal
import subprocess

import pytest
from manual import PAGES, Command, commands_in, files_in, first_missing, spans_in, text_of
from serving import served
from support import ROOT, blackjack, logged, play_on, seated

from blackjack.engine import Rules
from blackjack.rulebook import load_rules

DOCS = ROOT / "docs"
OPTION = r"--[a-z][a-z-]*"
# A simulation whose output is not shown stops here, however long the page asks it to run.
MOST_ROUNDS = "--rounds=1e6"
# All that is not run, and why. What it names in the project must still be there.
NOT_RUN = {
    r"make (?P<target>play|test|lint|lowest|lock|bench)( [A-Z]+=\S+)?": "it installs packages; make plans it",
    r"(pipx|uv tool) install (--python \S+ )?\.": "it installs packages; `make lowest` tries an install",
    r"uv pip compile (?P<file>\S+) .*": "it needs uv and a package index",
    r"npx quicktype@26 .*": "it needs Node.js and a package index",
    r"python (?P<file>benchmarks/\w+\.py)( .*)?": "it takes minutes",
    r"python (?P<file>scripts/make_\w*picture\.py)": "it redraws a picture in the repository",
}


def _commands_by_page():
    """A command that is only mentioned is left to the page that shows it in a block, or names it first."""
    found = {page: list(commands_in(text_of(page))) for page in PAGES}
    known = {each.line for commands in found.values() for each in commands if not each.inline}
    kept = {}
    for page, commands in found.items():
        for each in commands:
            if not (each.inline and each.line in known):
                kept.setdefault(page, []).append(each)
            known.add(each.line)
    return kept


COMMANDS = _commands_by_page()


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def reader(tmp_path, home, games, shared_home, monkeypatch):
    """Someone at 80 columns who has a saved game and a chart file. Only the cache is shared among pages."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)
    play_on(seated(kind=logged(games), names=["Zoe"]), rounds=5).close_log()
    (shared_home / "cache").mkdir(parents=True, exist_ok=True)
    (home / "cache").symlink_to(shared_home / "cache")
    (tmp_path / "docs").mkdir()
    shutil.copy(ROOT / "tests" / "odds" / "charts" / "chart-clean.csv", "my_chart.csv")
    return tmp_path


def follow(command, folder):
    program, *arguments = shlex.split(command.line)
    if program != "blackjack":
        return check_unrun(command.line)
    if arguments[:1] == ["serve"]:
        with served(*arguments[1:]) as server:  # on any free port
            assert server.client().ask("ping")["ok"]
            assert server.stop(signal.SIGINT)[0] == 0
        return None
    if arguments[:1] == ["simulate"] and not command.printed:
        arguments.append(MOST_ROUNDS)
    arguments, saved = (arguments[:-2], arguments[-1]) if ">" in arguments else (arguments, None)
    done = blackjack(*arguments, typed=command.typed)
    assert (done.returncode, done.stderr) == (0, ""), command.line
    assert first_missing(command.printed, done.stdout) is None, f"{command.line}\n{done.stdout}"
    if saved:
        (folder / saved).write_text(done.stdout, encoding="utf-8")
    if "-o" in arguments:
        assert (folder / arguments[arguments.index("-o") + 1]).stat().st_size, command.line
    elif arguments != ["engine"]:
        assert done.stdout.strip(), command.line
    return None


def check_unrun(line):
    found = next(filter(None, (re.fullmatch(pattern, line) for pattern in NOT_RUN)), None)
    assert found, f"The manual shows a command that no test runs: {line}"
    if target := found.groupdict().get("target"):
        subprocess.run(["make", "--dry-run", target], cwd=ROOT, check=True, capture_output=True)
    assert (ROOT / found.groupdict().get("file", ".")).exists(), line


@each_of(COMMANDS)
def test_the_commands_run_and_print_what_is_shown(page, reader):
    for name, content in files_in(text_of(page)).items():
        (reader / name).write_text(content, encoding="utf-8")
    for command in COMMANDS[page]:
        follow(command, reader)


@pytest.mark.parametrize(
    "wrong",
    [
        Command("blackjack rules --no-such-option"),
        Command("blackjack rules push", printed=("Push  A tie with the banker.",)),
        Command("blackjack rules push", printed=("You keep your bet", "A tie with")),
        Command("blackjack rules push", printed=("Push  A tie with the deal",)),
        Command("python benchmarks/no_such_script.py"),
        Command("make coffee"),
    ],
)
def test_a_wrong_command_or_output_is_noticed(wrong, tmp_path):
    with pytest.raises(AssertionError):
        follow(wrong, tmp_path)


def test_commands_are_found_however_they_are_shown():
    page = "Try `blackjack\nstats [GAME]`.\n```sh\nls \\\n-l  # all\n```\n```console\n$ cat\n> a\n>\na\n```\n"
    assert list(commands_in(page)) == [
        Command("blackjack stats", inline=True),
        Command("ls  -l"),
        Command("cat", "a\n\n", ("a",)),
    ]
    with pytest.raises(AssertionError, match="sh block"):
        list(commands_in("```text\nblackjack edge\n```\n"))


def test_nothing_is_excused_that_the_manual_no_longer_shows():
    lines = [each.line for commands in COMMANDS.values() for each in commands]
    assert [pattern for pattern in NOT_RUN if not any(re.fullmatch(pattern, line) for line in lines)] == []


@each_of([page for page in PAGES if ">>> " in text_of(page)])
def test_the_python_examples_run(page, reader):
    text = text_of(page).replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example)
    assert outcome.attempted
    assert not outcome.failed


def links_in(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]*)', text_of(page)):
        file, _, anchor = link.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


@each_of(PAGES)
def test_every_link_leads_somewhere(page):
    for target, anchor in links_in(page):
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", re.sub("(?s)```.*?```", "", text_of(target)), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_readme_leads_to_every_page():
    linked = {target for target, _ in links_in(ROOT / "README.md")}
    assert {page.resolve() for page in PAGES} - linked == {(ROOT / "README.md").resolve()}


def test_the_source_files_that_the_manual_names_are_there():
    folders = ("src", "tests", "benchmarks", "scripts", "examples")
    there = [file.as_posix() for folder in folders for file in (ROOT / folder).rglob("*.*")]
    named = {
        each for page in PAGES for each in spans_in(text_of(page)) if re.fullmatch(r"[\w/]+\.(py|js)", each)
    }
    named -= {name for page in PAGES for name in files_in(text_of(page))}
    assert len(named) > 20
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in there)] == []


def test_the_options_that_the_manual_names_are_there():
    commands = re.findall(r"^  (\w+)  ", blackjack("--help").stdout, re.MULTILINE)
    there = {each for name in commands for each in re.findall(OPTION, blackjack(name, "--help").stdout)}
    spans = [each for page in PAGES for each in spans_in(text_of(page)) if each.startswith("--")]
    assert {each for span in spans for each in re.findall(OPTION, span)} - there == set()


def test_the_table_of_presets_is_what_the_presets_hold():
    table = re.search(r"^\| Key .*?\n\n", text_of(DOCS / "rules.md"), re.M | re.S)[0].strip()
    titles, _, *rows = ([cell.strip("` ") for cell in row.split("|")[1:-1]] for row in table.splitlines())
    assert [row[0] for row in rows] == list(Rules.__struct_fields__)
    for column, preset in list(enumerate(titles))[2:]:
        assert load_rules("classic", {row[0]: row[column] for row in rows}) == load_rules(preset)


def test_the_page_on_adding_a_rule_quotes_the_code_as_it_is():
    page, source = text_of(DOCS / "adding-a-rule.md"), ROOT / "src" / "blackjack"
    (quoted,) = re.findall(r"```python\n(.*?)\n```", page, re.DOTALL)
    laws = (source / "engine" / "laws.py").read_text(encoding="utf-8")
    assert [line for line in quoted.splitlines() if line.partition("  #")[0] not in laws] == []
    for file in ("engine/round.py", "odds/hand_graph.py"):
        assert "charlie" not in (source / file).read_text(encoding="utf-8")
