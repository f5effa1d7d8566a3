// Package serverless reads a Serverless Framework service for AWS, with its variables and the
// files that it includes. It yields the CloudFormation resources that the framework would make.
package serverless

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/cloudformation"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// defaultTimeout is the framework's own, in seconds. Lambda's is 3.
const defaultTimeout = "6"

// Detect reports whether a document is a service.
func Detect(root *node) bool {
	return yamlfile.Get(root, "service") != nil && (yamlfile.Get(root, "provider", "name") != nil ||
		yamlfile.Get(root, "provider") != nil && topology.HasAny(root, "functions", "resources"))
}

// service gathers the resources of one service.
type service struct {
	*topology.Topology
	cloudformation.Stack
	scope string
	// prefix starts the name of each function that has none of its own.
	prefix   string
	provider *node
	// implied holds the ids of the topics that events have made.
	implied map[string]bool
}

// Read returns the resources of a service. stage may be empty, for the file's own or else dev.
func Read(t *topology.Topology, files *source.Set, main source.Document, stage string) []*cloud.Resource {
	v := &variables{Topology: t, files: files, main: main, stage: stage, values: map[*node]*node{}, budget: maxValues}
	if name := cmp.Or(yamlfile.String(v.at(main.Root, "provider", "name")), yamlfile.String(v.at(main.Root, "provider"))); name != "aws" && name != "" && !strings.Contains(name, "${") {
		t.Note(t.Place(main.Root, ""), "this service is for the provider "+name+", and only aws is read", "the scenario runs without it")
		return nil
	}
	s := &service{Topology: t, scope: main.File.Name, provider: yamlfile.NewMap(), implied: map[string]bool{}}
	s.prefix = cmp.Or(yamlfile.String(v.at(main.Root, "service")), yamlfile.String(v.at(main.Root, "service", "name"))) + "-" + v.currentStage() + "-"
	if provider := v.at(main.Root, "provider"); topology.IsUnknown(provider) {
		s.provider = provider
	} else if i := yamlfile.Index(provider, "timeout"); i >= 0 {
		s.provider = yamlfile.NewMap(provider.Content[i], v.expand(provider.Content[i+1], 0))
	}
	template, complete := s.section(v, "resources", 2)
	extensions := yamlfile.Get(template, "extensions")
	for id, extension := range yamlfile.Pairs(extensions) {
		extend(yamlfile.Get(template, "Resources", id.Value), extension)
	}
	s.Stack = cloudformation.Read(t, template, s.scope)
	functions, _ := s.section(v, "functions", 1)
	for key, n := range yamlfile.Pairs(functions) {
		fn := s.addFunction(key, n)
		if !complete || yamlfile.Get(extensions, fn.ID) != nil || yamlfile.Get(template, "Resources", fn.ID) != nil {
			fn.Caveat = "The service's resources may change this function, and that is not read."
		}
	}
	for key := range yamlfile.Pairs(v.at(main.Root, "constructs")) {
		t.Note(t.Place(key, ""), "the construct "+key.Value+" is made by a plugin, which is not run", "run serverless package, and import the template that it writes")
	}
	return s.Resources
}

// section returns a top-level section with its variables replaced. A list of mappings is merged into one, to some depth.
func (s *service) section(v *variables, name string, depth int) (merged *node, complete bool) {
	merged, complete = yamlfile.NewMap(), true
	f := s.Field(topology.Place{Of: "the service"}, v.main.Root, name)
	for _, part := range yamlfile.Items(v.expand(f.Value, 0)) {
		if topology.IsUnknown(part) {
			s.Note(f.Place, "a part of "+name+" is unknown, as the files do not tell it", "run serverless package, and import the template that it writes")
			complete = false
		}
		merge(merged, part, depth)
	}
	return merged, complete
}

func merge(into, from *node, depth int) {
	for key, value := range yamlfile.Pairs(from) {
		switch i := yamlfile.Index(into, key.Value); {
		case i < 0:
			into.Content = append(into.Content, key, value)
		case depth > 1 && yamlfile.IsMap(into.Content[i+1]):
			merge(into.Content[i+1], value, depth-1)
		default:
			into.Content[i], into.Content[i+1] = key, value
		}
	}
}

func extend(resource, extension *node) {
	if yamlfile.IsMap(resource) {
		merge(resource, extension, 2)
	}
}

// functionID is the logical id that the framework gives a function.
func functionID(name string) string {
	return upperFirst(strings.NewReplacer("-", "Dash", "_", "Underscore").Replace(name)) + "LambdaFunction"
}

func upperFirst(text string) string {
	first := min(len(text), 1)
	return strings.ToUpper(text[:first]) + text[first:]
}

// add adds a resource whose properties are n, under the framework's names for them.
func (s *service) add(kind, id string, at topology.Place, n *node, paths map[string]string, implied map[string]*node) *cloud.Resource {
	r := &cloud.Resource{
		Topology: s.Topology, ID: id, Label: id, Kind: kind, Scope: s.scope, At: at, Properties: n, Resolve: s.Resolve,
		Spell: func(name string) string { return strings.ToLower(name[:1]) + name[1:] }, Paths: paths, Implied: implied,
	}
	s.Resources = append(s.Resources, r)
	return r
}

