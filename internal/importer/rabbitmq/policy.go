package rabbitmq

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type policy struct {
	at         topology.Place
	matches    func(name string) bool
	applyTo    string
	priority   int64
	definition *node
	used       bool
}

const mirroring = "ha-mode ha-params ha-sync-mode ha-promote-on-shutdown ha-promote-on-failure queue-master-locator "

// unsupported lists the keys that keep a whole policy from matching a queue of
// each type, as capabilities/0 of RabbitMQ 4.2 has them.
var unsupported = map[string][]string{
	"classic": strings.Fields("max-age stream-max-segment-size-bytes initial-cluster-size delivery-limit dead-letter-strategy " +
		"max-in-memory-length max-in-memory-bytes target-group-size"),
	"quorum": strings.Fields(mirroring + "max-priority queue-mode max-age stream-max-segment-size-bytes initial-cluster-size"),
	"stream": strings.Fields(mirroring + "expires message-ttl dead-letter-exchange dead-letter-routing-key max-length max-in-memory-length " +
		"max-in-memory-bytes max-priority overflow queue-mode delivery-limit dead-letter-strategy target-group-size"),
}

func (d *vhost) readPolicies() {
	for _, n := range d.list("policies") {
		_, at := d.declaration("policy", n)
		d.policies = d.addPolicy(d.policies, n, at)
	}
	for _, n := range d.list(OperatorPolicies) {
		_, at := d.declaration("operator policy", n)
		d.operatorPolicies = d.addPolicy(d.operatorPolicies, n, at)
	}
	for _, n := range d.list("parameters") {
		switch component := yamlfile.String(yamlfile.Get(n, "component")); component {
		case "operator_policy":
			_, at := d.declaration("operator policy", n)
			d.operatorPolicies = d.addPolicy(d.operatorPolicies, yamlfile.Get(n, "value"), at)
		case "shovel", "federation-upstream":
			_, at := d.declaration(component, n)
			d.shovelled[yamlfile.String(yamlfile.Get(n, "value", "dest-queue"))] = true
			d.drained[yamlfile.String(yamlfile.Get(n, "value", "src-queue"))] = true
			d.Note(at, "the "+at.Of+" is not modelled", "the scenario runs without it")
		}
	}
	for _, n := range d.list("shovels") { // the topology operator's
		d.shovelled[yamlfile.String(yamlfile.Get(n, "destQueue"))] = true
		d.drained[yamlfile.String(yamlfile.Get(n, "srcQueue"))] = true
	}
	for _, list := range [][]*policy{d.policies, d.operatorPolicies} {
		slices.SortStableFunc(list, func(a, b *policy) int { return cmp.Compare(b.priority, a.priority) })
	}
}

func (d *vhost) addPolicy(list []*policy, n *node, at topology.Place) []*policy {
	p := &policy{at: at, definition: yamlfile.Get(n, "definition")}
	p.priority, _ = d.Number(d.Field(at, n, "priority"))
	p.applyTo = cmp.Or(d.Choice(d.field(at, n, "apply-to"), "all", "exchanges", "queues", "classic_queues", "quorum_queues", "streams"), "all")
	d.checkMirroring(p)
	pattern := d.Field(at, n, "pattern")
	if p.matches = compilePattern(pattern.Text()); p.matches == nil || pattern.Unknown {
		d.policyUnread = true
		d.Note(pattern.Place, "the pattern of "+at.Of+" cannot be read, so the policy is left out", "set what it defines in the scenario")
		return list
	}
	return append(list, p)
}

// policyFor returns the one policy that holds for an exchange or a queue of some type.
func (d *vhost) policyFor(list []*policy, name, kind string) *policy {
	var found *policy
	for _, p := range list {
		switch {
		case found != nil && p.priority < found.priority:
			return found
		case !p.appliesTo(kind) || !p.matches(name):
		case found != nil:
			d.Note(p.at, p.at.Of+" and "+found.at.Of+" have the same priority and match the same name, so RabbitMQ may pick either", "give one a higher priority")
		default:
			i := slices.IndexFunc(unsupported[kind], func(key string) bool { return yamlfile.Get(p.definition, key) != nil })
			if i < 0 {
				found, p.used = p, true
			} else {
				d.Note(p.at, p.at.Of+" holds "+unsupported[kind][i]+", so RabbitMQ applies none of it to "+kind+" queues", "write a policy for each type of queue")
			}
		}
	}
	return found
}

