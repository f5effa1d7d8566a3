package audit

import "github.com/brokerlab-dev/brokerlab/internal/simulator/findings"

// The kinds of finding that only an audit's trials show.
var (
	noDeadLetters    = findings.DeclareAudit("no-dead-letter-queue", serious, "dead-letters", "without-a-dead-letter-queue", "Nothing sets aside a message that always fails")
	noLimit          = findings.DeclareAudit("no-delivery-limit", serious, "retries", "retry-loops", "A message that always fails is delivered without end")
	functionOutlasts = findings.DeclareAudit("function-timeout-at-visibility", serious, "retries", "timeouts-and-renewal", "A function may run for as long as its queue's visibility timeout, or longer")
	endlessRetry     = findings.DeclareAudit("endless-retry-cycle", warning, "retries", "retry-loops", "Dead letters come back to their queue without end")
	peakCeiling      = findings.DeclareAudit("peak-above-ceiling", note, "autoscaling", "bounds-on-scaling", "The rate above which a group that has scaled to its maximum falls behind")
	neverRuns        = findings.DeclareAudit("never-runs", warning, "durability-and-replay", "orphaned-groups", "A group has no worker, or its function is always throttled")
)

// The kinds that a run reports too. Most are milder here, where the fault was caused on purpose.
var (
	unroutedLetters = rated("dead-letter-unrouted", serious)
	autoAck         = rated("auto-ack-loss", serious)
	exhausted       = rated("exhausted-still-stored", warning)
	keptLetters     = rated("dead-letters-kept", warning)
	wholeBatch      = rated("batch-retried-whole", warning)
	shortLease      = rated("timeout-below-handler-time", note)
	leaseInBuffer   = rated("timeout-in-buffer", note)
	batchOutlasts   = rated("function-timeout", note)
	shortGrace      = rated("grace-too-short", note)
	refusesPeak     = rated("publish-refused", note)
	expires         = rated("expired", warning)
	overflows       = rated("overflow", note)
	vanishes        = rated("group-removed", warning)
	outageGivesUp   = rated("healthy-dead-lettered", note)
)

// rated returns a kind of the registry with another severity.
func rated(id, severity string) *findings.Kind {
	k := *findings.Lookup(id)
	k.Severity = severity
	return &k
}
