package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	// A list holds what is pushed to it whether or not any worker has connected.
	models["redis-list"] = &Model{Durability: redisListDurability, Topic: func(t *Topic) { t.HoldsForFirst = true }, Group: redisList}
}

// redisList forgets an element as a worker pops it. A client that keeps its own record replaces the lease.
func redisList(g *Group) {
	s := g.Set
	s.Support(settings.MaxLength, settings.Storage)
	g.Sharing, g.Lease.AutoAck = sharedQueue(engine.Unlimited), true
	g.setIntake(engine.Pull)
	g.Store.MaxLength = s.Count(settings.MaxLength)
	if s.Text(settings.Storage) == "memory" {
		g.Store.InMemory = engine.Unlimited
	}
	g.Failure.Check = engine.AtFailure
	if s.Client == nil {
		s.Accept(settings.Ack, "auto")
		g.AckAfterWork = Advice{Text: "A pop removes the element. Use a client that adds a lease, such as bullmq, or celery with acks_late."}
	}
	g.KeepOrder = g.oneAtATime("Workers pop from one list and finish in any order.")
}
