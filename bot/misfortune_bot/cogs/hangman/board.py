"""What every kind of hangman board has: the pattern, the lives and the letters to press."""

from discord import ButtonStyle, ui

from misfortune.hangman import points
from misfortune.hangman.game import BLANK, Game
from misfortune.moves import NOBODY
from misfortune_bot.chat.cards import PLAYING, WON, Card, Part, button, menu, rows
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import dotted, lines, literal, small
from misfortune_bot.cogs.guessing.presses import ASK_TO_STOP, GUESS, STOP, WORD
from misfortune_bot.locales import N_, _, ngettext
from misfortune_bot.locales.hangman import dodge, score, written_out

MAX_BUTTONS = 31  # with their rows and two texts, they fill a message's 40 components
MAX_FRAMED = 7  # parts; a frame is a component too, and a seventh row of keys leaves it no room
MAX_KEYS = 28
MENU_SIZE = 25
MAX_MISSED = 40  # more than any sane game has, and few enough to fit a message

RULES = Press[int]("rules", Ack.PRIVATE)
GIVE_UP = N_("This counts as a loss, with no second try."), N_("Give up")


def headline(game: Game, audience: Audience, title: str = "") -> str:
    if game.won:
        return audience.heading("🏆", score(game))
    if game.stopped:
        title = _("Time ran out") if game.stopped_by == NOBODY else _("The game was stopped")
    elif game.over:
        title = _("The house wins")
    return audience.heading("🎡", title)


def with_foot(*parts: str | Part, foot: str, colour: int) -> Card:
    """Returns a card that ends in bare text, which is all that a phone shows over its keyboard."""
    card = Card(*parts, colour=colour if len(parts) <= MAX_FRAMED else None)
    return card.add_item(ui.TextDisplay(foot)) if foot else card


def position(game: Game, audience: Audience, *, word: bool = False, note: str = "") -> str:
    """Returns the pattern or the word, with any note on it; then the lives and the misses."""
    places = game.lexicon.capitals(game.headword.spelling if word else game.shown)
    count = game.lexicon.length
    missed = [game.lexicon.printed(guess) for guess in game.missed[-MAX_MISSED:]]
    if audience.settings.plain:
        names = {BLANK: _("blank"), " ": _("space"), "-": _("hyphen")}
        names |= {"'": _("apostrophe"), ".": _("full stop")}
        spelt = ", ".join(names.get(place, place) for place in places)
        return lines(
            ngettext("{count} letter: {spelt}.", "{count} letters: {spelt}.", count, spelt=spelt),
            "" if BLANK in places else _("The word is {word}.", word=game.headword.spelling),
            note,
            ngettext("{count} life left.", "{count} lives left.", game.lives),
            _("Missed: {guesses}.", guesses=", ".join(missed)) if missed else "",
        )
    # The pattern is as large as a phone can show on one line, and a small one comes with its count.
    size = "# " if len(places) <= 8 else "## " if len(places) <= 11 else ""
    pattern = f"{size}`{' '.join(places.replace(' ', '/'))}`"
    lives = ngettext("{count} life", "{count} lives", game.lives)
    misses = _("Missed: **{guesses}**", guesses=" ".join(missed)) if missed else ""
    return lines(
        pattern if size else f"{pattern} ({count})", note, dotted(f"❤️ **{lives}**", misses)
    )


def small_print(game: Game) -> str:
    """Says what an open game's pattern and misses leave out."""
    free = ", ".join(map(game.lexicon.capitals, game.free_misses[-MAX_MISSED:]))
    gaps = _("It may have a space or a mark that does not show yet.") if game.hides_gaps else ""
    return lines(
        small(gaps),
        small("" if game.guesses else written_out(game)),
        small(free and _("Not in it, at no cost: {guesses}", guesses=free)),
    )


def words_held(game: Game, *, bounty: bool = False) -> str:
    """Says what the house dropped and what it has. `bounty` is for a word that earns points."""
    if game.cornered and bounty:
        left = _(
            "**You have won!** Name its last word for **+{points}**. "
            "Letters cost no lives, but lower that.",
            points=points.bounty(game),
        )
    elif game.cornered:
        left = _("**You have won!** Can you name its last word? Letters cost no lives now.")
    elif game.opening.secret:
        left = clue(game) or _("The house has picked its word. Uncover it, or name it.")
    elif game.guesses:
        left = ngettext("It has **{count}** left.", "It has **{count}** left.", game.words_left)
    else:
        left = _(
            "The house has picked no word, and dodges your letters. "
            "To win, get its **{words}** words down to one.",
            words=game.words_left,
        )
    return f"{dodge(game, game.lexicon.printed)} {left}".strip()


def reward(worth: int, earned: int | None) -> str:
    """Says what a winner earned or, if nothing, why. None is for a player who was forgotten."""
    if earned != 0:
        return ngettext("+{count} point", "+{count} points", earned) if earned else ""
    if worth:
        return _("no points: has scored this word before")
    return _("no points: did not narrow the words down")


def clue(game: Game) -> str:
    text = game.clue
    return text and _("Clue: {clue}", clue=literal(text))


def buttons_only() -> str:
    return small(_("Use the buttons: typing does not reach this board."))


def private(game_id: int, game: Game, head: str, audience: Audience, *, bounty: bool) -> Card:
    """Returns a board that one player has to themselves."""
    keys = keyboard(game_id, game, button(_("Give up"), ASK_TO_STOP(game_id)))
    foot = lines(words_held(game, bounty=bounty), position(game, audience), buttons_only())
    colour = WON if game.cornered else PLAYING
    return with_foot(lines(head, small_print(game)), *keys, foot=foot, colour=colour)


def keyboard(game_id: int, game: Game, *more: Part, reveal: bool = True) -> list[Part]:
    """Returns the letters and the actions. Where there is too little room, the last ones stay."""
    alphabet, answers, capitals = game.keys, game.answers, game.lexicon.capitals
    if game.cornered and reveal:
        more = (button(_("Reveal"), STOP(game_id)),)
    elif not game.guesses:
        more += (button(_("How to play"), RULES(game_id)),)
    word = button(_("Word"), WORD(game_id), ButtonStyle.primary)
    if len(alphabet) <= MAX_KEYS:
        keys = [
            *(_key(game_id, letter, capitals(letter), answers.get(letter)) for letter in alphabet),
            word,
        ]
        return rows([*keys, *more[len(keys) - MAX_BUTTONS :]])
    untried = [letter for letter in alphabet if letter not in answers]
    parts = [untried[first : first + MENU_SIZE] for first in range(0, len(untried), MENU_SIZE)]
    menus = []
    for part in parts:
        labels = {letter: capitals(letter) for letter in part}
        title = _("Guess a letter, {first} to {last}", first=labels[part[0]], last=labels[part[-1]])
        menus.append(menu(title, GUESS(game_id, part[0]), labels))
    return menus + rows([word, *more])


def _key(game_id: int, letter: str, label: str, shown: int | None) -> Part:
    tried = shown is not None
    style = ButtonStyle.success if shown else ButtonStyle.danger if tried else ButtonStyle.secondary
    return button(label, GUESS(game_id, letter), style, disabled=tried)
