"""How each shipped adapter is trained."""

import json
from collections.abc import Callable
from pathlib import Path

from desktop_app.errors import Refusal
from desktop_app.lab import datasets
from desktop_app.lab.training.examples import Examples
from desktop_app.safety import labels
from desktop_app.transcripts import reading, roles
from model_store.catalogue import catalogue
from model_store.install import require_build_tools


def train(name: str, data: Path, target: Path, report: Callable[[str], None]) -> None:
    require_build_tools()
    if name == "roles":
        _train_roles(data, target)
        return
    from model_store.train import Schedule, train_classifier, train_generator

    source = catalogue().models[name].source.folder
    if not source.exists():
        raise Refusal("The base model is not downloaded: run 'stillroom models fetch'.")
    examples = Examples(data)
    if name == "reader":
        schedule = Schedule(epochs=4, learning_rate=1.2e-3, rank=32, batch_size=32, layers=6)
        train_classifier(source, target, reading.HEADS, examples.for_reader, schedule, report)
    elif name == "writer":
        schedule = Schedule(epochs=1, learning_rate=7e-4, rank=8, batch_size=6, layers=12)
        train_generator(source, target, examples.for_writer(), schedule, report)
    elif name == "writer-tiny":
        schedule = Schedule(epochs=1, learning_rate=1.5e-3, rank=4, batch_size=6, layers=20)
        train_generator(source, target, examples.for_writer(), schedule, report)
    else:
        schedule = Schedule(epochs=3, learning_rate=1e-3, rank=24, batch_size=16, layers=8, max_tokens=96)
        train_classifier(source, target, labels.HEADS, examples.for_risk, schedule, report)


def _train_roles(data: Path, target: Path) -> None:
    """Logistic regression on words and word pairs: small enough to need no model file."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    spoken = [s for s in datasets.sessions() if not s.transcript.own_notes]
    spoken += [each for each in datasets.annomi(data).values() if each.facts]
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
