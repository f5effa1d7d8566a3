//go:build unix

// Command audit measures how the time of brokerlab audit grows with the number of queues.
// It compares the best CPU times, which other work on the machine disturbs least.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/brokerlab-dev/brokerlab/bench/internal/meter"
)

// topologies write a file with a number of queues. A third have no dead-letter queue, a third have one, and a third are those.
var topologies = []struct {
	name  string
	write func(queues int) string
}{
	{"definitions.json", definitions},
	{"template.yaml", template},
	{"main.tf", terraform},
}

func main() {
	command := flag.String("brokerlab", "brokerlab", "the command to measure")
	runs := flag.Int("runs", 3, "how often to run each audit")
	flag.Parse()
	if err := compare(*command, *runs); err != nil {
		log.Fatal(err)
	}
}

func compare(command string, runs int) error {
	dir, err := os.MkdirTemp("", "bench-audit")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for _, topology := range topologies {
		var best [2]meter.Cost
		for i, queues := range []int{300, 3000} {
			file := filepath.Join(dir, topology.name)
			if err := os.WriteFile(file, []byte(topology.write(queues)), 0o600); err != nil {
				return err
			}
			for run := range runs {
				cost, _, err := meter.Run(command, "audit", file, "--fail-on", "none")
				if err != nil {
					return err
				} else if run == 0 || cost.CPU < best[i].CPU {
					best[i] = cost
				}
			}
			fmt.Printf("%-16s %5d queues  %s\n", topology.name, queues, best[i])
		}
		fmt.Printf("%-16s %.1f times the CPU time for 10 times the queues\n", topology.name, best[1].CPU.Seconds()/best[0].CPU.Seconds())
	}
	return nil
}

// definitions binds all queues to one topic exchange, and all dead-letter queues to one direct exchange.
func definitions(n int) string {
	var queues, bindings []string
	for i := range n / 3 {
		queues = append(queues, fmt.Sprintf(`{"name": "plain%d"}, {"name": "failed%[1]d"},
{"name": "guarded%[1]d", "arguments": {"x-queue-type": "quorum", "x-dead-letter-exchange": "failed", "x-dead-letter-routing-key": "k%[1]d"}}`, i))
		bindings = append(bindings, fmt.Sprintf(`{"source": "events", "destination": "plain%d", "routing_key": "plain%[1]d.*"},
{"source": "events", "destination": "guarded%[1]d", "routing_key": "guarded%[1]d.#"}, {"source": "failed", "destination": "failed%[1]d", "routing_key": "k%[1]d"}`, i))
	}
	return `{"exchanges": [{"name": "events", "type": "topic"}, {"name": "failed", "type": "direct"}],
"queues": [` + strings.Join(queues, ",\n") + `], "bindings": [` + strings.Join(bindings, ",\n") + "]}"
}

func template(n int) string {
	var text strings.Builder
	for i := range n / 3 {
		fmt.Fprintf(&text, `  Plain%d: {Type: AWS::SQS::Queue}
  Failed%[1]d: {Type: AWS::SQS::Queue}
  Guarded%[1]d: {Type: AWS::SQS::Queue, Properties: {RedrivePolicy: {deadLetterTargetArn: !GetAtt Failed%[1]d.Arn, maxReceiveCount: 5}}}
  Worker%[1]d: {Type: AWS::Serverless::Function, Properties: {Events: {E: {Type: SQS, Properties: {Queue: !GetAtt Guarded%[1]d.Arn}}}}}
`, i)
	}
	return "Resources:\n" + text.String()
}

func terraform(n int) string {
	return fmt.Sprintf(`resource "aws_sqs_queue" "plain" { count = %d }
resource "aws_sqs_queue" "failed" { count = %[1]d }
resource "aws_sqs_queue" "guarded" {
  count          = %[1]d
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.failed[count.index].arn, maxReceiveCount = 5 })
}
`, n/3)
}
