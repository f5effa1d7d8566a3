// Package join puts together what different files say of one queue or topic: the broker's
// declaration, the application that reads it, the workload that runs the application, and its scaler.
package join

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/kubernetes"
	"github.com/brokerlab-dev/brokerlab/internal/importer/spring"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// service is one deployed program. Either part may be nil.
type service struct {
	workload *kubernetes.Workload
	config   *spring.Config
}

func (s service) name() string {
	if s.config != nil {
		return s.config.Name
	}
	return s.workload.Name
}

func (s service) at() topology.Place {
	if s.config != nil {
		return s.config.At
	}
	return s.workload.At
}

// triggers returns those of the scaler that watch one family of broker.
func (s service) triggers(family string) (found []kubernetes.Trigger) {
	if s.workload != nil && s.workload.Scaler != nil {
		for _, trigger := range s.workload.Scaler.Triggers {
			if trigger.Family == family {
				found = append(found, trigger)
			}
		}
	}
	return found
}

type joiner struct {
	*topology.Topology
	kafkaTopics *topology.Index[*topology.Topic]
	// readers holds the name of the service that reads each group.
	readers map[*topology.Group]string
}

// Services adds what the applications and workloads say to the topics and queues that t already has.
// profiles are the Spring profiles that the user asked for, if any.
func Services(t *topology.Topology, kafkaTopics *topology.Index[*topology.Topic], workloads []*kubernetes.Workload, apps []*spring.App, profiles string) {
	j := &joiner{Topology: t, kafkaTopics: kafkaTopics, readers: map[*topology.Group]string{}}
	services := pair(workloads, apps, profiles)
	for _, s := range services {
		j.joinKafka(s)
		j.joinRabbitMQ(s)
		for _, family := range []string{topology.SQS, topology.PubSub, topology.JetStream} {
			for _, trigger := range s.triggers(family) {
				j.read(j.queueOf(trigger), s, &trigger, nil)
			}
		}
	}
	// These come last, so that a guess never takes a queue from a service that is known to read it.
	for _, s := range services {
		if s.config == nil {
			j.joinByEnvironment(s)
		} else {
			j.joinPublishers(s)
			s.config.ListUnread()
		}
	}
	j.addMissingReaders()
}

// pair matches each application with the nearest workload that has its name, or that is scaled by its consumer group.
func pair(workloads []*kubernetes.Workload, apps []*spring.App, profiles string) (services []service) {
	var byName topology.Index[*kubernetes.Workload]
	for _, w := range workloads {
		for _, name := range append([]string{w.Name, strings.TrimSuffix(w.Name, "-deployment")}, w.Aliases...) {
			byName.Add(topology.Bare(name), w.At.File, w)
		}
		for _, trigger := range (service{workload: w}).triggers(topology.Kafka) {
			byName.Add("group/"+trigger.Group.Text(), w.At.File, w)
		}
	}
	taken := map[*kubernetes.Workload]bool{}
	for _, app := range apps {
		s := service{config: app.Configure(nil, profiles)}
		var names []string
		if id := s.config.GroupID(); id.Given {
			names = append(names, "group/"+id.Text())
		}
		for _, name := range app.Names() {
			names = append(names, topology.Bare(name))
		}
		if id := s.config.GroupID(); id.Given {
			names = append(names, topology.Bare(id.Text()))
		}
		for _, name := range names {
			s.workload = cmp.Or(s.workload, byName.Nearest(name, app.File()))
		}
		if s.workload != nil {
			s.config, taken[s.workload] = app.Configure(s.workload.Env, profiles), true
		}
		services = append(services, s)
	}
	for _, w := range workloads {
		if !taken[w] {
			services = append(services, service{workload: w})
		}
	}
	return services
}

