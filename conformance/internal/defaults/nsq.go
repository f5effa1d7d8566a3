package defaults

import (
	"context"

	"github.com/nsqio/go-nsq"
	"github.com/nsqio/nsq/nsqd"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

// readNSQ asks for nsqd's stock options, as the running one reveals none and has some of ours.
func readNSQ(_ context.Context, _ *servers.Server, r *Readings) error {
	r.from = "nsqd's stock options"
	r.setFields(nsqd.NewOptions())
	r.from = "go-nsq"
	r.setFields(nsq.NewConfig())
	return r.alias(map[string]string{
		"nsq/prefetch.max": "max-rdy-count", "nsq/ack_timeout.max": "max-msg-timeout", "nsq/delay.max": "max-req-timeout",
		"nsq/retry_delay.max": "max-req-timeout", "nsq/retry_max_delay.max": "max-req-timeout",
	})
}
