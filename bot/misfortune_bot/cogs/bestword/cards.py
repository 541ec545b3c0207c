"""The answer to a grid, its refusals, its form and its help, and what is read back from them."""

import re
from collections.abc import Mapping
from functools import partial

import discord
from discord import ButtonStyle, ui

from misfortune.budget import OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids.classic import ERROR_LINES, FormatError
from misfortune.grids.games import GAMES
from misfortune.grids.search import TooLargeForBoggle, TooManyPaths
from misfortune.grids.swaps import MAX_SWAPS, CannotSwap
from misfortune.reading.inputs import Choice, Input
from misfortune.reading.words import LongWord
from misfortune.vocab.language import LANGUAGES, Language
from misfortune_bot.chat import cards
from misfortune_bot.chat.cards import Card, Form, Part, button, field, menu, rows
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import lines, literal, small
from misfortune_bot.chat.uploads import readings_menu
from misfortune_bot.cogs.bestword.jobs import MAX_LETTERS, Answer, JobResult
from misfortune_bot.cogs.bestword.rerun import BUNDLED, HINT, SKIPS_LONG, Rerun
from misfortune_bot.locales import _, files, listed, ngettext, notes

LETTERS = re.compile(r"```\n(.+?)\n```", re.DOTALL)

# Each takes a `Rerun`. A menu adds its initial, since an id has little room.
RERUN = Press[str, *tuple[str, ...]]("grid", Ack.REDRAW)
TYPE_GRID = Press[str]("type-grid")
TYPED_GRID = Press[str]("typed", Ack.PUBLIC)


def reply(done: JobResult, unused: str = "") -> Card:
    """`unused` is what the message said that played no part."""
    result, note = done.result, small(literal(unused and notes.unused(unused)))
    if isinstance(result, Answer):
        return _answer(result, done.rerun, note)
    return _refusal(result, done, note)


def _answer(answer: Answer, rerun: Rerun, note: str) -> Card:
    """A phone shows the end of a message, so the settings come first and the answer last."""
    (picture, *others), hidden = answer.files, HINT in rerun.flags
    fix = button(_("Fix letters"), TYPE_GRID(str(rerun)))
    games = {notes.game_name(name): rerun.choosing(name) for name in answer.likely}
    return Card(
        lines(answer.small_print, note),
        *(cards.attachment(name, spoiler=hidden) for name in others),
        answer.letters,
        *rows([fix] if LETTERS.search(answer.letters) else []),
        *_menus(answer, rerun),
        answer.found,
        *rows(_buttons(games, 0)),
        answer.verdict,
        cards.picture(picture, answer.alt_text, spoiler=hidden),
        *rows(_buttons(answer.turns, len(answer.turns))),
        colour=cards.WON if answer.found else cards.RESTING,
        files=answer.files,
    )


def _menus(answer: Answer, rerun: Rerun) -> list[Part | str]:
    _mode, language, game, swaps = answer.options
    press = partial(RERUN, str(rerun))
    games = {name: notes.game_name(name) for name in answer.games}
    languages = {each.name: each.own_name for each in LANGUAGES.values()}
    counts = {str(n): ngettext("{count} swap", "{count} swaps", n) for n in range(MAX_SWAPS + 1)}
    return [
        readings_menu(press("w"), answer.readings),
        menu(_("Language"), press("l"), languages, language.name),
        menu(_("Game"), press("g"), games, game or answer.options.mode_as_game),
        menu(counts["0"], press("s"), counts, str(swaps)) if game == "spellcast" or swaps else "",
    ]


def _buttons(reruns: Mapping[str, Rerun], bright: int) -> list[Part]:
    """Returns a button for each label, with that many of the first ones in colour."""
    styles = ButtonStyle.secondary, ButtonStyle.primary
    return [button(k, RERUN(str(v)), styles[n < bright]) for n, (k, v) in enumerate(reruns.items())]


