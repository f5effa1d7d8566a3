package simulator

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Match tests a filter, in the broker's own language, on a message: JSON with
// the keys subject, headers and body. Where a broker has two languages, a
// filter in JSON is for headers, and a message with a body alone is filtered by its body.
func Match(brokers *catalog.Catalog, id, source, messageJSON string) (bool, error) {
	model := broker.For(brokers, id)
	if model == nil {
		return false, plan.Unknown(brokers, id)
	}
	if model.Filter == nil {
		return false, diag.Problem{What: brokers.Get(id).Name + " cannot filter, so every group gets every message", Remedy: "pick a broker that can"}
	}
	message, err := readMessage(messageJSON)
	if err != nil {
		return false, err
	}
	scope := broker.Scope{Routing: "topic"}
	source = strings.TrimSpace(strings.TrimPrefix(source, "\uFEFF"))
	if strings.HasPrefix(source, "{") {
		scope.Routing = "headers"
	}
	if message.Headers == nil && message.Body != nil {
		scope.Target = "body"
	}
	passes, err := model.Filter(source, scope)
	if err != nil {
		return false, err
	}
	return passes(message), nil
}

func readMessage(text string) (message filter.Message, err error) {
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(text, "\uFEFF")))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&message); err == nil && decoder.More() {
		err = errors.New("there is text after its end")
	}
	if err == nil {
		return message, nil
	}
	what := strings.TrimPrefix(err.Error(), "json: ")
	if wrong := (*json.UnmarshalTypeError)(nil); errors.As(err, &wrong) {
		what = cmp.Or(strings.ToLower(wrong.Field), "it") + " cannot be a JSON " + wrong.Value
	}
	return message, diag.Problem{
		What:   "the message cannot be read: " + what,
		Remedy: `write it like {"subject": "orders.eu", "headers": {"region": "eu"}, "body": {"total": 5}}`,
	}
}

// Partition returns the partition, from 0, that the broker's usual client picks for a key.
func Partition(brokers *catalog.Catalog, id, key string, partitions int) (int, error) {
	switch model := broker.For(brokers, id); {
	case model == nil:
		return 0, plan.Unknown(brokers, id)
	case model.Partition == nil:
		return 0, diag.Problem{What: brokers.Get(id).Name + " has no partitions", Remedy: "pick a broker that has"}
	case partitions < 1 || partitions > scenario.MaxPartitions:
		return 0, diag.Problem{What: "that is not a number of partitions", Remedy: "write from 1 to " + strconv.Itoa(scenario.MaxPartitions)}
	default:
		return model.Partition(key, partitions), nil
	}
}
