package broker

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// What a producer that resends is assumed to do, where its usual client has no default.
const (
	AssumedRequestTimeout  = 10 * time.Second
	AssumedDeliveryTimeout = 2 * time.Minute
	assumedBackoff         = 100 * time.Millisecond
	assumedMaxBackoff      = time.Second
)

// Producer is the plan of a producer's client, with the settings that it comes from.
type Producer struct {
	engine.Sending
	Set   *settings.Set
	Topic *Topic
	// Spec is nil for the client with which handlers publish.
	Spec *scenario.Producer
	// Remembers is how long the broker can recognise a resend, if the producer is idempotent. 0 is not at all.
	Remembers engine.Time
	// Levels says that waiting for the leader and waiting for the replicas differ.
	Levels bool
	// idempotent starts as the scenario or the data has it, and a model may change it.
	idempotent bool
}

// NewProducer plans the client of a producer that publishes to the topic.
func (t *Topic) NewProducer(s *settings.Set, spec *scenario.Producer) *Producer {
	s.SupportUnlisted(settings.Confirm, settings.Resend, settings.Idempotent, settings.RequestTimeout, settings.DeliveryTimeout)
	s.Support(settings.Retries, settings.ResendDelay)
	p := &Producer{Set: s, Topic: t, Spec: spec, Remembers: t.DedupWindow, idempotent: s.Bool(settings.Idempotent), Sending: engine.Sending{
		Backoff: assumedBackoff, RequestTimeout: s.Duration(settings.RequestTimeout), DeliveryTimeout: s.Duration(settings.DeliveryTimeout),
	}}
	switch s.Text(settings.Confirm) {
	case "none":
		p.Confirm = engine.ConfirmNone
	case "leader":
		p.Confirm = engine.ConfirmLeader
	}
	p.setResending(t)
	if t.Model.Client != nil {
		t.Model.Client(p)
	}
	if !p.Levels && p.Confirm == engine.ConfirmLeader {
		p.Confirm = engine.ConfirmAll
	}
	if p.idempotent {
		p.Recognised = p.Remembers
	}
	if p.Remembers == 0 {
		s.Ignore(settings.Idempotent, "it cannot tell a resend from a new message, so the handler must")
	}
	if p.Confirm == engine.ConfirmNone {
		s.Ignore(settings.RequestTimeout, "the producer waits for no answer")
	}
	if spec != nil && spec.Transaction != nil && p.TransactionTimeout == 0 {
		s.Note(settings.NoEffect, "transaction changes nothing: the model of %s has no transactions, so each message is sent by itself.", s.Broker.Name)
	}
	return p
}

func (p *Producer) setResending(t *Topic) {
	s := p.Set
	switch asked := s.Given(settings.Resend); {
	case s.Given(settings.Retries) || !asked && s.Has(settings.Retries):
		p.Retries = s.Count(settings.Retries)
	case s.Bool(settings.Resend):
		p.Retries = engine.Unlimited
	}
	p.ResendsWhenFull = (s.Given(settings.Resend) || t.HoldsProducers) && p.Retries > 0
	if s.Has(settings.ResendDelay) {
		p.Backoff = max(min(s.Duration(settings.ResendDelay), engine.Horizon), time.Millisecond)
	}
	p.MaxBackoff = max(p.Backoff, assumedMaxBackoff)
	if p.Retries > 0 && s.Text(settings.RequestTimeout) == "" {
		p.RequestTimeout = AssumedRequestTimeout
	}
	if p.Retries == engine.Unlimited && s.Text(settings.DeliveryTimeout) == "" {
		p.DeliveryTimeout = AssumedDeliveryTimeout
	}
	p.RequestTimeout = max(p.RequestTimeout, time.Millisecond)
}

// kafkaClient follows the Java producer.
func kafkaClient(p *Producer) {
	s := p.Set
	p.Levels, p.Remembers, p.WaitsForLeader = true, engine.Never, s.Has(settings.Retries)
	transactional := p.Spec != nil && p.Spec.Transaction != nil && s.Has(settings.TransactionTimeout)
	if conflict := p.Confirm != engine.ConfirmAll || p.Retries == 0; conflict && s.Given(settings.Idempotent) {
		s.Refuse(settings.Idempotent, "An idempotent producer needs acks=all and some retries. The run uses the settings as given.")
	} else if conflict {
		p.idempotent = false // The client turns its default off.
	}
	p.InSequence = p.idempotent && p.Confirm != engine.ConfirmNone
	if p.DeliveryTimeout < p.RequestTimeout && (s.Given(settings.RequestTimeout) && s.Given(settings.DeliveryTimeout) || s.IsNative(settings.DeliveryTimeout)) {
		s.Refuse(settings.DeliveryTimeout, "It must be at least request.timeout.ms. The run uses it as given.")
	}
	if !transactional {
		s.Ignore(settings.TransactionalID, "the producer has no transaction")
		return
	}
	s.Support(settings.TransactionTimeout, settings.TransactionalID)
	p.TransactionTimeout = max(s.Duration(settings.TransactionTimeout), 1)
	if !p.idempotent {
		s.Note(settings.Invalid, "transaction would be refused. It needs an idempotent producer with acks=all and some retries. The run uses the settings as given.")
	}
}

func amqpClient(p *Producer) {
	p.Set.Support(settings.Persistent)
	p.Transient = p.Set.Text(settings.Persistent) == "false"
}

// streamClient can deduplicate by a publishing id, which the stream keeps for good.
func streamClient(p *Producer) {
	amqpClient(p)
	p.Remembers = engine.Never
}

// natsClient gets no answer, and buffers what is published while it reconnects.
func natsClient(p *Producer) {
	if p.Confirm != engine.ConfirmNone && p.Set.Given(settings.Confirm) {
		p.Set.Ignore(settings.Confirm, "it answers no publish; JetStream does")
	}
	p.Confirm, p.NoticesClose = engine.ConfirmNone, true
}

// redisClient waits for the replicas only if it calls WAIT.
func redisClient(p *Producer) { p.Levels = true }

// pulsarClient has no timeout for one request. It sends all that is pending again when it reconnects.
func pulsarClient(p *Producer) {
	s := p.Set
	p.Remembers, p.WaitsForLeader = engine.Never, p.Retries > 0
	p.InSequence = p.idempotent && p.Confirm != engine.ConfirmNone
	if !s.Given(settings.Resend) && !s.Given(settings.RequestTimeout) {
		p.RequestTimeout = engine.Never
	}
}
