package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// ClientModel is what a library or framework does that its defaults alone do not say.
// A client with data and no model runs as that of its settings_from, or else as its broker does.
type ClientModel struct {
	// Group changes a plan that the broker's model has finished.
	Group func(g *Group)
	// Producer is nil if the client's producers are no different from the broker's usual ones.
	Producer func(p *engine.ProducerPlan, s *settings.Set)
	// AcksOnStart says that the client's automatic acknowledgement is an ordinary one, sent early.
	AcksOnStart bool
}

// clientModels is filled in by each client's own file.
var clientModels = map[string]ClientModel{}

func clientModel(s *settings.Set) ClientModel {
	if s.Client == nil {
		return ClientModel{}
	}
	if own, has := clientModels[s.Client.ID]; has {
		return own
	}
	return clientModels[s.Client.SettingsFrom]
}

// ApplyClient gives a producer's plan the rules of the client that its settings name.
func ApplyClient(p *engine.ProducerPlan, s *settings.Set) {
	if apply := clientModel(s).Producer; apply != nil {
		apply(p, s)
	}
}

// retryInClient has the client count a message's failures, up to tries. The
// broker's own limit is then left with the deliveries that are cut short.
func (g *Group) retryInClient(tries int) {
	f := &g.Failure
	if f.MaxTries != engine.Unlimited && f.Check != engine.AtFailure {
		f.MaxInterruptions = f.MaxTries
	}
	f.MaxTries, f.Check, f.Counts = tries, engine.AtFailure, engine.FailuresOnly
	g.CannotCount = Advice{}
}

// clientTries returns the limit on a message's failures, for a client that has one
// beside the broker's. The shared max_deliveries stands for both.
func (g *Group) clientTries() int {
	s := g.Set
	if s.GivenShared(settings.MaxDeliveries) && !s.Given(settings.ClientRetries) {
		s.SupportUnlisted(settings.MaxDeliveries)
		return s.Count(settings.MaxDeliveries)
	}
	s.Support(settings.ClientRetries)
	g.standIn(settings.MaxDeliveries, settings.ClientRetries)
	return s.Count(settings.ClientRetries)
}

// retryAtTail is for a client that retries a message by adding it to the queue again.
func (g *Group) retryAtTail() {
	if queue, shared := g.Sharing.(engine.Competing); shared {
		queue.RetriesAtTail = true
		g.Sharing = queue
	}
}
