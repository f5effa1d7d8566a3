// Package importer turns a real topology file into a scenario.
//
// Each format's reader fills in one Topology, and remembers where the file
// gives each setting, so that an audit can point back at it. What concerns
// messaging and cannot be carried over becomes a note. Only the names and
// settings that a reader asks for are ever copied, which keeps secrets out.
package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloudformation"
	"github.com/brokerlab-dev/brokerlab/internal/importer/nats"
	"github.com/brokerlab-dev/brokerlab/internal/importer/rabbitmq"
	"github.com/brokerlab-dev/brokerlab/internal/importer/terraform"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// MaxBytes bounds a file. It is above the limit on a scenario, as a Terraform
// plan is mostly about other things.
const MaxBytes = 16 << 20

var Limits = yamlfile.Limits{Bytes: MaxBytes, Values: 2_000_000}

// format is one kind of topology file.
type format struct {
	id, title string
	detect    func(root *yamlfile.Node) bool
	read      func(t *topology.Topology)
}

var formats = []format{
	{"cloudformation", "a CloudFormation template", cloudformation.Detect, cloudformation.Read},
	{"terraform", "Terraform", terraform.Detect, terraform.Read},
	{"rabbitmq", "RabbitMQ definitions", rabbitmq.Detect, rabbitmq.Read},
	{"nats", "JetStream configuration", nats.Detect, nats.Read},
}

// Detect says whether src is in one of the formats.
func Detect(src []byte) bool {
	file, err := parse("", src)
	return err == nil && detect(file.Root) != nil
}

// IsScenario says whether src is meant as a scenario, if perhaps a faulty one.
func IsScenario(src []byte) bool {
	file, err := parse("", src)
	return err == nil && isScenario(file.Root)
}

func isScenario(root *yamlfile.Node) bool {
	return detect(root) == nil && topology.HasAny(root, "broker", "producers")
}

// Read reads a topology file and gives it a workload. vhost picks one of
// RabbitMQ's virtual hosts, and may be empty. The error is a diag.List.
func Read(brokers *catalog.Catalog, name string, src []byte, vhost string) (*topology.Topology, error) {
	file, err := parse(name, src)
	if what, remedy := mistaken(src); what != "" && (err != nil || detect(file.Root) == nil) {
		return nil, diag.List{{Pos: diag.Pos{File: name}, What: what, Remedy: remedy}}
	}
	if err != nil {
		return nil, err
	}
	f := detect(file.Root)
	switch {
	case f == nil:
		what, remedy := unrelated(file.Root)
		file.Fail(nil, what, remedy)
	case vhost != "" && f.id != "rabbitmq":
		file.Fail(nil, "only RabbitMQ definitions have virtual hosts", "leave the vhost out")
	}
	if err := file.Err(); err != nil {
		return nil, err
	}
	t := topology.New(brokers, file)
	t.Format, t.Title, t.VHost = f.id, f.title, vhost
	if f.read(t); file.Err() == nil && len(t.Groups) > 0 {
		t.AddWorkload()
	}
	slices.SortStableFunc(t.Notes, func(a, b diag.Problem) int { return a.Line - b.Line })
	if file.Err() == nil && len(t.Groups) == 0 {
		file.Fail(nil, "this file has no queue, subscription or consumer that can be simulated", "import the file that defines them")
		return nil, append(t.Notes, file.Problems...)
	}
	if err := file.Err(); err != nil {
		return nil, err
	}
	return t, nil
}

func detect(root *yamlfile.Node) *format {
	for i := range formats {
		if formats[i].detect(root) {
			return &formats[i]
		}
	}
	return nil
}

func parse(name string, src []byte) (*yamlfile.File, error) {
	if len(src) <= MaxBytes {
		if text, err := yamlfile.Text(name, src); err == nil {
			src = joinJSON(text)
		}
	}
	return yamlfile.Parse(diag.Pos{File: name}, src, Limits)
}

// joinJSON makes one list of JSON values that follow each other, as when the
// output of several commands is sent to one file. Lines keep their numbers.
func joinJSON(src []byte) []byte {
	if json.Valid(src) {
		return src
	}
	decoder := json.NewDecoder(bytes.NewReader(src))
	joined, from := []byte{'['}, 0
	for {
		var value json.RawMessage
		err := decoder.Decode(&value)
		switch {
		case errors.Is(err, io.EOF) && from > 0:
			return append(joined[:len(joined)-1], ']')
		case errors.Is(err, io.ErrUnexpectedEOF) && from > 0:
			return append(joined, src[from:]...) // so that the fault is found at the end
		case err != nil:
			return src
		}
		to := int(decoder.InputOffset())
		joined, from = append(append(joined, src[from:to]...), ','), to
	}
}

const showJSON = "run terraform show -json on the plan or the state, and import what it prints"

// mistaken recognises the files that lie one command away from one that can be read.
func mistaken(src []byte) (what, remedy string) {
	switch {
	case bytes.HasPrefix(src, []byte("PK\x03\x04")) && bytes.Contains(src, []byte("tfplan")):
		return "this is a Terraform plan in its binary form", showJSON
	case bytes.HasPrefix(src, []byte(`resource "`)), bytes.Contains(src, []byte("\nresource \"")):
		return "this is Terraform source, whose values only Terraform can work out", showJSON
	}
	return "", ""
}

func unrelated(root *yamlfile.Node) (what, remedy string) {
	switch {
	case root == nil:
		return "the file is empty", "check that the command which wrote it succeeded"
	case yamlfile.Get(root, "terraform_version") != nil:
		return "this is Terraform's own state file", showJSON
	case topology.HasAny(root, "provider") && topology.HasAny(root, "service"):
		return "this is a Serverless Framework file", "run serverless package, and import the CloudFormation template that it writes"
	case isScenario(root):
		return "this is a scenario already", "run it as it is"
	}
	return "this is not a topology file", "give RabbitMQ definitions, a CloudFormation or SAM template, " +
		"the output of terraform show -json, or NATS stream and consumer JSON"
}
