from pypdf import PdfReader

from desktop_app.records import risk
from desktop_app.workflows import drafts


def test_a_confirmed_risk_shows_on_the_chart_with_a_safety_plan_until_resolved(user, opened, tmp_path):
    user.menu("Settings")
    user.choose("Region", "United Kingdom")
    user.submit("Save")
    user.until(lambda: "Risk to review" in user.find("Clients").rows[0].text)
    user.open_note("1 risk statement to review")
    user.sees("Followed up in the next few turns")
    assert not user.named("Safety plan")
    user.click("Confirm")
    user.until(lambda: "Open risk" in user.find("Clients").rows[0].text)
    user.click("Safety plan")
    user.sees("116 123")
    user.fill("Signs that things are getting worse for me", "Lying awake")
    user.click("Export as PDF")
    user.name_file(tmp_path / "plan.pdf")
    assert risk.safety_plan(opened, 1).warning_signs == "Lying awake"
    user.fill("What I can do by myself to get through it", "A shower")
    user.find("Done").window().reject()
    user.until(lambda: risk.safety_plan(opened, 1).own_coping == "A shower")
    user.sees("Saved plan.pdf")
    assert "Lying awake" in " ".join(PdfReader(tmp_path / "plan.pdf").pages[0].extract_text().split())

    user.click("Back to the chart")
    user.click("Resolve")
    user.fill("How it was resolved", "No thoughts for a month.")
    user.submit("Resolve")
    user.sees("Resolved on")
    user.until(lambda: not user.find("Clients").rows[0].alert)


def test_a_statement_can_be_corrected_dismissed_or_added(user, opened):
    def entries():
        return [
            (e.statement.turn, e.statement.kind, e.statement.status, e.review)
            for e in drafts.record(opened, 1).note.risk
        ]

    user.open_note()
    user.choose("Status of the risk", "Past")
    user.until(lambda: entries() == [(7, "suicide", "past", "confirmed")])
    assert risk.flagged_clients(opened) == set()
    user.click("Dismiss this statement")
    user.sees("Left out of the note.")
    user.page.source.turns.select(3)
    user.find("This turn").menu().aboutToShow.emit()
    user.menu("Mark as a risk statement: abuse")
    user.until(
        lambda: entries() == [(3, "abuse", "present", "confirmed"), (7, "suicide", "past", "dismissed")]
    )
