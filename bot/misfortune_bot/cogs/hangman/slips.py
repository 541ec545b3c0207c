"""What may have been meant by a word after `!misfortune` that is no command and no term."""

from collections.abc import Collection
from difflib import get_close_matches

from misfortune.hangman.game import House
from misfortune.vocab.language import PLAYABLE, named
from misfortune.vocab.letters import excerpt, fold
from misfortune_bot.chat.place import Place
from misfortune_bot.chat.text import lines, literal
from misfortune_bot.chat.typed import COMMANDS, NAME, synonyms
from misfortune_bot.failures import written
from misfortune_bot.locales import _, listed

NEAR = 0.7  # how alike two words must be for one to be a slip for the other


def _nearest(word: str, names: Collection[str]) -> str | None:
    """Returns the name that the word may be a slip for. Swapped letters are the likeliest slip."""
    near = get_close_matches(fold(word), names, cutoff=NEAR)
    return max(near, key=lambda name: sorted(name) == sorted(fold(word)), default=None)


def advice(word: str, lists: Collection[str], place: Place, playing: bool) -> str:
    """Says what may have been meant."""
    examples = {c.name: written(c) for c in place.bot.walk_commands() if c.full_parent_name == NAME}
    examples |= {k: examples[v] for k, v in synonyms(COMMANDS).items() if v in examples}
    languages = [name for each in PLAYABLE.values() for name in each.names]
    shown, terms = literal(excerpt(word)), [*House, *lists, *languages]
    near = None if named(word) else _nearest(word, [*examples, *terms])
    pointer = _(
        "That cost you nothing. To guess a word, use `{guess}`. `{help}` has the other commands.",
        guess=place.command("misfortune guess " + _("WORD")),
        help=place.command("misfortune help"),
    )
    if near in examples:
        example = place.command(examples[near])
        if near == word:
            return _("A command goes first, on its own: `{example}`.", example=example)
        slip = _(
            "There is no command “{word}”. Did you mean `{example}`?", word=shown, example=example
        )
        return lines(slip, pointer if playing else "")
    if playing:
        return lines(_("There is no command “{word}”.", word=shown), pointer)
    if near and near != word:
        example = place.command(f"misfortune 5 {near}")
        return _("I do not know “{word}”. Did you mean `{example}`?", word=shown, example=example)
    return _(
        "I could not use “{word}”. A game takes a length, then lives, one house ({houses}), "
        "one list ({lists}) and one language ({languages}), as in `{example}`. "
        "`{help}` has the other commands.",
        word=shown,
        houses=listed(House, "or"),
        lists=listed(lists, "or"),
        languages=listed((each.own_name.lower() for each in PLAYABLE.values()), "or"),
        example=place.command("misfortune 7 10 perfect"),
        help=place.command("misfortune help"),
    )
