package sim

import (
	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// The limits on the size of a file to import, and on the runs of a sweep.
const (
	MaxImportBytes = importer.MaxBytes
	MaxSweepRuns   = batch.MaxSweepRuns
)

// BrokerIDs lists the brokers that a scenario can name.
func BrokerIDs(brokers *Catalog) []string { return simulator.BrokerIDs(brokers) }

// BrokerID returns the id that text spells, or an error that suggests the nearest.
func BrokerID(brokers *Catalog, text string) (string, error) {
	return simulator.BrokerID(brokers, text)
}

// Match tests a filter, in the broker's own language, on a message in JSON with the keys subject, headers and body.
func Match(brokers *Catalog, id, source, messageJSON string) (bool, error) {
	return simulator.Match(brokers, id, source, messageJSON)
}

// Partition returns the partition, counted from 0, that the broker's usual client picks for a key.
func Partition(brokers *Catalog, id, key string, partitions int) (int, error) {
	return simulator.Partition(brokers, id, key, partitions)
}

// RetrySchedule returns the wait before each try after the first.
func RetrySchedule(r Retry, tries int) []Wait { return simulator.RetrySchedule(r, tries) }

// Compare runs one scenario on each of several brokers.
func Compare(brokers *Catalog, name string, src []byte, ids []string, b Batch) ([]*Result, error) {
	return batch.Compare(brokers, name, src, ids, b)
}

// ParseAxis reads one setting of a sweep and its values, written PATH=V1,V2.
func ParseAxis(text string) (Axis, error) { return batch.ParseAxis(text) }

// Sweep runs every combination of the axes' values, each with this many seeds.
func Sweep(brokers *Catalog, name string, src []byte, axes []Axis, seeds int, b Batch) ([]Point, error) {
	return batch.Sweep(brokers, name, src, axes, seeds, b)
}

// SweepCSV writes a sweep with one row for each point.
func SweepCSV(axes []Axis, points []Point) []byte { return batch.SweepCSV(axes, points) }

// IsTopology reports whether src is in a format that Import reads.
func IsTopology(src []byte) bool { return importer.Detect(src) }

// Import turns a topology file, such as a CloudFormation template, into a scenario.
func Import(brokers *Catalog, name string, src []byte, o ImportOptions) (*Imported, error) {
	return importer.Import(brokers, name, src, o)
}

// Audit puts each group of a topology file or a scenario through common faults, and reports what goes wrong.
func Audit(brokers *Catalog, name string, src []byte, o AuditOptions) (*AuditReport, error) {
	return audit.File(brokers, name, src, o)
}
