title: A stream's readers each get everything, and it keeps everything
description: Two readers both get all ten messages. A year later, one of them reads them all again.
broker: rabbitmq-stream
producers: [{count: 10}]
groups: [{name: first}, {name: second}]
events: [{at: 365d, rewind: second}]
expect: {first.runs: 10, second.runs: 20}
