// Package cloudformation reads CloudFormation and SAM templates.
package cloudformation

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/aws"
	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Detect reports whether a document is a template.
func Detect(root *node) bool {
	for _, r := range yamlfile.Pairs(yamlfile.Get(root, "Resources")) {
		if strings.Contains(yamlfile.String(yamlfile.Get(r, "Type")), "::") {
			return true
		}
	}
	return yamlfile.Get(root, "AWSTemplateFormatVersion") != nil
}

// Read adds the queues, topics and functions of a template to t.
func Read(t *topology.Topology) { aws.ReadCloudFormation(t, templateResources(t)) }

// templateResources returns the resources whose conditions hold.
func templateResources(t *topology.Topology) []*cloud.Resource {
	tp := newTemplate(t)
	var resources []*cloud.Resource
	for key, n := range yamlfile.Pairs(yamlfile.Get(t.File.Root, "Resources")) {
		r := &cloud.Resource{
			Topology: t, ID: key.Value, Label: key.Value, Kind: yamlfile.String(yamlfile.Get(n, "Type")),
			At: t.Place(key, key.Value), Properties: yamlfile.Get(n, "Properties"),
			Spell: func(name string) string { return name }, Resolve: tp.resolve,
		}
		condition := yamlfile.Get(n, "Condition")
		switch {
		case strings.HasPrefix(key.Value, "Fn::"):
			t.Note(r.At, key.Value+" is not expanded", "import the processed template, from aws cloudformation get-template")
		case condition != nil && concernsMessaging(r.Kind) && !tp.holds(condition):
			t.Note(r.At, r.ID+" is left out, as its condition is false with the parameters' defaults", "change the defaults to see it")
		case cloud.Unmodelled[r.Kind]:
			t.Note(r.At, r.ID+" is an "+r.Kind+", which is not modelled", "the scenario runs without it")
		default:
			resources = append(resources, r)
		}
	}
	return resources
}

func concernsMessaging(kind string) bool {
	for _, part := range []string{"SQS::Queue", "SNS::Topic", "SNS::Subscription", "Events::Rule", "::Function", "EventSourceMapping", "EventInvokeConfig"} {
		if strings.HasSuffix(kind, part) {
			return true
		}
	}
	return cloud.Unmodelled[kind]
}
