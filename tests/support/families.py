"""Tiny random checkpoints of the large families, built offline from LeRobot's own classes."""

import json

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import (
    PreTrainedTokenizerFast,
    Qwen2Tokenizer,
    Qwen2VLImageProcessor,
    Qwen3VLConfig,
    Qwen3VLVideoProcessor,
    SmolVLMConfig,
    SmolVLMForConditionalGeneration,
    SmolVLMImageProcessor,
    SmolVLMProcessor,
    SmolVLMVideoProcessor,
)

from tests.support.checkpoints import make_checkpoint

CHUNK = {"chunk_size": 10, "n_action_steps": 10}


def word_tokenizer(**special):
    words = ["<pad>", "<unk>", "<s>", "</s>", "pick", "place", *special.values()]
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(words)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    ends = {"pad_token": "<pad>", "unk_token": "<unk>", "bos_token": "<s>", "eos_token": "</s>"}
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, extra_special_tokens=special, **ends)


def make_diffusion(folder, **settings):
    return make_checkpoint(
        folder, "diffusion", cameras=("front",), pretrained_backbone_weights=None,
        down_dims=(16, 32), diffusion_step_embed_dim=16, spatial_softmax_num_keypoints=4,
        horizon=16, n_action_steps=8, num_inference_steps=4, **settings,
    )  # fmt: skip


def make_smolvla(folder, dtype=None, **settings):
    vlm = folder / "vlm"
    text = {"model_type": "llama", "hidden_size": 64, "intermediate_size": 64, "vocab_size": 16}
    text |= {"num_hidden_layers": 2, "num_attention_heads": 4, "num_key_value_heads": 2}
    vision = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1}
    vision |= {"num_attention_heads": 2, "image_size": 64, "patch_size": 16}
    text |= {"head_dim": 16, "pad_token_id": 0}
    SmolVLMConfig(
        text_config=text, vision_config=vision, scale_factor=2, pad_token_id=0
    ).save_pretrained(vlm)
    names = ("image", "fake_image", "global_image", "end_of_utterance", "video")
    tokenizer = word_tokenizer(**{f"{name}_token": f"<{name}>" for name in names})
    SmolVLMProcessor(SmolVLMImageProcessor(), tokenizer, SmolVLMVideoProcessor()).save_pretrained(
        vlm
    )
    if dtype:
        torch.manual_seed(0)
        trunk = SmolVLMForConditionalGeneration(SmolVLMConfig.from_pretrained(vlm))
        trunk.to(dtype).save_pretrained(vlm)
    return make_checkpoint(
        folder, "smolvla", vlm_model_name=str(vlm), load_vlm_weights=bool(dtype), num_vlm_layers=2,
        resize_imgs_with_padding=(64, 64), **CHUNK, **settings,
    )  # fmt: skip


def shrink_pi(monkeypatch, module):
    """Its configuration offers only full sizes, so they are cut where the model is built."""
    tiny = module.GemmaConfig(
        width=32, depth=2, mlp_dim=32, num_heads=8, num_kv_heads=1, head_dim=4
    )
    monkeypatch.setattr(module, "get_gemma_config", lambda variant: tiny)
    whole = module.PaliGemmaForConditionalGenerationWithPiGemma

    def build(config):
        vision = config.vision_config
        vision.hidden_size = vision.intermediate_size = vision.projection_dim = 32
        vision.num_hidden_layers, vision.num_attention_heads = 1, 2
        return whole(config=config)

    monkeypatch.setattr(module, "PaliGemmaForConditionalGenerationWithPiGemma", build)


def make_pi(folder, family, **settings):
    word_tokenizer().save_pretrained(folder / "tokenizer")
    return make_checkpoint(
        folder, family, text_tokenizer_name=str(folder / "tokenizer"), image_resolution=(28, 28),
        dtype=torch.float32, **CHUNK, **settings,
    )  # fmt: skip


def byte_tokenizer(marks):
    letters = {letter: at for at, letter in enumerate(sorted(pre_tokenizers.ByteLevel.alphabet()))}
    tokenizer = Qwen2Tokenizer(vocab=letters, merges=[])
    tokenizer.add_tokens(list(marks), special_tokens=True)
    return tokenizer


