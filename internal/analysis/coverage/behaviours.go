// Package coverage says how far a run has been checked against real brokers.
//
// A run uses some behaviours on each of its brokers, such as retries or a
// restart. A behaviour is checked on a broker if a recorded test used it there
// and agreed. A run counts as checked only if all that it uses is, and whatever
// this package does not know counts as not checked.
package coverage

import "strings"

// Behaviour is one thing that a broker does, and that a test can check.
type Behaviour struct {
	ID string
	// Name reads well in a list, as in "not checked: broker restarts, rewinds".
	Name string
	// Setting, if not empty, is the key that a broker's data must list for it to have the behaviour.
	Setting string
	// signs lists what shows that a run uses it; see signsOf for the forms.
	signs string
	// proof lists what shows that it took effect. A test that sets a retention
	// under which nothing expires has not checked retention.
	proof string
	// ofClient says that the client library has a part in it, so that a test
	// with one client says nothing of another.
	ofClient bool
}

// Behaviours lists all that are known, in the order to show them.
var Behaviours = []Behaviour{
	{ID: "delivery", Name: "delivery and acknowledgement", signs: "run", ofClient: true},
	{ID: "fan-out", Name: "fan-out to several groups", signs: "fan-out"},
	{ID: "sharing", Name: "sharing among workers", signs: "several-workers"},
	{ID: "concurrency", Name: "concurrent handlers", signs: "several-handlers"},
	{ID: "prefetch", Name: "prefetch", Setting: "prefetch", signs: "prefetch"},
	{ID: "in-flight-limit", Name: "the limit on messages in flight", Setting: "max_in_flight", signs: "max_in_flight"},
	{ID: "partitions", Name: "partitions", Setting: "partitions", signs: "several-partitions assignor"},
	{ID: "ordered", Name: "ordered delivery", Setting: "ordered", signs: "ordered"},
	{ID: "subscription-types", Name: "subscription types", Setting: "subscription", signs: "subscription"},
	{ID: "filters", Name: "filters and routing", Setting: "filter", signs: "filter filter_scope routing bindings.filter bindings.native"},
	{ID: "late-group", Name: "where a new group starts", signs: "join_at start_from"},
	{ID: "scale-up", Name: "adding workers", signs: "scale-up"},
	{ID: "scale-down", Name: "removing workers", signs: "scale-down grace"},

	{ID: "retries", Name: "retries", signs: "failed:retry", ofClient: true},
	{ID: "retry-delay", Name: "delays between retries", Setting: "retry_delay", ofClient: true,
		signs: "retry.delay retry.multiplier retry.max_delay retry_delay retry_multiplier retry_max_delay backoff"},
	{ID: "jitter", Name: "jitter", Setting: "retry_delay", signs: "retry.jitter retry_jitter", ofClient: true},
	{ID: "retry-topics", Name: "tiers of retry topics", signs: "retry.tiers retry_tiers", ofClient: true},
	{ID: "reject", Name: "rejecting a message", signs: "failed:reject lost:rejected", ofClient: true},
	{ID: "unanswered", Name: "failures left unanswered", signs: "failed:ignore lost:unreported-failure", ofClient: true},
	{ID: "delivery-limit", Name: "the delivery limit", Setting: "max_deliveries", signs: "max_deliveries", proof: "lost:max-deliveries exhausted", ofClient: true},
	{ID: "dead-letters", Name: "dead letters", Setting: "dead_letter", signs: "dead_letter", proof: "dead-lettered", ofClient: true},
	{ID: "dead-letter-topic", Name: "named dead-letter topics", Setting: "dead_letter", signs: "dead_letter.topic lost:dead-letter-unrouted"},
	{ID: "redrive", Name: "redrives", Setting: "dead_letter", signs: "event:redrive"},

	{ID: "ack-timeout", Name: "acknowledgement timeouts", Setting: "ack_timeout", signs: "ack_timeout late_ack", proof: "timed-out", ofClient: true},
	{ID: "renewal", Name: "renewing a lease", Setting: "extend", signs: "extend", ofClient: true},
	{ID: "auto-ack", Name: "automatic acknowledgement", signs: "auto-ack commit_interval lost:auto-ack", ofClient: true},
	{ID: "batch-commit", Name: "commits by batch", Setting: "commit_interval", signs: "commit", ofClient: true},
	{ID: "crash", Name: "worker crashes", signs: "event:crash handler.crash session_timeout lost:crash", ofClient: true},
	{ID: "stall", Name: "stalled workers", signs: "event:stall", ofClient: true},
	{ID: "slow-consumer", Name: "dropping messages for a slow consumer", Setting: "buffer_bytes", signs: "buffer_bytes lost:slow-consumer"},

	{ID: "retention", Name: "retention by age", Setting: "retention", signs: "retention", proof: "lost:retention"},
	{ID: "offset-reset", Name: "offset resets", Setting: "commit_interval", signs: "lost:offset-reset"},
	{ID: "expiry", Name: "message TTL", Setting: "message_ttl", signs: "ttl message_ttl lost:expired"},
	{ID: "length-limit", Name: "length limits", Setting: "max_length", signs: "max_length overflow lost:overflow lost:trimmed"},
	{ID: "size-limit", Name: "message size", Setting: "max_size", signs: "size max_size lost:too-large", proof: "refused"},
	{ID: "priorities", Name: "priorities", Setting: "priority", signs: "priority priorities"},
	{ID: "delay", Name: "delayed messages", Setting: "delay", signs: "delay queue_delay"},
	{ID: "deduplication", Name: "deduplication", Setting: "dedup_window", signs: "dedup_id dedup_window"},
	{ID: "ephemeral", Name: "ephemeral groups", Setting: "ephemeral", signs: "ephemeral idle_expiry lost:ephemeral"},
	{ID: "rewind", Name: "rewinds", Setting: "start_from", signs: "event:rewind retain_acked"},
	{ID: "delete", Name: "deleting a group", signs: "event:delete lost:deleted"},
	{ID: "pipeline", Name: "pipelines", signs: "handler.publish"},
	{ID: "topic-bindings", Name: "topics bound to topics", Setting: "routing", signs: "bound-topic"},
	{ID: "several-topics", Name: "a group on several topics", signs: "several-topics"},
	{ID: "restart", Name: "broker restarts", signs: "event:restart storage lost:restart"},
	{ID: "downtime", Name: "publishing while the broker is down", signs: "downtime"},

	{ID: "confirms", Name: "publisher confirms and resends", signs: "confirm resend idempotent request_timeout delivery_timeout"},
	{ID: "lost-confirms", Name: "lost confirms", signs: "event:drop_confirms"},
	{ID: "replication", Name: "replication", signs: "cluster replicas min_in_sync"},
	{ID: "kill-node", Name: "killed nodes", signs: "event:kill_node"},
	{ID: "pause-node", Name: "frozen nodes", signs: "event:pause_node"},
	{ID: "isolate-node", Name: "network partitions", signs: "event:isolate_node"},
	{ID: "power-cut", Name: "power cuts", signs: "event:power_cut sync_interval"},
	{ID: "unclean-election", Name: "unclean elections", Setting: "unclean_election", signs: "unclean_election"},
	{ID: "transactions", Name: "transactions", Setting: "isolation", signs: "transaction isolation"},
	{ID: "compaction", Name: "compaction", Setting: "compact", signs: "compact"},
	{ID: "consumer-protocol", Name: "the rebalance protocol", Setting: "protocol", signs: "protocol"},
	{ID: "static-membership", Name: "static membership", Setting: "commit_interval", signs: "static_membership"},
	{ID: "add-partitions", Name: "adding partitions", Setting: "partitions", signs: "event:add_partitions"},
	{ID: "autoscaling", Name: "autoscaling", signs: "autoscale"},
	{ID: "deploy", Name: "rolling deploys", signs: "event:deploy"},
	{ID: "mixed", Name: "a mix of brokers", Setting: "-", signs: "mixed"},
	{ID: "functions", Name: "Lambda functions", Setting: "-",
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
	for i, b := range Behaviours {
		for sign := range strings.FieldsSeq(b.signs + " " + b.proof) {
			all[sign] = i
		}
	}
	// A refusal proves a size limit only if the messages have a size.
	all["refused"] = -1
	return all
}()
