// Package cloud gives one view of a cloud resource, whether CloudFormation or Terraform declares
// it, so that the rules of each service are written once.
package cloud

import (
	"encoding/json"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// Resource is a cloud resource, or a part of one, in CloudFormation or Terraform.
// Its properties are asked for by their CloudFormation names.
//
// A value that only deployment can tell reads as ${WHAT}; a reference to
// another resource reads as ${ID}.
type Resource struct {
	*topology.Topology
	// ID is what references use, and label what the scenario calls it.
	ID, Label, Kind string
	At              topology.Place
	Properties      *node
	// Defaults holds what SAM's Globals add.
	Defaults *node
	// Spell turns a CloudFormation name into the file's own, if they differ.
	Spell func(name string) string
	// Resolve evaluates an expression, but not those inside its result.
	Resolve func(*node) *node
}

// Placeholder is the text that stands for a reference, or for a value that only deployment can tell.
func Placeholder(what string) string { return "${" + what + "}" }

// IsUnknown reports whether a value is, or contains, a placeholder.
func IsUnknown(n *node) bool { return yamlfile.IsScalar(n) && strings.Contains(n.Value, "${") }

// Get looks up a property by its path.
func (r *Resource) Get(path ...string) topology.Field {
	f := r.walk(r.Properties, path)
	if !f.Given && r.Defaults != nil {
		if global := r.walk(r.Defaults, path); global.Given {
			global.Of = "Globals"
			return global
		}
	}
	return f
}

func (r *Resource) walk(n *node, path []string) topology.Field {
	f := topology.Field{Place: topology.Place{Pos: r.At.Pos, Of: r.At.Of}}
	names := make([]string, len(path))
	for i, name := range path {
		if n = r.inner(n); yamlfile.Index(n, name) < 0 || n.Content[yamlfile.Index(n, name)].Value != name {
			name = r.Spell(name)
		}
		names[i] = name
		if IsUnknown(n) {
			continue
		}
		if at := yamlfile.Index(n, name); at < 0 {
			n = nil
		} else {
			if n.Content[at].Line > 0 {
				f.Pos = r.File.Pos(n.Content[at])
			}
			n = r.Resolve(n.Content[at+1])
		}
	}
	f.Name = strings.Join(names, ".")
	// Terraform prints an empty string for what is not set.
	if !yamlfile.IsNull(n) && (!yamlfile.IsScalar(n) || n.Value != "") {
		f.Given, f.Unknown, f.Value = true, IsUnknown(n), n
	}
	return f
}

// inner returns the mapping that n stands for: itself, a Terraform block, or JSON in a string.
func (r *Resource) inner(n *node) *node {
	switch n = r.Resolve(n); {
	case yamlfile.IsList(n):
		return topology.First(n)
	case yamlfile.IsScalar(n) && json.Valid([]byte(n.Value)):
		if file, err := yamlfile.Parse(diag.Pos{}, []byte(n.Value), yamlfile.Ordinary); err == nil && yamlfile.IsMap(file.Root) {
			unplace(file.Root)
			return file.Root
		}
	}
	return n
}

// unplace forgets the positions inside a string, which are not the file's.
func unplace(n *node) {
	n.Line = 0
	for _, child := range n.Content {
		unplace(child)
	}
}

// Document returns a JSON document with its expressions evaluated, or nil.
func (r *Resource) Document(f topology.Field) map[string]any {
	budget := 10_000 // far above any pattern that AWS accepts
	var plain func(n *node) any
	plain = func(n *node) any {
		if budget--; budget < 0 {
			return nil
		}
		switch n = r.Resolve(n); {
		case yamlfile.IsMap(n):
			m := map[string]any{}
			for key, value := range yamlfile.Pairs(n) {
				if r.Resolve(value) != nil {
					m[key.Value] = plain(value)
				}
			}
			return m
		case yamlfile.IsList(n):
			list := []any{}
			for _, item := range n.Content {
				if r.Resolve(item) != nil {
					list = append(list, plain(item))
				}
			}
			return list
		}
		return yamlfile.Plain(n)
	}
	document, _ := plain(r.inner(f.Value)).(map[string]any)
	if budget < 0 {
		return nil
	}
	return document
}

// Within returns a part of r whose properties are n.
func (r *Resource) Within(n *node) *Resource {
	inner := *r
	inner.Properties, inner.Defaults = n, nil
	if n != nil && n.Line > 0 {
		inner.At.Pos = r.File.Pos(n)
	}
	return &inner
}

// Items returns the parts of r that a list holds.
func (r *Resource) Items(name string) []*Resource {
	f := r.Get(name)
	if f.Unknown {
		r.NotModelled(f)
		return nil
	}
	var parts []*Resource
	for _, item := range yamlfile.Items(f.Value) {
		if item = r.Resolve(item); item != nil {
			parts = append(parts, r.Within(item))
		}
	}
	return parts
}

// ForKinds reads the resources of some types, in the file's order.
func ForKinds(resources []*Resource, read func(*Resource), kinds ...string) {
	for _, r := range resources {
		for _, kind := range kinds {
			if strings.EqualFold(r.Kind, kind) {
				read(r)
			}
		}
	}
}

// Unmodelled lists the types that concern messaging and have no model.
var Unmodelled = map[string]bool{
	"AWS::Pipes::Pipe": true, "AWS::Kinesis::Stream": true, "AWS::MSK::Cluster": true, "AWS::MSK::ServerlessCluster": true,
	"AWS::AmazonMQ::Broker": true, "AWS::Events::Archive": true, "AWS::Scheduler::Schedule": true,
	"aws_pipes_pipe": true, "aws_kinesis_stream": true, "aws_msk_cluster": true, "aws_msk_serverless_cluster": true,
	"aws_mq_broker": true, "aws_cloudwatch_event_archive": true, "aws_scheduler_schedule": true,
	"google_pubsub_lite_topic": true, "google_pubsub_lite_subscription": true, "google_eventarc_trigger": true, "google_cloud_tasks_queue": true,
}

// Unknown returns a value that is a placeholder.
func Unknown(what string) *node { return yamlfile.NewString(Placeholder(what)) }
