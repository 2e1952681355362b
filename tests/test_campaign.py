from tests.support.campaign import run_one, wild_player


def test_a_slice_of_the_fault_campaign(tmp_path):
    with wild_player(tmp_path) as player:
        endings = {run_one(seed, player, tmp_path / str(seed)) for seed in range(50)}
    assert len(endings) >= 8
