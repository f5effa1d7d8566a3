package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

func init() {
	models["redis-streams"] = &Model{Topic: redisStream, Group: redisGroup}
	models["redis-pubsub"] = &Model{
		Group:  redisSubscriber,
		Filter: func(source any, _ Scope) (filter.Filter, error) { return filter.Glob(source) },
	}
}

func redisStream(t *Topic) {
	s := t.Set
	t.Log = &engine.Log{Retention: s.Duration("retention"), MaxLength: s.Count("max_length"), Volatile: s.Text("storage") == "memory"}
}

// redisGroup redelivers only what some worker claims: with no threshold, nothing.
func redisGroup(g *Group) {
	g.Sharing = inTurn(engine.Unlimited)
	g.take(engine.Pull)
	g.lease(engine.LateHonoured)
	if g.Failure.Response == engine.Nack {
		g.Failure.Response = engine.Silence
	}
	g.limit(engine.AtHandOut)
	g.KeepOrder = g.oneAtATime("A consumer group has no key lock, and a failed entry is passed by the next.")
}

// redisSubscriber has no groups: each worker is a connection that gets every message.
func redisSubscriber(g *Group) {
	g.unstored(engine.Transient{ToEach: true, CutOff: true, MaxBytes: g.Set.Size("buffer_bytes")})
	g.KeepOrder = g.oneWorker("Each subscriber gets every message and goes at its own pace.")
}
