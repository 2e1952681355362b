"""Every setting and processor step of LeRobot's has been read and classed.

When a newer LeRobot fails these tests, read what the new name does at inference, and above all
whether `select_action` does more with it than `predict_action_chunk`. Then honour it, refuse it in
rig/policies/checkpoint_check.py, or list it here.
"""

import dataclasses
import importlib

import pytest
from lerobot.configs import PreTrainedConfig
from lerobot.policies.rtc.configuration_rtc import RTCConfig
from lerobot.processor import ProcessorStepRegistry

from rig.policies.checkpoint_check import REFUSED_SETTINGS, REFUSED_STEPS
from rig.policies.families import FAMILIES
from rig.policies.installed_lerobot import installed_lerobot

# rig itself acts on these, or refuses some of their values.
BY_RIG = """
    input_features output_features normalization_mapping n_obs_steps chunk_size n_action_steps
    use_amp use_peft pretrained_path pretrained_revision"""
# rig puts something of its own in their place, as docs/policies.md says.
REPLACED = """
    device trust_remote_code compile_model compile_mode pretrained_backbone_weights
    per_episode_seed eval_seed"""
# Nothing reads these at inference.
IDLE = """
    push_to_hub repo_id private tags license dropout gradient_checkpointing freeze_vision_encoder
    train_expert_only crop_is_random time_sampling_beta_alpha time_sampling_beta_beta
    time_sampling_scale time_sampling_offset lora_dropout"""
PI = """
    paligemma_variant action_expert_variant max_state_dim max_action_dim image_resolution
    empty_cameras tokenizer_max_length text_tokenizer_name use_relative_actions
    relative_exclude_joints"""
FLOW = " num_inference_steps min_period max_period"
# For each family: those that rig acts on, those that LeRobot's model or processors apply within
# `predict_action_chunk`, and those that are idle.
FIELDS = {
    "act": (
        "temporal_ensemble_coeff",
        """vision_backbone replace_final_stride_with_dilation pre_norm dim_model n_heads
        dim_feedforward feedforward_activation n_encoder_layers n_decoder_layers use_vae latent_dim
        n_vae_encoder_layers""",
        "kl_weight",
    ),
    "diffusion": (
        "num_inference_steps",
        """horizon vision_backbone resize_shape crop_ratio crop_shape use_group_norm
        spatial_softmax_num_keypoints use_separate_rgb_encoder_per_camera down_dims kernel_size
        n_groups diffusion_step_embed_dim use_film_scale_modulation noise_scheduler_type
        num_train_timesteps beta_schedule beta_start beta_end prediction_type clip_sample
        clip_sample_range""",
        "drop_n_last_frames do_mask_loss_for_padding",
    ),
    "vqbet": (
        "action_chunk_size",
        """n_action_pred_token vision_backbone crop_shape use_group_norm
        spatial_softmax_num_keypoints vqvae_n_embed vqvae_embedding_dim vqvae_enc_hidden_dim
        gpt_block_size gpt_input_dim gpt_output_dim gpt_n_layer gpt_n_head gpt_hidden_dim
        bet_softmax_temperature sequentially_select""",
        """n_vqvae_training_steps offset_loss_weight primary_code_loss_weight
        secondary_code_loss_weight""",
    ),
    "smolvla": (
        "vlm_model_name rtc_config",
        """max_state_dim max_action_dim resize_imgs_with_padding empty_cameras tokenizer_max_length
        num_steps use_cache load_vlm_weights add_image_special_tokens attention_mode prefix_length
        pad_language_to num_expert_layers num_vlm_layers self_attn_every_n_layers
        expert_width_multiplier min_period max_period""",
        "train_state_proj",
    ),
    "pi0": ("rtc_config action_feature_names", PI + FLOW, ""),
    "pi05": (
        "rtc_config action_feature_names",
        PI + FLOW + " rtc_training_max_delay",
        "memory_frames memory_stride memory_temporal_attention_every",  # a memory is refused
    ),
    "pi0_fast": (
        "action_feature_names action_tokenizer_name",
        PI
        + """ max_action_tokens temperature max_decoding_steps fast_skip_tokens
        validate_action_token_prefix use_kv_cache""",
        "rtc_config",
    ),
    "groot": (
        """base_model_path tokenizer_assets_repo embodiment_tag action_decode_transform
        use_relative_actions""",
        """max_state_dim max_action_dim num_inference_timesteps rtc_ramp_rate use_flash_attention
        relative_exclude_joints use_bf16 image_size""",
        """tune_llm tune_visual tune_projector tune_diffusion_model tune_vlln tune_top_llm_layers
        warmup_ratio model_params_fp32 lora_rank lora_alpha lora_full_model video_backend
        balance_dataset_weights balance_trajectory_weights dataset_paths output_dir save_steps
        max_steps batch_size dataloader_num_workers report_to resume""",
    ),
    "molmoact2": (
        """checkpoint_path control_mode rtc_config joint_signs joint_offsets dataset_feature_names
        num_inference_steps mask_action_dim_padding expected_max_action_dim""",
        """checkpoint_revision checkpoint_force_download action_mode inference_action_mode
        discrete_action_tokenizer discrete_generation_max_steps norm_tag norm_stats_path setup_type
        image_keys normalize_language add_setup_tokens add_control_tokens normalize_gripper
        num_state_tokens max_sequence_length train_mode_vlm lora_rank lora_alpha lora_bias""",
        """num_flow_timesteps flow_matching_cutoff flow_matching_time_offset
        flow_matching_time_scale flow_matching_beta_alpha flow_matching_beta_beta
        enable_knowledge_insulation freeze_embedding llm_residual_dropout softmax_auxiliary_loss
        softmax_auxiliary_loss_scale discrete_loss_token_weighting
        enable_inference_cuda_graph""",  # the last only speeds up the loop that rig replaces
    ),
    "xvla": (
        "action_mode num_denoising_steps use_proprio",
        """florence_config tokenizer_name tokenizer_max_length tokenizer_padding_side
        pad_language_to hidden_size depth num_heads mlp_ratio num_domains len_soft_prompts dim_time
        max_len_seq use_hetero_proj max_state_dim max_action_dim resize_imgs_with_padding
        num_image_views empty_cameras""",
        "freeze_language_encoder train_policy_transformer train_soft_prompts",
    ),
}
# rig runs these as they are, on each observation of a query and then on the whole chunk.
RUN_STEPS = """
    to_batch_processor to_batch_processor_action to_batch_processor_observation
    to_batch_processor_complementary_data device_processor normalizer_processor
    unnormalizer_processor relative_actions_processor absolute_actions_processor
    rename_observations_processor image_crop_resize_processor joint_affine_processor
    joint_reorder_processor observation_processor render_training_messages_processor
    render_runtime_messages_processor tokenizer_processor action_tokenizer_processor
    smolvla_new_line_processor pi0_new_line_processor pi05_prepare_state_tokenizer_processor_step
    pi0_fast_prepare_state_tokenizer_processor_step groot_n1_7_pack_inputs_v1
    groot_n1_7_vlm_encode_v1 groot_n1_7_action_decode_v1 groot_action_unpack_unnormalize_v2
    molmoact2_masked_normalizer molmoact2_masked_unnormalizer molmoact2_clamp_normalized
    molmoact2_pack_inputs molmoact2_state_frame_transform molmoact2_action_frame_transform
    molmoact2_clamp_action xvla_image_scale xvla_image_to_float xvla_imagenet_normalize
    xvla_add_domain_id"""


