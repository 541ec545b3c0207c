"""The answer to a grid, and the help."""

from functools import partial
from itertools import accumulate, pairwise

from discord import ButtonStyle

from misfortune.grids.games import GAMES
from misfortune.grids.search import AROUND
from misfortune.grids.swaps import MAX_SWAPS
from misfortune.vocab.language import LANGUAGES, Language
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
from misfortune_bot.cogs.bestword.controls import GAME_NAMES, MAX_LETTERS, RERUN, TYPE_GRID
from misfortune_bot.cogs.bestword.jobs import Outcome
from misfortune_bot.cogs.bestword.refusals import refusal
from misfortune_bot.cogs.bestword.rerun import FAMILIAR, HINT, Rerun
from misfortune_bot.locales import _, listed, ngettext, notes

ARROWS = {step: f"{arrow}\ufe0f" for step, arrow in zip(AROUND, "➡↘⬇↙⬅↖⬆↗", strict=True)}
PLACES = "places.txt"
MAX_TEXT = 3900  # Discord takes 4,000 characters on a card.


def reply(outcome: Outcome, unused: str = "") -> Card:
    """`unused` is what the message said that played no part."""
    result, note = outcome.result, unused and notes.unused(unused)
    if isinstance(result, Answer):
        return _answer(result._replace(notes=[*result.notes, note]), outcome.rerun)
    return refusal(result, outcome.rerun, outcome.looks_swapped, note, outcome.typed)


def _answer(answer: Answer, rerun: Rerun) -> Card:
    """A phone shows the end of a message, so the settings come first and the answer last."""
    hidden, (summary, *remarks) = HINT in rerun.flags, answer.notes
    searched = dotted(_(GAME_NAMES[_game_of(answer.options.mode)]), summary)
    small_print = lines(*(small(literal(note)) for note in [searched, *remarks]))
    letters, fix = _as_read(answer, rerun)
    head = _hint(answer) if hidden else _headline(answer)
    missing = _missing(answer, MAX_LETTERS + 200 - len(letters))
    found, overflow = _found(answer, MAX_TEXT - len(head + missing + letters + small_print))
    files = answer.files | overflow
    return Card(
        small_print,
        *(attachment(name, spoiler=hidden) for name in files),
        letters,
        *rows(fix),
        *_menus(answer, rerun),
        f"||{found}||" if hidden and found else found,
        *rows(
            [button(GAME_NAMES[name], RERUN(str(rerun.choosing(name)))) for name in answer.likely]
        ),
        lines(head, missing),
        picture(answer.picture_name, answer.alt_text, spoiler=hidden),
        *rows(_turns(answer, rerun)),
        colour=WON if answer.best else RESTING,
        files={answer.picture_name: answer.picture, **files},
    )


def _game_of(mode: str) -> str:
    """Returns the game that has this mode, and Scrabble's tiles."""
    return "scrabble" if mode == "boggle" else mode


def _menus(answer: Answer, rerun: Rerun) -> list[Part | str]:
    mode, language, game, swaps = answer.options
    press = partial(RERUN, str(rerun))
    games = {name: _(GAME_NAMES[name]) for name in answer.games}
    languages = {each.name: each.own_name for each in LANGUAGES.values()}
    counts = {str(n): ngettext("{count} swap", "{count} swaps", n) for n in range(MAX_SWAPS + 1)}
    return [
        readings_menu(press("w"), answer.readings),
        menu(_("Language"), press("l"), languages, language.name),
        menu(_("Game"), press("g"), games, game or _game_of(mode)),
        menu(counts["0"], press("s"), counts, str(swaps)) if game == "spellcast" or swaps else "",
    ]


def _turns(answer: Answer, rerun: Rerun) -> list[Part]:
    """Returns the buttons that lead to other words."""
    turns = {}
    if rerun.page:
        turns[_("Previous")] = rerun._replace(page=rerun.page - 1)
    if answer.more:
        turns[_("Next")] = rerun._replace(page=rerun.page + 1)
    if FAMILIAR in rerun.flags:
        turns[_("All words")] = rerun.flagged(FAMILIAR, False)
    elif answer.best_familiar:
        turns[_("Familiar words")] = rerun.flagged(FAMILIAR)
    return [button(label, RERUN(str(each)), ButtonStyle.primary) for label, each in turns.items()]


