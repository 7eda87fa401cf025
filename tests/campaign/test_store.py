import multiprocessing
import random
import time

import pytest

import lwf_lab as lwf
from lwf_lab.campaign.store import HISTORY, Store


@pytest.fixture
def saved(tmp_path):
    return lwf.open_campaign("Saturday", home=tmp_path).add(lwf.generate_tract(seed=1, fields=2))


def test_a_labelled_history_of_over_a_hundred_steps_survives_a_restart(saved, tmp_path):
    tract = saved.campaign.places[0]
    for number in range(HISTORY + 20):
        saved.edit(tract, name=f"Name {number}")
    again = lwf.open_campaign("saturday", home=tmp_path)
    assert list(again.history().values())[-1] == f"Renamed Name {HISTORY + 18} to Name {HISTORY + 19}"
    for _ in range(HISTORY):
        again.undo()
    assert again[tract].name == "Name 19"
    with pytest.raises(lwf.LabError, match="nothing to undo"):
        again.undo()
    assert lwf.open_campaign(home=tmp_path).redo()[tract].name == "Name 20"


def test_a_change_after_an_undo_forgets_the_redo(saved):
    saved.rename("One").undo().rename("Two")
    with pytest.raises(lwf.LabError, match="nothing to redo"):
        saved.redo()


def test_two_writers_never_silently_overwrite_each_other(saved, tmp_path):
    tract, stale = saved.campaign.places[0], lwf.open_campaign("Saturday", home=tmp_path)
    saved.edit(tract, name="First")
    with pytest.raises(lwf.LabError, match="Another tab or notebook"):
        stale.edit(tract, description="Second")
    stale.edit(tract, description="Second")
    assert (saved.refresh()[tract].name, saved[tract].description) == ("First", "Second")


def test_a_deleted_campaign_can_be_restored(saved):
    store = saved.store
    store.set_deleted(saved.key, True)
    assert (store.listings(), [each.name for each in store.listings(deleted=True)]) == ([], ["Saturday"])
    store.set_deleted(saved.key, False)
    assert store.read(store.listings()[0].key)[0] == saved.campaign


def test_a_full_disk_says_so_and_keeps_the_last_good_state(saved, tmp_path, domain):
    before, db = saved.campaign, saved.store._db
    db.execute(f"PRAGMA max_page_count = {db.execute('PRAGMA page_count').fetchone()[0]}")
    with pytest.raises(lwf.LabError, match="not saved: database or disk is full"):
        saved.add(domain)
    assert saved.campaign == before == lwf.open_campaign(home=tmp_path).campaign
    db.execute("PRAGMA max_page_count = 1000000")
    assert len(saved.add(domain).campaign.places) == 2


def test_a_state_that_could_not_be_opened_again_is_never_committed(saved, tmp_path):
    with pytest.raises(lwf.LabError, match="not made: name"):
        saved.do(lambda campaign: campaign.but(name=""))
    assert lwf.open_campaign(home=tmp_path).campaign.name == "Saturday"


def test_a_home_that_is_not_ours_is_named_and_left_alone(tmp_path):
    (tmp_path / "campaigns.sqlite").write_text("my diary " * 200)
    with pytest.raises(lwf.LabError, match="Cannot open the campaigns in"):
        Store(tmp_path)
    assert (tmp_path / "campaigns.sqlite").read_text() == "my diary " * 200


def write_until_killed(home, acknowledged):
    session = lwf.open_campaign(home=home)
    while True:
        number = int(session.campaign.name) + 1
        session.rename(str(number))
        acknowledged.value = number


@pytest.mark.filterwarnings("ignore:.*fork")
def test_fifty_kills_in_mid_write_lose_no_acknowledged_change(saved, tmp_path):
    """The writer does what the server does for each change, with nothing else between its writes."""
    context = multiprocessing.get_context(
        "fork" if "fork" in multiprocessing.get_all_start_methods() else "spawn"
    )
    acknowledged, chance = context.Value("i", 0, lock=False), random.Random(0)
    saved.rename("0").store.close()
    for _ in range(50):
        before, writer = (
            acknowledged.value,
            context.Process(target=write_until_killed, args=(tmp_path, acknowledged)),
        )
        writer.start()
        while acknowledged.value == before and writer.is_alive():
            time.sleep(0.001)
        time.sleep(chance.random() * 0.02)
        writer.kill()
        writer.join()
        again = lwf.open_campaign(home=tmp_path)
        assert before < acknowledged.value <= int(again.campaign.name) <= acknowledged.value + 1
        assert again.store._db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        again.store.close()
