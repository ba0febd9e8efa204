"""Optimizers whose workers take several steps alone, and then meet at the shared variables."""

from __future__ import annotations

import contextlib
from typing import Callable, Iterator, Mapping, Sequence

from tfcompat.backend import private, tf
from tfcompat.contrib.opt.worker_copies import WorkerCopies
from tfcompat.types import Grads, Operation, Optimizer, Session, Tensor, Variable

_LOCAL = tf.GraphKeys.LOCAL_VARIABLES


@contextlib.contextmanager
def _new_variables_local() -> Iterator[None]:
    """The slots of a worker's own variables are no more shared or saved than those."""
    shared = tf.get_collection_ref(tf.GraphKeys.GLOBAL_VARIABLES)
    count = len(shared)
    yield
    tf.get_collection_ref(_LOCAL).extend(shared[count:])
    del shared[count:]


def _copy(targets: Sequence[Variable], sources: Sequence[Variable]) -> Operation:
    if not targets:
        raise ValueError("There are no trainable variables.")
    return tf.group([tf.assign(to, source.read_value()) for to, source in zip(targets, sources)])


def _advance(global_step: Variable | None) -> Operation:
    return tf.no_op() if global_step is None else tf.assign_add(global_step, 1).op


class _StartHook(tf.train.SessionRunHook):
    def __init__(self, make_start: Callable[[], Operation]) -> None:
        self._make_start = make_start

    def begin(self) -> None:
        self._start = self._make_start()

    def after_create_session(self, session: Session, coord: object) -> None:
        session.run(self._start)


class _InRounds(tf.train.Optimizer):
    def __init__(
        self, opt: Optimizer, workers: int, copies: WorkerCopies, period: int, *base: object
    ) -> None:
        super().__init__(*base)
        self._opt, self._num_worker, self._copies, self._period = opt, workers, copies, period
        self._local_step = tf.get_variable(
            "local_step", initializer=0, trainable=False, collections=[_LOCAL]
        )

    def _centres(self, variables: Sequence[Variable]) -> list[Variable]:
        return [self._copies._global_map[each] for each in variables]

    def _companions(self, variables: Sequence[Variable]) -> list[Variable]:
        return [self._copies.companions[each] for each in variables]

    def _end_step(self, updates: list[Operation], meet: Callable[[], Operation]) -> Operation:
        """Count a step after `updates`, and run `meet` if it is the last of a round."""
        with tf.control_dependencies(updates):
            steps = tf.assign_add(self._local_step, 1, name="local_step_update")
            return tf.cond(tf.equal(steps % self._period, 0), meet, tf.no_op)


class ElasticAverageOptimizer(_InRounds):
    """After each round, a worker's variables and the centre move towards each other."""

    BETA = 0.9

    def __init__(
        self,
        opt: Optimizer,
        num_worker: int,
        ea_custom_getter: WorkerCopies,
        communication_period: int = 10,
        moving_rate: float | None = None,
        rho: float | None = None,
        use_locking: bool = True,
        synchronous: bool = False,
        name: str = "ElasticAverageOptimizer",
    ) -> None:
        super().__init__(opt, num_worker, ea_custom_getter, communication_period, use_locking, name)
        if moving_rate is None:
            moving_rate = self.BETA / communication_period / num_worker
        self._moving_rate, self._synchronous = moving_rate, synchronous
        self._rho = moving_rate / opt._learning_rate if rho is None else rho

    def compute_gradients(
        self,
        loss: Tensor,
        var_list: Sequence[Variable] | None = None,
        *args: object,
        **kwargs: object,
    ) -> Grads:
        """The gradients of the loss, and of a pull towards the centre."""
        own = var_list or tf.trainable_variables()
        pull = tf.add_n(
            [tf.nn.l2_loss(var - seen) for var, seen in zip(own, self._companions(own))]
        )
        return list(self._opt.compute_gradients(loss + self._rho * pull, own, *args, **kwargs))

    def apply_gradients(
        self, grads_and_vars: Grads, global_step: Variable | None = None, name: str | None = None
    ) -> Operation:
        pairs = list(grads_and_vars)
        own = [var for grad, var in pairs if grad is not None]
        with _new_variables_local():
            step = self._opt.apply_gradients(pairs)

        def meet() -> Operation:
            moves = []
            for var, seen, centre in zip(own, self._companions(own), self._centres(own)):
                with tf.device(var.device):
                    gap = self._moving_rate * (var.read_value() - tf.assign(seen, centre))
                moves += [tf.assign_sub(var, gap), tf.assign_add(centre, gap)]
            return tf.group(moves, _advance(global_step))

        return self._end_step([step], meet)

    def get_init_op(self, task_index: int) -> Operation:
        """Start from the centre. If `synchronous`, wait until all workers have."""
        own = tf.trainable_variables()
        start = _copy(own + self._companions(own), 2 * self._centres(own))
        if not self._synchronous:
            return start
        inboxes = [
            tf.FIFOQueue(
                self._num_worker, tf.bool, [[]], shared_name=f"variable_init_sync_queue{n}"
            )
            for n in range(self._num_worker)
        ]
        heard = inboxes.pop(task_index).dequeue_many(self._num_worker - 1)
        with tf.control_dependencies([start]):
            return tf.group(heard, [each.enqueue(False) for each in inboxes])

    def make_session_run_hook(self, is_chief: bool, task_index: int) -> _StartHook:
        return _StartHook(lambda: self.get_init_op(task_index))

    def swapping_saver(
        self,
        var_list: Sequence[Variable] | Mapping[str, Variable] | None = None,
        name: str = "swapping_saver",
        **kwargs: object,
    ) -> object:
        """A saver that writes the centre under the names of the model's variables."""
        if not self._copies._global_map:
            raise RuntimeError("No variable has been made with the ElasticAverageCustomGetter.")
        saved = tf.trainable_variables() if var_list is None else var_list
        centres = {own.op.name: centre for own, centre in self._copies._global_map.items()}

        def swapped(var: Variable) -> Variable:
            return [*map(swapped, var)] if isinstance(var, list) else centres.get(var.op.name, var)

        named = saved if isinstance(saved, dict) else private.op_list_to_dict(saved, False)
        return tf.train.Saver(
            {key: swapped(var) for key, var in named.items()}, name=name, **kwargs
        )