func (p *policy) appliesTo(kind string) bool {
	return p.applyTo == "all" || strings.HasPrefix(p.applyTo, kind) || p.applyTo == "queues" && kind != "exchanges"
}

func (d *vhost) fromPolicy(p *policy, key string) topology.Field {
	if p == nil {
		return topology.Field{}
	}
	return d.Field(p.at, p.definition, key)
}

// argumentFirst looks up a setting for which a queue's argument overrides its policy.
func (d *vhost) argumentFirst(q *queue, key string) topology.Field {
	f, ruled := d.Field(q.At, q.arguments, "x-"+key), d.fromPolicy(q.policy, key)
	if !f.Given && q.policy != nil {
		// Arguments cannot change once a queue exists, so the policy is also where a missing one belongs.
		return ruled
	}
	return f
}

// policyFirst looks up a setting for which a queue's policies override its argument.
func (d *vhost) policyFirst(q *queue, key string) topology.Field {
	f := d.argumentFirst(q, key)
	if ruled := d.fromPolicy(q.operatorPolicy, key).Or(d.fromPolicy(q.policy, key)); ruled.Given {
		return ruled
	}
	return f
}

// listUnreadPolicies lists what the policies define and no queue or exchange has used.
func (d *vhost) listUnreadPolicies() {
	for _, p := range slices.Concat(d.policies, d.operatorPolicies) {
		if p.used {
			d.ListUnread(p.at, p.definition, "ha-* queue-version queue-*")
		} else if !slices.ContainsFunc(d.Notes, func(n diag.Problem) bool { return n.Pos == p.at.Pos }) {
			d.Note(p.at, p.at.Of+" applies to no queue or exchange of these files", "check its pattern and its priority")
		}
	}
}

// lowest looks up a limit, for which the lowest of argument, policy and operator
// policy holds. A negative one is no limit.
func (d *vhost) lowest(q *queue, key string) topology.Field {
	found := d.argumentFirst(q, key)
	for _, f := range []topology.Field{d.fromPolicy(q.policy, key), d.fromPolicy(q.operatorPolicy, key)} {
		if n, ok := d.Number(f); ok {
			if least, ok := d.Number(found); !ok || n >= 0 && (n < least || least < 0) {
				found = f
			}
		}
	}
	return found
}

// compilePattern returns a test for a policy's pattern, or nil. Go's regular
// expressions have no look-around, so the usual ways to say "all but" are taken apart here.
func compilePattern(pattern string) func(string) bool {
	var excluded []string
	if inner, ok := strings.CutPrefix(pattern, "^((?!"); ok && strings.HasSuffix(inner, ").)*$") {
		pattern, excluded = "", []string{strings.TrimSuffix(inner, ").)*$")}
	}
	for strings.HasPrefix(pattern, "^(?!") {
		group, rest := cutGroup(pattern[len("^(?!"):])
		pattern, excluded = "^"+rest, append(excluded, "^(?:"+group+")")
	}
	if before, after, ok := strings.Cut(pattern, "(?<!"); ok {
		if group, rest := cutGroup(after); rest == "$" {
			pattern, excluded = before+"$", append(excluded, "(?:"+group+")$")
		}
	}
	wanted, err := regexp.Compile(pattern)
	unwanted, errUnwanted := regexp.Compile(strings.Join(excluded, "|"))
	if err != nil || errUnwanted != nil {
		return nil
	}
	return func(name string) bool {
		return wanted.MatchString(name) && (excluded == nil || !unwanted.MatchString(name))
	}
}

// cutGroup splits text at the bracket that closes an open group. Without one,
// the group is left open, so that it fails to compile.
func cutGroup(text string) (group, rest string) {
	for i, depth := 0, 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return text[:i], text[i+1:]
			}
		}
	}
	return "(" + text, ""
}