def _refusal(error: MisfortuneError, done: JobResult, note: str) -> Card:
    """Gives the cause, and each step that may get past it. The form takes letters from here."""
    rerun, typed, line = done.rerun, done.typed, ""
    again: dict[str, Rerun] = {}
    if isinstance(error, FormatError):
        # The format's line is about text files, so a picture or typed letters are spared it.
        if error.file and not Input(error.file, b"").is_picture:
            line = ERROR_LINES[error.status]
        if isinstance(error.cause, LongWord):
            again[_("Solve anyway")] = rerun.flagged(SKIPS_LONG)
    match error:
        case TooLargeForBoggle() | TooManyPaths():
            others = [mode for mode in ("all", "rows") if mode != rerun.options.mode]
            again |= {notes.game_name(mode): rerun.choosing(mode) for mode in others}
        case CannotSwap():
            again[_("No swaps")] = rerun.choosing("0")
        case FormatError() if done.looks_swapped:
            again[_("Swap the files")] = rerun._replace(grid=rerun.words, words=rerun.grid)
        case FormatError(in_list=True) | OutOfTime() if rerun.words:
            rerun = rerun._replace(words="")  # That file would only be refused again.
            again[_("Use the bundled list")] = rerun._replace(choice=Choice(BUNDLED))
    steps = [*_buttons(again, 1), button(_("Type a grid"), TYPE_GRID(str(rerun)))]
    letters = f"```\n{typed}\n```" if 0 < len(typed) <= MAX_LETTERS and "`" not in typed else ""
    text = lines(literal(files.explain(error)), letters, small(line), note)
    return Card(text, *rows(steps), colour=cards.LOST)


def grid_form(rerun: Rerun, pressed: discord.Message | None = None) -> Form:
    """Asks for a grid. It starts with any letters that the pressed message shows."""
    parts = ui.LayoutView.from_message(pressed).walk_children() if pressed else ()
    shown = LETTERS.search(lines(*(p.content for p in parts if isinstance(p, ui.TextDisplay))))
    tall = discord.TextStyle.paragraph
    how = _("A row on each line. A hole is a full stop, and a badge follows its letter: r(dl)")
    hint = _("Leave it empty for any words that you sent, or else the bundled list.")
    return Form(
        _("Fix letters") if shown else _("Solve a grid"),
        TYPED_GRID(str(rerun)),
        field("grid", _("Grid"), how, style=tall, default=shown[1] if shown else ""),
        field("words", _("Words"), hint, style=tall, required=False),
    )


def rerun_of(message: discord.Message) -> Rerun | None:
    """Finds how to run one of these replies again, if it has a grid behind it."""
    for part in ui.LayoutView.from_message(message).walk_children():
        # A menu and the form's button change nothing, where another button may swap the files.
        name, *arguments = (getattr(part, "custom_id", None) or "").split(":")
        unchanged = name == TYPE_GRID.name or (name == RERUN.name and arguments[1:])
        if unchanged and (rerun := Rerun.parse(arguments[0])).grid:
            return rerun
    return None


def help_page(place: Place, language: Language) -> Card:
    text = _(
        "`{command}` finds the best words in a word game's board or a word search.\n"
        "**Attach** a screenshot, a photo or a text file, "
        "and a file of words if the puzzle has its own.\n"
        "**Or type** the rows: `{example}`. `Qu` is one tile, `.` a hole and `r(dl)` a badge.\n"
        "**Add** the game ({games}), `swaps 2`, `hint` to hide the words, "
        "or a language: {languages}.",
        games=listed((f"`{name}`" for name in GAMES), "or"),
        languages=listed((f"`{each.own_name.lower()}`" for each in LANGUAGES.values()), "or"),
        command=place.command("bestword"),
        example=place.command("bestword oatr ihps htnr enei"),
    )
    form = button(_("Type a grid"), TYPE_GRID(str(Rerun.begin(language))))
    return Card(text, *rows([form]), colour=cards.PLAYING)
