"""What was assumed of a word file, and why one was refused, in sentences."""

from misfortune.errors import MisfortuneError
from misfortune.words import reader
from misfortune.words.reader import WordList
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
    reader.TooManyWords: N_("That list has {words} words, and the limit is {limit}."),
    reader.SlowList: N_("That word list took too long to read. Try a shorter one."),
}


def remarks(found: WordList) -> list[str]:
    """Returns a sentence for each thing that was assumed or left out."""
    sentences = list(map(note, found.notes))
    if found.skipped:
        skipped = ngettext(
            "Skipped {count} entry that cannot be played, such as {examples}.",
            "Skipped {count} entries that cannot be played, such as {examples}.",
            found.skipped,
            examples=", ".join(f'"{entry}"' for entry in found.skipped_examples),
        )
        sentences.append(skipped)
    return sentences


def note(fact: reader.Note) -> str:
    match fact:
        case reader.Encoding(name):
            return _(
                "Read the words as {name}. If their letters look wrong, save the file as UTF-8.",
                name=name,
            )
        case reader.Headings(line, with_all_above):
            if with_all_above:
                return _(
                    "Line {line} was left out as column headings, with all above it.", line=line
                )
            return _("Line {line} was left out as column headings.", line=line)
        case reader.OneColumn():
            return _(
                "From line {line} on, only column {column} was taken for words.", **fact._asdict()
            )
