"""A Llama-architecture checkpoint with SmolLM's tokeniser becomes a quantised GGUF file."""

import ctypes
import json
import logging
from pathlib import Path

import gguf
import llama_cpp
from safetensors import safe_open

from model_store.errors import ModelError

logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)


def convert(source: Path, target: Path, quantisation: str, adapter: Path | None) -> None:
    config = json.loads((source / "config.json").read_bytes())
    full_size = target / "f16.gguf"
    writer = gguf.GGUFWriter(full_size, "llama")
    _describe(writer, config)
    _add_tokeniser(writer, source, config)
    _write_weights(writer, source / "model.safetensors", config)

    options = llama_cpp.llama_model_quantize_default_params()
    options.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{quantisation}")
    if llama_cpp.llama_model_quantize(
        bytes(full_size), bytes(target / "model.gguf"), ctypes.pointer(options)
    ):
        raise ModelError("The model could not be quantised: check the free disk space.")
    full_size.unlink()

    if adapter:
        # Kept apart: merged in, its small changes would be rounded away by quantising.
        writer = gguf.GGUFWriter(target / "adapter.gguf", "llama")
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        alpha = json.loads((adapter / "adapter_config.json").read_bytes())["lora_alpha"]
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, alpha)
        _write_weights(writer, adapter / "adapter_model.safetensors", config)


def _describe(writer: gguf.GGUFWriter, config: dict[str, int]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_tokeniser(writer: gguf.GGUFWriter, source: Path, config: dict[str, int]) -> None:
    tokeniser = json.loads((source / "tokenizer.json").read_bytes())
    vocabulary = tokeniser["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    # Only tokens marked as control are left unparsed in users' text.
    control = {added["content"] for added in tokeniser["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in control else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges(tokeniser["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads((source / "tokenizer_config.json").read_bytes())["chat_template"])


def _write_weights(writer: gguf.GGUFWriter, file: Path, config: dict[str, int]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with safe_open(file, "pt") as checkpoint:
        for key in checkpoint.keys():  # noqa: SIM118 (not a dict)
            weight = checkpoint.get_tensor(key)
            module, _, half = (
                key.removeprefix("base_model.model.").removesuffix(".weight").partition(".lora_")
            )
            if half != "A" and (heads := rotated.get(module.split(".")[-1])):
                # llama.cpp rotates neighbouring pairs; transformers rotates the two halves.
                weight = weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)
            weight = weight.float() if weight.ndim == 1 or half else weight.half()
            name = f"{names.get_name(module)}.weight" + (f".lora_{half.lower()}" if half else "")
            writer.add_tensor(name, weight.numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