def _headline(answer: Answer) -> str:
    best, plain, scoring = answer.best, answer.best_familiar, answer.options.rules.scoring
    if not best:
        return "### " + dotted(_("No word found"), scoring)
    facts = {"word": literal(best.spelling)}
    verdict = ngettext(
        "Best word is {word} with {count} point",
        "Best word is {word} with {count} points",
        best.points,
        **facts,
    )
    if not scoring:
        verdict = ngettext(
            "Best word is {word} with {count} letter",
            "Best word is {word} with {count} letters",
            best.points,
            **facts,
        )
    tied = answer.ties and _("Tied with {words}", words=literal(answer.ties))
    beside = _("Best familiar word: {word}", word=_scored(plain)) if plain and plain != best else ""
    key = _("Change each blue tile to the letter shown.") if answer.options.swaps else ""
    return lines(f"### {dotted(verdict, scoring)}", beside, small(dotted(tied, key)))


def _hint(answer: Answer) -> str:
    """Says how many words there are and where one starts, and names none."""
    if not (word := answer.best_familiar or answer.best):
        return _headline(answer)
    counts = (
        ngettext("{count} letter", "{count} letters", length).replace(" ", "\xa0") + f"\xa0×{count}"
        for length, count in sorted(answer.lengths.items())
    )
    start = ngettext(
        "A good word of {count} letter starts at {place}.",
        "A good word of {count} letters starts at {place}.",
        len(word.spelling),
        place=notes.where(word.path[0]),
    )
    return lines("### " + dotted(_("Hint"), answer.options.rules.scoring), dotted(*counts), start)


def _scored(word: Word) -> str:
    return f"{literal(word.spelling)}\xa0**{word.points}**"


def _found(answer: Answer, room: int) -> tuple[str, dict[str, bytes]]:
    """Returns the words found. Places that the card has no room for come as a file."""
    scored, count = list(map(_scored, answer.words)), answer.lengths.total()
    found = ngettext("{count} word found", "{count} words found", count) if count else ""
    if answer.options.mode == "boggle":  # The picture has their paths.
        return lines(dotted(*scored), small(found)), {}
    places = list(map(_place, answer.words))
    scored = list(map(dotted, scored, places))
    fitting = sum(size < room - 50 for size in accumulate(len(line) + 1 for line in scored))
    whole = lines(*(dotted(w.spelling, p) for w, p in zip(answer.words, places, strict=True)))
    overflow = {PLACES: f"{whole}\n".encode()} if fitting < len(scored) else {}
    return lines(*scored[:fitting], small(found)), overflow


def _place(word: Word) -> str:
    """Gives the first cell and the direction."""
    arrows = (ARROWS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(word.path[:2]))
    return " ".join([notes.where(word.path[0]), *arrows])


def _missing(answer: Answer, room: int) -> str:
    if not answer.not_found:
        return ""
    other = answer.missed
    advice = notes.missed(other, f"**{_(GAME_NAMES[_game_of(other.mode)])}**") if other else ""
    fitting = sum(size < room for size in accumulate(len(word) + 2 for word in answer.not_found))
    return lines(_("**Not found**"), literal(notes.some(answer.not_found, fitting or 1)), advice)


def _as_read(answer: Answer, rerun: Rerun) -> tuple[str, list[Part]]:
    """Shows a picture's letters. **Fix letters** takes them from here, even after a restart."""
    if not answer.letters:
        return "", []
    if len(answer.letters) > MAX_LETTERS:
        too_many = _("The letters as read are in {file}.", file=literal(next(iter(answer.files))))
        return lines(too_many, answer.doubts), []
    style = ButtonStyle.primary if answer.doubts else ButtonStyle.secondary
    text = lines(_("**Letters as read**"), f"```\n{answer.letters}\n```", answer.doubts)
    return text, [button(_("Fix letters"), TYPE_GRID(str(rerun)), style)]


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
    return Card(
        text,
        *rows([button(_("Type a grid"), TYPE_GRID(str(Rerun.begin(language))))]),
        colour=PLAYING,
    )
