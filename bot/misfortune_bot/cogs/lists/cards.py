"""What a manager is told of the server's lists."""

from collections.abc import Mapping

from misfortune.hangman.houses import ENOUGH_WORDS, lively_lengths
from misfortune_bot.chat.cards import PLAYING, Card, attachment
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.text import lines, literal, small
from misfortune_bot.cogs.lists.jobs import NewList
from misfortune_bot.locales import _, listed, ngettext, ranges
from misfortune_bot.locales.words import note
from misfortune_bot.storage.lists import ListLength


def index(sizes: Mapping[str, int], place: Place) -> Card:
    text = lines(
        _("**This server's lists**") if sizes else _("This server has no lists of its own yet."),
        *(f"- **{name}**: {_words(count)}" for name, count in sizes.items()),
        _(
            "Send a word file with `{command}`. "
            "In place of `add`: `replace`, `show`, `download` or `remove`.",
            command=place.command("misfortune lists add NAME"),
        ),
    )
    return Card(text, colour=PLAYING)


def receipt(name: str, new: NewList, place: Place) -> Card:
    counts = {lexicon.length: len(lexicon) for lexicon in new.pars}
    alphabet = next(iter(new.pars)).alphabet
    skipped = ngettext(
        "Skipped {count} entry that cannot be played, such as {examples}.",
        "Skipped {count} entries that cannot be played, such as {examples}.",
        new.skipped,
        examples=listed(f"“{literal(entry)}”" for entry in new.skipped_examples),
    )
    dropped = ngettext(
        "Dropped {count} blocked word. To have it, send the list again with `{command}`.",
        "Dropped {count} blocked words. To have them, send the list again with `{command}`.",
        new.blocked,
        command=place.command(f"misfortune lists replace {name} keep"),
    )
    text = lines(
        ngettext(
            "**{name}** has {count} word, in these letters: {letters}",
            "**{name}** has {count} words, in these letters: {letters}",
            sum(counts.values()),
            name=name,
            letters=" ".join(alphabet),
        ),
        ""
        if alphabet.isascii()
        else small(_("If those look wrong, save the file as UTF-8 and replace it.")),
        *(literal(note(fact)) for fact in new.notes),
        skipped if new.skipped else "",
        dropped if new.blocked else "",
        _lively(counts),
        "" if all(par.exact for par in new.pars.values()) else _("I am still working out par."),
        _("Play it now with `{command}`.", command=place.command(f"misfortune play {name}")),
    )
    return Card(text, colour=PLAYING)


def details(name: str, lengths: Mapping[int, ListLength]) -> Card:
    rows = (
        ngettext(
            "- {count} letter: {words}, par {par}",
            "- {count} letters: {words}, par {par}",
            letters,
            words=_words(each.words),
            par=each.par,
        )
        for letters, each in lengths.items()
    )
    counts = {letters: each.words for letters, each in lengths.items()}
    return Card(lines(f"**{name}**", *rows, _lively(counts)), colour=PLAYING)


def download(name: str, data: bytes) -> Card:
    filename = f"{name if name.isascii() else 'words'}.txt"  # Discord would drop other letters.
    return Card(attachment(filename), files={filename: data})


def _words(count: int) -> str:
    return ngettext("{count} word", "{count} words", count)


def _lively(counts: Mapping[int, int]) -> str:
    if lengths := lively_lengths(counts):
        return _("Lengths that play well: {lengths}.", lengths=ranges(lengths))
    return _(
        "No length has {enough} words, so the house has little room to cheat: try `fair`.",
        enough=ENOUGH_WORDS,
    )
