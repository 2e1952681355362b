import copy

from rig.errors import Fault, Refused


def test_an_error_keeps_its_remedy_through_a_new_context_and_a_cluster():
    fault = Fault("policy", "It raised.", "Mend it.", "Policy a failed.")
    assert fault.label == "policy: Policy a failed. It raised. Mend it."
    refusal = fault.as_refusal("Policy a cannot be used.")
    assert isinstance(refusal, Refused)
    assert (refusal.finding, refusal.remedy) == ("Policy a cannot be used. It raised.", "Mend it.")
    rebuilt = copy.deepcopy(fault)  # by the protocol that dask uses too
    assert (rebuilt.label, rebuilt.remedy) == (fault.label, fault.remedy)


def test_a_refusal_under_json_has_its_remedy_apart(rig):
    result = rig("run", "--policy", "act_cb", "--json", expect=2).json
    assert result["remedy"] == "Did you mean `act_bc`?"
    assert result["error"].startswith("There is no") and result["error"].endswith(result["remedy"])
