package broker

import (
	"cmp"
	"strconv"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The defaults of KEDA's ScaledObject, and of the Kubernetes HPA that it drives.
const (
	pollingInterval     = 30 * time.Second
	cooldownPeriod      = 5 * time.Minute
	syncPeriod          = 15 * time.Second
	stabilizationWindow = 5 * time.Minute
	// usualTarget stands in where the broker's data names no scaler.
	usualTarget = 5
)

// setLifecycle applies the keys that say how workers start, stop and scale.
func (g *Group) setLifecycle(spec *scenario.Group) {
	g.Lifecycle.Grace = engine.Never
	given := spec.Startup > 0 || spec.Grace != nil || spec.Autoscale != nil
	if g.Function != nil {
		if given {
			g.Set.Note(settings.NoEffect, "autoscale, startup and grace change nothing with runner: lambda, because Lambda starts and stops its own workers.")
		}
		return
	}
	g.Lifecycle.Startup, g.Lifecycle.Grace = engine.Time(spec.Startup), spanOr(spec.Grace, engine.Never)
	g.Lifecycle.Managed = given || g.Lifecycle.Static
	if _, unstored := g.Sharing.(engine.Transient); unstored && spec.Autoscale != nil {
		g.Set.Note(settings.NoEffect, "autoscale changes nothing on %s: it stores no messages, so there is no backlog to scale on.", g.Set.Broker.Name)
	} else if spec.Autoscale != nil {
		g.setAutoscale(spec.Autoscale)
	}
}

func (g *Group) setAutoscale(spec *scenario.Autoscale) {
	target, _ := strconv.ParseFloat(g.Set.Fact("scale_target"), 64)
	owned, _ := g.Sharing.(engine.Owned)
	g.Autoscale = &engine.Autoscale{
		Min: spec.Min, Max: spec.Most(),
		Target: *cmp.Or(spec.Target, new(cmp.Or(target, usualTarget))),
		Poll:   spanOr(spec.Every, pollingInterval), Sync: spanOr(cmp.Or(spec.Sync, spec.Every), syncPeriod),
		Cooldown: spanOr(spec.Cooldown, cooldownPeriod), Stabilization: spanOr(spec.Stabilization, stabilizationWindow),
		CountInFlight:   *cmp.Or(spec.CountInFlight, new(g.Set.Fact("scale_in_flight") != "false")),
		CapAtPartitions: owned.Membership != nil,
	}
	if !g.Set.Given(settings.Workers) {
		g.Workers = max(spec.Min, 1)
	}
}

func spanOr(d *scenario.Duration, otherwise engine.Time) engine.Time {
	if d == nil {
		return otherwise
	}
	return engine.Time(*d)
}

// setKafkaMembers applies static membership, and how soon a consumer learns of new partitions.
func (g *Group) setKafkaMembers() {
	s := g.Set
	s.SupportUnlisted(settings.StaticMembership)
	s.Support(settings.InstanceID, settings.MetadataRefresh)
	g.Lifecycle.Static = s.Bool(settings.StaticMembership) || s.Given(settings.InstanceID)
	// Under the consumer protocol the broker assigns, and it knows of a new partition at once.
	if s.Text(settings.Protocol) == "classic" && s.Has(settings.MetadataRefresh) {
		g.MetadataRefresh = s.Duration(settings.MetadataRefresh)
	}
}

// setTiers applies retry topics or queues. They are the application's own, so any broker that stores messages can have them.
func (g *Group) setTiers(spec *scenario.Group) {
	if spec.Retry == nil || len(spec.Retry.Tiers) == 0 {
		return
	}
	s, why := g.Set, ""
	switch _, unstored := g.Sharing.(engine.Transient); {
	case unstored:
		why = "it stores no messages, so there is nowhere for one to wait"
	case g.Lease.AutoAck:
		why = "tiers are modelled with ack: manual only"
	case spec.OnFailure == "ignore" || spec.OnFailure == "reject":
		why = "on_failure: " + spec.OnFailure + " does not retry"
	}
	if why != "" {
		s.Note(settings.NoEffect, "retry.tiers changes nothing on %s: %s.", s.Broker.Name, why)
		return
	}
	if spec.Retry.Delay != nil {
		s.Note(settings.NoEffect, "retry.delay does not space the tries of a failed message here, because retry.tiers does.")
	}
	f := &g.Failure
	for _, tier := range spec.Retry.Tiers {
		f.Tiers = append(f.Tiers, engine.Time(tier))
	}
	// Each tier is a new message to the broker, so its default limit on tries does not cut the tiers short.
	if f.Response, f.RepeatLastTier = engine.Nack, s.Given(settings.MaxDeliveries); !f.RepeatLastTier {
		f.MaxTries = min(f.MaxTries+len(f.Tiers), engine.Unlimited)
	}
}
