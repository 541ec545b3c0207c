from misfortune.budget import Budget
from misfortune.vocab.language import ENGLISH
from misfortune_bot.bundled import bundled, known_par
from misfortune_bot.cogs.lists.jobs import read_list
from tests.sent import file


def test_an_upload_has_a_close_upper_bound_before_any_search():
    by_length = bundled("common", ENGLISH)
    words = [word for each in by_length.values() for word in each.spell(each.everything)]

    new = read_list(file("\n".join(words)), ENGLISH, True, 0, Budget())

    assert len(new.pars) == len(by_length)
    for lexicon, par in new.pars.items():
        true = known_par(by_length[lexicon.length]).high
        assert par.low <= true <= par.high <= true + 3
