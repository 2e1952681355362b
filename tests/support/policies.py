"""Policies in their real processes."""

from contextlib import closing

from rig.control.policy_source import AsyncPolicy
from rig.policies.card import load_card
from rig.policies.clients.registry import start_client
from rig.policies.policy import Policy
from tests.support.stepped import ROBOT_SPEC, Stepped


def adapted(stack, card, folder, robot=ROBOT_SPEC):
    """A card's policy, loaded and fitted to `robot`."""
    named = load_card(card, folder)
    return Policy.connect(named, stack.enter_context(closing(start_client(named)))).adapt(robot)


def on_a_thread(stack, adapter, latency_s=0.1, bench=None):
    """The policy as the loop asks it, with each answer taking `latency_s` on the injected clock."""
    bench = bench or Stepped()
    policy = AsyncPolicy(adapter, bench.loop.limits, bench.bench.observe(""), latency_s)
    return stack.enter_context(closing(policy))


def ask(adapter, observation, noise_key=(), timeout_s=30):
    return adapter.predict(adapter.query([observation], noise_key), timeout_s).actions
