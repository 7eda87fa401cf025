import pytest

from lwf_lab import measures
from lwf_lab.campaign.model import Campaign
from lwf_lab.campaign.session import Session
from lwf_lab.ui.play.page import TABS, PlayPage
from lwf_lab.ui.state import State
from tests.play.village import CAMP, FORGE, MINE, VILLAGE


def opened(session):
    state = State(session)
    page = PlayPage(state)

    def refresh(_):
        with state.quietly():
            page.refresh()

    state.param.watch(refresh, "changed")
    state.update()
    return page


@pytest.mark.parametrize("places", [(), (VILLAGE,), (VILLAGE.but(fields=(), ways=(), relations=()),)])
def test_every_tab_opens_before_the_party_is_on_a_map(play, places):
    page = opened(Session(play.session.store, draft=Campaign(places=places)))
    for title in TABS:
        page.tabs.open(title)


def test_every_event_and_calculator_shows(play):
    page = opened(play.session)
    page.tabs.open("Events")
    for name in page.tabs.view.event.options:
        page.tabs.view.event.value = name
        assert "Speed" in page.tabs.view.speed.html
    page.tabs.open("Calculators")
    for name in measures.__all__:
        page.tabs.view.open(name)
        assert "Exactly" in page.tabs.view.result.html


def test_an_event_comes_through_its_form_unchanged(play):
    page = opened(play.session)
    page.tabs.open("Events")
    tab = page.tabs.view
    tab.event.value = "Atomic sandstorm"
    printed = tab._chosen
    tab._write(printed)
    page.state.question.answer()
    assert play.state.written == (printed.but(origin="house"),)


def test_clicks_on_the_map(play):
    page = opened(play.session)
    page.clicked(FORGE.id)
    assert page.state.notice.error and play.field.name == "Farm"
    page.clicked(MINE.id)
    page.tabs.open("Routes")
    page.clicked(CAMP.id)
    assert play.field.name == "Mine" and "Mine › Forge › Camp" in page.tabs.view.result.html


def test_players_see_only_their_map(play):
    play.start_event("Riot")
    page = opened(play.session)
    page.state.players = True
    page.state.update()
    shown = " ".join(getattr(each, "html", "") for each in page.layout.select())
    assert "Farm" in shown and not any(word in shown for word in ("Mine", "Riot", "Zui"))


def test_names_stay_text(play):
    play.set_hero("<img src=x>")
    page = opened(play.session)
    page.tabs.open("Montage")
    assert "&lt;img" in page.tabs.view.heroes.html and "<img" not in page.tabs.view.heroes.html
