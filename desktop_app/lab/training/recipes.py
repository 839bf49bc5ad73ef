"""How each shipped adapter is trained."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from desktop_app.errors import Refusal
from desktop_app.lab import datasets
from desktop_app.lab.training.claims import Claims
from desktop_app.lab.training.examples import Examples
from desktop_app.notes import check
from desktop_app.notes.writing import as_prompt
from desktop_app.safety import labels
from desktop_app.transcripts import reading, roles
from model_store.catalogue import Recipe, catalogue
from model_store.install import build, require_build_tools

Report = Callable[[str], None]
# The bases that the writer has been compared with.
RIVALS = {
    "bart-base": Recipe("", "bart-base", "rewriter"),
    "smollm2-360m": Recipe("", "smollm2-360m", "chat", "Q8_0"),
}


def train(name: str, data: Path, target: Path, report: Report) -> None:
    require_build_tools()
    if name == "roles":
        _train_roles(data, target)
        return
    from model_store.train import Schedule, train_classifier, train_generator, train_rewriter

    recipe = RIVALS.get(name) or catalogue().models[name]
    if not (source := recipe.source.folder).exists():
        raise Refusal(f"The base model is not downloaded: run 'stillroom models fetch --base {recipe.base}'.")
    if name == "checker":
        claims = Claims(data)
        schedule = Schedule(epochs=3, learning_rate=5e-4, rank=12, batch_size=16, layers=8, max_tokens=192)
        train_classifier(source, target, check.HEADS, claims.free, schedule, report)
        train_classifier(
            source, target, check.HEADS, claims.plain, replace(schedule, epochs=2), report, target
        )
        return
    examples = Examples(data)
    if name == "reader":
        schedule = Schedule(epochs=3, learning_rate=1.2e-3, rank=32, batch_size=32, layers=6)
        train_classifier(source, target, reading.HEADS, examples.for_reader, schedule, report)
    elif name == "risk":
        schedule = Schedule(epochs=2, learning_rate=8e-4, rank=16, batch_size=24, layers=12, max_tokens=96)
        train_classifier(source, target, labels.HEADS, examples.for_risk, schedule, report)
    elif name == "risk-second":
        schedule = Schedule(epochs=2, learning_rate=1e-3, rank=24, batch_size=24, layers=8, max_tokens=96)
        train_classifier(source, target, labels.HEADS, examples.for_risk, schedule, report)
    elif recipe.kind == "rewriter":
        schedule = Schedule(epochs=2, learning_rate=1e-3, rank=12, batch_size=12, layers=12)
        # The freer sentences teach it to read therapy talk. The plain ones are what it can write truly.
        train_rewriter(source, target, partial(examples.for_writer, plain=False), schedule, report)
        train_rewriter(source, target, examples.for_writer, schedule, report, start=target)
    else:
        pairs = [(as_prompt(scene), f" {reply}\n") for scene, reply in examples.for_writer(0)]
        schedule = Schedule(epochs=1, learning_rate=1e-3, rank=12, batch_size=12, layers=32)
        train_generator(source, target, pairs, schedule, report)
    if name in RIVALS:
        build(f"writer-{name}", recipe, target)


def _train_roles(data: Path, target: Path) -> None:
    """Logistic regression on words and word pairs: small enough to need no model file."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    spoken = [session for session in datasets.labelled(data) if not session.transcript.own_notes]
    turns = [turn for session in spoken for turn in session.turns]
    counter = CountVectorizer(analyzer=roles.features, min_df=12)
    model = LogisticRegression(C=0.15, fit_intercept=False, max_iter=500)
    model.fit(
        counter.fit_transform([turn.text for turn in turns]), [turn.role == "therapist" for turn in turns]
    )
    weights = zip(counter.get_feature_names_out(), model.coef_[0], strict=True)
    target.mkdir(parents=True, exist_ok=True)
    kept = {feature: round(float(weight), 2) for feature, weight in weights if abs(weight) >= 0.05}
    (target / roles.WEIGHTS.name).write_text(json.dumps(kept, indent=0) + "\n")
