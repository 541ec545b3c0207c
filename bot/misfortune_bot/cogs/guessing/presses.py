"""The presses that any kind of board may have. The number in each is the game's id."""

from misfortune_bot.chat.presses import Press
from misfortune_bot.chat.request import Ack

GUESS = Press[int, str]("guess")  # with a button's letter
WORD = Press[int]("word")
STOP = Press[int]("stop")
ASK_TO_STOP = Press[int]("give up", Ack.PRIVATE)
