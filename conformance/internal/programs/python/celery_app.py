"""A Celery application with one task. It is a worker, or with "publish" it sends that many tasks."""

import json

from celery import Celery, signals

import harness

settings = {name: json.loads(value) for name, value in harness.settings().items()}
count, delay_ms = settings.pop("publish", None), settings.pop("delay", 0)

app = Celery(broker=harness.BROKER if "://" in harness.BROKER else f"redis://{harness.BROKER}")
app.conf.task_default_queue = harness.QUEUE
app.conf.worker_enable_remote_control = False
# The list of unacknowledged tasks has one name on Redis, which other scenarios must not share.
transport = {"global_keyprefix": harness.QUEUE + ":"}
if "visibility_timeout" in settings:
    transport["visibility_timeout"] = settings.pop("visibility_timeout")
app.conf.broker_transport_options = transport
app.conf.update({name: settings.pop(name) for name in list(settings) if name.startswith(("task_", "worker_"))})
if "autoretry_for" in settings:
    settings["autoretry_for"] = (RuntimeError,)


@app.task(name="handle", **settings)
def handle(message: int) -> None:
    harness.handle(message)


def report(**_: object) -> None:
    with app.connection_for_read() as connection:
        visibility_timeout = getattr(connection.default_channel, "visibility_timeout", None)
    harness.ready(
        {
            "acks_late": handle.acks_late,
            "acks_on_failure_or_timeout": handle.acks_on_failure_or_timeout,
            "reject_on_worker_lost": bool(handle.reject_on_worker_lost),
            "max_retries": handle.max_retries,
            "default_retry_delay": handle.default_retry_delay,
            "worker_prefetch_multiplier": app.conf.worker_prefetch_multiplier,
            "visibility_timeout": visibility_timeout,
        }
    )


if count is None:
    signals.worker_ready.connect(report)
    app.worker_main(["worker", "--concurrency=1", "--without-mingle", "--without-gossip"])
else:
    for number in range(1, count + 1):
        handle.apply_async((number,), countdown=delay_ms / 1000 or None)
    harness.sent()
