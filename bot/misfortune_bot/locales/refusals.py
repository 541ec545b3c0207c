"""A sentence for each error. Those that only one feature has are declared by its cog."""

from misfortune.errors import MisfortuneError
from misfortune.games.match import NotYourGame, NotYoursToStop
from misfortune.hangman import families, game, houses, review
from misfortune.vocab.language import LISTS
from misfortune.vocab.letters import capitals
from misfortune.vocab.lexicon import WordsErased
from misfortune_bot.locales import N_, Busy, _, files, ranges


def _why_unknown(error: game.UnknownWord) -> str:
    if error.list_name not in LISTS or error.list_name == "full":
        return _("That word is not in this game's list. It cost you nothing.")
    return _(
        "That is not in the {name} list, which has everyday words in their base forms. "
        "It cost you nothing.",
        name=error.list_name,
    )


SENTENCES: files.Sentences = files.SENTENCES | {
    game.GameOver: N_("That game is over. Start another, or press a button on its ending."),
    game.AlreadyTried: N_("{guess} has been tried already."),
    game.NotALetter: N_("That is not a letter of this game's alphabet."),
    game.WrittenOut: lambda error: _(
        "Here {letter} is written {letters}, so guess those one at a time.",
        letter=capitals(error.guess),
        letters=capitals(error.letters),
    ),
    game.WrongLength: N_("Guess one letter, or a word of {length} letters."),
    game.RuledOut: N_("{guess} ended a recent game, so it is ruled out."),
    game.UnknownWord: _why_unknown,
    game.DoesNotFit: N_("That word does not fit the board. It cost you nothing."),
    game.NotTheWord: N_("That is not the word. It cost you nothing."),
    game.Misspelt: N_("Close! Check your spelling. It cost you nothing."),
    review.AlreadyWon: N_("Only one word is left, so you have won already."),
    houses.NoSuchLength: lambda error: _(
        "There are no words of that length.\nThis list has words of {lengths} letters.",
        lengths=ranges(error.lengths),
    ),
    houses.BadLives: N_("Ask for 1 to {most} lives."),
    WordsErased: N_("I no longer keep that game's words. Start a new game."),
    families.TooManyFamilies: N_(
        "One letter splits that list's {words} words of {length} letters into more than "
        "{limit} families, which is the limit. Use fewer words."
    ),
    Busy: N_("I am very busy just now. Try again in a minute."),
    review.NoSuchRound: N_("Ask for a round from 1 to {played}."),
    review.NothingToReview: N_(
        "That game has nothing to review. Finish one against a house that cheats, then ask again."
    ),
    NotYourGame: N_("You have no guesses to make in this game. Its board says what comes next."),
    NotYoursToStop: N_(
        "Only the player who started this game, or a moderator, can stop it. "
        "Anyone can once it has been idle for ten minutes."
    ),
}


def explain(error: MisfortuneError) -> str:
    return files.explain(error, SENTENCES)
