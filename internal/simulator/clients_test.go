package simulator_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// withClient gives the groups a client of the broker, and a message that kills its worker now and then.
func (d drawing) withClient(t *testing.T, s fields, broker string) fields {
	clients := catalogtest.BuiltIn(t).ClientsOn(broker)
	groups := s["groups"].([]fields)
	for _, g := range groups[:len(groups)-1] {
		d.maybe(g["handler"].(fields), "crash", 3, []int{1 + d.IntN(4)})
		d.maybe(g, "commit", 3, d.oneOf("record", "batch"))
		d.maybe(g, "startup", 2, d.seconds(3))
		if len(clients) > 0 && g["runner"] == nil && g["invoke"] == nil && d.IntN(5) > 0 {
			g["client"] = clients[d.IntN(len(clients))].ID
			if g["client"] == "celery" {
				d.maybe(g, "native", 3, fields{"task_reject_on_worker_lost": d.IntN(2) == 0, "acks_late": true})
			}
		}
	}
	return s
}

func TestWithClientsEachCopyEndsInOneState(t *testing.T) {
	draw := func(d drawing, broker string) fields { return d.withClient(t, d.wild(broker), broker) }
	forSomeSeeds(t, *seeds/3+1, nil, draw, func(t *testing.T, text string) {
		books, traced := newLedger(), simulator.Options{MaxEvents: 5000}
		traced.Observe = books.observe
		_, r := play(t, text, traced)
		for _, fault := range books.audit(r) {
			t.Error(fault)
		}
	})
}

func TestAClientInItsSafeSettingsLosesNothingAndDrains(t *testing.T) {
	data := catalogtest.BuiltIn(t)
	for _, client := range data.Clients {
		for seed := range *seeds / 3 {
			broker := client.Brokers[seed%uint64(len(client.Brokers))]
			s := newDrawing(*firstSeed+seed, broker).tame(broker)
			for _, g := range s["groups"].([]fields) {
				g["client"], g["ack"], g["runner"] = client.ID, "manual", nil
				if client.ID == "celery" {
					g["max_deliveries"] = 100 // It has no dead letters for a task that keeps failing.
				}
			}
			_, r := play(t, asText(s), short)
			for _, g := range r.Groups {
				if g.Lost > 0 || !r.Drained {
					t.Fatalf("%s lost %v and holds %v in %s", g.Name, g.LostBy, g.HeldBy, asText(s))
				}
			}
		}
	}
}

func TestTheClientsDemosMeetTheirExpectations(t *testing.T) {
	files, _ := fs.Glob(brokerlab.Files, "content/scenarios/clients/*.yaml")
	if len(files) == 0 {
		t.Fatal("no demos were found")
	}
	for _, file := range files {
		text, _ := brokerlab.Files.ReadFile(file)
		meetsExpect(t, string(text))
	}
}

func TestAWrongClientIsRefusedWithTheRightOnes(t *testing.T) {
	for _, c := range []struct{ broker, client, want string }{
		{"kafka", "celery", "x.yaml:6:5: the client celery runs on rabbitmq, rabbitmq-quorum, sqs and redis-list, and not on kafka; on kafka use one of java, librdkafka, spring-kafka"},
		{"redis-list", "sidekiq", `unknown client "sidekiq"; on redis-list use one of celery, bullmq`},
		{"rabbitmq", "celry", `did you mean "celery"? If not, on rabbitmq use one of spring-amqp, celery`},
		{"nsq", "java", "the client java runs on kafka, and not on nsq; nsq has no clients"},
	} {
		s, err := scenario.Parse("x.yaml", []byte(strings.Replace(plain, "sqs", c.broker, 1)+"    client: "+c.client+"\n"))
		if err == nil {
			_, err = simulator.Run(catalogtest.BuiltIn(t), s, simulator.Options{})
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s on %s: got %v, want %s", c.client, c.broker, err, c.want)
		}
	}
}

func TestAFixGivesTheLineToPaste(t *testing.T) {
	for name, line := range map[string]string{
		"celery-killed":       "`task_acks_late = True`",
		"celery-slow":         "`worker_prefetch_multiplier = 1`",
		"bullmq-slow":         "`lockDuration: ",
		"spring-kafka-killed": "`spring.kafka.listener.ack-mode=RECORD`",
		"spring-amqp-no-acks": "`spring.rabbitmq.listener.simple.acknowledge-mode=AUTO`",
		"librdkafka-killed":   "`enable.auto.offset.store=false`",
		"java-slow":           "`max.poll.records=2`",
	} {
		text, _ := brokerlab.Files.ReadFile("content/scenarios/clients/" + name + ".yaml")
		if _, r := play(t, string(text), simulator.Options{}); !strings.Contains(r.Findings[0].Text, line) {
			t.Errorf("%s: want %s in %s", name, line, r.Findings[0].Text)
		}
	}
}
