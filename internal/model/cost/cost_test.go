package cost_test

import (
	"math"
	"os"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.005 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTraffic(t *testing.T) {
	traffic := cost.Traffic{Messages: 25, Size: 10_000, Batch: 10}
	near(t, "calls", traffic.Calls(), 3)
	near(t, "requests", traffic.Requests(65_536), 2+2+1)
	near(t, "bytes", traffic.Bytes(60_000), 100_000+100_000+60_000)
	near(t, "batch by count", traffic.Within(4, 1e6).Batch, 4)
	near(t, "batch by size", traffic.Within(10, 35_000).Batch, 3)
	near(t, "free charge", cost.Tariff{Price: 0.4, Per: 1e6, Free: 1e6}.Charge(5), 0)
}

// A team's copies of the released broker files bill as the built-in ones do.
func TestThirtyMillionMessagesToOneGroup(t *testing.T) {
	released, err := catalog.Load(os.DirFS("../../../compat/testdata/team"), "content/brokers")
	if err != nil {
		t.Fatal(err)
	}
	traffic := cost.Traffic{Messages: 30e6, Size: 1000, Batch: 1}
	usage := cost.Usage{Published: traffic, Groups: []cost.GroupUsage{{Count: 1, Copies: traffic, Delivered: traffic, Acked: traffic}}}
	for _, brokers := range []*catalog.Catalog{catalogtest.BuiltIn(t), released} {
		for id, want := range map[string]float64{
			"sqs": 89 * 0.40, "sqs-fifo": 89 * 0.50, "sns": 29*0.50 + 89*0.40, "eventbridge": 30*1.00 + 89*0.40,
			"google-pubsub": (60e9 - 10<<30) / (1 << 40) * 40,
		} {
			got, _ := cost.ServiceOf(brokers, id).Bill(usage)
			near(t, id, got, want)
		}
		for _, id := range []string{"kafka", "rabbitmq-quorum", "lambda", "nowhere"} {
			if cost.ServiceOf(brokers, id) != nil {
				t.Errorf("%s bills by use", id)
			}
		}
	}
}
