package join

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/kubernetes"
	"github.com/brokerlab-dev/brokerlab/internal/importer/spring"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// kafkaTopic returns the topic of a name, and adds it if no file declares it.
func (j *joiner) kafkaTopic(name string, at topology.Place) *topology.Topic {
	topic := j.kafkaTopics.Nearest(name, at.File)
	if topic == nil {
		topic = j.AddTopic(cloud.LastPart(name), topology.Kafka, at)
		topic.Places["partitions"] = topology.Place{Pos: at.Pos, Name: "partitions", Of: "the topic " + topic.Name, Unknown: true}
		j.kafkaTopics.Add(name, at.File, topic)
		j.Note(at, "the topic "+topic.Name+" is not declared in these files, so its partitions and replicas are unknown", "give its KafkaTopic too")
	}
	return topic
}

func (j *joiner) isDeclared(m spring.Mention) bool {
	topic := j.kafkaTopics.Nearest(m.Text(), m.File)
	return topic != nil && !topic.Places["partitions"].Unknown
}

func (j *joiner) joinKafka(s service) {
	triggers := s.triggers(topology.Kafka)
	for _, trigger := range triggers {
		var topics []*topology.Topic
		for _, name := range trigger.Topics {
			topics = append(topics, j.kafkaTopic(name, trigger.At))
		}
		if topics == nil {
			topics = j.readBy(s)
		}
		at := trigger.At
		if s.config != nil {
			at = s.config.At
		}
		for _, topic := range topics {
			j.readKafka(cmp.Or(trigger.Group.Text(), s.name()), at, topic, s, &trigger)
		}
	}
	if len(triggers) == 0 && s.config != nil && s.config.ConsumesKafka() {
		id := s.config.GroupID()
		j.Known(id)
		for _, topic := range j.readBy(s) {
			j.readKafka(cmp.Or(id.Text(), s.name()), s.at(), topic, s, nil)
		}
	}
}

// readKafka adds a consumer group. A scenario's group reads one log, so a group of several topics is one for each.
func (j *joiner) readKafka(name string, at topology.Place, topic *topology.Topic, s service, trigger *kubernetes.Trigger) {
	g := j.AddGroup(cloud.LastPart(name), topology.Kafka, at)
	g.Bind(topic, at)
	if s.config != nil && s.config.ConsumesKafka() {
		j.read(g, s, trigger, s.config.ApplyKafkaConsumer)
		return
	}
	g.InCode = true
	j.read(g, s, trigger, nil)
}

// readBy returns the topics that a service is taken to read where no scaler names them.
func (j *joiner) readBy(s service) (topics []*topology.Topic) {
	var mentions []spring.Mention
	if s.config != nil {
		if mentions = readable(s.config.Mentions("topic"), j.isDeclared); len(mentions) == 0 && s.config.DefaultTopic().Given {
			mentions = []spring.Mention{{Field: s.config.DefaultTopic()}}
		}
	}
	for _, m := range mentions {
		j.noteGuess(s, m.Field, "read")
		topics = append(topics, j.kafkaTopic(m.Text(), m.Place))
	}
	if topics == nil {
		j.Note(s.at(), "the topic that "+s.name()+" reads is unknown, as only its code names it", "name it in a property such as app.topic")
		topics = append(topics, j.kafkaTopic(s.name()+"-topic", s.at()))
	}
	return topics
}

// writtenBy returns the topics that an application is taken to write: its default topic and those
// whose property says so, or else the first that it mentions or reads.
func (j *joiner) writtenBy(s service) (topics []*topology.Topic) {
	add := func(f topology.Field) {
		if topic := j.kafkaTopic(f.Text(), f.Place); !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
	}
	if f := s.config.DefaultTopic(); f.Given {
		add(f)
	}
	mentions := s.config.Mentions("topic")
	for _, m := range mentions {
		if m.Out && !topology.NamedLike(m.Name+" "+m.Text(), "dlt ", "dlq ", "dead", "retry") {
			j.noteGuess(s, m.Field, "write")
			add(m.Field)
		}
	}
	if i := slices.IndexFunc(mentions, func(m spring.Mention) bool { return !m.In && !m.Out }); topics == nil && i >= 0 {
		j.noteGuess(s, mentions[i].Field, "write")
		add(mentions[i].Field)
	}
	for _, g := range j.Groups {
		if topics == nil && g.Broker == topology.Kafka && j.readers[g] == s.name() {
			j.Note(s.at(), "the topic that "+s.name()+" writes is unknown, so the scenario's producer of "+g.Bindings[0].From.Name+" has its settings", "name it in spring.kafka.template.default-topic")
			topics = append(topics, g.Bindings[0].From)
		}
	}
	if topics == nil {
		topics = append(topics, j.kafkaTopic(s.name()+"-topic", s.at()))
	}
	return topics
}

// addMissingReaders gives each Kafka topic that nothing reads a consumer, so that a run shows what the topic keeps.
func (j *joiner) addMissingReaders() {
	read := map[*topology.Topic]bool{}
	for _, g := range j.Groups {
		for _, b := range g.Bindings {
			read[b.From] = true
		}
	}
	for _, topic := range j.Topics {
		if topic.Broker == topology.Kafka && !read[topic] {
			j.Note(topic.At, "the files have no consumer of the topic "+topic.Name+", so one with the default settings is assumed", "give its application's configuration or its scaler too")
			g := j.AddGroup(topic.Name+"-consumer", topology.Kafka, topic.At)
			g.Elsewhere = true
			g.Bind(topic, topic.At)
			g.Put("workers", topology.Word("1"), "assumed")
		}
	}
}
