import pytest

from misfortune_bot.app import FEATURES, HangmanCog
from misfortune_bot.cogs.daily.queries import Dailies
from misfortune_bot.config import Config
from misfortune_bot.services import Services


@pytest.fixture
async def unopened(database_url):
    """The bot's services with no Discord, on each kind of database."""
    services = Services(None, Config(database_url=database_url), None)
    services.dailies = Dailies(services.database)
    kinds = (getattr(feature, "kind", None) for feature in [HangmanCog, *FEATURES])
    services.games.kinds = {kind.kind: kind for kind in kinds if kind}
    yield services
    await services.close()


@pytest.fixture
async def stored(unopened):
    await unopened.database.open()
    return unopened
