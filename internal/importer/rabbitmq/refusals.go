package rabbitmq

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

const (
	classicArguments = "x-max-priority x-queue-mode x-queue-version x-queue-master-locator "
	quorumArguments  = "x-dead-letter-strategy x-quorum-initial-group-size x-delivery-limit x-max-in-memory-length x-max-in-memory-bytes "
	streamArguments  = "x-max-age x-stream-max-segment-size-bytes x-initial-cluster-size "
)

// foreignArguments lists, for each type of queue, the arguments of the other types. RabbitMQ 4.2
// refuses them in check_declare_arguments.
var foreignArguments = map[string][]string{
	"classic": strings.Fields(quorumArguments + streamArguments),
	"quorum":  strings.Fields(classicArguments + streamArguments),
	"stream": strings.Fields(classicArguments + quorumArguments +
		"x-expires x-message-ttl x-dead-letter-exchange x-dead-letter-routing-key x-max-length x-overflow x-single-active-consumer"),
}

// checkDeclaration reports a queue that RabbitMQ would not declare.
func (d *vhost) checkDeclaration(q *queue, durable, autoDelete topology.Field, typeStated bool) {
	refuse := func(f topology.Field, text, fix string) { d.AddFlaw(f.Place, topology.Refused, q.Name, text, fix) }
	switch {
	case q.Kind == "classic":
	case d.isTransient(durable):
		refuse(durable, "RabbitMQ refuses a "+q.Kind+" queue that is not durable.", "Set durable of "+q.At.Of+" to true.")
	case d.IsOn(autoDelete):
		refuse(autoDelete, "RabbitMQ refuses a "+q.Kind+" queue that deletes itself.", "Set "+autoDelete.Name+" of "+q.At.Of+" to false.")
	}
	for key := range yamlfile.Pairs(q.arguments) {
		if !slices.Contains(foreignArguments[q.Kind], key.Value) {
			continue
		}
		// The server's own configuration may give another default type, and an old release exported what it ignored.
		if f := d.Field(q.At, q.arguments, key.Value); typeStated && (d.release() == 0 || d.release() >= 400) {
			refuse(f, "RabbitMQ refuses "+f.Name+" on a "+q.Kind+" queue.", "Remove it from "+q.At.Of+", or give the queue a type that has it.")
		} else {
			d.Note(f.Place, f.Name+" has no effect on the "+q.Kind+" "+q.At.Of, "give the queue a type that has it")
		}
	}
}

// isTransient reports whether something is not durable. The topology operator's default is not to be.
func (d *vhost) isTransient(durable topology.Field) bool {
	return d.IsOff(durable) || d.Operator && !durable.Given
}

// checkMirroring reports a policy that mirrors classic queues.
func (d *vhost) checkMirroring(p *policy) {
	f := d.Field(p.at, p.definition, "ha-mode")
	const fix = "Remove the ha- keys, and declare the queues that need replicas as quorum queues."
	switch release := d.release(); {
	case !f.Given:
	case release >= 400:
		// Its validation no longer knows these keys.
		flaw := d.AddFlaw(f.Place, topology.MirroringRemoved, "", "RabbitMQ "+d.Version.Text()+" has no mirroring, which was removed in 4.0. It refuses to import "+
			p.at.Of+", and each classic queue lives on one node.", fix)
		flaw.Severity = topology.Refused.Severity
	case release == 0:
		d.AddFlaw(f.Place, topology.MirroringRemoved, "", "The "+p.at.Of+" asks for mirroring, which RabbitMQ 4.0 removed. From that release on, each classic queue lives on one node.", fix)
	default:
		d.Note(f.Place, "the mirroring that "+f.Name+" of "+f.Of+" asks for is not modelled, and RabbitMQ 4.0 removes it", "move to quorum queues before you upgrade")
	}
}
