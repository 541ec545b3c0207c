import pytest

from misfortune.errors import MisfortuneError
from misfortune_bot.config import Config, Shards


def test_the_environment_outranks_a_dotenv_file_saved_by_notepad(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DISCORD_TOKEN = abc\r\nMISFORTUNE_PREFIX=?\r\n", "utf-8-sig")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("MISFORTUNE_PREFIX", "$")
    config = Config.load()
    assert (config.token, config.prefix) == ("abc", "$")
    assert "abc" not in repr(config)


def test_a_setting_left_blank_keeps_its_default():
    assert Config.parse({"MISFORTUNE_PREFIX": "", "MISFORTUNE_DATABASE_URL": " "}) == Config()


def test_shards_are_a_range_or_one():
    assert Shards.parse("0-3/8") == Shards((0, 1, 2, 3), 8)
    assert Shards.parse("1/2") == Shards((1,), 2)


@pytest.mark.parametrize(
    ("name", "value"),
    [("MISFORTUNE_SHARDS", text) for text in ("8", "3-1/8", "0-8/8")]
    + [("MISFORTUNE_LOG_LEVEL", "loud")],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(MisfortuneError, match=name):
        Config.parse({name: value})
