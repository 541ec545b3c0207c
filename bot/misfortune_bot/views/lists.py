"""What a manager is told of the server's lists."""

from collections.abc import Mapping

from misfortune.hangman.houses import ENOUGH_WORDS, lively_lengths
from misfortune.prose import counted, listed, ranges
from misfortune_bot.jobs.lists import Upload
from misfortune_bot.storage.lists import Shelf
from misfortune_bot.views import cards
from misfortune_bot.views.cards import Card, attachment
from misfortune_bot.views.look import Look
from misfortune_bot.views.text import lines, literal


def index(sizes: Mapping[str, int], look: Look) -> Card:
    text = lines(
        "**This server's lists**" if sizes else "This server has no lists of its own yet.",
        *(f"- **{name}**: {counted(words, 'word')}" for name, words in sizes.items()),
        f"Send a word file with `{look.command('misfortune lists add NAME')}`. "
        "In place of `add`: `replace`, `show`, `download` or `remove`.",
    )
    return Card(text, colour=cards.PLAYING)


def receipt(name: str, upload: Upload, look: Look) -> Card:
    counts = {lexicon.length: len(lexicon) for lexicon in upload.pars}
    alphabet = next(iter(upload.pars)).alphabet
    examples = [f"“{literal(entry[:30])}”" for entry in upload.skipped_examples]
    words = counted(sum(counts.values()), "word")
    text = lines(
        f"**{name}** has {words}, in these letters: {' '.join(alphabet)}",
        ""
        if alphabet.isascii()
        else "-# If those look wrong, save the file as UTF-8 and replace it.",
        *map(literal, upload.notes),
        f"Skipped {counted(upload.skipped, 'entry')} that cannot be played, "
        f"such as {listed(examples)}."
        if upload.skipped
        else "",
        f"Dropped {counted(upload.blocked, 'blocked word')}. To have them, "
        f"send it again with `{look.command(f'misfortune lists replace {name} keep')}`."
        if upload.blocked
        else "",
        _lively(counts),
        "" if all(par.exact for par in upload.pars.values()) else "I am still working out par.",
        f"Play it now with `{look.command(f'misfortune play {name}')}`.",
    )
    return Card(text, colour=cards.PLAYING)


def details(name: str, shelves: Mapping[int, Shelf]) -> Card:
    text = lines(
        f"**{name}**",
        *(
            f"- {counted(length, 'letter')}: {counted(shelf.words, 'word')}, par {shelf.par}"
            for length, shelf in shelves.items()
        ),
        _lively({length: shelf.words for length, shelf in shelves.items()}),
    )
    return Card(text, colour=cards.PLAYING)


def download(name: str, data: bytes) -> Card:
    filename = f"{name if name.isascii() else 'words'}.txt"  # Discord would drop other letters
    return Card(attachment(filename), files={filename: data})


def _lively(counts: Mapping[int, int]) -> str:
    if lengths := lively_lengths(counts):
        return f"Lengths that play well: {ranges(lengths)}."
    return f"No length has {ENOUGH_WORDS} words, so the house has little room to cheat: try `fair`."
