"""Each difference in `docs/differences.md` has a program, and that program still differs."""

import re

import google.protobuf
import numpy as np
import pytest

from tests.support.programs import ROOT, differences, output
from tfcompat.backend.features import RELEASE

FOLDER = ROOT / "tests" / "known_differences"
PROGRAMS = sorted(path.stem for path in FOLDER.glob("*.py"))
ENTRY = re.compile(r"^- .*\n(?:  .*\n)*", re.M)
LINK = re.compile(r"\(\.\./tests/known_differences/(\w+)\.py\)")


def major(library):
    return int(library.__version__.split(".")[0])


def these(names, value):
    return dict.fromkeys(names.split(), value)


# Whether a program differs here. One that is not listed differs on every release after 1.13.
DIFFERS = {
    # tfcompat adds these itself, so they also differ on 1.13.
    **these(
        """
        batch_of_its_own_output batch_that_keeps_nothing eager_initializers eager_queues
        padded_batch_scalar_value reshuffle_before_repeat python2_ascii_strings python2_dict_order
        python2_library_text python2_long python2_mixed_strings python2_old_classes
        python2_string_arrays
        """,
        True,
    ),
    **these(
        """
        bundled_datasets cudnn_skip_input deterministic_event_shape dimension_as_text
        gather_tree_parent graph_editor_swap keras_eager_backend
        keras_subclass_inputs latency_of_all_edges mended_arithmetic mixture_samples
        nan_gradient_on_a_tape nan_in_ops network_trainable python_ops_in_contrib
        removed_private_name reshape_bijector_ranks seeded_shuffle_then_repeat
        sharded_cell_collection stored_graph_ops unseeded_shuffle_restored written_graph_nodes
        """,
        RELEASE >= (2, 0),
    ),
    "keras_custom_object_scope": RELEASE > (2, 4),
    **these("iterator_checkpoint_keys lmdb_needs_a_package values_at_nan", RELEASE >= (2, 0)),
    **these("unusual_argument_forms weights_that_sum_to_zero", RELEASE >= (2, 15)),
    "boolean_appended_to_int64_list": major(google.protobuf) >= 7,
    "numpy_scalars": major(np) >= 2,
}

# The first release on which a program is run at all.
CHECKED_FROM = {
    "estimator_eager_slots": (2, 16),
    "log_of_infinity": (2, 22),
    # In TensorFlow 1 the counter races with the update, and now and then comes last too.
    "keras_eager_decay": (2, 0),
    # Keras 1.15 wants a `get_config` that 1.13.1 did not.
    "keras_needs_a_graph": (2, 0),
    # TensorFlow 1.15 has dropped the module.
    "nested_evaluators": (2, 0),
}


@pytest.fixture(scope="module")
def entries():
    """The differences on the page, up to the section for those that no program can show."""
    page = (ROOT / "docs" / "differences.md").read_text("utf-8")
    with_programs, _ = page.split("## Differences without a program")
    return ENTRY.findall(with_programs)


def test_each_difference_names_one_program(entries):
    assert entries
    assert [entry for entry in entries if len(LINK.findall(entry)) != 1] == []


def test_the_page_names_each_program_once(entries):
    assert sorted(LINK.findall("".join(entries))) == PROGRAMS


def test_each_program_has_a_reference():
    assert sorted(path.stem for path in FOLDER.glob("*.out")) == PROGRAMS


def test_the_tables_name_only_programs():
    assert {*DIFFERS, *CHECKED_FROM} <= set(PROGRAMS)


@pytest.mark.parametrize("name", PROGRAMS)
def test_known_difference_still_differs(name, command, tmp_path):
    if RELEASE < CHECKED_FROM.get(name, RELEASE):
        pytest.skip("checked only on later releases")
    flags = ["--python2"] * name.startswith("python2_")
    printed = output(command("run", *flags, FOLDER / f"{name}.py", cwd=tmp_path))
    found = differences((FOLDER / f"{name}.out").read_text("utf-8"), printed)
    assert bool(found) == DIFFERS.get(name, RELEASE > (1, 13)), printed
