package conformance_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

func TestImportedDefinitionsRouteAsInRabbitMQ(t *testing.T) {
	const path = "testdata/definitions.json"
	definitions := must(os.ReadFile(path))(t)
	brokers := must(brokerlab.Brokers())(t)
	imported := must(importer.Import(brokers, path, definitions, importer.Options{}))(t)
	s := must(scenario.Parse("the imported scenario", []byte(imported.Scenario)))(t)

	// The importer's own messages reach each binding; the probes also miss them.
	s.Producers = append(s.Producers, probes()...)
	for i := range s.Producers {
		p := &s.Producers[i]
		p.Count, p.Rate, p.Start = 1, nil, scenario.Duration(time.Duration(i)*time.Second)
	}
	simulated := make([][]string, len(s.Producers))
	must(simulator.Run(brokers, s, simulator.Options{Observe: func(e *result.Event) {
		if e.Kind == "copy" {
			simulated[e.Message-1] = append(simulated[e.Message-1], e.Group)
		}
	}}))(t)

	routed := must(drivers.RouteDefinitions(t.Context(), serverFor(t, "rabbitmq"), definitions, s.Producers))(t)
	for i, p := range s.Producers {
		if slices.Sort(simulated[i]); !slices.Equal(routed[i], simulated[i]) {
			t.Errorf("%q with the headers %v, sent to %s: RabbitMQ gave it to %v, the imported scenario to %v",
				p.Subject, p.Headers, p.Topic, routed[i], simulated[i])
		}
	}
	reached := slices.Compact(slices.Sorted(slices.Values(slices.Concat(routed...))))
	if len(reached) != 10 {
		t.Errorf("messages reached %v; want all 10 queues of the file", reached)
	}
	t.Logf("compared %d messages", len(s.Producers))
}

func probes() []scenario.Producer {
	var probes []scenario.Producer
	for _, exchange := range []string{"orders", "payments", "broadcast", "customers", "europe"} {
		for _, key := range []string{
			"", "card", "orders", "orders.*", "orders.eu", "orders.eu.new", "orders.eu.paid", "orders.us.new", "refunds.eu.new", "refunds.eu.late", "refunds.paid",
		} {
			for _, headers := range []map[string]any{nil, {"tier": "gold"}, {"tier": "gold", "region": "eu"}} {
				probes = append(probes, scenario.Producer{Topic: exchange, Subject: key, Headers: headers})
			}
		}
	}
	return probes
}
