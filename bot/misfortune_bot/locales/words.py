"""What was assumed of a word file, and why one was refused, in sentences."""

from collections.abc import Iterable, Sequence

from misfortune.errors import MisfortuneError
from misfortune.words import entries, reader
from misfortune.words.dictionary import by_letters
from misfortune.words.entries import Assumed
from misfortune.words.language import Language
from misfortune.words.reader import WordList, excerpt
from misfortune_bot.locales import N_, _, ngettext

SENTENCES: dict[type[MisfortuneError], str] = {
    reader.LongWord: N_(
        'Line {line} has "{text}", of {letters} letters, and the limit is {limit}.'
    ),
    reader.NoWords: N_("That list has no words. Put one on each line, of up to {longest} letters."),
    reader.OnlyNonWords: N_(
        'That list has no words, only entries such as "{example}". '
        "Put one on each line, of up to {longest} letters."
    ),
    reader.TooManyWords: N_("That list has more than {limit} words, which is the limit."),
    reader.SlowList: N_("That word list could not be read in time. Try a shorter one."),
    entries.BrokenJson: N_(
        "That list looks like JSON, but line {line} breaks its rules. "
        "Correct it, or put one word on each line."
    ),
}

ASSUMED = {
    Assumed.LABELS: N_(
        "Took what follows each colon for words, and what is before it for a label. "
        'For a word and its clue, write "word - clue".'
    ),
    Assumed.SEPARATED: N_(
        "Took all that is on a line for words. "
        'If only one column has them, put the heading "word" over it.'
    ),
    Assumed.SPACES: N_("Split the words at spaces. To keep a phrase whole, put commas after each."),
    Assumed.PHRASES: N_(
        "Kept words with a space or a dash between them as one phrase. "
        'For separate words, put commas between them. For a clue, write "word - clue".'
    ),
    Assumed.FIGURES: N_("Left out the numbers beside the words."),
    Assumed.NO_HEADING: N_(
        "Took the first line for a word. If it is a heading, delete it or save the file as .csv."
    ),
    Assumed.TURKISH: N_(
        "Read the capital I as the Turkish ı. If it stands for i, write the words in lower case."
    ),
}


def remarks(found: WordList) -> list[str]:
    """Returns a sentence for each thing that was assumed or left out."""
    sentences = list(map(note, found.notes))
    if found.skipped:
        skipped = ngettext(
            "Skipped {count} entry that cannot be played, such as {examples}.",
            "Skipped {count} entries that cannot be played, such as {examples}.",
            found.skipped,
            examples=_quoted(found.skipped_examples),
        )
        sentences.append(skipped)
    return sentences


def note(fact: entries.Note) -> str:
    match fact:
        case Assumed():
            return _(ASSUMED[fact])
        case entries.Encoding(name):
            return _(
                "Read the words as {name}. If their letters look wrong, save the file as UTF-8.",
                name=name,
            )
        case entries.Columns(words, ""):
            return _(
                'Took the words from column "{words}". To choose another, head it "word". '
                "To take them all, put one word on each line.",
                words=excerpt(words),
            )
        case entries.Columns(words, clues):
            return _(
                'Took the words from column "{words}", and their clues from "{clues}". '
                'To choose others, head them "word" and "clue". '
                "To take them all for words, put one on each line.",
                words=excerpt(words),
                clues=excerpt(clues),
            )
        case entries.Clues(count, word, clue):
            return ngettext(
                'Took "{clue}" for the clue to "{word}". If it is words, put one on each line.',
                'Took {count} clues, such as "{clue}" for "{word}". '
                "If they are words, put one on each line.",
                count,
                word=word,
                clue=clue,
            )
        case entries.LeftOut(count, examples):
            return ngettext(
                "Left out {examples} as a heading, a label or a remark. "
                "If it is a word, put it on a line of its own, below the first.",
                "Left out {count} headings, labels or remarks, such as {examples}. "
                "If one is a word, put it on a line of its own, below the first.",
                count,
                examples=_quoted(examples),
            )


def _quoted(examples: Iterable[str]) -> str:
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
