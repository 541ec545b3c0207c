"""The answer to a grid, and the help."""

from itertools import accumulate, pairwise

from discord import ButtonStyle

from misfortune.grids.search import AROUND
from misfortune.grids.solution import LENGTH
from misfortune.words.language import LANGUAGES, Language
from misfortune_bot.chat.cards import (
    PLAYING,
    RESTING,
    WON,
    Card,
    Part,
    attachment,
    button,
    menu,
    picture,
    rows,
)
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.text import dotted, lines, literal, small
from misfortune_bot.chat.uploads import readings_menu
from misfortune_bot.cogs.bestword.answer import Answer, Word
from misfortune_bot.cogs.bestword.controls import MAX_LETTERS, MODES, RERUN, TYPE_GRID
from misfortune_bot.cogs.bestword.jobs import Outcome
from misfortune_bot.cogs.bestword.refusals import refusal
from misfortune_bot.cogs.bestword.rerun import Rerun
from misfortune_bot.locales import _, listed, ngettext, notes

ARROWS = {step: f"{arrow}\ufe0f" for step, arrow in zip(AROUND, "➡↘⬇↙⬅↖⬆↗", strict=True)}
LISTING, PLACES = "finds.txt", "places.txt"
MAX_TEXT = 3900  # Discord takes 4,000 characters on a card.


def reply(outcome: Outcome, unused: str = "") -> Card:
    """`unused` is what the message said that played no part."""
    result, note = outcome.result, unused and notes.unused(unused)
    if isinstance(result, Answer):
        return _answer(result._replace(notes=[*result.notes, note]), outcome.rerun)
    return refusal(result, outcome.rerun, outcome.looks_swapped, note, outcome.typed)


def _answer(answer: Answer, rerun: Rerun) -> Card:
    head = lines(
        f"### {_verdict(answer, rerun)}",
        answer.ties and _("Tied with {words}", words=literal(answer.ties)),
    )
    summary, *remarks = answer.notes
    searched = dotted(_(MODES[answer.mode]), summary)
    foot = lines(*(small(literal(note)) for note in [searched, *remarks]))
    letters, fix = _as_read(answer, rerun)
    missing = _missing(answer, MAX_LETTERS + 200 - len(letters))
    found, overflow = _found(answer, MAX_TEXT - len(head + missing + letters + foot))
    attached = {answer.best_name: answer.best_file, LISTING: answer.listing, **overflow}
    modes = {mode: _(MODES[mode]) for mode in answer.modes}
    points = {each.name: each.own_name for each in LANGUAGES.values()}
    points[LENGTH] = _("Longest word")
    scoring = LENGTH if rerun.options.by_length else rerun.options.language.name
    return Card(
        head,
        picture(answer.picture_name, answer.alt_text),
        found,
        missing,
        letters,
        *rows(fix),
        foot,
        *map(attachment, attached),
        readings_menu(RERUN(str(rerun), "words"), answer.readings),
        menu(_("Mode"), RERUN(str(rerun), "mode"), modes, answer.mode),
        menu(_("Points"), RERUN(str(rerun), "language"), points, scoring),
        colour=WON if answer.words else RESTING,
        files={answer.picture_name: answer.picture, **attached},
    )


def _verdict(answer: Answer, rerun: Rerun) -> str:
    if not answer.words:
        return _("No word found")
    word, count = literal(answer.words[0].spelling), answer.words[0].points
    if rerun.options.by_length:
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
    return f"{notes.where(word.path[0])} {arrows}".rstrip()


def _missing(answer: Answer, room: int) -> str:
    if not answer.not_found:
        return ""
    other = answer.missed
    advice = notes.missed(other, f"**{_(MODES[other.mode])}**") if other else ""
    fitting = sum(size < room for size in accumulate(len(word) + 2 for word in answer.not_found))
    return lines(_("**Not found**"), literal(notes.some(answer.not_found, fitting or 1)), advice)


def _as_read(answer: Answer, rerun: Rerun) -> tuple[str, list[Part]]:
    """Shows a picture's letters. **Fix letters** takes them from here, even after a restart."""
    if not answer.letters:
        return "", []
    if len(answer.letters) > MAX_LETTERS:
        too_many = _("The letters as read are in {file}.", file=literal(answer.best_name))
        return lines(too_many, answer.doubts), []
    style = ButtonStyle.primary if answer.doubts else ButtonStyle.secondary
    text = lines(_("**Letters as read**"), f"```\n{answer.letters}\n```", answer.doubts)
    return text, [button(_("Fix letters"), TYPE_GRID(str(rerun)), style)]


def help_page(place: Place, language: Language) -> Card:
    text = _(
        "`{command}` finds the words in a letter grid, and the one that is worth the most.\n"
        "**Type** the rows: `{example}`. `Qu` is one tile, and `.` is a hole.\n"
        "**Or attach** a photo, a screenshot or a text file, "
        "and a file of words if the puzzle has its own.\n"
        "**Add** `rows`, `all` or `boggle` to say how words run, `length` for the longest word, "
        "or a language: {languages}.",
        languages=listed((f"`{each.own_name.lower()}`" for each in LANGUAGES.values()), "or"),
        command=place.command("bestword"),
        example=place.command("bestword oatr ihps htnr enei"),
    )
    return Card(
        text,
        *rows([button(_("Type a grid"), TYPE_GRID(str(Rerun.begin(language))))]),
        colour=PLAYING,
    )
