"""Trains LoRA adapters: label heads for a text-pair encoder, or replies for a generator."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import torch
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from transformers import (
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    get_linear_schedule_with_warmup,
)

from model_store.examples import Example

Item = TypeVar("Item")
Report = Callable[[str], None]


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    rank: int
    batch_size: int
    layers: int  # counted from the top: leaving the rest alone saves time
    max_tokens: int = 112
    seed: int = 0


def train_classifier(
    source: Path,
    target: Path,
    heads: dict[str, list[str]],
    examples_for: Callable[[int], Sequence[Example]],
    schedule: Schedule,
    report: Report,
    start: Path | None = None,
) -> None:
    """`examples_for` takes the epoch, so that each pass can vary its examples. `start` is an adapter."""
    torch.manual_seed(schedule.seed)
    tokeniser = AutoTokenizer.from_pretrained(source)
    model = AutoModelForSequenceClassification.from_pretrained(
        source,
        num_labels=sum(map(len, heads.values())),
        ignore_mismatched_sizes=True,
        attention_probs_dropout_prob=0.0,  # drawing the masks is a large share of a step on a CPU
        hidden_dropout_prob=0.0,
    )
    encoder = model.base_model.encoder
    tuned = encoder.layer[-schedule.layers :]
    linear = {module for module in tuned.modules() if isinstance(module, torch.nn.Linear)}
    names = [name for name, module in model.named_modules() if module in linear]
    lora = LoraConfig(task_type="SEQ_CLS", r=schedule.rank, lora_alpha=schedule.rank, target_modules=names)
    model = _adapted(model, lora, start)

    def loss_of(batch: Sequence[Example]) -> torch.Tensor:
        inputs = tokeniser(
            [example.first for example in batch],
            [example.second for example in batch],
            padding=True,
            truncation=True,
            max_length=schedule.max_tokens,
            return_tensors="pt",
        )
        if getattr(encoder, "relative_attention", False):
            _narrow_positions(encoder, inputs.input_ids.shape[1])
        parts = model(**inputs).logits.float().split([len(labels) for labels in heads.values()], dim=1)
        total = torch.zeros(())
        for (head, labels), part in zip(heads.items(), parts, strict=True):
            right = torch.tensor([[label in e.labels.get(head, labels) for label in labels] for e in batch])
            total = total - part.log_softmax(1).masked_fill(~right, -1e4).logsumexp(1).sum()
        return total / len(batch)

    _fit(
        model,
        _batches(examples_for, lambda e: len(e.first + e.second) / 5, schedule),
        loss_of,
        schedule,
        report,
    )
    _save(model, target)
    (target / "heads.json").write_text(json.dumps(heads, indent=1) + "\n")


def _narrow_positions(encoder: torch.nn.Module, length: int) -> None:
    """DeBERTa scores 512 distances whatever the text's length. Leaving out the unused ones halves a step."""
    table = type(encoder).get_rel_embedding(encoder)
    middle = len(table) // 2
    span = min(length, middle)
    encoder.get_rel_embedding = lambda: table[middle - span : middle + span]
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = span


def train_generator(
    source: Path,
    target: Path,
    pairs: Sequence[tuple[str, str]],
    schedule: Schedule,
    report: Report,
) -> None:
    """Learns to continue each pair's first text with its second."""
    torch.manual_seed(schedule.seed)
    tokeniser = AutoTokenizer.from_pretrained(source)
    base = AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)
    depth = base.config.num_hidden_layers
    lora = LoraConfig(
        r=schedule.rank,
        lora_alpha=2 * schedule.rank,
        target_modules=["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"],
        layers_to_transform=list(range(depth - schedule.layers, depth)),
    )
    model = get_peft_model(base, lora)
    encoded = [(tokeniser.encode(given), tokeniser.encode(wanted)) for given, wanted in pairs]

    def loss_of(batch: Sequence[tuple[list[int], list[int]]]) -> torch.Tensor:
        rows = [torch.tensor((given + wanted)[:-1]) for given, wanted in batch]
        states = base.model(torch.nn.utils.rnn.pad_sequence(rows, batch_first=True), use_cache=False)[0]
        scored = [states[row, len(given) - 1 :][: len(wanted)] for row, (given, wanted) in enumerate(batch)]
        right = torch.tensor([token for _, wanted in batch for token in wanted])
        return torch.nn.functional.cross_entropy(base.lm_head(torch.cat(scored)), right)

    _fit(model, _batches(lambda _: encoded, lambda e: len(e[0] + e[1]), schedule), loss_of, schedule, report)
    _save(model, target)


