package drivers

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

// Redrive moves the dead letters with a shovel, as the management page's "Move messages" does.
func (q *rabbitQueue) Redrive(ctx context.Context) error {
	e, dead := q.exchange, q.name+"-dead"
	shovel, err := json.Marshal(map[string]any{"value": map[string]string{
		"src-uri": "amqp://", "src-queue": dead, "dest-uri": "amqp://", "dest-queue": q.name, "src-delete-after": "queue-length",
	}})
	if err != nil {
		return err
	}
	if err = request(ctx, http.MethodPut, e.server.Admin+"/api/parameters/shovel/%2F/"+q.name, shovel, nil); err != nil {
		return err
	}
	// The shovel deletes itself, and so stops consuming, once it has moved them all.
	err = harness.Await(ctx, pollEvery, func() (bool, error) {
		queue, err := e.channel.QueueDeclarePassive(dead, true, false, false, false, nil)
		return queue.Messages == 0 && queue.Consumers == 0, err
	})
	if err != nil {
		return err
	}
	return e.listen(dead, q.dead)
}

// Redrive sends the dead letters again itself, because moto has no StartMessageMoveTask.
func (q *sqsQueue) Redrive(ctx context.Context) error {
	if q.deadQueue == nil {
		return errors.New("a redrive needs dead_letter: true")
	}
	q.group.Decides(harness.Redrive)
	if err := q.collectDeadLetters(ctx); err != nil {
		return err
	}
	for _, number := range q.dead {
		if err := q.send(ctx, &harness.Message{Number: number, Producer: &q.topic.scenario.Producers[0], DedupID: Prefix()}); err != nil {
			return err
		}
	}
	q.dead = nil
	return nil
}
