"""What the two databases do when their tables are tampered with."""

import pytest

from advisor import Advisor, AdvisorError
from advisor.store import StoreError, open_store


@pytest.fixture
def advisor(village, database):
    return Advisor(village, policy="paper", store=database)


def execute(database, sql):
    with open_store(database).database.writing() as db:
        db.execute(sql)


def test_a_turn_that_cannot_be_recorded_never_happened(advisor, talk, database):
    chat = talk(advisor, "cheap Thai in Oakland")
    execute(database, "ALTER TABLE profiles RENAME TO away")
    with pytest.raises(AdvisorError):
        chat.say("yes")
    execute(database, "ALTER TABLE away RENAME TO profiles")
    assert chat.say("yes").done
    assert advisor.profile("ann").conversations == 1


@pytest.mark.parametrize("loss", ["DELETE FROM profiles", "UPDATE profiles SET memory = '{'"])
def test_a_lost_profile_is_rebuilt_from_the_transcripts(advisor, talk, database, loss):
    talk(advisor, "cheap Thai", "no", "yes")
    talk(advisor, "Greek in Berkeley", "yes")
    talk(advisor, "Italian", "no")
    before = advisor.profile("ann")
    execute(database, loss)
    after = advisor.profile("ann")
    assert (after.conversations, after.attribute_weights) == (2, before.attribute_weights)
    assert after.verdicts() == before.verdicts()


def test_a_turn_that_cannot_be_read_is_told_as_damage(advisor, database):
    chat = advisor.start("ann")
    execute(database, "UPDATE turns SET turn = '{'")
    with pytest.raises(StoreError, match="damaged"):
        advisor.resume(chat.id)


def test_a_user_is_found_even_if_a_race_took_their_catalogs_row(advisor, database):
    advisor.start("ann")
    execute(database, "DELETE FROM catalogs")
    assert open_store(database).catalogs_of("ann") == {"village": ""}


def test_only_a_real_erasure_purges_and_one_that_failed_is_tried_again(village, store, monkeypatch):
    kept, attempts = open_store(store), []

    def purge():
        attempts.append("purge")
        if len(attempts) == 1:
            raise StoreError("busy")

    monkeypatch.setattr(kept.database, "purge_deleted", purge)
    advisor = Advisor(village, store=kept)
    advisor.start("ann")
    advisor.forget("stranger")
    with pytest.raises(StoreError):
        advisor.forget("ann")
    advisor.forget("ann")
    advisor.forget("ann")
    assert len(attempts) == 2
