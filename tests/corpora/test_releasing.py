import sys

import numpy as np
import psutil
import pytest

from wordshell.corpora.compute.releasing import release_pages
from wordshell.corpora.compute.work import Work
from wordshell.corpora.documents import spool
from wordshell.corpora.store.mapped_arrays import mapped_array

SIZE = 16 << 20


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems release pages when they choose to.")
@pytest.mark.parametrize("is_stored", [True, False])
def test_a_mapped_array_leaves_memory_and_keeps_its_values(tmp_path, is_stored):
    np.save(tmp_path / "ones.npy", ones := np.ones(SIZE, np.uint8))
    mapped = mapped_array(tmp_path / "ones.npy") if is_stored else spool([ones.data], Work())
    assert mapped.all()
    before = psutil.Process().memory_info().shared
    release_pages(mapped[5:])
    assert before - psutil.Process().memory_info().shared > SIZE / 2 and mapped.all()


def test_an_array_that_has_no_file_is_left_alone():
    for array in (np.ones(1 << 16, np.uint8), np.frombuffer(b"x" * (1 << 16), np.uint8)):
        release_pages(array[5:])
        assert array.all()
