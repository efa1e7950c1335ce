from advisor import Advisor
from advisor.store import MemoryStore
from simulator.duel.lists.rankers import load_ranker


def test_a_policy_as_a_side_ranks_by_other_users_choices_too(village):
    store = MemoryStore()
    advisor = Advisor(village, store=store)
    advisor.import_history([(f"user{number}", "12") for number in range(20)])
    search, ranker = advisor.start("ann").reply.search, load_ranker("adaptive", village, store, 0)
    assert search.items[ranker.score(search, advisor.profile("ann")).argmax()].id == "12"
