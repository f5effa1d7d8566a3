// Package coverage says how far a run has been checked against real brokers.
//
// A run uses some behaviours on each of its brokers, such as retries or a
// restart. A behaviour is checked on a broker if a recorded test used it there
// and agreed. A run counts as checked only if all that it uses is, and whatever
// this package does not know counts as not checked.
package coverage

import "strings"

// behaviour is one thing that a broker does, and that a test can check.
type behaviour struct {
	id string
	// name reads well in a list, as in "not checked: broker restarts, rewinds".
	name string
	// needs is the key that a broker's data lists if it has the behaviour, or ownServer or never.
	needs string
	// signs lists what shows that a run uses it; see signsOf for the forms.
	signs string
	// proof lists what shows that it took effect. A test that sets a retention
	// under which nothing expires has not checked retention.
	proof string
	// ofClient says that the client library has a part in it, so that a test
	// with one client says nothing of another.
	ofClient bool
}

// ownServer marks what only the operator of a server meets, and never what is no behaviour of any one broker.
const (
	ownServer = "own server"
	never     = "never"
)

// behaviours lists all that are known, in the order to show them.
var behaviours = []behaviour{
	{id: "delivery", name: "delivery and acknowledgement", signs: "run", ofClient: true},
	{id: "fan-out", name: "fan-out to several groups", signs: "fan-out"},
	{id: "sharing", name: "sharing among workers", signs: "several-workers"},
	{id: "concurrency", name: "concurrent handlers", signs: "several-handlers"},
	{id: "prefetch", name: "prefetch", needs: "prefetch", signs: "prefetch"},
	{id: "in-flight-limit", name: "the limit on messages in flight", needs: "max_in_flight", signs: "max_in_flight"},
	{id: "partitions", name: "partitions", needs: "partitions", signs: "several-partitions assignor"},
	{id: "ordered", name: "ordered delivery", needs: "ordered", signs: "ordered"},
	{id: "subscription-types", name: "subscription types", needs: "subscription", signs: "subscription"},
	{id: "filters", name: "filters and routing", needs: "filter", signs: "filter filter_scope routing bindings.filter bindings.native"},
	{id: "late-group", name: "where a new group starts", signs: "join_at start_from"},
	{id: "scale-up", name: "adding workers", signs: "scale-up"},
	{id: "scale-down", name: "removing workers", signs: "scale-down grace"},

	{id: "retries", name: "retries", signs: "failed:retry", ofClient: true},
	{id: "retry-delay", name: "delays between retries", needs: "retry_delay", ofClient: true,
		signs: "retry.delay retry.multiplier retry.max_delay retry_delay retry_multiplier retry_max_delay backoff"},
	{id: "jitter", name: "jitter", needs: "retry_delay", signs: "retry.jitter retry_jitter", ofClient: true},
	{id: "retry-topics", name: "tiers of retry topics", signs: "retry.tiers retry_tiers", ofClient: true},
	{id: "reject", name: "rejecting a message", signs: "failed:reject lost:rejected", ofClient: true},
	{id: "unanswered", name: "failures left unanswered", signs: "failed:ignore lost:unreported-failure", ofClient: true},
	{id: "delivery-limit", name: "the delivery limit", needs: "max_deliveries", signs: "max_deliveries", proof: "lost:max-deliveries exhausted", ofClient: true},
	{id: "dead-letters", name: "dead letters", needs: "dead_letter", signs: "dead_letter", proof: "dead-lettered", ofClient: true},
	{id: "dead-letter-topic", name: "named dead-letter topics", needs: "dead_letter", signs: "dead_letter.topic lost:dead-letter-unrouted"},
	{id: "redrive", name: "redrives", needs: "dead_letter", signs: "event:redrive"},

	{id: "ack-timeout", name: "acknowledgement timeouts", needs: "ack_timeout", signs: "ack_timeout late_ack", proof: "timed-out", ofClient: true},
	{id: "renewal", name: "renewing a lease", needs: "extend", signs: "extend", ofClient: true},
	{id: "auto-ack", name: "automatic acknowledgement", signs: "auto-ack commit_interval lost:auto-ack", ofClient: true},
	{id: "batch-commit", name: "commits by batch", needs: "commit_interval", signs: "commit", ofClient: true},
	{id: "crash", name: "worker crashes", signs: "event:crash handler.crash session_timeout lost:crash", ofClient: true},
	{id: "stall", name: "stalled workers", signs: "event:stall", ofClient: true},
	{id: "slow-consumer", name: "dropping messages for a slow consumer", needs: "buffer_bytes", signs: "buffer_bytes lost:slow-consumer"},

	{id: "retention", name: "retention by age", needs: "retention", signs: "retention", proof: "lost:retention"},
	{id: "offset-reset", name: "offset resets", needs: "commit_interval", signs: "lost:offset-reset"},
	{id: "expiry", name: "message TTL", needs: "message_ttl", signs: "ttl message_ttl lost:expired"},
	{id: "length-limit", name: "length limits", needs: "max_length", signs: "max_length overflow lost:overflow lost:trimmed"},
	{id: "size-limit", name: "message size", needs: "max_size", signs: "size max_size lost:too-large", proof: "refused"},
	{id: "priorities", name: "priorities", needs: "priority", signs: "priority priorities"},
	{id: "delay", name: "delayed messages", needs: "delay", signs: "delay queue_delay"},
	{id: "deduplication", name: "deduplication", needs: "dedup_window", signs: "dedup_id dedup_window"},
	{id: "ephemeral", name: "ephemeral groups", needs: "ephemeral", signs: "ephemeral idle_expiry lost:ephemeral"},
	{id: "rewind", name: "rewinds", needs: "start_from", signs: "event:rewind retain_acked"},
	{id: "delete", name: "deleting a group", signs: "event:delete lost:deleted"},
	{id: "pipeline", name: "pipelines", signs: "handler.publish"},
	{id: "topic-bindings", name: "topics bound to topics", needs: "routing", signs: "bound-topic"},
	{id: "several-topics", name: "a group on several topics", signs: "several-topics"},
	{id: "restart", name: "broker restarts", needs: ownServer, signs: "event:restart"},
	{id: "memory-storage", name: "what memory storage loses in a restart", needs: "storage", signs: "storage lost:restart"},
	{id: "downtime", name: "publishing while the broker is down", needs: ownServer, signs: "downtime"},

	{id: "confirms", name: "publisher confirms and resends", signs: "confirm resend idempotent request_timeout delivery_timeout"},
	{id: "lost-confirms", name: "lost confirms", signs: "event:drop_confirms"},
	{id: "replication", name: "replication", needs: ownServer, signs: "cluster replicas min_in_sync"},
	{id: "kill-node", name: "killed nodes", needs: ownServer, signs: "event:kill_node"},
	{id: "pause-node", name: "frozen nodes", needs: ownServer, signs: "event:pause_node"},
	{id: "isolate-node", name: "network partitions", needs: ownServer, signs: "event:isolate_node"},
	{id: "power-cut", name: "power cuts", needs: ownServer, signs: "event:power_cut sync_interval"},
	{id: "unclean-election", name: "unclean elections", needs: "unclean_election", signs: "unclean_election"},
	{id: "transactions", name: "transactions", needs: "isolation", signs: "transaction isolation"},
	{id: "compaction", name: "compaction", needs: "compact", signs: "compact"},
	{id: "consumer-protocol", name: "the rebalance protocol", needs: "protocol", signs: "protocol"},
	{id: "static-membership", name: "static membership", needs: "commit_interval", signs: "static_membership"},
	{id: "add-partitions", name: "adding partitions", needs: "partitions", signs: "event:add_partitions"},
	{id: "autoscaling", name: "autoscaling", signs: "autoscale"},
	{id: "deploy", name: "rolling deploys", signs: "event:deploy"},
	{id: "mixed", name: "a mix of brokers", needs: never, signs: "mixed"},
	{id: "functions", name: "Lambda functions", needs: never,
		signs: "runner batch partial_failures reserved_concurrency function_timeout invoke"},
}

// neutral lists the signs that describe the workload or the application, and
// ask nothing more of a broker, and those from which signsOf derives others.
const neutral = `version title description broker seed until expect prices topics producers groups events native
	name topic actor count start rate for ramp arrivals subject headers body keys
	bindings bindings.topic workers concurrency partitions ack on_failure client startup dead_letter.enabled
	retry handler handler.time handler.fail_rate handler.poison handler.fail_first handler.idempotent handler.capacity
	event:outage event:degrade event:scale
	lost:failure lost:poison lost:outage lost:overload lost:skipped lost:no-subscriber`

// meanings maps each known sign to the index of its behaviour, or to -1 if it is neutral.
var meanings = func() map[string]int {
	all := map[string]int{}
	for sign := range strings.FieldsSeq(neutral) {
		all[sign] = -1
	}
	for i, b := range behaviours {
		for sign := range strings.FieldsSeq(b.signs + " " + b.proof) {
			all[sign] = i
		}
	}
	// A refusal proves a size limit only if the messages have a size.
	all["refused"] = -1
	return all
}()
