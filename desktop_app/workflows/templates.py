"""The built-in templates and the user's own."""

import msgspec

from desktop_app.errors import Refusal
from desktop_app.notes.templates import Template, built_in
from desktop_app.records import preferences
from desktop_app.records.vault import Vault


def all_templates(vault: Vault) -> list[Template]:
    return [*built_in(), *(msgspec.json.decode(body, type=Template) for body in preferences.templates(vault))]


def usual_template(vault: Vault) -> Template:
    name = preferences.settings(vault).template
    return next((template for template in all_templates(vault) if template.name == name), built_in()[0])


def save_template(vault: Vault, template: Template, replacing: str = "") -> None:
    """Notes hold their own copy, so changing a template changes no note."""
    template.check()
    with vault.transaction():
        preferences.delete_template(vault, replacing)
        if any(other.name.casefold() == template.name.casefold() for other in all_templates(vault)):
            raise Refusal("Another template has that name.")
        preferences.save_template(vault, template.name, msgspec.json.encode(template).decode())
