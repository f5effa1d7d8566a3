// Package importer turns the files that a team keeps into one topology, and so into a scenario.
//
// A package for each format reads its files into a topology.Topology, which remembers where each
// setting is written, so that an audit can point back at it. What concerns messaging and cannot be
// carried over becomes a note. Only the names and settings that a reader asks for are ever copied,
// which keeps secrets out. Nothing is executed or fetched.
package importer

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/importer/aws"
	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/cloudformation"
	"github.com/brokerlab-dev/brokerlab/internal/importer/join"
	"github.com/brokerlab-dev/brokerlab/internal/importer/kubernetes"
	"github.com/brokerlab-dev/brokerlab/internal/importer/nats"
	"github.com/brokerlab-dev/brokerlab/internal/importer/pubsub"
	"github.com/brokerlab-dev/brokerlab/internal/importer/rabbitmq"
	"github.com/brokerlab-dev/brokerlab/internal/importer/serverless"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/spring"
	"github.com/brokerlab-dev/brokerlab/internal/importer/terraform"
	"github.com/brokerlab-dev/brokerlab/internal/importer/terraform/hcleval"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// MaxBytes bounds a file.
const MaxBytes = source.MaxFileBytes

// Options tunes an import.
type Options struct {
	// VHost picks a RabbitMQ virtual host. Without it, a lone definitions file gives the one with
	// the most queues, and a folder or several files give all.
	VHost string
	// Profile lists Spring profiles, with commas, in place of those that the files activate.
	Profile string
	// Stage is that of a Serverless Framework service, in place of the file's own.
	Stage string
}

// Reading is what was made of some files.
type Reading struct {
	*topology.Topology
	// Scenario is the topology with a workload, or nil if it has no group.
	Scenario *scenario.Scenario
	// Broken tells of the files that could not be read, and that the topology is without.
	Broken diag.List
	// Scenarios are the files that are scenarios already.
	Scenarios []*source.File
}

// reader holds the files by format.
type reader struct {
	Reading
	Options
	brokers *catalog.Catalog
	files   *source.Set
	formats map[*source.File]*format
	broken  map[*source.File]bool
	notes   diag.List
}

// Read reads and joins all the files. A broken one is reported in the reading, and stops no other.
func Read(brokers *catalog.Catalog, files *source.Set, o Options) *Reading {
	r := &reader{Options: o, brokers: brokers, files: files, formats: map[*source.File]*format{}, broken: map[*source.File]bool{}, notes: slices.Clone(files.Skipped)}
	r.sort()
	// A bad value shows only once its file is half read, so the others are read again without it.
	const mostRounds = 20
	for round, again := 1, true; again; round++ {
		problems := r.readAll()
		r.Broken, again = append(r.Broken, problems...), false
		for _, p := range problems {
			if f := files.Find(p.File); f != nil && !r.broken[f] {
				r.broken[f], again = true, round < mostRounds
			}
		}
	}
	r.Notes, r.Broken = inOrder(append(r.notes, r.Notes...)), inOrder(r.Broken)
	return &r.Reading
}

