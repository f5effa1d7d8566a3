// Orders through a Redis list, with go-redis.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/redis/go-redis/v9"

	app "github.com/brokerlab-dev/brokerlab/content/samples/app/go"
)

var (
	client = redis.NewClient(&redis.Options{Addr: app.Env("REDIS_ADDR", "127.0.0.1:6379")})
	orders = app.Name("orders")
	dead   = app.Name("billing-dead")
	// The worker's name must be its own, and the same after a restart.
	inHand = app.Name("billing-" + app.Env("WORKER", "1"))
)

func main() {
	// A list exists as soon as it has an element, so there is nothing to set up.
	app.Main(app.Commands{"setup": func(context.Context) error { return nil }, "produce": produce, "consume": consume})
}

// region: producer
// job carries its own count of tries, since Redis keeps none.
type job struct {
	Body  string
	Tries int
}

func (j job) MarshalBinary() ([]byte, error) { return json.Marshal(j) }

func produce(ctx context.Context) error {
	for order := range app.Orders() {
		if err := client.LPush(ctx, orders, job{Body: string(order.Body)}).Err(); err != nil {
			return fmt.Errorf("order %s: %w", order.ID, err)
		}
	}
	return nil
}

// endregion

// region: consumer
const maxTries = 3

func consume(ctx context.Context) error {
	work := context.WithoutCancel(ctx) // a shutdown lets the job finish
	// Put back the job that this worker held when it last died.
	err := client.LMove(work, inHand, orders, "RIGHT", "RIGHT").Err()
	for ctx.Err() == nil && (err == nil || errors.Is(err, redis.Nil)) {
		var text string
		// Unlike BRPOP, this leaves the job in Redis while it runs.
		if text, err = client.BLMove(work, orders, inHand, "RIGHT", "LEFT", time.Second).Result(); err == nil {
			err = handle(work, text)
		}
	}
	if errors.Is(err, redis.Nil) {
		return nil
	}
	return err
}

func handle(ctx context.Context, text string) error {
	next := client.TxPipeline() // so that the job is always in exactly one list
	var j job
	if json.Unmarshal([]byte(text), &j) != nil {
		next.LPush(ctx, dead, text)
	} else if err := app.Charge([]byte(j.Body)); err != nil {
		log.Println("failed:", err)
		if j.Tries++; j.Tries < maxTries {
			next.LPush(ctx, orders, j)
		} else {
			next.LPush(ctx, dead, j.Body)
		}
	}
	next.LRem(ctx, inHand, 1, text)
	_, err := next.Exec(ctx)
	return err
}

// endregion