// read makes a service the reader of a group. apply, if not nil, gives the group the client's settings.
func (j *joiner) read(g *topology.Group, s service, trigger *kubernetes.Trigger, apply func(*topology.Group) spring.Threads) {
	if first, taken := j.readers[g]; taken || g.Lambda {
		if first != s.name() {
			j.Note(s.at(), s.name()+" reads "+g.Name+", as "+cmp.Or(first, "a function")+" does", "the scenario has only the first")
		}
		return
	}
	j.readers[g] = s.name()
	if trigger != nil {
		g.Idle = ""
	}
	threads := spring.Threads{Count: 1}
	if apply != nil {
		threads = apply(g)
	}
	j.setWorkers(g, s.workload, trigger, threads)
}

// queueOf returns the group that a trigger watches, and adds it if no file declares it.
func (j *joiner) queueOf(trigger kubernetes.Trigger) *topology.Group {
	name := trigger.Group.Text()
	if trigger.Family == topology.SQS || trigger.Family == topology.PubSub {
		name = cloud.LastPart(name)
	}
	if g := j.Queues.Nearest(strings.Join(slices.Concat([]string{trigger.Family}, trigger.Topics, []string{name}), "/"), trigger.At.File); g != nil {
		return g
	}
	g := j.addQueue(trigger.Family, name, trigger.At)
	g.Elsewhere = true
	return g
}

// addQueue adds a queue that no file declares, with a topic of its own to feed it.
func (j *joiner) addQueue(family, name string, at topology.Place) *topology.Group {
	broker := family
	if family == topology.SQS && strings.HasSuffix(name, ".fifo") {
		broker = "sqs-fifo"
	}
	g := j.AddGroup(cloud.LastPart(name), broker, at)
	g.Bind(j.AddTopic(g.Name, broker, at), at)
	g.Keyed, g.Caveat = broker != family, "The queue is not declared in these files, so its own settings are unknown."
	g.Places["dead_letter"] = topology.Place{Pos: at.Pos, Name: "the dead-letter setting", Of: "the queue " + g.Name, Unknown: true, Hint: "an exchange or a queue that takes them"}
	j.Queues.Add(family+"/"+name, at.File, g)
	j.Note(at, "the queue "+g.Name+" is not declared in these files, so its settings are unknown", "give the file that declares it too")
	return g
}

func (j *joiner) joinRabbitMQ(s service) {
	var apply func(*topology.Group) spring.Threads
	if s.config != nil && s.config.UsesRabbitMQ() {
		apply = s.config.ApplyRabbitListener
	}
	triggers := s.triggers(topology.RabbitMQ)
	for _, trigger := range triggers {
		g := j.queueOf(trigger)
		g.Elsewhere = g.Elsewhere && apply == nil
		j.read(g, s, &trigger, apply)
	}
	if len(triggers) > 0 || apply == nil || !s.config.ConsumesRabbitMQ() {
		return
	}
	mentions := readable(s.config.Mentions("queue"), func(m spring.Mention) bool { return j.Queues.Nearest(topology.RabbitMQ+"/"+m.Text(), m.File) != nil })
	for _, m := range mentions {
		g := j.Queues.Nearest(topology.RabbitMQ+"/"+m.Text(), m.File)
		if g == nil {
			g = j.addQueue(topology.RabbitMQ, m.Text(), m.Place)
		}
		if g.Idle == "" {
			j.noteGuess(s, m.Field, "read")
			j.read(g, s, nil, apply)
		}
	}
	if len(mentions) == 0 {
		// A queue is often named after the service that reads it.
		g := j.Queues.Nearest(topology.RabbitMQ+"/"+s.name(), s.at().File)
		if g == nil {
			g = j.addQueue(topology.RabbitMQ, s.name(), s.at())
		}
		j.Note(s.at(), "no property names the queue that "+s.name()+" reads, so it is taken to be "+g.Name, "name it in a property such as app.queue")
		j.read(g, s, nil, apply)
	}
}