class AGNOptimizer(_InRounds):
    """After each round, the centre takes a step with the worker's mean gradient."""

    def __init__(
        self,
        optimizer: Optimizer,
        num_worker: int,
        custom_getter: WorkerCopies,
        communication_period: int = 10,
        use_locking: bool = True,
        name: str = "AGNOptimizer",
    ) -> None:
        super().__init__(
            optimizer, num_worker, custom_getter, communication_period, use_locking, name
        )

    def _restart(self, own: Sequence[Variable]) -> Operation:
        cleared = [tf.assign(total, tf.zeros_like(total)) for total in self._companions(own)]
        return tf.group(_copy(own, self._centres(own)), cleared)

    def apply_gradients(
        self, grads_and_vars: Grads, global_step: Variable | None = None, name: str | None = None
    ) -> Operation:
        pairs = [(grad, var) for grad, var in grads_and_vars if grad is not None]
        own = [var for _, var in pairs]
        with _new_variables_local():
            step = self._opt.apply_gradients(pairs)
        added = [tf.assign_add(self._copies.companions[var], grad) for grad, var in pairs]

        def meet() -> Operation:
            means = [total.read_value() / self._period for total in self._companions(own)]
            moved = self._opt.apply_gradients(list(zip(means, self._centres(own))))
            with tf.control_dependencies([moved]):
                return tf.group(self._restart(own), _advance(global_step))

        return self._end_step([step, *added], meet)

    def get_init_op(self, task_index: int) -> Operation:
        """Start from the centre."""
        return self._restart(tf.trainable_variables())

    def make_session_run_hook(self, is_chief: bool, task_index: int) -> _StartHook:
        return _StartHook(lambda: self.get_init_op(task_index))


class ModelAverageOptimizer(_InRounds):
    """After each round, the workers wait for each other and go on from their mean."""

    def __init__(
        self,
        opt: Optimizer,
        num_worker: int,
        is_chief: bool,
        ma_custom_getter: WorkerCopies,
        interval_steps: int = 100,
        use_locking: bool = True,
        name: str = "ModelAverageOptimizer",
    ) -> None:
        super().__init__(opt, num_worker, ma_custom_getter, interval_steps, use_locking, name)
        self._is_chief = is_chief

    def compute_gradients(self, *args: object, **kwargs: object) -> Grads:
        return list(self._opt.compute_gradients(*args, **kwargs))

    def apply_gradients(
        self, grads_and_vars: Grads, global_step: Variable | None = None, name: str | None = None
    ) -> Operation:
        pairs = list(grads_and_vars)
        if not pairs or global_step is None:
            raise ValueError("Model averaging needs at least one variable, and a global step.")
        own = [var for grad, var in pairs if grad is not None]

        def contribute(var: Variable, centre: Variable) -> Operation:
            with tf.device(centre.device):
                pool = tf.ConditionalAccumulator(
                    var.dtype.base_dtype, var.shape, f"{centre.name}/var_accum"
                )
                given = pool.apply_grad(var.read_value(), global_step)
                if not self._is_chief:
                    return given
                with tf.control_dependencies([given]):
                    return tf.assign(centre, pool.take_grad(self._num_worker))

        def meet() -> Operation:
            done = [contribute(*each) for each in zip(own, self._centres(own))]
            with tf.device(global_step.device):
                permits = tf.FIFOQueue(-1, tf.bool, [[]], shared_name="sync_queue")
                with tf.control_dependencies(done):
                    ready = _advance(global_step) if self._is_chief else permits.dequeue()
                if self._is_chief:
                    with tf.control_dependencies([ready]):
                        ready = permits.enqueue_many(tf.fill([self._num_worker - 1], False))
            with tf.control_dependencies([ready]):
                return _copy(own, self._centres(own))

        return self._end_step([self._opt.apply_gradients(pairs)], meet)

    def get_init_op(self) -> Operation:
        """Start from the centre."""
        own = tf.trainable_variables()
        return _copy(own, self._centres(own))

    def make_session_run_hook(self) -> _StartHook:
        return _StartHook(self.get_init_op)
