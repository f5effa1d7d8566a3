package sim

import (
	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

type (
	// Scenario is a checked scenario file. Its With method returns a copy with other settings.
	Scenario = scenario.Scenario
	// Change gives one key of a scenario a new value, such as {Path: "groups.billing.workers", Value: 4}.
	Change = scenario.Change
	// Topic is where producers publish.
	Topic = scenario.Topic
	// Producer says what is sent, and when.
	Producer = scenario.Producer
	// Group is a set of workers that share one copy of each message.
	Group = scenario.Group
	// Handler is the code that a worker runs on a message.
	Handler = scenario.Handler
	// Retry spaces out the tries of a failed message.
	Retry = scenario.Retry
	// Event is a fault or a change that happens during a run.
	Event = scenario.Event
	// Duration is a span of simulated time.
	Duration = scenario.Duration
	// Count is a number of messages.
	Count = scenario.Count
)

type (
	// Result is the outcome of one run, as `brokerlab run --json` prints it.
	Result = result.Result
	// GroupResult is what one group did.
	GroupResult = result.Group
	// WorkerResult is one worker's share of the work.
	WorkerResult = result.Worker
	// Latency describes the time from a publish to its first success.
	Latency = result.Latency
	// Finding says what went wrong in a run, why, and what fixes it.
	Finding = result.Finding
	// TraceEvent is one line of a run's trace.
	TraceEvent = result.Event
)

type (
	// Problem is one fault in an input, and what to do about it.
	Problem = diag.Problem
	// Problems is an error that holds every problem found.
	Problems = diag.List
	// Pos is a place in a file.
	Pos = diag.Pos
)

type (
	// Catalog is the broker data.
	Catalog = catalog.Catalog
)

type (
	// FindingKind describes one kind of finding.
	FindingKind = findings.Kind
)

type (
	// Options tunes a run. Its zero value is an ordinary run.
	Options = simulator.Options
	// Reading is one metric of a result.
	Reading = simulator.Reading
	// Layout is a scenario as its brokers would set it up.
	Layout = simulator.Layout
	// TopicLayout is one topic of a Layout.
	TopicLayout = simulator.TopicLayout
	// GroupLayout is one group of a Layout.
	GroupLayout = simulator.GroupLayout
	// Setting is the value in force, and the broker's name for it.
	Setting = simulator.Setting
	// Wait is the shortest and the longest that one wait between tries can be.
	Wait = simulator.Wait
)

type (
	// Batch tunes the runs of Compare and Sweep.
	Batch = batch.Options
	// Axis is a setting that a sweep varies, with its values.
	Axis = batch.Axis
	// Point is one combination of a sweep's settings, with its metrics.
	Point = batch.Point
	// Spread describes one metric over several seeds.
	Spread = batch.Spread
)

type (
	// ImportOptions tunes Import.
	ImportOptions = importer.Options
	// Imported is a scenario that was made from a topology file.
	Imported = importer.Imported
)

type (
	// AuditOptions tunes Audit.
	AuditOptions = audit.Options
	// AuditReport is the outcome of an audit.
	AuditReport = audit.Report
	// AuditGroup is one group of an audit, with its trials.
	AuditGroup = audit.Group
	// AuditFinding is one fault that an audit found.
	AuditFinding = audit.Finding
	// Trial is one run of a group under a fault.
	Trial = audit.Trial
)