def make_groot(folder, monkeypatch):
    from lerobot.policies.groot import groot_n1_7, processor_groot

    backbone = folder / "backbone"
    marks = {f"{name}_token_id": f"<|{name}_pad|>" for name in ("image", "video")}
    marks |= {f"vision_{end}_token_id": f"<|vision_{end}|>" for end in ("start", "end")}
    tokenizer = byte_tokenizer(marks.values())
    tokenizer.chat_template = (
        "{% for part in messages[0].content %}"
        "{{ part.text if part.type == 'text' else '<|vision_start|><|image_pad|><|vision_end|>' }}"
        "{% endfor %}"
    )
    small = {"hidden_size": 16, "intermediate_size": 16}
    text = {
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "num_key_value_heads": 2,
        "head_dim": 8,
    }
    text |= {
        "vocab_size": 300,
        "rope_parameters": {"rope_type": "default", "mrope_section": [2, 1, 1]},
    }
    vision = {"depth": 1, "num_heads": 2, "out_hidden_size": 16, "deepstack_visual_indexes": [0]}
    ids = {key: tokenizer.convert_tokens_to_ids(mark) for key, mark in marks.items()}
    config = Qwen3VLConfig(text_config=small | text, vision_config=small | vision, **ids)
    for part in (config, tokenizer, Qwen3VLVideoProcessor(), Qwen2VLImageProcessor(patch_size=16)):
        part.save_pretrained(backbone)
    monkeypatch.setattr(processor_groot, "GROOT_N1_7_BACKBONE_MODEL", str(backbone))
    dit = {"num_layers": 2, "num_attention_heads": 2, "attention_head_dim": 8, "output_dim": 16}
    config = groot_n1_7.GR00TN17Config(
        model_name=str(backbone), select_layer=1, load_bf16=False, use_flash_attention=False,
        hidden_size=16, input_embedding_dim=16, backbone_embedding_dim=16,
        use_alternate_vl_dit=False, diffusion_model_cfg=dit, vl_self_attention_cfg={},
    )  # fmt: skip
    torch.manual_seed(0)
    model = groot_n1_7.GR00TN17(config, load_backbone_weights=False)
    for weight in model.action_head.parameters():
        torch.nn.init.normal_(weight, 0, 0.2)
    model.save_pretrained(folder / "base")
    return make_checkpoint(folder, "groot", base_model_path=str(folder / "base"), **CHUNK)


def make_molmo(folder, **settings):
    from lerobot.policies.molmoact2.molmoact2_hf_model import configuration_molmoact2 as configs
    from lerobot.policies.molmoact2.molmoact2_hf_model import modeling_molmoact2 as modeling

    base = folder / "base"
    marks = {
        "image_patch_id": "<im_patch>", "image_low_res_id": "<im_low>", "image_col_id": "<im_col>",
        "image_start_token_id": "<im_start>", "image_end_token_id": "<im_end>",
        "low_res_image_start_token_id": "<low_res_im_start>",
        "frame_start_token_id": "<frame_start>", "frame_end_token_id": "<frame_end>",
        "action_start_token_id": "<action_start>", "action_end_token_id": "<action_end>",
    }  # fmt: skip
    tokenizer = byte_tokenizer([*marks.values(), "<|image|>"])
    tokenizer.save_pretrained(base)
    pictures = {"size": {"height": 56, "width": 56}, "crop_mode": "resize"}
    (base / "processor_config.json").write_text(json.dumps({"image_processor": pictures}))
    small = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    small |= {"num_key_value_heads": 2, "head_dim": 16}
    config = configs.MolmoAct2Config(
        configs.MolmoAct2VitConfig(
            num_hidden_layers=1, image_default_input_size=(56, 56), image_num_pos=16, **small
        ),
        configs.MolmoAct2AdapterConfig(vit_layers=(-1,), text_hidden_size=32, **small),
        configs.MolmoAct2TextConfig(num_hidden_layers=2, vocab_size=300, **small),
        configs.MolmoAct2ActionExpertConfig(
            hidden_size=32, num_layers=2, num_heads=2, ffn_multiple_of=8, timestep_embed_dim=16
        ),
        action_mode="continuous",
        **{key: tokenizer.convert_tokens_to_ids(mark) for key, mark in marks.items()},
    )
    torch.manual_seed(0)
    model = modeling.MolmoAct2ForConditionalGeneration(config)
    for weight in model.parameters():  # some layers start at zero, which would hide the solver
        torch.nn.init.normal_(weight, 0, 0.15)
    model.save_pretrained(base)
    return make_checkpoint(
        folder, "molmoact2", checkpoint_path=str(base), train_mode_vlm="fft", dtype=torch.float32,
        setup_type="single so100", control_mode="absolute joint pose", normalize_gripper=True,
        **settings,
    )  # fmt: skip


def make_xvla(folder, **settings):
    word_tokenizer().save_pretrained(folder / "words")
    vision = {"embed_dim": [8, 8, 8, 8], "depths": [1, 1, 1, 1], "projection_dim": 16}
    vision |= {"num_heads": [1, 1, 1, 1], "num_groups": [1, 1, 1, 1], "window_size": 2}
    text = {"vocab_size": 16, "d_model": 16, "max_position_embeddings": 64}
    for side in ("encoder", "decoder"):
        text |= {f"{side}_layers": 1, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 16}
    scaling = {"VISUAL": "IDENTITY", "STATE": "MEAN_STD", "ACTION": "MEAN_STD"}
    return make_checkpoint(
        folder, "xvla", florence_config={"vision_config": vision, "text_config": text},
        tokenizer_name=str(folder / "words"), tokenizer_max_length=8, hidden_size=16, depth=1,
        num_heads=2, num_domains=2, len_soft_prompts=2, max_len_seq=64, max_state_dim=20,
        resize_imgs_with_padding=(64, 64), num_denoising_steps=3, normalization_mapping=scaling,
        chunk_size=10, n_action_steps=4, **{"action_mode": "auto"} | settings,
    )  # fmt: skip
