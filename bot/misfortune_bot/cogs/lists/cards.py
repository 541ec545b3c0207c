"""What a manager is told of the server's lists."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from discord import ButtonStyle, TextStyle

from misfortune.hangman.houses import ENOUGH_WORDS, lively_lengths
from misfortune.vocab.language import ENGLISH, PLAYABLE, Language
from misfortune_bot.chat.cards import PLAYING, Card, Form, attachment, button, field, rows
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack
from misfortune_bot.chat.text import labelled, lines, literal
from misfortune_bot.chat.uploads import readings_menu
from misfortune_bot.cogs.lists.jobs import NewList
from misfortune_bot.locales import _, language_name, ngettext, ranges
from misfortune_bot.storage.lists import ListLength

# Each takes an `Order`.
TYPE = Press[str, int, int, str]("type list")
TYPED = Press[str, int, int, str]("typed list", Ack.PRIVATE)
REREAD = Press[str, str]("reread list", Ack.REDRAW)  # a list's name, and its source's key


class Order(NamedTuple):
    """This says what to do with some words. It travels in a form's id, so flags are 0 or 1."""

    name: str
    replaces: int
    keeps_blocked: int
    language: str  # its code, if one was named


def index(sizes: Mapping[str, int], place: Place) -> Card:
    text = lines(
        _("**This server's lists**") if sizes else _("This server has no lists of its own yet."),
        *(f"- **{name}**: {_words(count)}" for name, count in sizes.items()),
        _(
            "Send `{command}` with a word file, or with the words after it. "
            "In place of `add`: `replace`, `show`, `download` or `remove`.",
            command=place.command("misfortune lists add " + _("NAME")),
        ),
    )
    return Card(text, colour=PLAYING)


def which_spelling(name: str, new: NewList, key: str) -> Card:
    """Asks before anything is stored, since a few accents fit several encodings."""
    samples = (literal(each).partition("\n") for each in new.readings.values())
    text = lines(
        _("I cannot tell how that file spells its accents. Choose the right spelling below."),
        *(f"- {labelled(page, sample)}" for page, _break, sample in samples),
    )
    return Card(text, readings_menu(REREAD(name, key), new.readings), colour=PLAYING)


def receipt(name: str, new: NewList, key: str, place: Place, taken: Sequence[str]) -> Card:
    """Says what was read. `taken` has the options that typed words began with."""
    counts = {lexicon.length: len(lexicon) for lexicon in new.pars}
    alphabet, language = (first := next(iter(new.pars))).alphabet, first.language
    dropped = ngettext(
        "Dropped {count} blocked word. To have it, send the list again with `{command}`.",
        "Dropped {count} blocked words. To have them, send the list again with `{command}`.",
        new.blocked,
        command=place.command(
            f"misfortune lists replace {name} keep {language.name}".removesuffix(" english")
        ),
    )
    text = lines(
        ngettext(
            "**{name}** has {count} word, in these letters: {letters}",
            "**{name}** has {count} words, in these letters: {letters}",
            sum(counts.values()),
            name=name,
            letters=" ".join(alphabet),
        ),
        _accents(name, alphabet, language, place),
        *map(literal, new.remarks),
        *(
            _("Took `{word}` for an option. If it is one of the words, put it later.", word=word)
            for word in taken
        ),
        dropped if new.blocked else "",
        _lively(counts),
        "" if all(par.exact for par in new.pars.values()) else _("I am still working out par."),
        _how_to_play(name, counts, place),
    )
    return Card(text, readings_menu(REREAD(name, key), new.readings), colour=PLAYING)


def _how_to_play(name: str, counts: Mapping[int, int], place: Place) -> str:
    if lengths := lively_lengths(counts):
        command = place.command(f"misfortune {max(lengths, key=counts.__getitem__)} {name}")
        return _("Play it now with `{command}`.", command=command)
    return _(
        "Play several rounds with `{night}`, or one word with `{command}`.",
        night=place.command(f"misfortune night {name}"),
        command=place.command(f"misfortune {name}" if place.reads_chat else "misfortune play"),
    )


def details(name: str, lengths: Mapping[int, ListLength]) -> Card:
    each_length = (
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
    return Card(lines(f"**{name}**", *each_length, _lively(counts)), colour=PLAYING)


def invitation(order: Order) -> Card:
    text = _("Type the words after the name, attach a file of them, or use the form.")
    return Card(text, *rows([button(_("Type the words"), TYPE(*order), ButtonStyle.primary)]))


def form(order: Order) -> Form:
    hint = _("One on each line. A clue may follow a dash: otter - it floats on its back")
    words = field("words", _("Words or phrases"), hint, style=TextStyle.paragraph)
    return Form(_("Words for {name}", name=order.name), TYPED(*order), words)


def returned(why: str, typed: bytes) -> Card:
    """Hands back what was typed into a form, which Discord does not keep."""
    return Card(literal(why), attachment("typed.txt"), files={"typed.txt": typed})


def _accents(name: str, alphabet: str, language: Language, place: Place) -> str:
    if language is not ENGLISH:
        return _(
            "It follows the rules of {language} for accents.", language=language_name(language)
        )
    likeliest = max(
        PLAYABLE.values(),
        key=lambda each: (len(each.accents.keys() & set(alphabet)), not each.written_out),
    )
    if likeliest.accents.keys().isdisjoint(alphabet):
        return ""
    return _(
        "Each accented letter must be guessed apart. To play without accents, "
        "send the list again with its language, as in `{command}`.",
        command=place.command(f"misfortune lists replace {name} {likeliest.name}"),
    )


def _words(count: int) -> str:
    return ngettext("{count} word", "{count} words", count)


def _lively(counts: Mapping[int, int]) -> str:
    if lengths := lively_lengths(counts):
        return _("Lengths that play well: {lengths}.", lengths=ranges(lengths))
    return _(
        "No length has {enough} words, so it plays as plain hangman, with any clues.",
        enough=ENOUGH_WORDS,
    )
