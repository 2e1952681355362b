from tests.support.campaign import run_one, wild_agents


def test_a_slice_of_the_fault_campaign(tmp_path):
    with wild_agents(tmp_path) as agents:
        endings = {run_one(seed, agents, tmp_path / str(seed)) for seed in range(50)}
    assert len(endings) >= 8
