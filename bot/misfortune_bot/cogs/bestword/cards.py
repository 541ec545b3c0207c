"""The replies to a grid."""

from itertools import accumulate, pairwise

import discord
from discord import ButtonStyle, ui

from misfortune.errors import MisfortuneError
from misfortune.grids.classic import (
    FormatError,
    MalformedGrid,
    MalformedWords,
    MissingFile,
    UnreadableWords,
)
from misfortune.grids.search import AROUND, TooLargeForBoggle, TooManyFinds
from misfortune.grids.solution import LENGTH, TooManyPaths
from misfortune.words.reader import SlowList
from misfortune_bot.chat.cards import (
    LOST,
    PLAYING,
    RESTING,
    WON,
    Card,
    Form,
    attachment,
    button,
    field,
    menu,
    picture,
    rows,
)
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, lines, literal, small
from misfortune_bot.cogs.bestword.answer import Answer, Word
from misfortune_bot.cogs.bestword.jobs import Outcome
from misfortune_bot.cogs.bestword.rerun import Rerun
from misfortune_bot.locales import N_, Refusal, _, files, ngettext, notes

MODES = {
    "rows": N_("Rows, left to right"),
    "all": N_("All eight directions"),
    "boggle": N_("Boggle"),
}
CHOSEN = {
    "all": N_("I searched in all eight directions. The menu changes that."),
    "boggle": N_("I searched as in Boggle, through neighbouring tiles. The menu changes that."),
}
ARROWS = {step: f"{arrow}\ufe0f" for step, arrow in zip(AROUND, "➡↘⬇↙⬅↖⬆↗", strict=True)}
PICTURE, LISTING, PLACES = "grid.png", "finds.txt", "places.txt"
MAX_TEXT = 3900  # Discord takes 4,000 characters on a card.

# Each takes a `Rerun`. A menu adds its name.
RERUN = Press[str, *tuple[str, ...]]("grid")
TYPE_GRID = Press[str]("type-grid")
TYPED_GRID = Press[str]("typed-grid", Ack.PUBLIC)
MENUS = {"mode": "mode", "language": "points"}  # the option that each one changes


def reply(outcome: Outcome) -> Card:
    if isinstance(outcome.result, Answer):
        return _answer(outcome.result, outcome.rerun)
    return _refusal(outcome.result, outcome.rerun, outcome.looks_swapped)


def _answer(answer: Answer, rerun: Rerun) -> Card:
    head = lines(
        f"### {_verdict(answer, rerun)}",
        answer.ties and _("Tied with {words}", words=literal(answer.ties)),
    )
    chosen = _(CHOSEN[answer.mode]) if not rerun.mode and answer.mode in CHOSEN else ""
    foot = lines(*(small(literal(note)) for note in [chosen, *answer.notes]))
    missing = _missing(answer)
    found, overflow = _found(answer, MAX_TEXT - len(head + missing + foot))
    attached = {answer.best_name: answer.best_file, LISTING: answer.listing, **overflow}
    modes = {mode: _(MODES[mode]) for mode in answer.modes}
    points = {k: _("{language} points", language=_(name)) for k, name in notes.LANGUAGES.items()}
    points[LENGTH] = _("Longest word")
    return Card(
        head,
        picture(PICTURE, answer.alt_text),
        found,
        missing,
        foot,
        *map(attachment, attached),
        menu(_("Mode"), RERUN(str(rerun), "mode"), modes, answer.mode),
        menu(_("Points"), RERUN(str(rerun), "language"), points, rerun.points),
        colour=WON if answer.words else RESTING,
        files={PICTURE: answer.picture, **attached},
    )


def _verdict(answer: Answer, rerun: Rerun) -> str:
    if not answer.words:
        return _("No word found")
    word, count = literal(answer.words[0].spelling), answer.words[0].points
    if rerun.points == LENGTH:
        return ngettext(
            "Best word is {word} with {count} letter",
            "Best word is {word} with {count} letters",
            count,
            word=word,
        )
    return ngettext(
        "Best word is {word} with {count} point",
        "Best word is {word} with {count} points",
        count,
        word=word,
    )


def _found(answer: Answer, room: int) -> tuple[str, dict[str, bytes]]:
    """Returns the words found. Places that the card has no room for come as a file."""
    if not answer.words:
        return "", {}
    scored = [f"{literal(word.spelling)}\xa0**{word.points}**" for word in answer.words]
    overflow, title = {}, _("**Found**")
    if answer.words[0].path:
        places = list(map(_place, answer.words))
        scored = list(map(dotted, scored, places))
        fitting = sum(size < room for size in accumulate(len(line) + 1 for line in scored))
        if fitting < len(scored):
            whole = lines(
                *(dotted(w.spelling, p) for w, p in zip(answer.words, places, strict=True))
            )
            overflow, scored = {PLACES: f"{whole}\n".encode()}, scored[:fitting]
    if answer.found > len(scored):
        title = _("**Top {shown} of {found}**", shown=len(scored), found=answer.found)
    return lines(title, (lines if answer.words[0].path else dotted)(*scored)), overflow


