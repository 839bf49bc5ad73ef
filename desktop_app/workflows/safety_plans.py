"""The safety plan's steps, in words that the client can take home."""

from datetime import date

from desktop_app.notes.export import Document
from desktop_app.records.clients import Client
from desktop_app.records.risk import SafetyPlan
from desktop_app.workflows.signing import day, identify

STEPS = {
    "warning_signs": "Signs that things are getting worse for me",
    "own_coping": "What I can do by myself to get through it",
    "distraction": "People and places that take my mind off it",
    "people": "People I can ask for help, and how to reach them",
    "professionals": "Professionals and services I can contact",
    "environment": "How I will make my surroundings safer",
}
IN_DANGER = "If you are in danger now, call your local emergency number."


def handout(client: Client, plan: SafetyPlan) -> Document:
    steps = [(title, getattr(plan, step).splitlines()) for step, title in STEPS.items()]
    return Document(identify(client), f"My safety plan, {day(date.today())}", steps, [IN_DANGER])
