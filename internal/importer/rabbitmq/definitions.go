package rabbitmq

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Definitions is what one RabbitMQ cluster holds, from definitions files or from the resources of
// the topology operator.
type Definitions struct {
	// Start is the first of the files, for a remark on them as a whole.
	Start topology.Place
	// Version is that of the server, if the files tell it.
	Version topology.Field
	// Nodes is the size of the cluster, or 0.
	Nodes int
	// Lists holds the items of each list that a definitions file has, and of OperatorPolicies.
	Lists map[string][]*node
	// Operator says that the items have the topology operator's names and defaults.
	Operator bool

	defaultQueueType string
	// amongOthers says that the files have clusters of other releases too.
	amongOthers bool
}

// OperatorPolicies is the list for operator policies that are not wrapped in a parameter.
const OperatorPolicies = "operator_policies"

// operatorNames holds the keys that the topology operator spells otherwise.
var operatorNames = map[string]string{
	"auto_delete": "autoDelete", "apply-to": "applyTo", "destination_type": "destinationType", "routing_key": "routingKey",
}

// Detect reports whether a document holds definitions.
func Detect(root *node) bool {
	for _, key := range []string{"queues", "exchanges", "vhosts"} {
		if list := yamlfile.Get(root, key); yamlfile.IsList(list) && (len(list.Content) == 0 || yamlfile.IsMap(list.Content[0])) {
			return true
		}
	}
	return topology.HasAny(root, "rabbit_version", "rabbitmq_version") || yamlfile.Get(topology.First(yamlfile.Get(root, "policies")), "definition") != nil
}

// Add adds a definitions file, unless it declares a queue that is there already. It then
// describes another environment, and Add reports false.
func (ds *Definitions) Add(t *topology.Topology, root *node) bool {
	address := func(n *node) [2]string { return [2]string{vhostOf(n), yamlfile.String(yamlfile.Get(n, "name"))} }
	taken := map[[2]string]bool{}
	for _, n := range ds.Lists["queues"] {
		taken[address(n)] = true
	}
	if slices.ContainsFunc(yamlfile.Items(yamlfile.Get(root, "queues")), func(n *node) bool { return taken[address(n)] }) {
		return false
	}
	if ds.Lists == nil {
		ds.Lists, ds.Start = map[string][]*node{}, topology.Place{Pos: diag.Pos{File: t.Pos(root).File, Line: 1, Column: 1}}
	}
	for _, key := range []string{"vhosts", "exchanges", "queues", "bindings", "policies", "parameters"} {
		ds.Lists[key] = append(ds.Lists[key], yamlfile.Items(yamlfile.Get(root, key))...)
	}
	owner := t.Place(root, "the definitions")
	ds.Version = ds.Version.Or(t.Field(owner, root, "rabbit_version")).Or(t.Field(owner, root, "rabbitmq_version"))
	ds.defaultQueueType = cmp.Or(ds.defaultQueueType, defaultTypeOf(root))
	return true
}

func defaultTypeOf(n *node) string {
	return cmp.Or(yamlfile.String(yamlfile.Get(n, "default_queue_type")), yamlfile.String(yamlfile.Get(n, "metadata", "default_queue_type")),
		yamlfile.String(yamlfile.Get(n, "defaultQueueType")))
}

// vhostOf returns an item's virtual host. The export of a single one names none.
func vhostOf(n *node) string { return cmp.Or(yamlfile.String(yamlfile.Get(n, "vhost")), "/") }

// ReadAll adds every virtual host to t, or only the one that is named if these definitions have it.
func (ds *Definitions) ReadAll(t *topology.Topology, only string) {
	names, _ := ds.vhosts(t)
	for _, name := range names {
		if only == "" || only == name {
			ds.read(t, name)
		}
	}
	t.VHost, t.VHosts = only, slices.Compact(slices.Sorted(slices.Values(append(t.VHosts, names...))))
}

// ReadOne adds the virtual host that is named to t, or else the one with the most queues.
func (ds *Definitions) ReadOne(t *topology.Topology, name string) {
	names, counts := ds.vhosts(t)
	switch {
	case len(names) == 0:
		return
	case name == "":
		name = slices.MaxFunc(names, func(a, b string) int { return counts[a] - counts[b] })
		if others := slices.DeleteFunc(slices.Clone(names), func(v string) bool { return v == name }); len(others) > 0 {
			t.Note(ds.Start, "only the vhost "+name+" is read, and there are queues in "+strings.Join(others, ", ")+" too", "pick another with --vhost")
		}
	case counts[name] == 0:
		t.Fail(ds.Start, "there are no queues in a vhost "+yamlfile.Quote(name), diag.Suggest(name, names))
		return
	}
	t.VHost, t.VHosts = name, names
	ds.read(t, name)
}

// vhosts returns the virtual hosts that have queues, and how many each has. It notes the bindings
// and policies in any other, which is likely mistyped.
func (ds *Definitions) vhosts(t *topology.Topology) (names []string, counts map[string]int) {
	counts = map[string]int{}
	for _, n := range ds.Lists["queues"] {
		counts[vhostOf(n)]++
	}
	for _, key := range []string{"bindings", "policies"} {
		for _, n := range ds.Lists[key] {
			if counts[vhostOf(n)] == 0 {
				t.Note(t.Place(n, ""), "this item of "+key+" is in the vhost "+vhostOf(n)+", which has no queues", "check the name of its vhost")
			}
		}
	}
	return topology.SortedKeys(counts), counts
}

// CompareReleases is called before the clusters are read. A scenario has one release of RabbitMQ,
// so where the clusters differ, each queue spells out its own release's delivery limit instead.
func CompareReleases(t *topology.Topology, clusters []*Definitions) {
	usual := releaseOf(t.VersionOf("rabbitmq"))
	differ := slices.ContainsFunc(clusters, func(ds *Definitions) bool { return cmp.Or(ds.release(), usual) != cmp.Or(clusters[0].release(), usual) })
	for _, ds := range clusters {
		if ds.amongOthers = differ; differ && cmp.Or(ds.release(), usual) != usual {
			t.Note(ds.Version.Place, "the files have several releases of RabbitMQ, so of "+ds.Version.Text()+" only the default delivery limit is modelled", "audit this cluster's files by themselves")
		}
	}
}

// release returns the server's version as 100 times its major plus its minor, or 0 if it is unknown.
func (ds *Definitions) release() int { return releaseOf(ds.Version.Text()) }

func releaseOf(version string) int {
	parts := strings.Split(version+".0", ".")
	major, _ := strconv.Atoi(parts[0])
	minor, _ := strconv.Atoi(parts[1])
	return 100*major + minor
}
