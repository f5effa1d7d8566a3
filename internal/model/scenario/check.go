package scenario

import (
	"math"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// checker fills in what a scenario implies, and checks what involves more than one key.
type checker struct {
	*Scenario
	file           *yamlfile.File
	topics, groups *names
	entry          string
	// again is true when With checks a scenario that was checked before, so every step must bear repeating.
	again bool
}

func (c *checker) fail(path, what, remedy string) { c.file.FailAt(c.Pos(path), what, remedy) }

func (c *checker) check() {
	c.locateLists()
	if c.declareNames(); len(c.file.Problems) > 0 {
		return
	}
	c.entry = c.entryTopic()
	c.checkTopics()
	c.checkProducers()
	c.checkCluster()
	for i := range c.Groups {
		c.checkGroup(&c.Groups[i])
	}
	c.checkEvents()
	if c.Until != nil && *c.Until == Forever {
		c.Until = nil
	}
}

// checkLengths comes before the lists are read, so that a long one is refused quickly.
func (c *checker) checkLengths() {
	for key, value := range yamlfile.Pairs(c.file.Root) {
		list := yamlfile.Fold(key.Value)
		if n := len(yamlfile.Items(value)); n > MaxItems {
			c.positions[list] = c.file.Pos(key)
			c.atMost(list, list, n, MaxItems)
		}
	}
}

func (c *checker) atMost(path, noun string, n, limit int) {
	if n > limit {
		c.fail(path, itoa(n)+" "+noun+" in all are above the limit of "+itoa(limit), "model a part of the system")
	}
}

func (c *checker) finite(path string, d *Duration) {
	if d != nil && *d == Forever {
		c.fail(path, path[strings.LastIndexByte(path, '.')+1:]+" cannot be unlimited", "write a duration such as 30s")
	}
}

func (c *checker) declareNames() {
	if len(c.Topics) == 0 {
		c.Topics = []Topic{{}}
	}
	if len(c.Topics) == 1 && c.Topics[0].Name == "" {
		c.Topics[0].Name = loneTopic(c.file.Root)
	}
	c.topics, c.groups = newNames("topic"), newNames("group")
	for i, t := range c.Topics {
		c.declare(c.topics, i, t.Name)
	}
	for i, g := range c.Groups {
		c.declare(c.groups, i, g.Name)
	}
	for i, t := range c.Topics {
		c.locateByName("topics", i, t.Name)
	}
	for i, g := range c.Groups {
		c.locateByName("groups", i, g.Name)
	}
}

// NormalID spells the id of a broker or a client as the broker data does, so that "Redis Streams" is found.
func NormalID(text string) string { return strings.ReplaceAll(yamlfile.Fold(text), "_", "-") }

func (c *checker) checkTopics() {
	c.Broker = NormalID(c.Broker)
	partitions := 0
	for i := range c.Topics {
		t := &c.Topics[i]
		t.Broker = NormalID(t.Broker)
		if t.Partitions != nil {
			partitions += *t.Partitions
		}
		for j := range t.Bindings {
			c.referTopic("topics."+t.Name+".bindings."+itoa(j+1)+".topic", &t.Bindings[j].Topic)
		}
	}
	c.atMost("topics", "partitions", partitions, MaxPartitions)
	if c.Broker == "" && slices.ContainsFunc(c.Topics, func(t Topic) bool { return t.Broker == "" }) {
		c.fail("broker", "the scenario names no broker", "add a line such as broker: kafka")
	} else if c.Broker == "" {
		c.Broker = c.Topics[0].Broker
	}
}

func (c *checker) checkProducers() {
	messages := 0
	for i := range c.Producers {
		p, path := &c.Producers[i], "producers."+itoa(i+1)
		c.checkTraffic(p, path)
		messages += p.Count
		p.Client = NormalID(p.Client)
		c.referTopic(path+".topic", &p.Topic)
		c.finite(path+".start", &p.Start)
		c.finite(path+".delay", p.Delay)
		if p.Size != nil && *p.Size > maxSize {
			c.fail(path+".size", "size is above the limit of "+Size(maxSize).String(), "write less")
		}
	}
	c.atMost("producers", "messages", messages, MaxMessages)
}

func (c *checker) checkGroup(g *Group) {
	path := "groups." + g.Name
	g.Broker, g.Client = NormalID(g.Broker), NormalID(g.Client)
	if !c.again {
		c.bind(g, path)
	}
	c.checkScaling(g, path)
	c.finite(path+".join_at", &g.JoinAt)
	if g.Retry != nil {
		c.finite(path+".retry.delay", g.Retry.Delay)
	}
	if g.DeadLetter != nil && g.DeadLetter.Topic != "" {
		c.refer(path+".dead_letter", c.topics, &g.DeadLetter.Topic)
	}
	if g.Handler.Publish != "" {
		c.refer(path+".handler.publish", c.topics, &g.Handler.Publish)
	}
	for message := range g.Handler.FailFirst {
		if message < 1 {
			c.fail(path+".handler.fail_first", "messages are numbered from 1", "write it like {3: 2}")
		}
	}
}

// bind turns a group's own topic, filter and native.filter into its first binding.
func (c *checker) bind(g *Group, path string) {
	own := Binding{Topic: g.Topic, Filter: g.Filter}
	for key, value := range g.Native {
		if strings.EqualFold(key, "filter") {
			own.Native = Native{"filter": value}
			delete(g.Native, key)
			c.positions[path+".native.filter"] = c.Pos(path + ".native." + key)
		}
	}
	// With bindings that name no topic, the group's topic only says which they mean.
	lent := false
	for i := range g.Bindings {
		if g.Bindings[i].Topic == "" && g.Topic != "" {
			g.Bindings[i].Topic, lent = g.Topic, true
		}
	}
	if len(g.Bindings) == 0 || own.Filter != nil || own.Native != nil || own.Topic != "" && !lent {
		c.locateOwnBinding(g, path)
		g.Bindings = slices.Insert(g.Bindings, 0, own)
	}
	for i := range g.Bindings {
		c.referTopic(path+".bindings."+itoa(i+1)+".topic", &g.Bindings[i].Topic)
	}
	g.Topic = g.Bindings[0].Topic
}

// locateOwnBinding moves the positions of the written bindings up by one.
func (c *checker) locateOwnBinding(g *Group, path string) {
	binding := func(i int) string { return path + ".bindings." + itoa(i) }
	for _, key := range []string{"", ".topic", ".filter", ".native", ".native.filter"} {
		for i := len(g.Bindings); i >= 1; i-- {
			c.positions[binding(i+1)+key] = c.Pos(binding(i) + key)
		}
	}
	for _, key := range []string{"", ".topic", ".filter", ".native", ".native.filter"} {
		c.positions[binding(1)+key] = c.Pos(path + key)
	}
}

func (c *checker) checkEvents() {
	most := map[string]int{}
	for _, g := range c.Groups {
		most[g.Name] = 1
		if g.Workers != nil {
			most[g.Name] = *g.Workers
		}
		if g.Autoscale != nil {
			most[g.Name] = max(most[g.Name], g.Autoscale.Most())
		}
	}
	for _, e := range c.Events {
		if name, ok := c.groups.find(e.Group); ok && e.Kind == Scale {
			most[name] = max(most[name], e.To)
		}
	}
	workers := 0
	for _, g := range c.Groups {
		workers += most[g.Name]
		if g.Runner == "lambda" && g.Workers == nil {
			most[g.Name] = math.MaxInt // Lambda decides how many there are
		}
	}
	c.atMost("groups", "workers", workers, MaxWorkers)
	for i := range c.Events {
		c.resolveEvent(&c.Events[i], "events."+itoa(i+1), most)
	}
	c.checkAddedPartitions()
}
