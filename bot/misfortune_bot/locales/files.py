"""Turns an error into plain text, which says what went wrong and what to do.

Only the sentences on word lists and grids are here, so that `misfortune best` need not load the
games. `refusals` has the rest.
"""

from collections.abc import Callable
from typing import Any

from misfortune.budget import OutOfTime
from misfortune.errors import MisfortuneError
from misfortune.grids import search
from misfortune.grids.classic import FormatError
from misfortune.grids.grid import BadSize
from misfortune.grids.swaps import CannotSwap
from misfortune.reading import formats, grid, inputs, words
from misfortune.vocab.letters import capitals
from misfortune.vocab.lexicon import TooManyLetters
from misfortune.vocab.wordlist import NoBundledWords
from misfortune_bot.locales import N_, Refusal, _, language_name, ngettext

Sentences = dict[type[MisfortuneError], str | Callable[[Any], str]]
"""For each error, a message that its fields fill in, or a function that writes the sentence."""


SENTENCES: Sentences = {
    Refusal: lambda error: error.sentence,
    OutOfTime: N_("That took too long. Try something smaller."),
    inputs.NotText: N_("That is not text that I can read. Paste its words, or send a screenshot."),
    formats.Broken: N_("That is not valid {kind}. Correct it, or save it as plain text."),
    formats.TooLarge: N_("That {kind} file holds too much to open. Save it as plain text."),
    words.LongWord: N_('Line {line} has "{text}", of {letters} letters, and the limit is {limit}.'),
    words.NoWords: N_("That list has no words. Put one on each line, of up to {longest} letters."),
    words.TooManyWords: N_("That list has more than {limit} words, which is the limit."),
    NoBundledWords: lambda error: _(
        "I have no word list in {language}. Give a file of words with the grid.",
        language=language_name(error.language),
    ),
    TooManyLetters: N_("That list uses {letters} different letters, and the limit is {limit}."),
    BadSize: N_("That grid is {height} x {width}, and the limits are 1 x 1 to {limit} x {limit}."),
    grid.EmptyGrid: N_("It is empty. A grid needs a row of letters on each line."),
    grid.NoSize: N_(
        'Line {line} should be the size, rows then columns, such as "6 5", but is "{text}".'
    ),
    grid.BadRow: N_(
        'Line {line} has "{text}", which does not fit. '
        "Every row needs the same number of tiles, and the limit is {limit}. "
        "A tile is one letter, two or three such as Qu, or a full stop for a hole."
    ),
    grid.OnlyWords: N_("That looks like a list of words. Send its grid with it."),
    grid.NoSquare: N_(
        "That is {letters} letters, and a square board needs {needed}. "
        "Check them, or put a space after each row."
    ),
    grid.WrongWidth: lambda error: ngettext(
        "Line {line} has {count} letter, but the size says that a row has {width}. {advice}",
        "Line {line} has {count} letters, but the size says that a row has {width}. {advice}",
        error.letters,
        advice=_("Correct the row or the size. Rows come before columns."),
        **vars(error),
    ),
    grid.NoGrid: N_(
        "I see no grid of letters in that picture. "
        "Try a closer, sharper one that has the whole grid, or type the letters."
    ),
    inputs.WordsInPicture: N_(
        "The words must be a text file, or be printed in the same picture as their grid."
    ),
    search.TooLargeForBoggle: N_(
        "That grid is {size}, and the limit in Boggle mode is {limit} x {limit}. Try another mode."
    ),
    CannotSwap: N_(
        "I can swap up to {most} tiles, on a board of single letters up to {side} x {side}, "
        "for words that run through neighbours. Ask for fewer swaps, or none."
    ),
    search.TooManyPaths: N_(
        "That grid has too many paths to search within the limits. "
        "Try another mode, a smaller grid or a shorter list."
    ),
}


def explain(error: MisfortuneError, sentences: Sentences = SENTENCES) -> str:
    """A field named `cause` is explained in its turn, and one named `guess` is in capitals."""
    if isinstance(error, FormatError):
        return f"{error.file}: " * bool(error.file) + explain(error.cause)
    sentence = sentences[type(error)]
    if callable(sentence):
        return sentence(error)
    shown: dict[str, Callable[[Any], str]] = {"cause": explain, "guess": capitals}
    return _(sentence, **{k: shown[k](v) if k in shown else v for k, v in vars(error).items()})
