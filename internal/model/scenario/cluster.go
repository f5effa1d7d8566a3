package scenario

import (
	"strconv"
	"strings"
)

// Cluster is the broker's nodes and the network between them.
type Cluster struct {
	Nodes int `yaml:"nodes" range:"1..100"`
	// Latency is the one-way delay between two nodes, and between a producer and a node.
	Latency Duration `yaml:"latency"`
}

// Transaction groups a producer's messages into transactions, which are numbered from 1.
type Transaction struct {
	// Size is the number of messages in each. 0 puts all of them in one.
	Size        int      `yaml:"size" range:"1..500_000_000"`
	CommitAfter Duration `yaml:"commit_after"`
	Abort       []int    `yaml:"abort" range:"1.."`
}

// Nodes returns how many nodes the broker has.
func (s *Scenario) Nodes() int {
	if s.Cluster == nil {
		return 1
	}
	return max(s.Cluster.Nodes, 1)
}

func (c *checker) checkCluster() {
	if c.Cluster != nil {
		c.finite("cluster.latency", &c.Cluster.Latency)
		for _, t := range c.Topics {
			if t.Replicas != nil && *t.Replicas > c.Nodes() {
				c.fail("topics."+t.Name+".replicas", itoa(*t.Replicas)+" replicas need as many nodes, and the cluster has "+itoa(c.Nodes()), "lower replicas, or raise cluster.nodes")
			}
		}
	}
	for i, p := range c.Producers {
		path := "producers." + itoa(i+1)
		c.positive(path+".request_timeout", p.RequestTimeout)
		c.positive(path+".delivery_timeout", p.DeliveryTimeout)
		if p.Transaction != nil {
			c.checkTransaction(p.Transaction, p.Count, path+".transaction")
		}
	}
}

func (c *checker) positive(path string, d *Duration) {
	if d != nil && *d == 0 {
		c.fail(path, "a timeout of 0s would fail every send", "write a duration such as 30s, or unlimited")
	}
}

func (c *checker) checkTransaction(t *Transaction, messages int, path string) {
	count := 1
	if t.Size > 0 {
		count = (messages + t.Size - 1) / t.Size
	}
	for _, number := range t.Abort {
		if number > count && messages > 0 {
			c.fail(path+".abort", "there is no transaction "+itoa(number), "abort takes the numbers of transactions, from 1 to "+itoa(count))
		}
	}
}

// checkNodes checks that the nodes which an event names exist.
func (c *checker) checkNodes(e *Event, path string) {
	for _, node := range e.Nodes {
		switch {
		case node <= c.Nodes():
		case c.Cluster == nil:
			c.fail(path, "there is no node "+itoa(node)+": without cluster, the broker has one node", "add a line such as cluster: {nodes: "+itoa(max(node, 3))+"}")
		default:
			c.fail(path, "there is no node "+itoa(node), "write a number from 1 to "+itoa(c.Nodes())+", or raise cluster.nodes")
		}
	}
}

// resolveProducer finds the producer that an event names. A name wins over a number.
func (c *checker) resolveProducer(e *Event, path string) {
	if e.Group == "" { // resolved before
		e.Group = itoa(e.Producer)
	} else {
		e.Producer = 0
		for i, p := range c.Producers {
			if !strings.EqualFold(p.Name, e.Group) {
				continue
			}
			if e.Producer > 0 {
				c.fail(path, "two producers are named "+strconv.Quote(e.Group), "give each its own name, or write a number")
			}
			e.Producer = i + 1
		}
	}
	if e.Producer == 0 {
		e.Producer, _ = strconv.Atoi(e.Group)
	}
	if e.Producer < 1 || e.Producer > len(c.Producers) {
		c.fail(path, "there is no producer "+strconv.Quote(e.Group), "write a producer's name, or a number from 1 to "+itoa(len(c.Producers)))
	}
	e.Group = ""
}
