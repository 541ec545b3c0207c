"""Finds a puzzle's parts in a message, takes them to a worker, and keeps them for a later press."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import discord
from cachetools import TTLCache

from misfortune.errors import MisfortuneError
from misfortune.grids.games import GAMES, LENGTH
from misfortune.grids.swaps import MAX_SWAPS
from misfortune.reading.inputs import Input, Role
from misfortune.reading.typed import MIN_SIDE, WORD, read_list, read_typed
from misfortune.vocab.language import LANGUAGES, Language, unaccented
from misfortune_bot import clock
from misfortune_bot.chat.delivery import FAULTS
from misfortune_bot.chat.request import Request
from misfortune_bot.chat.uploads import CODE_BLOCK, Upload, key_of, origin_of, uploads_of
from misfortune_bot.cogs.bestword import jobs
from misfortune_bot.cogs.bestword.rerun import SKIPS_LONG, Rerun
from misfortune_bot.locales import N_, Refusal, _, catalogue, gone, speaking
from misfortune_bot.workers import JOB_SECONDS, Workers

PICTURE_SECONDS = 60  # A new worker must first load the reader, which is slow on a small host.
KEEP_SECONDS = 3600
KEPT_UPLOADS = 500
KEPT_BYTES = 32 << 20
MAX_BARE_GRID = 64 << 10  # bytes

LINK = re.compile(r"https?://\S+")
NO_LETTERS = re.compile(rf"\A.*?bestword|<\S+>|{LINK.pattern}|`", re.IGNORECASE | re.DOTALL)
# A language's code is not among them, since `de` and `es` are also everyday words.
NAMES = {form for each in LANGUAGES.values() for n in each.names for form in (n, unaccented(n))}
OPTIONS = dict.fromkeys(GAMES, 0) | dict.fromkeys(NAMES, 1) | {LENGTH: 2, "hint": 3}
"""Those with the same number replace one another, and the numbers are the order to take them in."""
TWO_WORDS = re.compile(r"\b(word(?= hunt\b)|spell(?= cast\b)) ", re.IGNORECASE)
SWAPS = re.compile(r"\b(?:(\d) ?swaps?|swaps?:? ?(\d{1,2})|swaps)\b", re.IGNORECASE)
# Translators: single words in lower case, which people say around a request.
POLITE = N_("please pls plz thanks thank thx ta cheers hi hey hello ok hmm can could you do for me")
FILLER = {"solve", "this", "grid", "board", "help", "find", "best", "word", "the"}


class Said(NamedTuple):
    """This is a message, sorted out."""

    uploads: list[Upload]
    typed: Sequence[Upload] = ()  # those of them that are no file and no code block
    options: Sequence[str] = ()
    rest: Sequence[str] = ()  # the other words, less the polite ones

    def unused(self, taken: Rerun) -> str:
        """Returns what was typed and played no part."""
        spare = [str(e.content) for e in self.typed if e.key not in (taken.grid, taken.words)]
        # Beside a list, a word such as `board` may have been meant as part of it.
        quiet = () if any(each.key == taken.words for each in self.typed) else FILLER
        return " ".join(
            " ".join([*(w for w in self.rest if w.lower() not in quiet), *spare]).split()
        )


def said_in(message: discord.Message, language: Language) -> Said:
    known, files = _polite(language) | FILLER | OPTIONS.keys(), uploads_of(message)
    text = NO_LETTERS.sub(" ", CODE_BLOCK.sub(" ", message.content))
    swaps = ["".join(number) or str(MAX_SWAPS) for number in SWAPS.findall(text)]
    text = TWO_WORDS.sub(r"\1", SWAPS.sub(" ", text))
    board, words, rest = read_typed(text, known)
    listed, small = read_list(text, known), bool(board) and board.count("\n") + 1 < MIN_SIDE
    if listed.words and not words and small and (files or message.reference):
        board, words, rest = listed  # Three words with commas are for the other grid.
    if files[1:]:  # They are the grid and the words.
        board, words, rest = "", "", WORD.findall(text)
    if "bestword" not in message.content.lower():
        words = ""  # Talk that was not meant for the bot is no list.
    role = Role.EITHER if listed.words and not words else Role.GRID
    parts = ("g", board, role), ("w", words, Role.WORDS)
    typed = [Upload(key_of(message.id, place), part, kind) for place, part, kind in parts if part]
    # Of two that look alike the first is the grid, and three short words may be only talk.
    uploads = [*files, *typed] if small or not board else [typed[0], *files, *typed[1:]]
    rest = [word for each in rest if (word := each.strip("."))]
    last = {OPTIONS[word]: word for word in map(str.lower, rest) if word in OPTIONS}
    options = [last[rank] for rank in sorted(last)] + swaps[-1:]
    quiet = _polite(language).union(options)
    return Said(uploads, typed, options, [word for word in rest if word.lower() not in quiet])


@cache
def _polite(language: Language) -> set[str]:
    with speaking(catalogue(language)):
        return {*POLITE.split(), *_(POLITE).split()}


class Puzzles:
    def __init__(self, workers: Workers) -> None:
        self._workers, now = workers, lambda: clock.now()
        # The uploads of a slash command or a form have no message to be fetched from again.
        self._uploads: TTLCache[str, Upload] = TTLCache(KEPT_UPLOADS, KEEP_SECONDS, now)
        self._readings: TTLCache[object, bytes] = TTLCache(KEPT_BYTES, KEEP_SECONDS, now, len)

    def keep(self, uploads: Sequence[Upload]) -> list[str]:
        """Keeps the uploads for a while, and returns their keys."""
        self._uploads.update((each.key, each) for each in uploads)
        return [each.key for each in uploads]

    async def solve(
        self,
        request: Request,
        rerun: Rerun,
        own: Sequence[Upload] = (),
        earlier: Sequence[Upload] = (),
    ) -> jobs.JobResult:
        """Makes one trip to a worker. `earlier`, or else the rerun, makes up what `own` lacks."""
        request.place.require("attach_files")
        self.keep([*own, *earlier])
        roles = (rerun.grid, Role.GRID), (rerun.words, Role.WORDS)
        earlier = earlier or [Upload(key, "", role) for key, role in roles if key]
        with self._workers.admit(request.user.id):
            reading = None if own else self._readings.get(_what_was_read(rerun))
            # It is needed to be drawn on, or to give a corrected grid its places and its words.
            needed = rerun.options.mode != "boggle" if reading else rerun.picture != rerun.grid
            original = [Upload(rerun.picture, "")] if rerun.picture and needed else []
            # No picture is kept. If it has gone, tiles are drawn.
            picture = next(iter(await self._download(request, original, needed=False)), None)
            if reading:
                job, seconds = partial(jobs.solve_read, reading, picture, rerun), JOB_SECONDS
            else:
                mine = await self._download(request, own, needed=True)
                theirs = await self._download(request, earlier, needed=not own)
                job = partial(jobs.read_and_solve, mine, theirs, picture, rerun)
                slow = picture or any(each.is_picture for each in mine + theirs)
                seconds = PICTURE_SECONDS if slow else JOB_SECONDS
            done = await request.slowly(self._workers.heavy(job, seconds))
        if 0 < len(done.reading) <= KEPT_BYTES:
            self._readings[_what_was_read(done.rerun)] = done.reading
        return done

    async def holds_a_grid(self, own: list[Upload], theirs: list[Upload]) -> bool:
        """Says whether small files that came with no command call for an answer.

        It waits behind any job of the sender's, so that a grid is never passed over in silence.
        """
        with suppress(MisfortuneError, *FAULTS):
            mine = [await each.download() for each in own if each.size <= MAX_BARE_GRID]
            others = [await each.download() for each in theirs if each.size <= MAX_BARE_GRID]
            job = partial(jobs.holds_a_grid, mine, others)
            return bool(mine or others) and await self._workers.heavy(job)
        return False

    async def _download(
        self, request: Request, uploads: Sequence[Upload], needed: bool
    ) -> list[Input]:
        """Finds each by its key, in its message if it is no longer kept, and downloads it."""
        sent = []
        for key, _content, role, _choice in uploads:
            if key not in self._uploads and request.place.can_post:  # Else it can read no message.
                with suppress(discord.NotFound, discord.Forbidden):
                    message = await request.place.channel.fetch_message(origin_of(key))
                    self.keep(said_in(message, request.language).uploads)
            with suppress(*() if needed else (Refusal,)):
                if not (upload := self._uploads.get(key)):
                    raise gone()
                sent.append(await upload._replace(role=role).download(self._workers.make_room))
        return sent


def _what_was_read(rerun: Rerun) -> object:
    return rerun.grid, rerun.words, rerun.choice, SKIPS_LONG in rerun.flags
