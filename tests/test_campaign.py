from tests.support.campaign import run_one, wild_agent


def test_a_slice_of_the_fault_campaign(tmp_path):
    with wild_agent(tmp_path) as agent:
        endings = {run_one(seed, agent, tmp_path / str(seed)) for seed in range(50)}
    assert len(endings) >= 8
