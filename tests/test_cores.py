import numpy  # noqa: F401  Loads the BLAS library.
from threadpoolctl import threadpool_info, threadpool_limits

from zelig.cores import one_blas_thread


def fewest_blas_threads():
    return min(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")


def test_blas_gets_its_threads_back_when_the_last_user_leaves():
    with threadpool_limits(2):
        before = fewest_blas_threads()
        with one_blas_thread:
            with one_blas_thread:
                assert fewest_blas_threads() == 1
            assert fewest_blas_threads() == 1
        assert fewest_blas_threads() == before
