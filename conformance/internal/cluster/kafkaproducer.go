package cluster

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/programs"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// javaProducer is Kafka's own producer in a JVM, so that timeouts, retries and
// idempotence are the real client's. Sender.java describes the lines between them.
type javaProducer struct{ conn net.Conn }

// startSenders starts the JVM that holds all of a run's producers, until ctx
// ends, and returns its address.
func startSenders(ctx context.Context) (string, error) {
	command, err := programs.Kafka(ctx, "Sender")
	if err != nil {
		return "", err
	}
	program, err := servers.StartProgram(nil, command...)
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { _ = program.Kill() })
	var port int
	err = timeline.Eventually(ctx, func(context.Context) error {
		if _, err := fmt.Sscanf(program.Output(), "listening on port %d.", &port); err != nil {
			return fmt.Errorf("the Java producers did not start:\n%s", program.Output())
		}
		return nil
	})
	return fmt.Sprint("127.0.0.1:", port), err
}

func (k *kafkaTopic) producer(ctx context.Context, p *scenario.Producer, answers *answers) (producer, error) {
	addr, err := k.senders()
	if err != nil {
		return nil, err
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	properties := strings.Join(k.producerProperties(p), " ")
	if _, err := fmt.Fprintln(conn, k.name, properties); err != nil {
		return nil, err
	}
	lines := bufio.NewReader(conn)
	if _, err := lines.ReadString('\n'); err != nil {
		return nil, fmt.Errorf("the Java producer did not start with %s: %w", properties, err)
	}
	go func() {
		for {
			var got answer
			var message int
			if _, err := fmt.Fscanln(lines, &got, &message); err != nil {
				return
			}
			answers.set(message, got)
		}
	}()
	return &javaProducer{conn}, nil
}

// producerProperties sets only what the scenario sets, apart from linger.ms.
// That makes a burst one batch in every run.
func (k *kafkaTopic) producerProperties(p *scenario.Producer) []string {
	properties := []string{"bootstrap.servers=" + k.cluster.Coordinator, "linger.ms=100"}
	add := func(name string, value any) { properties = append(properties, fmt.Sprint(name, "=", value)) }
	if p.Confirm != "" {
		add("acks", map[string]string{"none": "0", "leader": "1", "all": "all"}[p.Confirm])
	}
	if !harness.Or(p.Resend, true) {
		add("retries", 0)
	}
	if p.Idempotent != nil {
		add("enable.idempotence", *p.Idempotent)
	}
	if p.RequestTimeout != nil {
		add("request.timeout.ms", harness.Span(p.RequestTimeout).Milliseconds())
	}
	if p.DeliveryTimeout != nil {
		add("delivery.timeout.ms", harness.Span(p.DeliveryTimeout).Milliseconds())
	}
	if p.Transaction != nil {
		add("transactional.id", k.name+"-"+p.Name)
	}
	for name, value := range p.Native {
		add(name, value)
	}
	return properties
}

func (p *javaProducer) send(m *harness.Message) error {
	_, err := fmt.Fprintln(p.conn, "send", m.Number, m.Key)
	return err
}

// transactionEnds lists the commits and aborts of a producer's messages.
func (p *javaProducer) transactionEnds(t *scenario.Transaction, messages []*harness.Message) []timeline.Step {
	var steps []timeline.Step
	for members := range slices.Chunk(messages, cmp.Or(t.Size, len(messages))) {
		ending := "commit"
		if slices.Contains(t.Abort, len(steps)+1) {
			ending = "abort"
		}
		steps = append(steps, timeline.Step{At: members[len(members)-1].At + time.Duration(t.CommitAfter), Do: func() error {
			_, err := fmt.Fprintln(p.conn, ending)
			return err
		}})
	}
	return steps
}