def train_rewriter(
    source: Path,
    target: Path,
    pairs_for: Callable[[int], Sequence[tuple[str, str]]],
    schedule: Schedule,
    report: Report,
    start: Path | None = None,
) -> None:
    """An encoder-decoder learns to turn each pair's first text into its second. `start` is an adapter."""
    torch.manual_seed(schedule.seed)
    tokeniser = AutoTokenizer.from_pretrained(source)
    base = AutoModelForSeq2SeqLM.from_pretrained(source)
    for module in base.modules():  # drawing the masks is a large share of a step on a CPU
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0
        elif isinstance(getattr(module, "dropout", None), float):
            module.dropout = 0.0
    lora = LoraConfig(r=schedule.rank, lora_alpha=2 * schedule.rank, target_modules="all-linear")
    model = _adapted(base, lora, start)

    def loss_of(batch: Sequence[tuple[str, str]]) -> torch.Tensor:
        given, wanted = (
            tokeniser(side, padding=True, return_tensors="pt") for side in zip(*batch, strict=True)
        )
        right = wanted.input_ids.masked_fill(wanted.attention_mask == 0, -100)
        decoder_ids = base.prepare_decoder_input_ids_from_labels(right)
        logits = model(**given, decoder_input_ids=decoder_ids, use_cache=False).logits.float()
        # Not a mean over tokens, which would give a batch of one-word replies the weight of any other.
        total = torch.nn.functional.cross_entropy(logits.flatten(0, 1), right.flatten(), reduction="sum")
        return total / (20 * len(batch))

    def length(pair: tuple[str, str]) -> float:
        return len(pair[0]) // 60 * 1000 + len(pair[1]) / 12

    _fit(model, _batches(pairs_for, length, schedule), loss_of, schedule, report)
    _save(model, target)


def _adapted(base: torch.nn.Module, lora: LoraConfig, start: Path | None) -> PeftModel:
    return PeftModel.from_pretrained(base, start, is_trainable=True) if start else get_peft_model(base, lora)


def _batches(
    items_for: Callable[[int], Sequence[Item]], length: Callable[[Item], float], schedule: Schedule
) -> list[list[Item]]:
    """Like lengths go together, so that little time is spent on padding."""
    dice = random.Random(schedule.seed)
    batches = []
    for epoch in range(schedule.epochs):
        ordered = sorted(items_for(epoch), key=lambda item: length(item) + dice.uniform(0, 3))
        own = [ordered[at : at + schedule.batch_size] for at in range(0, len(ordered), schedule.batch_size)]
        dice.shuffle(own)
        batches += own
    return batches


def _fit(
    model: PeftModel,
    batches: list[list[Item]],
    loss_of: Callable[[Sequence[Item]], torch.Tensor],
    schedule: Schedule,
    report: Report,
) -> None:
    # Where the processor has bfloat16 it trains several times faster. What is learned stays in float32.
    halved = torch.cpu.get_capabilities().get("avx512_bf16", False)
    for module in model.modules():
        if halved and isinstance(module, torch.nn.Linear) and not module.weight.requires_grad:
            module.to(torch.bfloat16)
    weights = [weight for weight in model.train().parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=schedule.learning_rate, weight_decay=0.01)
    rate = get_linear_schedule_with_warmup(optimiser, len(batches) // 16, len(batches))
    losses, every = [], max(1, len(batches) // 25)
    for step, batch in enumerate(batches, 1):
        with torch.autocast("cpu", enabled=halved):
            loss = loss_of(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        rate.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % every == 0:
            report(f"step {step} of {len(batches)}: loss {sum(losses[-every:]) / every:.3f}")


def _save(model: PeftModel, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    trained = get_peft_model_state_dict(model, save_embedding_layers=False)
    save_file({name: weight.half() for name, weight in trained.items()}, target / "adapter_model.safetensors")
    config = model.peft_config["default"]
    config.base_model_name_or_path = None  # a path on the training computer
    config.save_pretrained(str(target))
