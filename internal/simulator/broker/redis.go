package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["redis-streams"] = &Model{Durability: redisDurability, Topic: redisStream, Group: redisGroup}
	models["redis-pubsub"] = &Model{
		Group:  redisSubscriber,
		Filter: func(source any, _ Scope) (filter.Filter, error) { return filter.Glob(source) },
	}
}

func redisStream(t *Topic) {
	s := t.Set
	s.Support(settings.Retention, settings.MaxLength, settings.Storage)
	t.Log = &engine.Log{Retention: s.Duration(settings.Retention), MaxLength: s.Count(settings.MaxLength), Volatile: s.Text(settings.Storage) == "memory"}
}

// redisGroup redelivers only what some worker claims. Without an idle time to claim after, that is nothing.
func redisGroup(g *Group) {
	g.Sharing = sharedQueue(engine.Unlimited)
	g.setIntake(engine.Pull)
	g.setLease(engine.LateHonoured)
	if g.Failure.Response == engine.Nack {
		g.Failure.Response = engine.Silence
	}
	g.limitTries(engine.AtHandOut)
	// A group is part of its stream, and XADD brings back only the stream.
	g.Store.LostInRestart = g.Topic.Log != nil && g.Topic.Log.Volatile
	g.KeepOrder = g.oneAtATime("A consumer group has no key lock, and a failed entry is passed by the next.")
}

// redisSubscriber has no groups: each worker is a connection that gets every message.
func redisSubscriber(g *Group) {
	g.Set.Support(settings.BufferBytes)
	g.subscribeWithoutStorage(engine.Transient{ToEach: true, CutOff: true, MaxBytes: g.Set.Size(settings.BufferBytes)})
	g.KeepOrder = g.oneWorker("Each subscriber gets every message and goes at its own pace.")
}