// readable returns those of the mentions that an application is likely to read: the ones whose
// property says so, or else the ones that some file declares, or else all that are not outputs.
func readable(mentions []spring.Mention, isDeclared func(spring.Mention) bool) []spring.Mention {
	const most = 20
	seen := map[string]bool{}
	mentions = slices.DeleteFunc(mentions, func(m spring.Mention) bool {
		skip := m.Out || seen[m.Text()]
		seen[m.Text()] = seen[m.Text()] || !m.Out
		return skip
	})
	for _, likely := range []func(spring.Mention) bool{func(m spring.Mention) bool { return m.In }, isDeclared} {
		if slices.ContainsFunc(mentions, likely) {
			mentions = slices.DeleteFunc(mentions, func(m spring.Mention) bool { return !likely(m) })
		}
	}
	return mentions[:min(len(mentions), most)]
}

func (j *joiner) noteGuess(s service, f topology.Field, verb string) {
	j.Note(f.Place, s.name()+" is taken to "+verb+" "+f.Text()+", which "+f.Name+" names", "only its code can confirm that")
}

// joinPublishers gives the producers of each topic the settings of the applications that send to it.
func (j *joiner) joinPublishers(s service) {
	if s.config.ProducesKafka() {
		for _, topic := range j.writtenBy(s) {
			s.config.ApplyKafkaProducer(topic)
		}
	}
	if !s.config.ProducesRabbitMQ() {
		return
	}
	exchange, key := s.config.Exchange(), s.config.RoutingKey()
	var to *topology.Topic
	for _, topic := range j.Topics {
		if exchange.Given && topic.Broker == topology.RabbitMQ && topic.Name == exchange.Text() {
			to = topic
		}
	}
	for _, g := range j.Groups {
		if to == nil && strings.HasPrefix(g.Broker, topology.RabbitMQ) && (j.readers[g] == s.name() || !exchange.Given && g.Name == key.Text()) {
			to = g.Bindings[0].From
		}
	}
	if to == nil {
		g := j.addQueue(topology.RabbitMQ, cmp.Or(key.Text(), exchange.Text(), s.name()), s.at())
		g.Elsewhere, to = true, g.Bindings[0].From
	}
	s.config.ApplyRabbitPublisher(to)
}

// joinByEnvironment joins a workload of which nothing else is known to the queue or topic that one of its variables names.
func (j *joiner) joinByEnvironment(s service) {
	w := s.workload
	if w.Scaler != nil && len(w.Scaler.Triggers) > 0 {
		return
	}
	var group topology.Field
	var topics, queues []topology.Field
	for _, name := range topology.SortedKeys(w.Env) {
		switch f := w.Env[name]; {
		case !f.Given || f.Unknown || topology.NamedForDeadLetters(name) || topology.NamedLike(name, "out", "produc", "publish", "password", "secret", "token", "key "):
		case topology.NamedLike(name, "group id", "groupid", "consumer group", "kafka group"):
			group = f
		case topology.NamedLike(name, "topic ", "topics "):
			topics = append(topics, f)
		case topology.NamedLike(name, "queue ", "subscription "):
			queues = append(queues, f)
		}
	}
	consumes := topology.NamedLike(w.Name, "consum", "worker", "listener", "processor", "subscriber", "receiver", "handler")
	for _, f := range topics {
		if topic := j.kafkaTopics.Nearest(f.Text(), f.File); topic != nil && (group.Given || consumes) {
			j.noteGuess(s, f, "read")
			j.readKafka(cmp.Or(group.Text(), w.Name), w.At, topic, s, nil)
		}
	}
	for _, f := range queues {
		for _, family := range []string{topology.RabbitMQ, topology.SQS, topology.PubSub} {
			g := j.Queues.Nearest(family+"/"+cloud.LastPart(f.Text()), f.File)
			if g != nil && g.Idle == "" && !g.Lambda && j.readers[g] == "" && (consumes || strings.Contains(w.Name, g.Name)) {
				f.Value = topology.Text(g.Name) // the variable may hold a whole address
				j.noteGuess(s, f, "read")
				j.read(g, s, nil, nil)
			}
		}
	}
}
