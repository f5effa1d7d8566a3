// Package catalogtest gives tests the broker data.
package catalogtest

import (
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

// BuiltIn returns the built-in data, or ends the test if that does not load.
func BuiltIn(t testing.TB) *catalog.Catalog {
	t.Helper()
	brokers, err := brokerlab.Brokers()
	if err != nil {
		t.Fatal(err)
	}
	return brokers
}
