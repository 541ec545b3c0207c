import pytest

from misfortune_bot.chat.presses import Press, Routes


@pytest.mark.parametrize("handlers", [0, 2])
def test_a_press_with_no_handler_or_two_stops_the_start(monkeypatch, handlers):
    monkeypatch.setattr(Press, "declared", [])
    press = Press[int]("spin")

    class Cog:
        @press.handler
        async def spin(self, request, game_id: int): ...

    assert Routes([Cog()]).find(press(7))
    with pytest.raises(LookupError, match="spin"):
        Routes([Cog() for _ in range(handlers)])
