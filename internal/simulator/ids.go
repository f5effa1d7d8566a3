package simulator

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// BrokerIDs lists the brokers that a scenario can name, in display order.
func BrokerIDs(brokers *catalog.Catalog) []string { return plan.Runnable(brokers) }

// BrokerID returns the id that text spells, or an error that suggests the nearest.
func BrokerID(brokers *catalog.Catalog, text string) (string, error) {
	id := strings.ReplaceAll(yamlfile.Fold(text), "_", "-")
	if !slices.Contains(BrokerIDs(brokers), id) {
		return "", plan.Unknown(brokers, id)
	}
	return id, nil
}