def _place(word: Word) -> str:
    """Gives the first cell and the direction or, for a word that bends, each step."""
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(word.path)]
    arrows = "".join(ARROWS[step] for step in (steps if len(set(steps)) > 1 else steps[:1]))
    row, column = word.path[0]
    start = _("row {row}, column {column}", row=row + 1, column=column + 1)
    return f"{start} {arrows}".rstrip()


def _missing(answer: Answer) -> str:
    if not answer.not_found:
        return ""
    other = answer.missed
    advice = notes.missed(other, f"**{_(MODES[other.mode])}**") if other else ""
    return lines(_("**Not found**"), literal(", ".join(answer.not_found))[:1500], advice)


def _refusal(error: MisfortuneError, rerun: Rerun, looks_swapped: bool = False) -> Card:
    """Gives the cause, and each step that may get past it."""
    again: dict[str, Rerun] = {}
    offer = line = ""
    if isinstance(error, FormatError):
        anyway, line = _("Solve anyway"), error.line
        if offer := files.offer(error, f"**{anyway}**"):
            again[anyway] = rerun._replace(lenient=True)
    match error:
        case MissingFile():
            offer, line = _how_to_send(), ""
        case TooLargeForBoggle() | TooManyFinds() | TooManyPaths():
            others = [mode for mode in ("all", "rows") if mode != rerun.mode]
            again |= {_(MODES[mode]): rerun._replace(mode=mode) for mode in others}
        case MalformedGrid() if looks_swapped:
            again[_("Swap the files")] = rerun._replace(grid=rerun.words, words=rerun.grid)
        case MalformedWords() | UnreadableWords() | SlowList():
            again[_("Use the bundled list")] = rerun._replace(words="")
    steps = [
        button(label, RERUN(str(each)), ButtonStyle.secondary if index else ButtonStyle.primary)
        for index, (label, each) in enumerate(again.items())
    ]
    if isinstance(error, FormatError) and not isinstance(error, MalformedWords):
        # A file that cannot be read would only be refused again.
        kept = rerun._replace(words="") if isinstance(error, UnreadableWords) else rerun
        steps.append(button(_("Type a grid"), TYPE_GRID(str(kept))))
    return Card(lines(literal(files.explain(error)), offer, small(line)), *rows(steps), colour=LOST)


def too_many_files(rerun: Rerun) -> Card:
    cause = _("That is more than two files, and I cannot tell which to use.")
    return _refusal(MissingFile(Refusal(cause)), rerun)


def _how_to_send() -> str:
    return _("Attach one grid, or type its rows after the command. A word file may go with it.")


def help_page(place: Place) -> Card:
    text = _(
        "`{command}` finds the words in a letter grid, and the one that is worth the most.\n"
        "**Type** the rows: `{example}`. `Qu` is one tile, and `.` is a hole.\n"
        "**Or attach** the grid, and a file of words if the puzzle has its own.\n"
        "**Add** `rows`, `all` or `boggle` to say how words run, and `length`, `spanish`, "
        "`french` or `dutch` to change the points.",
        command=place.command("bestword"),
        example=place.command("bestword oatr ihps htnr enei"),
    )
    return Card(text, *rows([button(_("Type a grid"), TYPE_GRID(str(Rerun())))]), colour=PLAYING)


def rerun_of(message: discord.Message) -> Rerun | None:
    """Finds how to run one of these replies again, if it has a grid behind it."""
    # The last control changes nothing, where an earlier one may swap the files.
    for part in reversed([*ui.LayoutView.from_message(message).walk_children()]):
        name, *arguments = (getattr(part, "custom_id", None) or "").split(":")
        if name in (RERUN.name, TYPE_GRID.name) and (rerun := Rerun.parse(arguments[0])).grid:
            return rerun
    return None


def grid_form(rerun: Rerun) -> Form:
    tall = discord.TextStyle.paragraph
    hint = _("Leave it empty for the bundled English list.")
    if rerun.words:
        hint = _("Leave it empty for the words that you sent.")
    return Form(
        _("Solve a grid"),
        TYPED_GRID(str(rerun)),
        field("grid", _("Grid"), _("One row of letters on each line."), style=tall),
        field("words", _("Words"), hint, style=tall, required=False),
    )
