package tools

import (
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// The cost guide's worked amounts are typed, so a new price in the broker data does not reach them by itself.
func TestCostGuideFollowsThePrices(t *testing.T) {
	brokers := catalogtest.BuiltIn(t)
	fact := func(id, key string) float64 {
		f := brokers.Fact(id, key)
		if f == nil {
			t.Fatalf("%s has no %s", id, key)
		}
		return amount(f, f.Value)
	}
	perMillion := func(id, price string) cost.Tariff {
		return cost.Tariff{Price: fact(id, price), Per: million, Free: fact(id, "free_requests")}
	}
	const (
		month    = cost.Days * 24 * 60 * 60
		light    = cost.Days * million
		heavy    = 1000 * month
		size     = 1000
		requests = 3
		cluster  = 3*100 + 8*100
	)
	var (
		sqs    = perMillion("sqs", "price_requests")
		fifo   = perMillion("sqs-fifo", "price_requests")
		bus    = cost.Tariff{Price: fact("eventbridge", "price_events"), Per: million}
		pubsub = cost.Tariff{Price: fact("google-pubsub", "price_throughput"), Per: 1 << 40, Free: fact("google-pubsub", "free_throughput")}

		batch     = fact("sqs", "max_batch")
		request   = sqs.Price / million
		longPolls = month / time.Duration(fact("sqs", "max_wait")).Seconds()
		breakEven = cluster / (requests * request) / month
	)
	whole := func(n float64) string { return words.Fixed(math.Round(n), 0) }
	row := func(name string, tariff cost.Tariff, unitsEach float64) string {
		return fmt.Sprintf("| %s | %s | $%s |", name, dollars(tariff.Charge(light*unitsEach)), whole(tariff.Charge(heavy*unitsEach)))
	}
	sum := func(units float64) string {
		return fmt.Sprintf("%s × %s = %s", whole((units-sqs.Free)/million), dollars(sqs.Price), dollars(sqs.Charge(units)))
	}
	worked := []string{
		sum(light * requests),
		sum(light * requests / batch),
		row("SQS, one at a time", sqs, requests),
		row("SQS, in tens", sqs, requests/batch),
		row("SQS FIFO, one at a time", fifo, requests),
		row("SQS FIFO, in tens", fifo, requests/batch),
		row("SNS, one at a time, before its queues", perMillion("sns", "price_publishes"), 1),
		row("EventBridge, before its targets", bus, 1),
		row("Google Pub/Sub", pubsub, 2*size),
		fmt.Sprintf("%s empty receives a month, about %s", whole(longPolls), dollars(longPolls*request)),
		fmt.Sprintf("makes %s million, about $%s", whole(50*month/million), whole(50*month*request)),
		fmt.Sprintf("512 MB Lambda function are $%s of running time", whole(light*0.1*0.5*fact("lambda", "price_gb_second"))),
		"disks at $100 each, and 8 hours of work at $100",
		fmt.Sprintf("$%s a month, which buys about %s messages a second on SQS one at a time, or %s in tens",
			whole(cluster), whole(math.Round(breakEven/10)*10), whole(math.Round(breakEven*batch/100)*100)),
	}

	source, err := fs.ReadFile(brokerlab.Files, "content/guides/cost.md")
	if err != nil {
		t.Fatal(err)
	}
	guide := strings.ReplaceAll(strings.Join(strings.Fields(string(source)), " "), `\$`, "$")
	for _, want := range worked {
		if !strings.Contains(guide, want) {
			t.Errorf("by the broker data, content/guides/cost.md should say %q", want)
		}
		guide = strings.Replace(guide, want, "", 1)
	}
	if left := regexp.MustCompile(`\$[\d,.]*\d`).FindAllString(guide, -1); left != nil {
		t.Errorf("content/guides/cost.md has amounts that this test does not work out: %v", left)
	}
}