def fields(config):
    return {field.name for field in dataclasses.fields(config)}


@pytest.fixture(scope="module")
def steps():
    """Each step that LeRobot itself registers."""
    for family in FAMILIES:
        importlib.import_module(f"lerobot.policies.{family}.processor_{family}")
    registered = {name: ProcessorStepRegistry.get(name) for name in ProcessorStepRegistry.list()}
    # Loading a GR00T also registers stand-ins for N1.5's steps, which only raise.
    return {name: step for name, step in registered.items() if "<locals>" not in step.__qualname__}


@pytest.mark.parametrize("family", FAMILIES)
def test_every_field_is_classed(steps, family):
    theirs = fields(PreTrainedConfig.get_choice_class(family))
    own = set(" ".join(FIELDS[family]).split())
    classed = own | {*f"dtype {BY_RIG} {REPLACED} {IDLE}".split(), *REFUSED_SETTINGS}
    unclassed = {
        key for key in theirs - classed if not key.startswith(("optimizer_", "scheduler_"))
    }
    assert not unclassed
    assert own <= theirs
    assert installed_lerobot().config_fields(family) == theirs | {"type"}


def test_every_field_of_real_time_chunking_is_classed():
    honoured = {"mode", "prefix_attention_schedule", "max_guidance_weight"}
    replaced = {"enabled", "execution_horizon", "debug", "debug_maxlen"}
    assert fields(RTCConfig) == honoured | replaced


def test_every_step_is_classed(steps):
    homes = ("lerobot.processor.", *(f"lerobot.policies.{family}." for family in FAMILIES))
    ours = {name for name, step in steps.items() if step.__module__.startswith(homes)}
    assert ours - REFUSED_STEPS.keys() == set(RUN_STEPS.split())
    assert ours | REFUSED_STEPS.keys() <= installed_lerobot().steps


def test_lerobots_source_tells_the_types_that_it_registers(steps):
    own = {
        name
        for name, config in PreTrainedConfig.get_known_choices().items()
        if config.__module__.startswith("lerobot.")
    }
    assert own <= installed_lerobot().types
