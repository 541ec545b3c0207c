"""What every kind of hangman board has: the pattern, the lives and the letters to press."""

from discord import ButtonStyle

from misfortune.games.match import Match
from misfortune.hangman import points
from misfortune.hangman.game import HIDDEN, Game, House
from misfortune.moves import NOBODY
from misfortune.words.language import Language
from misfortune_bot.chat.cards import Part, button, menu, rows
from misfortune_bot.chat.place import Audience
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import gain, lines, small
from misfortune_bot.locales import _, ngettext
from misfortune_bot.locales.hangman import score, written_out

MAX_BUTTONS = 31  # with their rows and the text, they fill a message's 40 components
MAX_KEYS = 28
MENU_SIZE = 25
BLANK = "_"
MAX_MISSED = 40  # more than any sane game has, and few enough to fit a message

# These are on several kinds of board. The number is the game's id.
GUESS = Press[int, str]("guess")  # with a button's letter
WORD = Press[int]("word")
STOP = Press[int]("stop")
GIVE_UP = Press[int]("give up", Ack.PRIVATE)  # asks first, since there is no second try
OWN_REVIEW = Press[int]("own review", Ack.PRIVATE)
SPIN = Press[int, str]("spin")  # with its language's code
DAILY = Press[str]("daily", Ack.PRIVATE)  # with its language's code, which older buttons lack
RULES = Press[()]("rules", Ack.PRIVATE)


def headline(game: Game, audience: Audience, title: str = "") -> str:
    if game.won:
        return audience.heading("🏆", score(game))
    if game.stopped:
        title = _("Time ran out") if game.stopped_by == NOBODY else _("The game was stopped")
    elif game.over:
        title = _("The house wins")
    return audience.heading("🎡", title)


def position(game: Game, audience: Audience, *, word: bool = False, note: str = "") -> str:
    """Returns the pattern or the word, with any note on it; then the lives and the misses."""
    capitals = game.lexicon.capitals
    places = list(capitals(game.headword.spelling)) if word else _places(game)
    count = game.lexicon.length
    missed = [game.lexicon.printed(guess) for guess in game.missed[-MAX_MISSED:]]
    free = [capitals(guess) for guess in game.free_misses[-MAX_MISSED:]]
    if not word and game.hides_gaps:
        note = lines(note, small(_("It may have a space or a hyphen that does not show yet.")))
    if not (word or game.guesses):
        note = lines(note, small(written_out(game)))
    if audience.settings.plain:
        names = {BLANK: _("blank"), " ": _("space"), "-": _("hyphen")}
        spelt = ", ".join(names.get(place, place) for place in places)
        return lines(
            ngettext("{count} letter: {spelt}.", "{count} letters: {spelt}.", count, spelt=spelt),
            "" if BLANK in places else _("The word is {word}.", word=game.headword.spelling),
            note,
            ngettext("{count} life left.", "{count} lives left.", game.lives),
            _("Missed: {guesses}.", guesses=", ".join(missed)) if missed else "",
            _("Not in it, at no cost: {guesses}.", guesses=", ".join(free)) if free else "",
        )
    # The pattern is as large as a phone can show on one line.
    size = "# " if len(places) <= 8 else "## " if len(places) <= 11 else ""
    gap = " " if len(places) <= 16 else ""
    lives = ngettext("{count} life", "{count} lives", game.lives)
    return lines(
        f"{size}`{gap.join(place.replace(' ', '/') for place in places)}`",
        note,
        f"{'●' * game.lives}{'○' * game.misses} **{lives}**",
        _("Missed: **{guesses}**", guesses=" ".join(missed)) if missed else "",
        _("Not in it, at no cost: {guesses}", guesses=" ".join(free)) if free else "",
    )


def _places(game: Game) -> list[str]:
    """Returns the pattern's letters and blanks, with the gaps that are certain between them."""
    places = list(game.lexicon.capitals(game.shown).replace(HIDDEN, BLANK))
    for letters_before, mark in sorted(game.gaps.items(), reverse=True):
        places.insert(letters_before, mark)
    return places


def holding(game: Game, *, bounty: bool = False) -> str:
    """`bounty` says whether naming the word earns points."""
    if game.cornered and bounty:
        return _(
            "You have won: one word is left. Name it for **+{points}**. "
            "More letters cost no lives, but they lower that.",
            points=points.bounty(game),
        )
    if game.cornered:
        return _("You have won: one word is left. Can you name it? Letters cost no lives now.")
    if game.opening.house is House.FAIR:
        return _("The house has picked its word. Words that fit: **{n}**.", n=game.words_left)
    if not game.guesses:
        return _(
            "The house has picked no word, and dodges your letters. "
            "To win, get its **{words}** words down to one.",
            words=game.words_left,
        )
    return ngettext(
        "The house still has **{count}** word to hide behind.",
        "The house still has **{count}** words to hide behind.",
        game.words_left,
    )


def reward(worth: int, earned: int | None) -> str:
    """Says what a winner earned or, if nothing, why. None is for a player who was forgotten."""
    if earned == 0 and worth:
        return _("no points: has scored this word before")
    return _("no points: did not narrow the words down") if earned == 0 else gain(earned or 0)


def buttons_only() -> str:
    return _("Use the buttons: typing does not reach this board.")


def spin_button(match: Match) -> Part:
    """It comes first on every ending."""
    return button(_("Spin the wheel"), SPIN(match.id, match.language.code), ButtonStyle.primary)


def daily_button(language: Language) -> Part:
    return button(_("Play today's"), DAILY(language.code), ButtonStyle.primary)


def keyboard(game_id: int, game: Game, *more: Part, reveal: bool = True) -> list[Part]:
    """Returns the letters and the actions. Where there is too little room, the last ones stay."""
    alphabet, answers, capitals = game.lexicon.alphabet, game.answers, game.lexicon.capitals
    if game.cornered and reveal:
        more = (button(_("Reveal"), STOP(game_id)),)
    elif not game.guesses:
        more += (button(_("How to play"), RULES()),)
    word = button(_("Word"), WORD(game_id), ButtonStyle.primary)
    if len(alphabet) <= MAX_KEYS:
        keys = [
            *(_key(game_id, letter, capitals(letter), answers.get(letter)) for letter in alphabet),
            word,
        ]
        return rows([*keys, *more[len(keys) - MAX_BUTTONS :]])
    untried = [letter for letter in alphabet if letter not in answers]
    parts = [untried[first : first + MENU_SIZE] for first in range(0, len(untried), MENU_SIZE)]
    menus = [
        menu(
            _(
                "Guess a letter, {first} to {last}",
                first=capitals(part[0]),
                last=capitals(part[-1]),
            ),
            GUESS(game_id, part[0]),
            {letter: capitals(letter) for letter in part},
        )
        for part in parts
    ]
    return menus + rows([word, *more])


def _key(game_id: int, letter: str, label: str, shown: int | None) -> Part:
    tried = shown is not None
    style = ButtonStyle.success if shown else ButtonStyle.danger if tried else ButtonStyle.secondary
    return button(label, GUESS(game_id, letter), style, disabled=tried)