func (s *service) addFunction(key, n *node) *cloud.Resource {
	id, at := functionID(key.Value), s.Place(key, "functions."+key.Value)
	fn := s.add("AWS::Lambda::Function", id, at, n,
		map[string]string{"FunctionName": "name", "ReservedConcurrentExecutions": "reservedConcurrency", "DeadLetterConfig.TargetArn": "onError"},
		map[string]*node{"FunctionName": yamlfile.NewString(s.prefix + key.Value), "Timeout": topology.Word(defaultTimeout)})
	fn.Label, fn.Defaults, fn.DefaultsOf = key.Value, s.provider, "provider"
	if plugin := s.Field(at, n, "deadLetter"); plugin.Given {
		fn.Implied["DeadLetterConfig.TargetArn"] = topology.Unknown(key.Value + ".deadLetter")
		s.Note(plugin.Place, "deadLetter of "+at.Of+" is for a plugin, which is not run", "the scenario takes the function to have a dead-letter queue")
	}
	// onError takes only an SNS topic, so a missing dead-letter queue belongs under destinations.
	destination := "destinations.onFailure"
	if yamlfile.Get(n, "destinations", "onFailure", "arn") != nil {
		destination += ".arn"
	}
	if !fn.Get("DeadLetterConfig", "TargetArn").Given {
		fn.Paths["DeadLetterConfig.TargetArn"] = destination
	}
	s.add("AWS::Lambda::EventInvokeConfig", id+"Config", at, n, map[string]string{
		"MaximumEventAgeInSeconds": "maximumEventAge", "DestinationConfig.OnFailure.Destination": destination, "DestinationConfig.OnSuccess": "destinations.onSuccess",
	}, map[string]*node{"FunctionName": fn.Self().Value})
	events := s.Field(at, n, "events")
	for _, event := range yamlfile.Items(events.Value) {
		if topology.IsUnknown(event) {
			events.Unknown = true
		}
		for kind, settings := range yamlfile.Pairs(event) {
			s.addEvent(fn, kind.Value, s.Place(kind, "the "+kind.Value+" event of "+key.Value), settings)
		}
	}
	if events.Unknown || topology.IsUnknown(n) {
		s.Note(events.Place, "the events of "+at.Of+" are unknown, as the files do not tell them", "the scenario runs without them")
	}
	return fn
}

// synchronous are the events whose caller waits for the function, so that no message is at stake.
var synchronous = []string{"http", "httpApi", "websocket", "alb", "alexaSkill", "alexaSmartHome", "cognitoUserPool", "cloudFront", "iotFleetProvisioning"}

func (s *service) addEvent(fn *cloud.Resource, kind string, at topology.Place, n *node) {
	self := fn.Self().Value
	switch kind {
	case "sqs":
		implied := map[string]*node{"FunctionName": self}
		if yamlfile.Get(n, "arn") == nil {
			implied["EventSourceArn"], n = n, nil
		}
		s.add("AWS::Lambda::EventSourceMapping", "", at, n, map[string]string{
			"EventSourceArn": "arn", "MaximumBatchingWindowInSeconds": "maximumBatchingWindow",
			"FunctionResponseTypes": "functionResponseType", "ScalingConfig.MaximumConcurrency": "maximumConcurrency",
		}, implied)
	case "sns":
		s.addSubscription(at, n, self)
	case "eventBridge", "cloudwatchEvent":
		paths := map[string]string{"EventBusName": "eventBus", "EventPattern": "pattern"}
		if kind == "cloudwatchEvent" {
			paths["EventPattern"] = "event"
		}
		target := yamlfile.NewMap(topology.Text("Arn"), self)
		if i := yamlfile.Index(n, "deadLetterQueueArn"); i >= 0 {
			s.MarkRead(n.Content[i])
			topology.Add(target, "DeadLetterConfig", yamlfile.NewMap(topology.Text("Arn"), n.Content[i+1]))
		}
		s.add("AWS::Events::Rule", "", at, n, paths, map[string]*node{"Targets": yamlfile.NewList(target)})
	default:
		if !slices.Contains(synchronous, kind) {
			s.Note(at, at.Of+" is not modelled", "the scenario runs without it")
			// It may still name the queue that takes its failures.
			s.add("", "", at, n, nil, nil)
		}
	}
}

// addSubscription reads an sns event. One that gives only a name makes its topic too.
func (s *service) addSubscription(at topology.Place, n, function *node) {
	implied := map[string]*node{"Protocol": topology.Text("lambda"), "Endpoint": function}
	name := yamlfile.String(cmp.Or(yamlfile.Get(n, "topicName"), n))
	switch {
	case yamlfile.Get(n, "arn") != nil:
	case name == "" || strings.HasPrefix(name, "arn:") || strings.HasPrefix(name, "${") || n.Tag == "!Ref":
		implied["TopicArn"] = n
	default:
		id := "SNSTopic" + upperFirst(strings.Map(func(r rune) rune {
			if r < 128 && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				return r
			}
			return -1
		}, name))
		if implied["TopicArn"] = topology.Unknown(id); !s.implied[id] {
			s.implied[id] = true
			s.add("AWS::SNS::Topic", id, at, nil, nil, map[string]*node{"TopicName": topology.Text(name)}).Label = name
		}
	}
	if !topology.HasAny(n, "arn", "topicName") {
		n = nil
	}
	if ref := s.Field(at, n, "redrivePolicy", "deadLetterTargetRef"); ref.Given {
		implied["RedrivePolicy.deadLetterTargetArn"] = topology.Unknown(ref.Text())
	}
	s.add("AWS::SNS::Subscription", "", at, n, map[string]string{"TopicArn": "arn"}, implied)
}
