package tools

import (
	"encoding/json"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

const (
	firstSubject = "orders.eu.new"
	firstHeaders = `{"region": "eu"}`
	firstBody    = `{"source": "shop", "detail": {"total": 120}}`
)

// exampleFilters has one for each filter language. A broker opens on the first that passes the first message.
var exampleFilters = []string{
	"orders.#",
	"orders.>",
	"orders.*",
	`{"region": ["eu", "uk"]}`,
	`{"source": ["shop"], "detail": {"total": [{"numeric": [">", 100]}]}}`,
	`attributes.region = "eu"`,
	firstSubject,
}

func messageJSON(subject string, headers, body json.RawMessage) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	// A part that is not JSON has an error at its field, and the message is then not used.
	_ = encoder.Encode(struct {
		Subject string          `json:"subject"`
		Headers json.RawMessage `json:"headers"`
		Body    json.RawMessage `json:"body"`
	}{subject, headers, body})
	return strings.TrimSpace(text.String())
}

func exampleFilter(brokers *catalog.Catalog, id string) string {
	message := messageJSON(firstSubject, json.RawMessage(firstHeaders), json.RawMessage(firstBody))
	for _, filter := range exampleFilters {
		if passes, _ := simulator.Match(brokers, id, filter, message); passes {
			return filter
		}
	}
	return ""
}

// filterTester tries a filter on a message, as `brokerlab match` does, and then on every other broker.
func filterTester(f *form) writer {
	all := f.brokersWith("filter")
	broker := f.broker(ask{name: "broker", label: "Broker", first: "rabbitmq"}, all)
	subject := f.field(ask{name: "subject", label: "Subject or routing key", first: firstSubject}, line)
	filter := f.field(ask{name: "filter", label: "Filter", first: exampleFilter(f.brokers, broker.ID), hint: "In the broker's own language"}, lines)
	headersField, headers := f.json(ask{name: "headers", label: "Headers or attributes", first: firstHeaders, hint: "A JSON object"})
	_, body := f.json(ask{name: "body", label: "Body", first: firstBody, hint: "JSON; on EventBridge, the whole event"})
	scope := f.choice(ask{name: "scope", label: "An SNS policy filters on", first: "attributes", hint: "FilterPolicyScope"}, menu,
		option{"attributes", "The attributes"}, option{"body", "The body"})
	if json.Unmarshal(headers, new(map[string]any)) != nil {
		headersField.refuse("write an object, such as " + firstHeaders)
	}

	return func(r *report) {
		// Where a broker has a choice of scope, a message without headers is filtered by its body.
		messageOn := func(b *catalog.Broker) string {
			switch {
			case b.Settings["filter_scope"] == nil:
			case scope == "body":
				return messageJSON(subject.Value, json.RawMessage("null"), body)
			case string(headers) == "null":
				return messageJSON(subject.Value, json.RawMessage("{}"), body)
			}
			return messageJSON(subject.Value, headers, body)
		}
		message := messageOn(broker)
		passes, err := simulator.Match(r.brokers, broker.ID, filter.Value, message)
		filter.check(err)
		if passes {
			r.say("<b>It matches.</b> On %s this group gets the message.", broker.Name)
		} else {
			r.say("<b>No match.</b> On %s this group never sees the message.", broker.Name)
		}
		var rows []row
		for _, b := range all {
			outcome := tag("no", "no match")
			if passes, err := simulator.Match(r.brokers, b.ID, filter.Value, messageOn(b)); err != nil {
				outcome = tag("", "not valid")
			} else if passes {
				outcome = tag("yes", "matches")
			}
			rows = append(rows, row{r.name(b), outcome, r.cell(b, b.Features["routing"])})
		}
		r.table("The same text on each broker that filters", row{"Broker", "Result", "Its filters"}, rows)
		r.F(`<p class="tool-caption">On the command line</p><code class="tool-command">brokerlab match --broker %s --filter %s --message %s</code>`,
			broker.ID, shellWord(filter.Value), shellWord(message))
	}
}

func shellWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