func inOrder(problems diag.List) diag.List {
	slices.SortStableFunc(problems, func(a, b diag.Problem) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return slices.Compact(problems)
}

// sort finds the format of each file, and tells of those that have none and may matter.
func (r *reader) sort() {
	anyTerraform := slices.ContainsFunc(r.files.Files, func(f *source.File) bool {
		return hcleval.IsSource(f.Name) && (f.Named || mentions(r.files, f, append(messagingWords, "queue")...) || r.files.Raw(f) == nil)
	})
	for _, f := range r.files.Files {
		if _, err := r.files.Text(f); err != nil && diag.From(err)[0].TooLarge && !isMeantForUs(r.files, f) {
			r.notes = append(r.notes, asWarning(diag.From(err)[0]))
		}
		if !f.Named && (!mayMatter(r.files, f) || hcleval.IsSource(f.Name) && !anyTerraform) {
			continue
		}
		found, err := classify(r.files, f)
		var root *yamlfile.Node
		if found == nil {
			if documents, _ := r.files.Documents(f); len(documents) > 0 {
				root = documents[0].Root
			}
		}
		what, remedy := otherKind(r.files, f, root)
		switch {
		case found == scenarioFile:
			r.Scenarios = append(r.Scenarios, f)
		case found != nil:
			r.formats[f] = found
		case what != "":
			r.passOver(f, what, remedy)
		case err != nil && isMeantForUs(r.files, f):
			r.Broken = append(r.Broken, diag.From(err)...)
			if r.broken[f] = true; hcleval.IsSource(f.Name) {
				r.formats[f] = hclSource // its module must know that it is not whole
			}
		case err != nil && path.Ext(f.Name) != ".json" && !mentions(r.files, f, "{{"):
			r.passOver(f, "this file does not parse, and is taken to be unrelated", "name it to see why")
		case f.Named && root == nil:
			r.passOver(f, "the file is empty", "check that the command which wrote it succeeded")
		case f.Named:
			r.passOver(f, "this is not a topology file", "give "+readable)
		}
	}
}

// passOver tells of a file that is not read. That is an error if it is the only one.
func (r *reader) passOver(f *source.File, what, remedy string) {
	if p := (diag.Problem{Pos: f.Start(), What: what, Remedy: remedy}); r.files.IsLone() {
		r.Broken = append(r.Broken, p)
	} else {
		r.notes = append(r.notes, asWarning(p))
	}
}

func asWarning(p diag.Problem) diag.Problem {
	p.Warning = true
	return p
}

// readAll builds the topology from the files that are not known to be broken, and returns the new problems.
func (r *reader) readAll() diag.List {
	t := topology.New(r.brokers, r.files.Pos)
	r.Topology, r.Scenario = t, nil
	var (
		resources        []*cloud.Resource
		manifests        kubernetes.Manifests
		streams          nats.Configs
		clusters         []*rabbitmq.Definitions
		hclFiles, apps   []*source.File
		lastDefinitionIn string
	)
	for _, f := range r.servicesFirst() {
		switch found := r.formats[f]; {
		case found == hclSource:
			hclFiles = append(hclFiles, f)
		case found == nil || r.broken[f] || f.Included:
		case found == springBoot:
			apps = append(apps, f)
		default:
			documents, _ := r.files.Documents(f)
			for i, d := range documents {
				switch scope := f.Name + "#" + strconv.Itoa(i); detect(d.Root) {
				case template:
					resources = append(resources, cloudformation.Read(t, d.Root, scope).Resources...)
				case planJSON:
					resources = append(resources, terraform.ReadPlan(t, d.Root, scope)...)
				case service:
					resources = append(resources, serverless.Read(t, r.files, d, r.Stage)...)
				case manifest:
					manifests.Add(t, d.Root)
				case jetStream:
					streams.Add(d.Root)
				case definitions:
					// RabbitMQ loads a folder of definitions as one.
					if len(clusters) == 0 || f.Dir() != lastDefinitionIn || !clusters[len(clusters)-1].Add(t, d.Root) {
						clusters, lastDefinitionIn = append(clusters, &rabbitmq.Definitions{}), f.Dir()
						clusters[len(clusters)-1].Add(t, d.Root)
					}
				}
			}
		}
	}
	resources = append(resources, terraform.ReadSource(t, r.files, hclFiles, r.broken)...)
	cloud.NoteUnmodelled(resources)
	aws.Read(t, resources)
	pubsub.Read(t, resources)
	r.readRabbitMQ(append(clusters, manifests.RabbitMQ()...))
	manifests.AddJetStream(&streams)
	streams.Read(t)
	manifests.NoteUnmodelled()
	join.Services(t, manifests.KafkaTopics(t), manifests.Workloads(), spring.Load(t, r.files, apps), r.Profile)
	r.describe()
	if len(t.Problems) > 0 || len(t.Groups) == 0 {
		return t.Problems
	}
	t.AddWorkload()
	s, err := t.Scenario()
	if err == nil {
		_, err = plan.New(r.brokers, s)
	}
	if err == nil {
		r.Scenario = s
	}
	return diag.From(err)
}

// servicesFirst orders the files so that one that a service includes is known as such before its own turn.
func (r *reader) servicesFirst() []*source.File {
	var services, others []*source.File
	for _, f := range r.files.Files {
		if r.formats[f] == service {
			services = append(services, f)
		} else {
			others = append(others, f)
		}
	}
	return append(services, others...)
}

func (r *reader) readRabbitMQ(clusters []*rabbitmq.Definitions) {
	rabbitmq.CompareReleases(r.Topology, clusters)
	for _, ds := range clusters {
		if r.files.IsLone() && len(clusters) == 1 && !ds.Operator {
			ds.ReadOne(r.Topology, r.VHost)
		} else {
			ds.ReadAll(r.Topology, r.VHost)
		}
	}
	if name := r.VHost; name != "" && len(r.Problems) == 0 && len(r.broken) == 0 && len(r.files.Files) > 0 && !slices.Contains(r.VHosts, name) {
		if at := (topology.Place{Pos: r.files.Files[0].Start()}); len(clusters) == 0 {
			r.Fail(at, "only RabbitMQ definitions have virtual hosts", "leave the vhost out")
		} else {
			r.Fail(topology.Place{}, "there are no queues in a vhost "+yamlfile.Quote(name), diag.Suggest(name, r.VHosts))
		}
	}
}

// describe names the files that gave the topology something, and their format.
func (r *reader) describe() {
	used := map[string]bool{}
	var parts []*topology.Part
	for _, g := range r.Groups {
		parts = append(parts, &g.Part)
	}
	for _, topic := range r.Topics {
		parts = append(append(parts, &topic.Part), topic.Senders...)
	}
	for _, p := range parts {
		used[p.At.File] = true
		for _, at := range p.Places {
			used[at.File] = true
		}
	}
	for _, f := range r.files.Files {
		found := r.formats[f]
		if found == nil && !used[f.Name] || !used[f.Name] && !r.files.IsLone() {
			continue
		}
		switch r.Sources = append(r.Sources, f.Name); {
		case found == nil || f.Included:
		case r.Format == "":
			r.Format, r.Title = found.id, found.title
		case r.Format != found.id:
			r.Format, r.Title = topology.Mixed, "files of several formats"
		}
	}
	if len(r.Sources) == 0 && len(r.Groups) > 0 {
		r.Sources = []string{r.files.Files[0].Name}
	}
}

// Err returns why there is no scenario, with the notes that may explain it.
func (r *Reading) Err(files *source.Set) error {
	if len(r.Broken) > 0 {
		return r.Broken
	}
	p := diag.Problem{What: "these paths have no queue, subscription or consumer that can be simulated", Remedy: "give " + readable}
	if files.IsLone() {
		p = diag.Problem{Pos: files.Files[0].Start(), What: "this file has no queue, subscription or consumer that can be simulated", Remedy: "give the file that defines them, or its folder"}
		if len(r.Scenarios) == 1 {
			p.What, p.Remedy = "this is a scenario already", "run it as it is"
		}
	}
	return append(slices.Clone(r.Notes), p)
}

// Detect says whether src is in one of the formats.
func Detect(src []byte) bool {
	files := source.Single("", src)
	found, _ := classify(files, files.Files[0])
	return found != nil && found != scenarioFile
}
