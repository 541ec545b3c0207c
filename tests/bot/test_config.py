import os
from itertools import product

import pytest

from misfortune_bot.config import Config, HostError, Shards


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(variables):
        monkeypatch.setattr(os, "environ", variables)
        return Config.load()

    monkeypatch.chdir(tmp_path)
    return load


def test_the_environment_outranks_a_dotenv_file_saved_by_notepad(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DISCORD_TOKEN = abc\r\nMISFORTUNE_PREFIX=?\r\n", "utf-8-sig")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("MISFORTUNE_PREFIX", "$")
    config = Config.load()
    assert (config.token, config.prefix) == ("abc", "$")
    assert "abc" not in repr(config)


def test_a_setting_left_blank_keeps_its_default(load):
    assert load({"MISFORTUNE_PREFIX": "", "MISFORTUNE_DATABASE_URL": " "}) == Config()


@pytest.mark.parametrize("written", ["a.b", '"a.b"', "'a.b'", ' "a.b"\r'])
def test_quotes_that_docker_leaves_on_are_taken_off(load, written):
    assert load({"DISCORD_TOKEN": written}).token == "a.b"


def test_a_lone_quote_can_be_the_prefix(load):
    assert load({"MISFORTUNE_PREFIX": "'"}).prefix == "'"


def test_a_dotenv_file_saved_as_utf_16_is_explained(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=abc", "utf-16")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(HostError, match="Save it again as UTF-8"):
        Config.load()


def test_shards_overlap_just_when_some_server_falls_to_both():
    every = [
        Shards.parse(f"{first}-{last}/{count}")
        for count in range(1, 7)
        for first in range(count)
        for last in range(first, count)
    ]
    for one, other in product(every, repeat=2):
        shared = any(n % one.count in one.ids and n % other.count in other.ids for n in range(36))
        assert one.overlaps(other) == shared


def test_shards_are_a_range_or_one():
    assert Shards.parse("0-3/8") == Shards((0, 1, 2, 3), 8)
    assert Shards.parse("1/2") == Shards((1,), 2)


@pytest.mark.parametrize(
    ("name", "value"),
    [("MISFORTUNE_SHARDS", text) for text in ("8", "3-1/8", "0-8/8")]
    + [("MISFORTUNE_LOG_LEVEL", "loud")],
)
def test_a_bad_setting_is_named(load, name, value):
    with pytest.raises(HostError, match=name):
        load({name: value})


def test_processes_share_the_calls_by_their_shards(load):
    assert load({"MISFORTUNE_SHARDS": "0-1/8"}).share_of_calls == 12.5
    assert load({"MISFORTUNE_CALLS_PER_SECOND": "1200"}).share_of_calls == 1200
