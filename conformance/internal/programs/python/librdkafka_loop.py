"""The usual loop around librdkafka's consumer.

The setting "commit" makes it commit after each record. With enable.auto.offset.store off, it stores
each offset after the handler instead, for the automatic commit to pick up.
"""

import ctypes
import sys
from pathlib import Path

import confluent_kafka
from confluent_kafka import Consumer, KafkaException

import harness

REPORTED = [
    "enable.auto.commit",
    "enable.auto.offset.store",
    "auto.commit.interval.ms",
    "auto.offset.reset",
    "max.poll.interval.ms",
    "session.timeout.ms",
    "heartbeat.interval.ms",
    "partition.assignment.strategy",
    "group.protocol",
    "isolation.level",
    "enable.idempotence",
    "message.timeout.ms",
]


def library_defaults() -> dict[str, str]:
    """Ask the C library that the wheel brings, since the Python binding has no getter."""
    package = Path(confluent_kafka.__file__).parent
    library = ctypes.CDLL(str(next(package.parent.glob("confluent_kafka*/**/librdkafka*"))))
    defaults = {}
    for kind in ("rd_kafka_conf", "rd_kafka_topic_conf"):
        new, get = library[f"{kind}_new"], library[f"{kind}_get"]
        new.restype = ctypes.c_void_p
        conf = ctypes.c_void_p(new())
        for name in REPORTED:
            value, size = ctypes.create_string_buffer(256), ctypes.c_size_t(256)
            if name not in defaults and get(conf, name.encode(), value, ctypes.byref(size)) == 0:
                defaults[name] = value.value.decode()
    return defaults


def main() -> None:
    settings = harness.settings()
    commits = settings.pop("commit", None) is not None
    stores = settings.get("enable.auto.offset.store") == "false"
    consumer = Consumer({"bootstrap.servers": harness.BROKER, "group.id": harness.QUEUE, **settings})
    consumer.subscribe([harness.QUEUE])
    harness.ready(library_defaults() | settings)
    while True:
        record = consumer.poll(0.2)
        if record is None or record.error():
            continue
        harness.handle(int(record.value() or 0))
        try:
            if commits:
                consumer.commit(message=record, asynchronous=False)
            elif stores:
                consumer.store_offsets(record)
        except KafkaException as evicted:
            # The next poll joins the group again.
            print(evicted, file=sys.stderr)


if __name__ == "__main__":
    main()
