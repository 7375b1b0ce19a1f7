"""A tournament on a local Dask cluster, by joblib's configuration alone, against one in this process."""

import joblib
from dask.distributed import Client

import kq_notebooks as kq


def main():
    def furthest(state, rng):
        return max(state.moves(), key=lambda move: move.squares_saved, default="pass")

    def play():
        return kq.tournament("kreuz", [furthest, "bot:greedy"], games=200, progress=False)

    with (
        Client(n_workers=2, host="127.0.0.1", dashboard_address=None) as client,
        joblib.parallel_config("dask"),
    ):
        clustered = play()
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    print(
        clustered,
        f"tasks by worker: {list(tasks.values())}; the same as in one process: {clustered == play()}",
        sep="\n",
    )


if __name__ == "__main__":
    main()
