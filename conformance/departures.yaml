# Where the simulator knowingly differs from what runs here. The report carries
# each entry to the broker's page. docs/conformance.md explains the keys.

google-pubsub:
  departures:
    - subject: Retry policy
      observed: pstest ignores it. With a minimum backoff of 1 s, a message that failed twice had succeeded within 0.2 s.
      simulated: Each retry waits for the backoff.
      reason: Google documents the backoff, so the simulator follows the documentation.
    - subject: Count of delivery attempts
      observed: pstest keeps one count for all the subscriptions of a topic, so a delivery on one brings another nearer to its dead-letter topic.
      simulated: Each subscription counts for itself.
      reason: Google documents the dead-letter policy as a subscription's own, so the simulator follows the documentation.

sqs-fifo:
  departures:
    - subject: Delete after the visibility timeout
      observed: moto deletes the message.
      simulated: The delete is refused, and the message comes again.
      reason: AWS documents that a FIFO queue's receipt handle expires with the timeout (https://repost.aws/knowledge-center/sqs-receipt-handle-error).

pulsar:
  departures:
    - subject: Which Failover consumer is active on a topic without partitions
      observed: A consumer that joined later took over from a healthy one in 8 tests of 10, and the message in hand ran again.
      simulated: The first consumer to connect stays active until it goes.
      reason: The choice changed from one test to the next with nothing but the topic's generated name, which a scenario does not give.

nsq:
  departures:
    - subject: A last try that outlasts the timeout and succeeds
      observed: nsqd accepts the late FIN. go-nsq then reports the redelivery in its buffer as failed, so an application also dead-letters the message.
      simulated: The message counts as acknowledged, and not as a dead letter.
      reason: A result gives each copy one end state.

kafka-share:
  departures:
    - subject: Order after a release
      observed: With one record in each poll, the next record overtook a released one in 2 of 300 random tests. The client fetches in the background, so its next fetch and its release can reach the broker in either order.
      simulated: A released record always comes before newer ones.
      reason: Share groups promise no order, and the counts agreed. Do not rely on the order that a run shows.
    - subject: A rewind
      observed: After the group's offsets were moved back, the broker showed the three records as lag. In four attempts the workers that joined again were never given them, and in at least three others they were.
      simulated: The records are delivered again.
      reason: The cause is not known, and may lie in our driver. So a rewind of a share group counts as not checked.
