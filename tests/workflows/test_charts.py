from dataclasses import replace
from datetime import date

import pytest

from desktop_app.errors import Refusal
from desktop_app.records import clients
from desktop_app.records.clients import Client, Member
from desktop_app.workflows import charts, drafts
from tests.fiction import add_client, add_draft


def test_a_family_needs_every_consent_and_a_guardian_decides_for_a_child(opened):
    members = (Member("Ada Fiction", consent="given"), Member("Bo Fiction", guardian="Ada Fiction"))
    stored = add_draft(opened, charts.save_client(opened, Client("The Fictions", members)))
    with pytest.raises(Refusal, match="every member"):
        drafts.job_for(opened, stored.appointment.id)
    with pytest.raises(Refusal, match="every member"):
        charts.client_named(opened, "The Fictions", consents=True)
    agreed = tuple(replace(member, consent="given") for member in stored.client.members)
    charts.save_client(opened, replace(stored.client, members=agreed))
    assert drafts.job_for(opened, stored.appointment.id).transcript == stored.transcript
    assert opened.run("SELECT decided_by FROM consents") == [("Ada Fiction",)] * 2


@pytest.mark.parametrize(
    "typed", ["Zoë Fiction", " zoë  FICTION", "Zoe Fiction", "Fiction, Zoë", "Zoë", "Z. Fiction"]
)
def test_no_spelling_of_a_name_gets_round_revoked_consent(opened, typed):
    add_client(opened, "Zoë Fiction", "revoked")
    with pytest.raises(Refusal, match=r"revoked|ambiguous"):
        charts.client_named(opened, typed, consents=True)


def test_a_shared_name_is_ambiguous_and_a_shared_surname_is_not(opened):
    add_client(opened)
    with pytest.raises(Refusal, match="already has that name"):
        add_client(opened, "ada fiction")
    charts.save_client(opened, Client("", (Member("Ada Fiction", date(1955, 1, 20)),)))
    with pytest.raises(Refusal, match="Several clients"):
        charts.client_named(opened, "Ada Fiction", consents=True)
    assert charts.client_named(opened, "Bo Fiction", consents=True).id is None
    assert len(clients.all_clients(opened)) == 2


@pytest.mark.parametrize(
    "typed", ["17 May 1990", "may 17th, 1990", "1990-05-17", "17/5/1990", "5/17/1990", "17.05.1990"]
)
def test_dates_are_read_as_people_type_them(typed):
    assert charts.read_date(typed) == date(1990, 5, 17)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3/4/1990", "either way"),
        ("May 1990", "needs a day"),
        ("17 May 90", "four-digit"),
        ("soon", "not a date"),
        ("1 May 2999", "future"),
    ],
)
def test_an_unclear_date_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        charts.read_date(typed)
