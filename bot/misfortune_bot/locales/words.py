"""How a word file was read, how else it could be, and why one was refused, in sentences."""

from collections.abc import Iterable, Sequence

from misfortune.errors import MisfortuneError
from misfortune.reading import columns, formats, inputs, words
from misfortune.vocab.dictionary import by_letters
from misfortune.vocab.language import Language
from misfortune.vocab.letters import excerpt
from misfortune.vocab.wordlist import WordList
from misfortune_bot.locales import N_, _, ngettext

SENTENCES: dict[type[MisfortuneError], str] = {
    inputs.NotText: N_("That is not text, a spreadsheet or a picture. Save it as plain text."),
    inputs.IsDocument: N_("I cannot read documents. Paste its words, or send a screenshot."),
    formats.Broken: N_("That is not valid {kind}. Correct it, or save it as plain text."),
    formats.TooLarge: N_("That {kind} file holds too much to open. Save it as plain text."),
    words.LongWord: N_('Line {line} has "{text}", of {letters} letters, and the limit is {limit}.'),
    words.NoWords: N_("That list has no words. Put one on each line, of up to {longest} letters."),
    words.OnlyNonWords: N_(
        'That list has no words, only entries such as "{example}". '
        "Put one on each line, of up to {longest} letters."
    ),
    words.TooManyWords: N_("That list has more than {limit} words, which is the limit."),
    words.SlowList: N_("That word list could not be read in time. Try a shorter one."),
}

WAYS = {
    "": N_("As I first read it"),
    columns.ALL: N_("Everything is a word"),
    columns.HEADED: N_("The first row is headings"),
    columns.SPACES: N_("Spaces part the words"),
    columns.PHRASES: N_("Phrases stay whole"),
    columns.LABELS: N_("Words follow each colon"),
    columns.CLUES: N_("Clues follow each colon"),
}


def first_rows(found: WordList) -> str:
    rows = [f"{word} ({excerpt(clue, 20)})" if clue else word for word, clue in found.first]
    more = "…" * (len(found.words) > len(rows))
    return _("The words as read: {words}", words=", ".join(rows) + more)


def other_readings(found: WordList) -> dict[str, tuple[str, str]]:
    """Returns the name of each reading that can be chosen, and some of its words."""
    return {
        other: (_name(other), excerpt(", ".join(sample), 90))
        for other, sample in found.others.items()
    }


def _name(other: str) -> str:
    if other.isdigit():
        return _("Only column {number}", number=other)
    return _(WAYS[other]) if other in WAYS else other


def as_read(found: WordList) -> list[str]:
    """Returns the remarks, after the first rows if there was more to the file than its words."""
    first = [first_rows(found)] if found.others or found.clues else []
    return first + remarks(found)


def remarks(found: WordList) -> list[str]:
    """Returns a sentence for each thing that was assumed or left out."""
    sentences = []
    if found.encoding:
        sentences.append(_("Read the words as {name}.", name=found.encoding))
    if found.left_out.total:
        left_out = ngettext(
            "Left out {examples} as a heading, a label or a remark.",
            "Left out {count} headings, labels or remarks, such as {examples}.",
            found.left_out.total,
            examples=quoted(found.left_out.examples),
        )
        sentences.append(left_out)
    if found.skipped.total:
        skipped = ngettext(
            "Skipped {count} entry that cannot be played, such as {examples}.",
            "Skipped {count} entries that cannot be played, such as {examples}.",
            found.skipped.total,
            examples=quoted(found.skipped.examples),
        )
        sentences.append(skipped)
    return sentences


def quoted(examples: Iterable[str]) -> str:
    return ", ".join(_('"{text}"', text=example) for example in examples)


def alike(words: Sequence[str], language: Language) -> list[str]:
    """Says which words were left out for differing from another only in their accents."""
    spelt = by_letters(words, language)
    if not (twins := [each for each in spelt.values() if each[1:]]):
        return []
    sentence = ngettext(
        'Left out {count} word that is played like another, as "{word}" is like "{other}".',
        'Left out {count} words that are played like others, as "{word}" is like "{other}".',
        sum(len(each) - 1 for each in twins),
        word=sorted(twins[0])[1],
        other=min(twins[0]),
    )
    return [sentence]
