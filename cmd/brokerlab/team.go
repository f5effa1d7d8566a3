package main

import (
	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/team"
)

// teamOf returns the team's settings and broker data for a file or folder.
// Standard input, "-", takes those of the working directory.
func teamOf(path string) (*team.Settings, error) {
	return team.For(path, brokerlab.Files)
}
