package catalog

// Row is one row of a comparison table.
type Row struct {
	Key   string `json:"key"`
	Label string `json:"label"`
}

// TermKeys are the shared nouns and verbs for which each broker has its own word.
var TermKeys = []string{"message", "topic", "group", "worker", "key", "ack", "nack", "backlog"}

// ConceptRows make the translation table.
var ConceptRows = []Row{
	{"publish_to", "Where producers publish"},
	{"group", "The independent consumer group"},
	{"workers", "Workers in a group"},
	{"parallelism", "What caps parallelism"},
	{"order_unit", "The unit of order"},
	{"backlog", "Where the backlog lives"},
	{"fan_out", "Fan-out"},
	{"push_or_pull", "Push or pull"},
	{"retry", "Retry"},
	{"isolation", "Isolation between groups"},
}

// DimensionRows make the dimensions table.
var DimensionRows = []Row{
	{"core_idea", "Core idea"},
	{"order", "Order"},
	{"idle_workers", "Do extra workers idle?"},
	{"push_or_pull", "Push or pull"},
	{"backpressure", "Backpressure"},
	{"partition", "Nearest thing to a partition"},
	{"scaling", "How to scale"},
	{"replay", "Replay"},
	{"abandoned_group", "An abandoned group: cost and clean-up"},
}

// FeatureRows make the feature matrix, and the per-broker tables of the guides.
var FeatureRows = []Row{
	{"model", "Model"},
	{"order", "Order"},
	{"guarantees", "Guarantees"},
	{"retention", "Retention"},
	{"replay", "Replay"},
	{"size", "Message size"},
	{"tenancy", "Tenancy"},
	{"geo_replication", "Geo-replication"},
	{"upkeep", "Upkeep"},
	{"hosted", "Hosted offers"},
	{"protocol", "Protocol"},
	{"durability", "Durability"},
	{"routing", "Routing and filters"},
	{"dead_letters", "Dead letters"},
	{"dedup", "Deduplication"},
	{"expiry", "Expiry"},
	{"delay", "Delayed delivery"},
	{"priority", "Priority"},
	{"monitoring", "What to watch"},
}

// TraitRows are the needs that the chooser asks about.
var TraitRows = []Row{
	{"durable", "Keeps messages while workers are down"},
	{"replay", "Replays old messages"},
	{"key_order", "Keeps order per key across many workers"},
	{"message_retry", "Retries one message without holding up the rest"},
	{"dead_letters", "Has dead letters built in"},
	{"fan_out", "Gives several groups a copy from one publish"},
	{"routing", "Filters in the broker"},
	{"delay", "Delays a message"},
	{"priority", "Has priorities"},
	{"managed", "Needs no servers of your own"},
	{"self_hosted", "Runs on your own machines"},
}
