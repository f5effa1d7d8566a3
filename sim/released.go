// Package sim runs a scenario through a broker's own rules.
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
	Options       = simulator.Options
	Layout        = simulator.Layout
	TopicLayout   = simulator.TopicLayout
	GroupLayout   = simulator.GroupLayout
	Setting       = simulator.Setting
	Reading       = simulator.Reading
	Wait          = simulator.Wait
	Batch         = batch.Options
	Axis          = batch.Axis
	Point         = batch.Point
	Spread        = batch.Spread
	ImportOptions = importer.Options
	Imported      = importer.Imported
	AuditOptions  = audit.Options
	AuditReport   = audit.Report
	AuditGroup    = audit.Group
	AuditFinding  = audit.Finding
	Trial         = audit.Trial
)

const (
	MaxImportBytes = importer.MaxBytes
	MaxSweepRuns   = batch.MaxSweepRuns
)

func Run(brokers *catalog.Catalog, s *scenario.Scenario, o Options) (*result.Result, error) {
	return simulator.Run(brokers, s, o)
}
func FindingKinds() []*findings.Kind { return simulator.FindingKinds() }
func Describe(brokers *catalog.Catalog, s *scenario.Scenario) (*Layout, error) {
	return simulator.Describe(brokers, s)
}
func Check(s *scenario.Scenario, r *result.Result) diag.List          { return simulator.Check(s, r) }
func Unmet(s *scenario.Scenario, r *result.Result) (diag.List, error) { return simulator.Unmet(s, r) }
func Readings(r *result.Result) []Reading                             { return simulator.Readings(r) }
func Figure(r *result.Result, path string) (float64, error)           { return simulator.Figure(r, path) }
func BrokerIDs(brokers *catalog.Catalog) []string                     { return simulator.BrokerIDs(brokers) }
func BrokerID(brokers *catalog.Catalog, text string) (string, error) {
	return simulator.BrokerID(brokers, text)
}
func Match(brokers *catalog.Catalog, id, source, messageJSON string) (bool, error) {
	return simulator.Match(brokers, id, source, messageJSON)
}
func Partition(brokers *catalog.Catalog, id, key string, partitions int) (int, error) {
	return simulator.Partition(brokers, id, key, partitions)
}
func RetrySchedule(r scenario.Retry, tries int) []Wait { return simulator.RetrySchedule(r, tries) }
func Compare(brokers *catalog.Catalog, name string, src []byte, ids []string, b Batch) ([]*result.Result, error) {
	return batch.Compare(brokers, name, src, ids, b)
}
func ParseAxis(text string) (Axis, error) { return batch.ParseAxis(text) }
func Sweep(brokers *catalog.Catalog, name string, src []byte, axes []Axis, seeds int, b Batch) ([]Point, error) {
	return batch.Sweep(brokers, name, src, axes, seeds, b)
}
func SweepCSV(axes []Axis, points []Point) []byte { return batch.SweepCSV(axes, points) }
func IsTopology(src []byte) bool                  { return importer.Detect(src) }
func Import(brokers *catalog.Catalog, name string, src []byte, o ImportOptions) (*Imported, error) {
	return importer.Import(brokers, name, src, o)
}
func Audit(brokers *catalog.Catalog, name string, src []byte, o AuditOptions) (*AuditReport, error) {
	return audit.File(brokers, name, src, o)
}
